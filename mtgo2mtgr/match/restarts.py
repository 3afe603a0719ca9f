"""Joins what the client logged of one match before and after it was started again."""

from ..inputs.file_access import reading
from ..inputs.sources import Source
from ..readers.frames import ClientMatch, read_on
from ..readers.records import DAY

Part = tuple[ClientMatch, Source]


def joined_parts(parts: list[Part], states: bool) -> list[Part]:
    """Logs that overlap in time are copies, not parts, and so are those of two players."""
    if len(parts) == 1:
        return parts
    first = _earliest_time_of_day([match.start or 0 for match, _ in parts])
    joined: list[Part] = []
    for match, source in sorted(parts, key=lambda part: (_span(part[0], first).start, -part[1].size)):
        earlier = next((each for each, _ in joined if _may_have_one_owner(each, match)), None)
        if earlier is None:
            joined.append((match, source))
            continue
        before = _span(earlier, first)
        now = _span(match, first)
        if before.start < now.start and before.stop <= now.start:
            with reading():
                read_on(earlier, source.place.read(), states)
        elif now.stop > before.stop or source.dated:
            joined.append((match, source))
    return joined


def _earliest_time_of_day(starts: list[int]) -> int:
    """Dates may be guesses, so only times of day count. A match is far shorter than half a day."""
    return min(starts, key=lambda start: max((other - start) % DAY for other in starts))


def _span(match: ClientMatch, first: int) -> range:
    """The times that a log covers, counted from the first log's start."""
    start = match.start or 0
    begins = (start - first) % DAY
    return range(begins, begins + match.clock.now - start)


def _may_have_one_owner(one: ClientMatch, other: ClientMatch) -> bool:
    return not one.owner or not other.owner or one.owner == other.owner
