"""Changes to permanents that stay where they are, and counters."""

from ....cards import effects as fx
from ....cards.terms import ANYTHING, Quantity, Value
from ...record.pieces import Bonus, Piece, Seat
from ...record.reasons import Reason
from ..characteristics import become, reprint, resize, types_with
from ..events import BecomeCopy, GainControl, Reshape, Tap, Transform
from ..state import GameState
from ..zones import add_counters, attach, put, settle_in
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
        if lasting:
            piece.permanent.lasting |= bonus.keywords
        else:
            piece.permanent.this_turn = piece.permanent.this_turn.plus(bonus)
            doing.game.this_turn.changed[piece] = None
        doing.game.perform_all(resize(piece, doing.reason))
        doing.game.to_check.append(piece)


@does(fx.Pump, to=Piece)
def _pump(doing: Doing, effect: fx.Pump, piece: Piece) -> None:
    size, keywords = (doing.amount(effect.power) or 0, doing.amount(effect.toughness) or 0), frozenset(effect.keywords)
    _add_bonus(doing, piece, Bonus(0, 0, keywords, size) if effect.sets_base else Bonus(*size, keywords))


@does(fx.Animate, to=Piece)
def _animate(doing: Doing, effect: fx.Animate, piece: Piece) -> None:
    if not piece.permanent:
        return
    if effect.power is Value.PRINTED:
        power, toughness = piece.facts.power, piece.facts.toughness
    else:
        power, toughness = doing.amount(effect.power), doing.amount(effect.toughness)
    base = None if power is None or toughness is None else (power, toughness)
    if "creature" in (piece.types or "") and not effect.lasting and base:
        _add_bonus(doing, piece, Bonus(0, 0, frozenset(effect.keywords), base))
        return
    piece.permanent.is_animated |= effect.lasting
    types = types_with(piece, "creature", "artifact") if effect.artifact else types_with(piece, "creature")
    doing.game.perform_all(become(piece, types, base, doing.reason))
    _add_bonus(doing, piece, Bonus(keywords=frozenset(effect.keywords)), effect.lasting)


@does(fx.AddType, to=Piece)
def _add_type(doing: Doing, effect: fx.AddType, piece: Piece) -> None:
    if piece.permanent and effect.word != "creature":
        doing.game.perform(Reshape(piece, types_with(piece, effect.word), piece.pt, doing.reason))
        doing.game.this_turn.changed[piece] = None


@does(fx.GainLevel, to=Piece)
def _gain_level(doing: Doing, effect: fx.GainLevel, piece: Piece) -> None:
    set_level(doing.game, piece, effect.level)


def set_level(game: GameState, piece: Piece, level: int) -> None:
    if piece.permanent:
        piece.permanent.level = level
        game.recorder.changes += 1


@does(fx.BecomeCopy, to=Piece)
def _become_copy(doing: Doing, effect: fx.BecomeCopy, original: Piece) -> None:
    if not effect.this_turn and doing.item.source.permanent:
        copy_permanent(doing.game, doing.item.source, original, doing.reason)


def copy_permanent(game: GameState, piece: Piece, original: Piece, reason: Reason) -> None:
    game.perform(BecomeCopy(piece, original, reason))
    game.perform_all(reprint(piece, reason))
    settle_in(game, piece)


@does(fx.Exchange, to=Seat)
def _exchange(doing: Doing, effect: fx.Exchange, player: Seat) -> None:
    pieces = [aim.target for aim in doing.item.targets if isinstance(aim.target, Piece) and aim.is_there()]
    if len(pieces) == 2 and all(piece.permanent for piece in pieces):
        for piece, controller in zip(pieces, (pieces[1].controller, pieces[0].controller), strict=True):
            doing.game.perform(GainControl(piece, controller, doing.reason))


@does(fx.Meld, to=Seat)
def _meld(doing: Doing, effect: fx.Meld, player: Seat) -> bool:
    """The format has no object of two cards, so they stay in exile and a token stands for them."""
    game, source = doing.game, doing.item.source
    yours = doing.scope.fitting("battlefield", ANYTHING, only_yours=True)
    partner = next((p for p in yours if p.card and p.card.layout == "meld" and p.name != source.name), None)
    if not partner or not source.permanent or game.choices.stays(source):
        return False
    for piece in (source, partner):
        put(game, piece, "exile", doing.reason)
    return True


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
