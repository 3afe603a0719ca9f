"""Carries out what a spell or ability does, and what it costs."""

from dataclasses import replace

from ....cards import effects as fx
from ....cards.terms import ITSELF, Who
from ...record.pieces import Piece
from ...record.reasons import cost_of
from ..items import StackItem
from ..measures import Scope
from ..state import GameState
from ..zones import put
from . import libraries, life, permanents, removal, spells
from .doing import ON_PIECES, ON_PLAYERS, Doing
from .subjects import subjects_of

__all__ = ["libraries", "life", "pay_costs", "permanents", "removal", "run_effects", "spells"]

_NUMBERS = ("amount", "power", "toughness", "look_at", "keep", "count")


def run_effects(game: GameState, item: StackItem, stop: int) -> None:
    """Carries out the effects before number `stop`, less those that the caller does."""
    effects, doing = item.effects, Doing(game, item, item.reason.as_estimate(game.estimates))
    while item.done < stop:
        number, effect = item.done, effects[item.done]
        item.done += 1
        if effect.instead and any(type(earlier) is type(effect) for earlier in effects[:number]):
            continue
        for better in effects[number + 1 :]:
            if better.instead and type(better) is type(effect) and Scope.of(game, item).holds(better.when):
                effect = replace(effect, **{name: getattr(better, name) for name in _NUMBERS if hasattr(better, name)})
        if number in item.told:
            subjects_of(game, item, effect)
            item.how_many = 0
            item.did = True
        elif _gives_way(doing, effects[number + 1 : number + 2]):
            subjects_of(game, item, effect)
        else:
            _run(doing, effect)


def _gives_way(doing: Doing, following: tuple[fx.Effect, ...]) -> bool:
    """Whether the next effect does something else to the same object instead."""
    kind = type(doing.item.effects[doing.item.done - 1])
    return any(e.instead and e.who is Who.IT and type(e) is not kind and doing.scope.holds(e.when) for e in following)


def pay_costs(game: GameState, item: StackItem, costs: list[fx.Effect]) -> None:
    doing = Doing(game, item, cost_of(item.piece, game.estimates))
    for cost in costs:
        if isinstance(cost, fx.Discard) and cost.what == ITSELF and item.source.zone == "hand":
            put(game, item.source, "graveyard", doing.reason, "discard")
        else:
            _run(doing, cost)
    if costs and item.it == (item.source,):
        item.it = ()


def _run(doing: Doing, effect: fx.Effect) -> None:
    item, kind, doing.effect = doing.item, type(effect), effect
    subjects = [item.controller] if effect.who is Who.YOU else subjects_of(doing.game, item, effect)
    if kind not in ON_PLAYERS and kind not in ON_PIECES:  # its cards are hidden, so only the caller can do it
        item.did = item.did and kind is not fx.Discard
        return
    if not subjects or ((effect.when or effect.optional) and not _happens(doing, effect)):
        item.did = False
        return
    reached = 0
    for subject in subjects:
        handler = (ON_PIECES if isinstance(subject, Piece) else ON_PLAYERS).get(kind)
        if handler and handler(doing, effect, subject) is not False:
            reached += 1
    item.did = reached > 0
    if isinstance(subjects[0], Piece):
        item.how_many = reached


def _happens(doing: Doing, effect: fx.Effect) -> bool:
    condition = doing.scope.holds(effect.when)
    if condition is False or (condition and not effect.optional):
        return condition
    return doing.game.choices.accepts(doing.item, effect, condition)
