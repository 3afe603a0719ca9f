"""Makes one narration of copies that were cut from the same file, as their times show to the tick."""

from collections.abc import Callable
from dataclasses import replace

from ..inputs.sources import Source
from ..readers.records import Record, Transcript

Narration = tuple[Transcript, Source]
EndsTheMatch = Callable[[list[Record]], bool]


def stitched(narrations: list[Narration], ends_the_match: EndsTheMatch) -> list[Narration]:
    """The fullest comes first. What goes on after another copy's end of the match stays apart, to be disputed."""
    whole: list[Narration] = []
    for transcript, source in sorted(narrations, key=_start):
        for place, (earlier, its_source) in enumerate(whole):
            if records := _joined(earlier.records, transcript.records, ends_the_match):
                whole[place] = replace(earlier, records=records), its_source
                break
        else:
            whole.append((transcript, source))
    return sorted(whole, key=fullest_first)


def fullest_first(narration: Narration) -> tuple[int, bool, int, list[Record]]:
    """Nothing in it depends on the order in which the copies came."""
    transcript, source = narration
    return -len(transcript.records), bool(transcript.warnings), source.start, transcript.records


def _start(narration: Narration) -> tuple[object, ...]:
    records = narration[0].records
    return records[0][0] if records else 0, *fullest_first(narration)


def _joined(earlier: list[Record], later: list[Record], ends_the_match: EndsTheMatch) -> list[Record] | None:
    """None unless the later one starts within the earlier one, and agrees with it as far as both go."""
    if not later:
        return earlier
    if later[0] not in earlier:
        return None
    start = earlier.index(later[0])
    common = min(len(earlier) - start, len(later))
    if earlier[start : start + common] != later[:common]:
        return None
    records = earlier + later[common:]
    first_end = start + common
    if first_end < len(records) and ends_the_match(records[:first_end]):
        return None
    return records
