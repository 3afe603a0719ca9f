"""Pairs game logs with the records of the match history, which has no tokens."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from ..readers.history import PastMatch
from ..readers.records import SECOND
from .sources import Source

# A history record starts when the table opens, a little before the first line of the log.
_BEFORE = 300 * SECOND
_AFTER = 5 * SECOND
# What a record says where it knows nothing. A room's title is never used, so in doubt it is a room.
_BLANK = PastMatch(0, 0, (), (), (), 0, 0, "", "", "", 0, in_tournament=False, in_room=True)


@dataclass(slots=True, frozen=True)
class Past:
    """What the history tells of one log."""

    owner: str | None = None
    record: PastMatch | None = None


def pair_history(history: dict[int, PastMatch], matches: dict[str, tuple[Source, ...]]) -> dict[str, Past]:
    """Each match's record in the history, by token. A record that fits two logs is used for neither."""
    by_opponent: defaultdict[str, list[PastMatch]] = defaultdict(list)
    for match in history.values():
        if len(match.opponents) == 1:
            by_opponent[match.opponents[0]].append(match)
    found = {token: _past_of(sources, history, by_opponent) for token, sources in matches.items()}
    claims = Counter(past.record.id for past in found.values() if past.record and past.record.id)
    for token, past in found.items():
        if past.record and claims[past.record.id] > 1:
            found[token] = Past(past.owner)
    return found


def _past_of(
    sources: tuple[Source, ...], history: dict[int, PastMatch], by_opponent: dict[str, list[PastMatch]]
) -> Past:
    """A client log has the match's id. A game log is found by its opponent and its time."""
    near: dict[PastMatch, str] = {}  # each with the player whose history it would then be
    for log in sources:
        if log.kind == "game log" and len(log.players) == 2:
            for opponent, owner in (log.players, log.players[::-1]):
                for match in by_opponent.get(opponent, ()):
                    if -_AFTER <= log.start - match.start <= _BEFORE:
                        near[match] = owner
    by_id = (history.get(source.match_id) for source in sources if source.kind == "client log")
    record = next(filter(None, by_id), None)
    if record is None and near:
        record = _agreed(near)
    owners = set(near.values())
    return Past(owners.pop() if len(owners) == 1 else None, record)


def _agreed(records: Iterable[PastMatch]) -> PastMatch:
    """What is true whichever of them is the log's."""
    values: dict[str, Any] = {}
    for field in fields(PastMatch):
        said = {getattr(record, field.name) for record in records}
        values[field.name] = said.pop() if len(said) == 1 else getattr(_BLANK, field.name)
    return PastMatch(**values)
