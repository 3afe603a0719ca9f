"""Goes through the effects of a spell or ability in order."""

from collections.abc import Iterable
from dataclasses import replace

from ....cards import effects as fx
from ....cards.mana_costs import read_mana_cost
from ....cards.terms import ITSELF, TARGETED, Circumstance, NotPaid, Zone
from ...state.causes import cost_of, effect_of
from ...state.events import MoveKind
from ...state.game import GameState
from ...state.objects import GameObject, Player, Subject
from ...state.stack import StackItem
from ..costs import Price, pay_mana
from ..leaving import put
from ..questions import Happens
from ..scope import Scope
from .ongoing import begin_ongoing
from .resolution import ON_OBJECTS, ON_PLAYERS, Resolution
from .subjects import subjects_of


def run_effects(game: GameState, item: StackItem, stop: int) -> None:
    """Carry out the effects before number `stop` that are still to come, less those that are left to the caller."""
    effects = item.effects
    stop = min(stop, len(effects))
    if item.done >= stop:
        return
    resolution = Resolution(game, item, effect_of(item.obj), Scope.of(game, item))
    while item.done < stop:
        number = item.done
        item.done += 1
        effect = effects[number]
        if effect.instead:
            continue
        if number in item.left_to_caller or _is_replaced_by_the_caller(item, number):
            subjects_of(resolution, effect, may_ask=False)
            item.how_many = 0
            item.did = True
            continue
        if isinstance(effect, fx.Static) and type(effect) not in ON_OBJECTS:
            _begin_static(resolution, effect)
            continue
        subjects = subjects_of(resolution, effect)
        _run(resolution, _or_what_replaces_it(resolution, effect, effects[number + 1 :]), subjects)


def _is_replaced_by_the_caller(item: StackItem, number: int) -> bool:
    if not item.left_to_caller:
        return False
    kind = type(item.effects[number])
    return any(item.effects[each].instead and type(item.effects[each]) is kind for each in item.left_to_caller)


def _begin_static(resolution: Resolution, effect: fx.Static) -> None:
    if effect.who in TARGETED:
        subjects_of(resolution, effect)
    if resolution.scope.holds(effect.when):
        begin_ongoing(resolution, effect)


def _or_what_replaces_it(resolution: Resolution, effect: fx.Effect, later: tuple[fx.Effect, ...]) -> fx.Effect:
    """Apply a later "if ..., it deals 4 damage instead"."""
    for other in later:
        if other.instead and type(other) is type(effect) and resolution.scope.holds(other.when):
            effect = replace(other, when=None)
    return effect


def pay_costs(game: GameState, item: StackItem, costs: Iterable[fx.Effect]) -> None:
    """Pay costs other than mana."""
    resolution = Resolution(game, item, cost_of(item.obj), Scope.of(game, item))
    for cost in costs:
        if isinstance(cost, fx.Discard) and cost.what == ITSELF and item.source.zone is Zone.HAND:
            put(game, item.source, Zone.GRAVEYARD, resolution.cause, MoveKind.DISCARD)
        else:
            _run(resolution, cost, subjects_of(resolution, cost))
    if item.it == (item.source,):
        item.it = ()


def _run(resolution: Resolution, effect: fx.Effect, subjects: list[Subject]) -> None:
    item = resolution.item
    kind = type(effect)
    if kind not in ON_PLAYERS and kind not in ON_OBJECTS:  # such as a draw, which only the caller can make
        item.did = item.did and kind is not fx.Discard
        return
    is_a_reward = item.did and effect.when is Circumstance.DID and not effect.optional
    if not subjects or not _happens(resolution, effect, subjects):
        item.did = is_a_reward  # a later "if you don't" is still about what was done before it
        return
    reached = _apply_to_each(resolution, effect, subjects)
    item.did = reached > 0 or is_a_reward
    if isinstance(subjects[0], GameObject):
        item.how_many = reached


def _apply_to_each(resolution: Resolution, effect: fx.Effect, subjects: list[Subject]) -> int:
    """Return how many of the subjects the effect has reached."""
    kind = type(effect)
    reached = 0
    for subject in subjects:
        if isinstance(subject, Player) and len(subjects) > 1:
            resolution.item.that_player = subject
        handlers = ON_OBJECTS if isinstance(subject, GameObject) else ON_PLAYERS
        if kind in handlers and handlers[kind](resolution, effect, subject) is not False:
            reached += 1
    return reached


def _happens(resolution: Resolution, effect: fx.Effect, subjects: list[Subject]) -> bool:
    if effect.when is None and not effect.optional:
        return True
    holds = resolution.scope.holds(effect.when)
    if holds is False or (holds and not effect.optional):
        return holds
    happens = resolution.game.choose(Happens(resolution.item, effect, subjects, is_condition_known=bool(holds)))
    if not happens and isinstance(effect.when, NotPaid):
        subject = subjects[0]
        payer = subject.controller if isinstance(subject, GameObject) else subject
        pay_mana(resolution.game, payer, Price(read_mana_cost(effect.when.cost)), resolution.item)
    return happens
