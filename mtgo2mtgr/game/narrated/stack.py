"""Resolves the stack. The log never says that something resolves, only what comes next."""

from ..actions import Action
from ..pieces import Piece
from .board import Board
from .casts import Cast
from .effects import run_effects
from .finding import enter_face_down
from .permanents import attach, enter, put
from .settling import check_state, end_saga


def begin(board: Board, cast: Cast) -> None:
    """Starts the top of the stack resolving. For a permanent spell, that is all there is to it."""
    if cast.done >= 0:
        return
    cast.done = 0
    board.table.resolve(cast.piece)
    if cast.plan.face.types and cast.piece.kind == "card":
        _become_permanent(board, cast)


def _become_permanent(board: Board, cast: Cast) -> None:
    table, piece, action = board.table, cast.piece, cast.action
    by = table.causes["resolution"]
    if piece.hidden:
        enter_face_down(board, piece, by, cast.player)
    elif (
        piece.facts.types == "?" and (action.fact.targets or action.told or action.hold >= 0) and not board.stays(piece)
    ):
        put(board, piece, "graveyard", by + board.mark)  # an unknown card that behaves like a sorcery
    elif "aura" in piece.facts.traits and _lost_its_target(cast) and not board.stays(piece):
        put(board, piece, "graveyard", by + board.mark)
    else:
        enter(board, piece, by, cast.player, piece.facts, cast=cast)
    for host, born, _ in cast.targets[:1]:
        if isinstance(host, Piece) and host.born == born and piece.sheet and piece.facts.types != "?":
            if host.zone == "graveyard" and board.estimates:
                enter(board, host, cast.by + board.mark, cast.player)
            if "bestow" in action.plan.names and host.sheet:
                piece.sheet.base = None
                table.shape(piece, "enchantment", None, by)
            if "aura" in piece.facts.traits or "bestow" in action.plan.names:
                attach(board, piece, host, by)
    if action.plan.names and not {"warp", "dash", "blitz"}.isdisjoint(action.plan.names):
        table.clock += 1  # the delayed trigger


def _lost_its_target(cast: Cast) -> bool:
    return any(isinstance(host, Piece) and host.born != born for host, born, _ in cast.targets[:1])


def finish(board: Board, cast: Cast) -> None:
    """Resolves it, or the rest of it."""
    table, piece, action = board.table, cast.piece, cast.action
    if cast.done < 0:
        if not board.estimates and cast.contested and not board.stays(piece) and action.hold < board.now:
            board.stack.remove(cast)
            table.untrack(piece)  # only an estimate could say whether it was countered
            return
        begin(board, cast)
    if board.estimates and cast.done < len(action.plan.effects):
        run_effects(board, cast, len(action.plan.effects))
    if board.stack[-1] is cast:
        board.stack.pop()
    else:
        board.stack.remove(cast)
    by = table.causes["resolution"]
    if piece.kind != "card":
        table.cease(piece, by)
        if cast.source in board.watchers and not any(other.source is cast.source for other in board.stack):
            end_saga(board, cast.source)
    elif piece.zone == "stack":
        _put_away(board, cast, by)
    check_state(board)


def _put_away(board: Board, cast: Cast, by: str) -> None:
    piece, zone = cast.piece, cast.destination
    if zone == "graveyard" and "buyback" in cast.plan.names:
        zone = "hand"
    elif "adventure" in piece.facts.traits or zone == "rebound":
        zone = "exile"
    elif "omen" in piece.facts.traits:
        zone = "library"
    elif zone == "flashback":
        zone, by = (
            "exile",
            cast.by if piece.face else by,
        )  # the format would take a second half for an adventure
    put(board, piece, zone, by)
    if zone == "library":
        board.table.shuffle(piece.owner, cast.by)


def finish_begun(board: Board) -> None:
    """Ends the resolution that is under way, once a sentence comes that is no part of it."""
    if board.resolving:
        cast, board.resolving = board.resolving, None
        if cast in board.stack[-3:]:
            finish(board, cast)


def resolve_all(board: Board) -> None:
    while board.stack:
        finish(board, board.stack[-1])


def resolve_above(board: Board, action: Action) -> Cast | None:
    """Brings an action to the top of the stack. None if it is no longer there."""
    cast = board.casts.get(action)
    while cast and cast.piece.zone == "stack" and cast.piece.live and board.stack and cast.done < 0:
        if board.stack[-1] is cast:
            return cast
        finish(board, board.stack[-1])
    return None


def resolve_through(board: Board, piece: Piece) -> None:
    while board.stack and piece.zone == "stack":
        finish(board, board.stack[-1])


def resolve_free(board: Board) -> bool:
    """Resolves the top of the stack, unless the log needs it there later."""
    if board.stack and board.stack[-1].action.hold < board.now:
        finish(board, board.stack[-1])
        return True
    return False


def note_contest(board: Board, cast: Cast) -> None:
    if cast.plan.aims_at_spells and not cast.action.stopped:
        for other in board.stack:
            other.contested |= any(target is other.piece for target, _, _ in cast.targets)
