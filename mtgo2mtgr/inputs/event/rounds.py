"""Gives each log its pairing."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations, islice, product
from statistics import median_low

from ...readers.records import DAY
from .pairings import Pairing, pair_key
from .scores import Score

_WRONG_RESULT = 2 * DAY  # counts as much against a log as being this far from its round
_MOST_WAYS = 20_000


@dataclass(slots=True, frozen=True)
class Log:
    """`start` is in ticks, or 0 if it is unknown."""

    token: str
    players: tuple[str, ...]
    start: int


@dataclass(slots=True, frozen=True)
class Decision:
    """A pairing that several logs fitted."""

    pairing: Pairing
    chosen: Log
    passed_over: tuple[Log, ...]
    by_time: bool
    by_result: bool


@dataclass(slots=True)
class Rounds:
    """Which log is which pairing."""

    by_token: dict[str, Pairing] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)


ScoreOf = Callable[[str, tuple[str, str]], Score | None]
"""A log's result, by its token, from the side of the first of these players."""


def assign(pairings: list[Pairing], logs: list[Log], score_of: ScoreOf) -> Rounds:
    """Two players who meet twice get their rounds in the order in which they played."""
    meetings: defaultdict[frozenset[str], tuple[list[Pairing], list[Log]]] = defaultdict(lambda: ([], []))
    for pairing in pairings:
        meetings[pair_key(pairing.players)][0].append(pairing)
    for log in sorted(logs, key=lambda log: (log.start, log.token)):
        meetings[pair_key(log.players)][1].append(log)
    rounds = Rounds()
    times = defaultdict[str, list[int]](list)
    for wanted, found in meetings.values():
        if len(wanted) == len(found):
            for pairing, log in zip(wanted, found, strict=True):
                rounds.by_token[log.token] = pairing
                if log.start:
                    times[pairing.round].append(log.start)
    for wanted, found in meetings.values():
        if wanted and found and len(wanted) != len(found):
            _choose(wanted, found, times, score_of, rounds)
    return rounds


def _choose(
    wanted: list[Pairing], found: list[Log], times: defaultdict[str, list[int]], score_of: ScoreOf, rounds: Rounds
) -> None:
    everything = [start for starts in times.values() for start in starts]

    def distance(pairing: Pairing, log: Log) -> int:
        others = times[pairing.round] or everything
        return abs(log.start - median_low(others)) if others and log.start else 0

    def is_wrong(pairing: Pairing, log: Log) -> bool:
        played = score_of(log.token, pairing.players) if pairing.score else None
        return bool(pairing.score and not (played and pairing.score.allows(played)))

    wrong = {(pairing, log): is_wrong(pairing, log) for pairing in wanted for log in found}
    costs = {pair: distance(*pair) + _WRONG_RESULT * is_off for pair, is_off in wrong.items()}
    count = min(len(wanted), len(found))
    ways = product(combinations(wanted, count), islice(combinations(found, count), _MOST_WAYS))
    best = min((list(zip(*way, strict=True)) for way in ways), key=lambda way: sum(map(costs.__getitem__, way)))
    spare = tuple(log for log in found if all(log is not chosen for _, chosen in best))
    for pairing, log in best:
        rounds.by_token[log.token] = pairing
        if spare:
            by_time = all(distance(pairing, log) < distance(pairing, other) for other in spare)
            by_result = not wrong[pairing, log] and any(wrong[pairing, other] for other in spare)
            rounds.decisions.append(Decision(pairing, log, spare, by_time, by_result))
