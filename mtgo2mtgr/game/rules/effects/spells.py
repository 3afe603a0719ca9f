"""What is done to the stack."""

from ....cards import effects as fx
from ....cards.stakes import stakes_of
from ...record.pieces import Piece, Seat
from ...record.reasons import Reason, effect_of
from ..events import Cease, CopySpell, Countered, DelayTrigger
from ..items import StackItem
from ..state import GameState
from ..zones import put
from .doing import Doing, does

_MOST_COPIES = 200


def stop(game: GameState, piece: Piece, reason: Reason, zone: str = "graveyard", countered: bool = True) -> bool:
    """Takes a spell or ability off the stack before it resolves."""
    item = next((item for item in reversed(game.stack) if item.piece is piece), None)
    if item is None or item.done >= 0:
        return False
    game.stack.remove(item)
    if countered:
        game.perform(Countered(piece, reason))
    if piece.kind == "card":
        put(game, piece, "exile" if item.flashback else zone, reason)
    else:
        game.perform(Cease(piece, reason))
    return True


@does(fx.Counter, to=Piece)
def _counter(doing: Doing, effect: fx.Counter, piece: Piece) -> bool:
    game = doing.game
    victim = next((item for item in game.stack if item.piece is piece), None)
    if victim is None or game.choices.is_still_needed(victim) or game.choices.stays(piece):
        return False
    return stop(game, piece, doing.reason, effect.to.value)


def copy_spell(game: GameState, original: StackItem, controller: Seat, reason: Reason) -> None:
    copy = game.perform(CopySpell(original.piece, controller, reason)).piece
    game.stack.append(
        StackItem(
            copy, copy, controller, original.face, original.ability, original.effects, effect_of(copy), copy.moves,
            original.paid, original.x, original.told, original.targets, original=original,
        )
    )  # fmt: skip


@does(fx.Storm, fx.Replicate)
def _copy_itself(doing: Doing, effect: fx.Storm | fx.Replicate, player: Seat) -> None:
    game, source = doing.game, doing.item.source
    if original := next((item for item in reversed(game.this_turn.items) if item.piece is source), None):
        count = effect.count if isinstance(effect.count, int) else game.this_turn.spells_before.get(source, 0)
        for _ in range(min(original.repeats if isinstance(effect, fx.Replicate) else count, _MOST_COPIES)):
            copy_spell(game, original, doing.item.controller, doing.reason)


@does(fx.CopySpell, to=Piece)
def _copy(doing: Doing, effect: fx.CopySpell, piece: Piece) -> bool:
    """Only an instant or sorcery: the log tells of the token that a copied permanent spell becomes."""
    game, item = doing.game, doing.item
    original = next((each for each in game.stack if each.piece is piece and each.done < 0), None)
    if original is None or piece.kind == "ability" or original.face.types or item.original:
        return False
    copy_spell(game, original, item.controller, doing.reason)
    if any(aim.target is item.controller for aim in original.targets) and item.controller is not original.controller:
        game.choices.doubt((fx.Stake.LIFE,))  # they will have chosen another
    return True


@does(fx.Delay)
def _delay(doing: Doing, effect: fx.Delay, player: Seat) -> None:
    doing.game.perform(DelayTrigger())


@does(fx.PayMana, to=Seat)
def _pay(doing: Doing, effect: fx.PayMana, player: Seat) -> None:
    item = doing.item
    if not item.told:
        doing.game.choices.doubt(stake for each in item.effects for stake in stakes_of(each))
