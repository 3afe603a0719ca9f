"""The drafts that a run knows of, each once however many records it has."""

from collections.abc import Iterable
from dataclasses import replace

from ..readers.drafts import Draft
from ..readers.records import DAY, HOUR

_LONGEST_RUN = 45 * DAY  # from a draft to its last match
_SAME_DRAFT = HOUR // 4  # between the starts that the text log and mtgo.log give


class KnownDrafts:
    """A draft keeps the id of its first record."""

    def __init__(self, drafts: Iterable[Draft]) -> None:
        self._by_id: dict[str, Draft] = {}
        for draft in drafts:
            self._add(draft)

    def all(self) -> list[Draft]:
        return list(self._by_id.values())

    def id_of(self, draft: Draft) -> str:
        if draft.id in self._by_id:
            return draft.id
        return next((other.id for other in self._by_id.values() if _are_two_records_of_one(draft, other)), draft.id)

    def _add(self, draft: Draft) -> None:
        draft_id = self.id_of(draft)
        earlier = self._by_id.get(draft_id, draft)
        lesser, fuller = sorted((earlier, draft), key=lambda each: each.fullness)
        self._by_id[draft_id] = replace(
            fuller,
            id=draft_id,
            start=fuller.start or lesser.start,
            pod=fuller.pod or lesser.pod,
            format_code=fuller.format_code or lesser.format_code,
            title=fuller.title or lesser.title,
            utc_offset=lesser.utc_offset if fuller.utc_offset is None else fuller.utc_offset,
        )

    def before(self, start: int, players: tuple[str, ...]) -> tuple[Draft, ...]:
        """The drafts that a match may have been played with. A start of 0, and having no players, mean unknown."""
        own = [draft for draft in self._by_id.values() if not players or draft.player in players]
        # A client log knows only its day.
        latest = start + DAY if start % DAY == 0 else start
        return tuple(
            draft for draft in own if not start or not draft.start or start - _LONGEST_RUN <= draft.start <= latest
        )


def _are_two_records_of_one(one: Draft, other: Draft) -> bool:
    if one.player != other.player or not one.start:
        return False
    return len({one.event, other.event} - {0}) < 2 and abs(one.start - other.start) <= _SAME_DRAFT
