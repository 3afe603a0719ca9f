"""Gives each log its pairing."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, combinations, islice, product
from statistics import median_low
from typing import NamedTuple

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


@dataclass(slots=True)
class _Meetings:
    """The pairings of the same two players, and their logs from first to last."""

    pairings: list[Pairing] = field(default_factory=list)
    logs: list[Log] = field(default_factory=list)


class _Misfit(NamedTuple):
    """What speaks against a log as that of a pairing."""

    distance: int
    """How far it started from the rest of the round, in ticks."""
    has_wrong_result: bool

    @property
    def cost(self) -> int:
        return self.distance + _WRONG_RESULT if self.has_wrong_result else self.distance


_Misfits = dict[tuple[Pairing, Log], _Misfit]
_Starts = defaultdict[str, list[int]]
"""For each round, the start times of the logs that surely belong to it."""


def assign(pairings: list[Pairing], logs: list[Log], score_of: ScoreOf) -> Rounds:
    """Two players who meet twice get their rounds in the order in which they played."""
    by_players = defaultdict[frozenset[str], _Meetings](_Meetings)
    for pairing in pairings:
        by_players[pair_key(pairing.players)].pairings.append(pairing)
    for log in sorted(logs, key=lambda log: (log.start, log.token)):
        by_players[pair_key(log.players)].logs.append(log)
    rounds = Rounds()
    starts: _Starts = defaultdict(list)
    unsettled = []
    for meetings in by_players.values():
        if len(meetings.pairings) == len(meetings.logs):
            for pairing, log in zip(meetings.pairings, meetings.logs, strict=True):
                rounds.by_token[log.token] = pairing
                if log.start:
                    starts[pairing.round].append(log.start)
        elif meetings.pairings and meetings.logs:
            unsettled.append(meetings)
    for meetings in unsettled:
        _choose(meetings, _misfits(meetings, starts, score_of), rounds)
    return rounds


def _misfits(meetings: _Meetings, starts: _Starts, score_of: ScoreOf) -> _Misfits:
    in_any_round = list(chain.from_iterable(starts.values()))
    misfits = {}
    for pairing, log in product(meetings.pairings, meetings.logs):
        others = starts[pairing.round] or in_any_round
        distance = abs(log.start - median_low(others)) if others and log.start else 0
        misfits[pairing, log] = _Misfit(distance, _has_wrong_result(log, pairing, score_of))
    return misfits


def _has_wrong_result(log: Log, pairing: Pairing, score_of: ScoreOf) -> bool:
    if pairing.score is None:
        return False
    played = score_of(log.token, pairing.players)
    return played is None or not pairing.score.allows(played)


def _choose(meetings: _Meetings, misfits: _Misfits, rounds: Rounds) -> None:
    """Match up two players' logs and pairings, when there are more of one than of the other."""
    best = min(_ways(meetings), key=lambda way: sum(misfits[pair].cost for pair in way))
    chosen = [log for _, log in best]
    spare = tuple(log for log in meetings.logs if log not in chosen)
    for pairing, log in best:
        rounds.by_token[log.token] = pairing
        if spare:
            rounds.decisions.append(_decision(pairing, log, spare, misfits))


def _ways(meetings: _Meetings) -> Iterator[list[tuple[Pairing, Log]]]:
    """Each way to match them up that keeps both in their order."""
    count = min(len(meetings.pairings), len(meetings.logs))
    for pairings in combinations(meetings.pairings, count):
        for logs in islice(combinations(meetings.logs, count), _MOST_WAYS):
            yield list(zip(pairings, logs, strict=True))


def _decision(pairing: Pairing, log: Log, spare: tuple[Log, ...], misfits: _Misfits) -> Decision:
    own = misfits[pairing, log]
    others = [misfits[pairing, other] for other in spare]
    by_time = all(own.distance < other.distance for other in others)
    by_result = not own.has_wrong_result and any(other.has_wrong_result for other in others)
    return Decision(pairing, log, spare, by_time, by_result)
