"""Joins what the client logged of one match before and after it was started again."""

from ..inputs.places import reading
from ..inputs.sources import Source
from ..readers.frames import ClientMatch, read_on
from ..readers.records import DAY

Part = tuple[ClientMatch, Source]


def joined_parts(parts: list[Part], states: bool) -> list[Part]:
    """Logs that overlap in time are copies, not parts, and so are those of two players."""
    if len(parts) == 1:
        return parts
    starts = [match.start or 0 for match, _ in parts]
    # Dates may be guesses, so only times of day count. A match is far shorter than half a day.
    first = min(starts, key=lambda start: max((other - start) % DAY for other in starts))

    def span(match: ClientMatch) -> tuple[int, int]:
        begins = ((match.start or 0) - first) % DAY
        return begins, begins + match.clock.now - (match.start or 0)

    joined: list[Part] = []
    for match, source in sorted(parts, key=lambda part: (span(part[0])[0], -part[1].size)):
        own = [each for each, _ in joined if not (each.owner and match.owner) or each.owner == match.owner]
        begins, ends = span(match)
        if own and span(own[0])[0] < begins and span(own[0])[1] <= begins:
            with reading():
                read_on(own[0], source.place.read(), states)
        elif not own or ends > span(own[0])[1] or source.dated:
            joined.append((match, source))
    return joined
