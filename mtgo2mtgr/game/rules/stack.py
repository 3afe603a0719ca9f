"""Resolves the stack."""

from ..record.pieces import Piece
from ..record.reasons import Reason
from .characteristics import become
from .effects import run_effects
from .events import Cease, DelayTrigger, Resolve, Shuffle
from .items import StackItem
from .state import GameState
from .state_based import check_state, end_saga
from .zones import attach, enter, enter_face_down, put

_LEAVES_AT_END_OF_TURN = frozenset({"warp", "dash", "blitz"})


def push(game: GameState, item: StackItem) -> None:
    """For a spell that has been cast, or an ability that has been put on the stack."""
    game.stack.append(item)
    game.this_turn.items.append(item)
    if item.piece is item.source:
        game.this_turn.spells_before[item.piece] = game.this_turn.spells
        game.this_turn.spells += 1
        game.last_caster = item.controller


def begin(game: GameState, item: StackItem) -> None:
    """Starts the top of the stack resolving. For a permanent spell, that is all there is to it."""
    if item.done >= 0:
        return
    item.done = 0
    game.perform(Resolve(item.piece))
    for unread in item.ability.unread or (() if item.face.types else item.face.spell.unread or item.face.unread):
        game.choices.doubt(unread.stakes)
    if item.face.types and item.piece.kind == "card":
        _become_permanent(game, item)


def _become_permanent(game: GameState, item: StackItem) -> None:
    piece, reason = item.piece, game.recorder.causes["resolution"]
    aim = item.targets[0] if item.targets else None
    if piece.hidden:
        enter_face_down(game, piece, reason, item.controller)
    elif (piece.facts.types == "?" and not game.choices.is_permanent_spell(item)) or (
        aim and not aim.is_there() and "aura" in piece.facts.traits and not game.choices.stays(piece)
    ):
        put(game, piece, "graveyard", game.by_rule("resolution"))
    else:
        enter(game, piece, reason, item.controller, piece.facts, tapped="sneak" in item.paid, item=item)
        if "sneak" in item.paid and game.combat and piece.pt:
            game.combat.attackers[piece] = game.recorder.other(item.controller)
    if aim and isinstance(aim.target, Piece) and aim.is_there() and piece.permanent and piece.facts.types != "?":
        _take_host(game, item, aim.target, reason)
    if item.paid and not _LEAVES_AT_END_OF_TURN.isdisjoint(item.paid):
        game.perform(DelayTrigger())


def _take_host(game: GameState, item: StackItem, host: Piece, reason: Reason) -> None:
    piece, bestowed = item.piece, "bestow" in item.paid
    if host.zone == "graveyard" and game.estimates:
        enter(game, host, item.reason.as_estimate(), item.controller)
    if bestowed and host.permanent:
        game.perform_all(become(piece, "enchantment", None, reason))
    if bestowed or "aura" in piece.facts.traits:
        attach(game, piece, host, reason)


def finish(game: GameState, item: StackItem) -> None:
    """Resolves it, or the rest of it."""
    piece, stack = item.piece, game.stack
    if item.done < 0:
        if not game.estimates and game.choices.is_lost(item):
            stack.remove(item)
            game.recorder.untrack(piece)
            return
        if item.targets and game.estimates and _is_out_of_reach(item) and not game.choices.is_told_of(item):
            fizzle(game, item, game.by_rule("no-legal-target"))
            return
        begin(game, item)
    if game.estimates and item.done < len(item.effects):
        run_effects(game, item, len(item.effects))
    if stack[-1] is item:
        stack.pop()
    else:
        stack.remove(item)
    reason = game.recorder.causes["resolution"]
    if piece.kind != "card":
        game.perform(Cease(piece, reason))
        if item.source in game.statics.watchers and not any(other.source is item.source for other in stack):
            end_saga(game, item.source)
    elif piece.zone == "stack":
        _put_away(game, item, reason)
    check_state(game)


def _is_out_of_reach(item: StackItem) -> bool:
    """Whether its targets have all gained hexproof since they were chosen."""
    return all(
        isinstance(piece := aim.target, Piece)
        and piece.controller is not item.controller
        and piece.permanent is not None
        and "hexproof" in piece.permanent.this_turn.keywords
        for aim in item.targets
    )


def _put_away(game: GameState, item: StackItem, reason: Reason) -> None:
    piece, zone = item.piece, item.destination
    if zone == "graveyard" and not item.flashback and "buyback" in item.paid:
        zone = "hand"
    elif "adventure" in piece.facts.traits:
        zone = "exile"
    elif "omen" in piece.facts.traits:
        zone = "library"
    elif item.flashback:
        zone, reason = (
            "exile",
            item.reason if piece.face else reason,
        )  # or a second half would be taken for an adventure
    put(game, piece, zone, reason)
    if zone == "library":
        game.perform(Shuffle(piece.owner, item.reason))


def fizzle(game: GameState, item: StackItem, reason: Reason, resolves: bool = False) -> None:
    """It leaves the stack having done nothing. One whose condition is no longer met still `resolves`."""
    game.perform(Resolve(item.piece, fizzles=not resolves))
    game.stack.remove(item)
    if item.piece.kind != "card":
        game.perform(Cease(item.piece, reason))
    elif item.piece.zone == "stack":
        put(game, item.piece, "exile" if item.flashback else "graveyard", reason)


def resolve_all(game: GameState) -> None:
    while game.stack:
        finish(game, game.stack[-1])


def resolve_through(game: GameState, piece: Piece) -> None:
    while game.stack and piece.zone == "stack":
        finish(game, game.stack[-1])
