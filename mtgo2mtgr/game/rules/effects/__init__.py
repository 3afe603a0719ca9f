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
        if effect.instead:
            continue
        for better in effects[number + 1 :]:
            if better.instead and type(better) is type(effect) and Scope.of(game, item).holds(better.when):
                effect = replace(effect, **{name: getattr(better, name) for name in _NUMBERS if hasattr(better, name)})
        if number in item.told:
            subjects_of(game, item, effect)
            item.did = True
        else:
            _run(doing, effect)


def pay_costs(game: GameState, item: StackItem, costs: list[fx.Effect]) -> None:
    doing = Doing(game, item, cost_of(item.piece, game.estimates))
    for cost in costs:
        if isinstance(cost, fx.Discard) and cost.what == ITSELF and item.source.zone == "hand":
            put(game, item.source, "graveyard", doing.reason, "discard")
        elif isinstance(cost, fx.Mill | fx.ExileTop | fx.PutBack | fx.Wish):
            _run(Doing(game, item, game.by_text_of(item.piece)), cost)
        else:
            _run(doing, cost)
    if costs and item.it == (item.source,):
        item.it = ()


def _run(doing: Doing, effect: fx.Effect) -> None:
    item, kind = doing.item, type(effect)
    subjects = [item.controller] if effect.who is Who.YOU else subjects_of(doing.game, item, effect)
    if kind not in ON_PLAYERS and kind not in ON_PIECES:  # its cards are hidden, so only the caller can do it
        item.did = item.did and kind is not fx.Discard
        return
    if not subjects or ((effect.when or effect.optional) and not _happens(doing, effect)):
        item.did = False
        return
    did = False
    for subject in subjects:
        handler = (ON_PIECES if isinstance(subject, Piece) else ON_PLAYERS).get(kind)
        if handler and handler(doing, effect, subject) is not False:
            did = True
    item.did = did


def _happens(doing: Doing, effect: fx.Effect) -> bool:
    condition = doing.scope.holds(effect.when)
    if condition is False or (condition and not effect.optional):
        return condition
    return doing.game.choices.accepts(doing.item, effect, condition)
