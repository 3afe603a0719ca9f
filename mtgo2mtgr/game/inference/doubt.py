"""Works out from which turn on each estimated value is in doubt.

Two things can make a value wrong: a player who chose another option than we think, and a fault of ours, such as text
that is not understood. Choice points give the chances of the first. Signs of trouble give the rest, and one of them is
a rival run that the search found nearly as good. The chances are added up turn by turn.
"""

from collections.abc import Container, Hashable, Iterator

from ...cards.effects import Stake
from .checks import Check
from .choice_points import Affects, Decision, Key, Option
from .played_turn import OpenChoice, PlayedTurn, Sign
from .priors import Priors
from .search import Rival, Search

# The chances of being wrong at which a value is in doubt. A player's other choice moves a value by one or two, and
# a fault of ours may move it by any amount, so less is tolerated of that.
_TOLERATED = 0.32
_TOLERATED_OF_A_FAULT = 0.07
_UNFITTED = 0.1  # the risk of a sign that the priors have not met
_CLOSE = 100  # the margin of a rival that is more than a third as likely as the best run
_UNFORESEEN = 0.003  # the chance that life goes wrong in a turn with no sign at all
_STAKES = {
    Affects.LIFE: (Stake.LIFE,),
    Affects.HAND: (Stake.HAND,),
    Affects.LIBRARY: (Stake.LIBRARY,),
    Affects.PRESENCE: (Stake.BATTLEFIELD, Stake.GRAVEYARD),
}
_WRONG_FOR_SOME_TIME = (Check.PLAYS_ON, Check.STILL_ALIVE)
"""These show that a life total went wrong, but not when."""

Risk = tuple[Stake, float]
"""A value, and the chance that one thing has made it wrong."""


def doubts_of(search: Search, priors: Priors) -> dict[Stake, int]:
    """For each value that comes into doubt, the first turn that starts with it so."""
    all_risks = []
    faults = []
    for turn, signs in zip(search.turns, signs_in(search), strict=True):
        all_risks.append([*choice_risks(turn, search.refuted), *_sign_risks(signs, priors)])
        faults.append(_sign_risks({sign for sign in signs if not isinstance(sign.name, OpenChoice)}, priors))
    chances = _chances_wrong(all_risks)
    for place, turn in enumerate(search.turns):
        if any(failure.check in _WRONG_FOR_SOME_TIME for failure in turn.failures):
            chances[Stake.LIFE] = _given_wrong_by(place, chances[Stake.LIFE])
            break
    doubts = {}
    for stake, chances_of_a_fault in _chances_wrong(faults).items():
        for turn, chance, of_a_fault in zip(search.turns, chances[stake], chances_of_a_fault, strict=True):
            if chance > _TOLERATED or of_a_fault > _TOLERATED_OF_A_FAULT:
                doubts[stake] = turn.number + 1
                break
    return doubts


def _chances_wrong(risks: list[list[Risk]]) -> dict[Stake, list[float]]:
    """For each value, the chance that it has gone wrong by the end of each turn."""
    chances: dict[Stake, list[float]] = {stake: [] for stake in Stake}
    chances_right = dict.fromkeys(chances, 1.0)
    for its_risks in risks:
        for stake, chance in its_risks:
            chances_right[stake] *= 1 - chance
        for stake, chance_right in chances_right.items():
            chances[stake].append(1 - chance_right)
    return chances


def _given_wrong_by(place: int, chances: list[float]) -> list[float]:
    """The chances once a value is known to be wrong by some turn. The riskier turns before it take the blame."""
    known = chances[place] + _UNFORESEEN * (place + 1)
    return [min((chance + _UNFORESEEN * turns) / known, 1) for turns, chance in enumerate(chances, 1)]


def signs_in(search: Search) -> list[set[Sign]]:
    """The signs of trouble in each turn. A run that was nearly as good, and has a value otherwise, is one."""
    signs = list(map(_own_signs, search.turns))
    for rival in search.rivals:
        name = OpenChoice.CLOSE_RIVAL if rival.margin < _CLOSE else OpenChoice.DISTANT_RIVAL
        for place, stake in _disagreements(rival, search.turns):
            signs[place].add(Sign(name, stake))
    return signs


def _own_signs(turn: PlayedTurn) -> set[Sign]:
    """A failed check may be a sign for any value."""
    if not turn.failures:
        return set(turn.signs)
    checks = [failure.check for failure in turn.failures if failure.check not in _WRONG_FOR_SOME_TIME]
    return {*turn.signs, *(Sign(check, stake) for check in checks for stake in Stake)}


def _sign_risks(signs: set[Sign], priors: Priors) -> list[Risk]:
    return [(sign.stake, priors.risks[sign.stake].get(sign.name, _UNFITTED)) for sign in sorted(signs)]


def choice_risks(turn: PlayedTurn, refuted: Container[tuple[Key, Hashable]]) -> Iterator[Risk]:
    """The chances that other options, which no check has ruled out, were the true ones."""
    for decision in turn.decisions:
        if any(affects in _STAKES for option in decision.options for affects, _ in option.effects):
            yield from _other_options(decision, refuted)


def _other_options(decision: Decision, refuted: Container[tuple[Key, Hashable]]) -> Iterator[Risk]:
    chosen = decision.chosen
    others = [each for each in decision.options if each is not chosen and (decision.key, each.label) not in refuted]
    own_weight = chosen.weight * max(chosen.hint, 1)  # a hint against it has been overruled
    total = own_weight + sum(option.weight * option.hint for option in others)
    chances: dict[Stake, float] = {}
    for option in others:
        for stake in _differences(chosen, option):
            chances[stake] = chances.get(stake, 0) + option.weight * option.hint / total
    yield from chances.items()


def _differences(one: Option, other: Option) -> set[Stake]:
    differing = one.effects.items() ^ other.effects.items()
    return {stake for (affects, _), amount in differing if amount for stake in _STAKES.get(affects, ())}


def _disagreements(rival: Rival, best: list[PlayedTurn]) -> Iterator[tuple[int, Stake]]:
    """For each value, the first turn after which a rival has it otherwise."""
    for number, stake in enumerate(Stake):
        for place, turn in enumerate(rival.turns, rival.first_turn):
            if any(
                ours[number] != theirs[number] for ours, theirs in zip(best[place].totals, turn.totals, strict=True)
            ):
                yield place, stake
                break
