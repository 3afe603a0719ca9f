"""Decides what had resolved, and what else had happened, before an announcement."""

from ...mapping.facts import Link
from ..actions import Action
from ..pieces import Piece, Seat
from ..table import ORDER
from .board import Board
from .finding import known, lookalike
from .permanents import put
from .stack import finish, resolve_free, resolve_through
from .subjects import victims
from .turns import advance, combat_damage, main_phase

_STEP_EVENTS = ("upkeep", "draw", "precombat-main", "beginning-of-combat", "end")


def respond(board: Board, action: Action, gap: int | None) -> None:
    """Resolves what came before an instant or an activation. `gap` is the ids used since the last event."""
    fact, table = action.fact, board.table
    limit = table.clock + gap if gap is not None else None
    if not board.stack and not board.combat and board.step >= ORDER["precombat-main"]:
        return
    links = [target for target in fact.targets if isinstance(target, Link)]
    if fact.verb == "activate" and fact.card:
        links.append(fact.card)
    involved, newest = [], 0
    for link in links:
        involved.append(known(board, link) if link.oid else lookalike(board, link, ("stack", "battlefield"), None))
        newest = link.oid if link.oid > newest else newest
    for at, piece in enumerate(involved if board.stack else ()):
        if (
            piece
            and piece.zone == "stack"
            and piece.facts.types
            and (links[at] is fact.card or not action.plan.aims_at_spells)
        ):
            resolve_through(board, piece)
    while board.stack:
        top = board.stack[-1]
        if top.action.hold >= board.now:
            return
        if limit is not None:
            needs = top.plan.ticks
            if table.clock + needs > limit or (
                table.clock == limit and top.piece.kind == "ability" and top.player is not table.seats[fact.player]
            ):
                return
        elif (
            newest <= table.clock
            and any(target in involved for target, _, _ in top.targets)
            and top.player is not table.seats[fact.player]
        ):
            return
        finish(board, top)
    if board.step < ORDER["precombat-main"]:
        drawn = board.step == ORDER["draw"] if board.habits.tells_draws else limit is None or limit > table.clock
        advance(board, "precombat-main" if drawn or board.state.turn == 1 else "upkeep")
    elif board.combat and not _blocks_follow(board) and max(limit or 0, newest) > table.clock:
        main_phase(board)


def _blocks_follow(board: Board) -> bool:
    for fact in board.sight.facts[board.now : board.now + 30]:
        if fact.verb in ("block", "turn", "attack"):
            return fact.verb == "block"
    return False


def before_trigger(board: Board, action: Action, link: Link, events: list[str], player: Seat) -> None:
    """Brings about the event that set the trigger off, if the log has not told of it."""
    previous = board.sight.facts[board.now - 1] if board.now else action.fact
    source = known(board, link) or (None if link.oid else lookalike(board, link, ("stack", "battlefield"), player))
    step = events[-1] if events and events[-1] in _STEP_EVENTS else None
    if source and source.sheet and source.facts.static("saga") and board.step < ORDER["precombat-main"]:
        step = "precombat-main"
    if source and source.zone == "stack" and "cast" not in events:
        resolve_through(board, source)
    elif step and not (source and source.sheet and "enters" in events and not source.sheet.greeted):
        if board.step != ORDER[step]:
            advance(board, step)
    elif "enters" in events and not (source and (source.sheet or len(events) > 1)):
        while link.oid not in board.table.by_oid and resolve_free(board) and link.oid:
            continue
    elif (
        source
        and source.sheet
        and ("dies" in events or "leaves" in events)
        and (source.sheet.greeted or "enters" not in events)
    ):
        _depart(board, source, "death" in events)
    elif board.combat and ("combat-damage" in events or "damage" in events):
        combat_damage(board)
    elif ("sacrifice" in events and board.last_departure < board.now - 1) or (
        "sacrifice" in events and previous.verb == "trigger"
    ):
        _spend_token(board, player)
    elif previous.verb != "trigger" and previous not in board.sight.parents and board.last_departure < board.now - 1:
        awaited = "arrival" in events or "death" in events or (source is None and link.oid > board.table.clock)
        if awaited and not resolve_free(board) and "death" in events:
            combat_damage(board)
    if board.step < ORDER["upkeep"]:
        board.step = ORDER["upkeep"]
        board.table.step("upkeep")


def _depart(board: Board, source: Piece, sees_others: bool) -> None:
    """The source of a "dies" or "leaves" trigger is still on the battlefield."""
    if sees_others and (board.stays(source) or board.last_departure >= board.now - 1):
        return
    while source.sheet and resolve_free(board):
        continue
    if source.sheet and board.combat and not board.stack:
        combat_damage(board)
    if source.sheet and not sees_others and not board.stays(source):
        put(board, source, "graveyard", board.unexplained)


def _spend_token(board: Board, player: Seat) -> None:
    """A sacrifice that nothing explains was of something that makes mana."""
    if board.estimates:
        for piece in victims(board, [p for p in board.purses[player].costly if p.sheet and p.kind == "token"], 1):
            put(board, piece, "graveyard", player.quoted + board.mark, "sacrifice")
