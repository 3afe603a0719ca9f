"""Changes to permanents that stay where they are, and counters."""

from ....cards import effects as fx
from ....cards.terms import Quantity, Value
from ...record.pieces import Bonus, Piece, Seat
from ..characteristics import become, reprint, resize, types_with
from ..events import GainControl, Tap, Transform
from ..zones import add_counters, attach, settle_in
from .doing import Doing, does


def _change_counters(doing: Doing, holder: Piece | Seat, name: str, quantity: Quantity, sign: int = 1) -> bool:
    amount = doing.amount(quantity)
    if not amount or doing.game.choices.counts_counters(name) or (isinstance(holder, Piece) and not holder.permanent):
        return False
    add_counters(doing.game, holder, name, sign * amount, doing.reason)
    return True


@does(fx.AddCounters, fx.RemoveCounters)
def _counters(doing: Doing, effect: fx.AddCounters | fx.RemoveCounters, holder: Piece | Seat) -> bool:
    return _change_counters(
        doing, holder, effect.counter, effect.amount, 1 if isinstance(effect, fx.AddCounters) else -1
    )


@does(fx.GetEnergy, fx.GetPoison)
def _player_counters(doing: Doing, effect: fx.GetEnergy | fx.GetPoison, holder: Piece | Seat) -> bool:
    return _change_counters(doing, holder, "energy" if isinstance(effect, fx.GetEnergy) else "poison", effect.amount)


def _add_bonus(doing: Doing, piece: Piece, bonus: Bonus, lasting: bool = False) -> None:
    if piece.permanent:
        piece.permanent.this_turn = piece.permanent.this_turn.plus(bonus)
        if not lasting:
            doing.game.this_turn.changed[piece] = None
        doing.game.perform_all(resize(piece, doing.reason))
        doing.game.to_check.append(piece)


@does(fx.Pump, to=Piece)
def _pump(doing: Doing, effect: fx.Pump, piece: Piece) -> None:
    bonus = Bonus(doing.amount(effect.power) or 0, doing.amount(effect.toughness) or 0, frozenset(effect.keywords))
    _add_bonus(doing, piece, bonus)


@does(fx.Animate, to=Piece)
def _animate(doing: Doing, effect: fx.Animate, piece: Piece) -> None:
    if not piece.permanent:
        return
    base: tuple[int, int] | None = doing.amount(effect.power) or 0, doing.amount(effect.toughness) or 0
    if effect.power is Value.UNREAD:
        power, toughness = piece.facts.power, piece.facts.toughness
        base = None if power is None or toughness is None else (power, toughness)
    types = types_with(piece, "creature", "artifact") if effect.artifact else types_with(piece, "creature")
    doing.game.perform_all(become(piece, types, base, doing.reason))
    _add_bonus(doing, piece, Bonus(keywords=frozenset(effect.keywords)), effect.lasting)


@does(fx.Tap, fx.Untap, fx.Attach, fx.Regenerate, fx.Transform, fx.GainControl, to=Piece)
def _change(doing: Doing, effect: fx.Effect, piece: Piece) -> bool:
    game, item, reason = doing.game, doing.item, doing.reason
    if not piece.permanent:
        return False
    match effect:
        case fx.Tap() | fx.Untap():
            game.perform(Tap(piece, isinstance(effect, fx.Tap), reason))
        case fx.Attach():
            attach(game, item.source, piece, reason)
        case fx.Regenerate():
            piece.permanent.regenerations += 1
            game.this_turn.changed[piece] = None
        case fx.Transform():
            game.perform(Transform(piece, reason))
            game.perform_all(reprint(piece, reason))
            settle_in(game, piece)
        case fx.GainControl():
            if effect.this_turn:
                game.this_turn.borrowed.append((piece, piece.controller))
            game.perform(GainControl(piece, item.controller, reason))
    return True
