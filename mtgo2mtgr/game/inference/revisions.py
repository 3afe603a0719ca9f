"""Finds the earlier choices that could mend a failed check."""

from collections.abc import Hashable, Iterator, Sequence

from msgspec import Struct

from .checks import Failure, Need
from .choice_points import Decision, Key, Option
from .played_turn import PlayedTurn

_MOST_COMBINED = 4


class Switch(Struct, frozen=True):
    """Another option for one choice."""

    turn: int
    """Its place among the played turns."""
    decision: Decision
    option: Option
    price: int
    gain: int
    """How far it goes towards what is needed."""


class Revision(Struct, frozen=True):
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
        switches = [switch for switch in _helpful_switches(need, failure, turns) if switch.price < failure.cost]
        revisions += [_revision([switch], need) for switch in switches if _meets(switch.gain, need)]
        if combined := _combine(switches, need):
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


def _helpful_switches(need: Need, failure: Failure, turns: Sequence[PlayedTurn]) -> Iterator[Switch]:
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
                    yield Switch(place, decision, option, price, gain)


def _meets(gain: int, need: Need) -> bool:
    if need.is_exact:
        return gain == abs(need.amount)
    return gain >= abs(need.amount)


def _combine(switches: list[Switch], need: Need) -> list[Switch]:
    """Meet a need with several switches, taking those first that give the most for their price."""
    taken: dict[Key, Switch] = {}
    gain = 0
    too_small = [switch for switch in switches if switch.gain < abs(need.amount)]
    for switch in sorted(too_small, key=lambda switch: switch.price / switch.gain):
        if switch.decision.key in taken or (need.is_exact and gain + switch.gain > abs(need.amount)):
            continue
        taken[switch.decision.key] = switch
        gain += switch.gain
        if _meets(gain, need):
            return list(taken.values())
        if len(taken) == _MOST_COMBINED:
            break
    return []


def _revision(switches: list[Switch], need: Need) -> Revision:
    labels = tuple((switch.decision.key, switch.option.label) for switch in switches)
    refuted = []
    for switch in switches:
        decision = switch.decision
        refuted += [(decision.key, option.label) for option in decision.options if _gain(decision, option, need) <= 0]
    first_turn = min(switch.turn for switch in switches)
    return Revision(first_turn, sum(switch.price for switch in switches), labels, tuple(refuted))
