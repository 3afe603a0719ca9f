"""Finds the earlier choices that could mend a failed check."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from .checks import Failure, Need
from .choice_points import Decision, Key, Option
from .played import PlayedTurn

_MOST_COMBINED = 4


class Change(NamedTuple):
    """Another option for one choice."""

    turn: int
    """Its place among the played turns."""
    decision: Decision
    option: Option
    price: int
    gain: int
    """How far it goes towards what is needed."""


class Revision(NamedTuple):
    """Choices to be changed together."""

    first_turn: int
    price: int
    labels: tuple[tuple[Key, Hashable], ...]
    refuted: tuple[tuple[Key, Hashable], ...] = ()
    """The options that would fail the same check."""


def revisions_for(failure: Failure, turns: Sequence[PlayedTurn]) -> list[Revision]:
    """The revisions that cost less than a failure does. The cheapest come first and, of those, the latest."""
    if failure.remedy:
        return list(_remedies(failure, turns))
    revisions = []
    for need in failure.needs:
        changes = [change for change in _helpful_changes(need, failure, turns) if change.price < failure.cost]
        revisions += [_revision([change], need) for change in changes if _meets(change.gain, need)]
        if combined := _combine(changes, need):
            revisions.append(_revision(combined, need))
    affordable = [revision for revision in revisions if revision.price < failure.cost]
    return sorted(affordable, key=lambda revision: revision.price)


def _remedies(failure: Failure, turns: Sequence[PlayedTurn]) -> Iterator[Revision]:
    for place, turn in enumerate(turns):
        if failure.remedy and any(decision.key == failure.remedy.key for decision in turn.decisions):
            yield Revision(place, 0, (failure.remedy,))


def _gain(decision: Decision, option: Option, need: Need) -> int:
    difference = option.effects.get(need.topic, 0) - decision.chosen.effects.get(need.topic, 0)
    if need.amount == 0:
        return abs(difference)
    return difference if need.amount > 0 else -difference


def _helpful_changes(need: Need, failure: Failure, turns: Sequence[PlayedTurn]) -> Iterator[Change]:
    for place in range(len(turns) - 1, -1, -1):
        for decision in reversed(turns[place].decisions):
            if decision.now < need.since:
                return
            if decision.now > failure.now:
                continue
            for option in decision.options:
                gain = _gain(decision, option, need)
                if gain > 0:
                    price = decision.cost_of(option) - decision.cost_of(decision.chosen)
                    yield Change(place, decision, option, price, gain)


def _meets(gain: int, need: Need) -> bool:
    if need.is_exact:
        return gain == abs(need.amount)
    return gain >= abs(need.amount)


def _combine(changes: list[Change], need: Need) -> list[Change]:
    """Meet a need with several changes, taking those first that give the most for their price."""
    taken: dict[Key, Change] = {}
    gain = 0
    too_small = [change for change in changes if change.gain < abs(need.amount)]
    for change in sorted(too_small, key=lambda change: change.price / change.gain):
        if change.decision.key in taken or (need.is_exact and gain + change.gain > abs(need.amount)):
            continue
        taken[change.decision.key] = change
        gain += change.gain
        if _meets(gain, need):
            return list(taken.values())
        if len(taken) == _MOST_COMBINED:
            break
    return []


def _revision(changes: list[Change], need: Need) -> Revision:
    labels = tuple((change.decision.key, change.option.label) for change in changes)
    refuted = []
    for change in changes:
        decision = change.decision
        refuted += [(decision.key, option.label) for option in decision.options if _gain(decision, option, need) <= 0]
    first_turn = min(change.turn for change in changes)
    return Revision(first_turn, sum(change.price for change in changes), labels, tuple(refuted))
