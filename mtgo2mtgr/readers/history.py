"""mtgo_game_history: each match's format, ids and official winner."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..errors import Error
from ..text import clean
from .records import TICKS_MASK

_MOST_ITEMS = 1_000_000


@dataclass(slots=True, frozen=True)
class PastMatch:
    """One record of the history."""

    id: int
    start: int
    opponents: tuple[str, ...]
    winners: tuple[str, ...]
    game_ids: tuple[int, ...]
    round: int
    minutes: int
    description: str
    format_code: str
    format_name: str
    deck_size: int
    in_tournament: bool
    in_room: bool
    """A player opened the table, so the description is whatever they typed."""


def read_history(data: bytes) -> list[PastMatch]:
    import nrbf

    class Parser(nrbf.NRBFParser):  # type: ignore[misc]
        """A few bytes can claim two billion nulls or references, which nrbf would allocate."""

        budget = _MOST_ITEMS + len(data)

        def _spend(self, items: int) -> None:
            self.budget -= max(items, 0)
            if self.budget < 0:
                raise ValueError("too many items")

        def _resolve(self, value: Any) -> Any:
            self._spend(1)
            return super()._resolve(value)

        def _read_array_elements(self, length: int) -> Any:
            self._spend(length)
            items: list[Any] = []
            while len(items) < length:
                start = self._f.tell()
                if self._u8() == 14:  # ObjectNullMultiple
                    items += [None] * min(max(self._i32(), 1), length - len(items))
                else:
                    self._f.seek(start)
                    items += super()._read_array_elements(1) or [None]
            return items

    try:
        return list(_matches(Parser(data).parse(), None))
    except Exception as error:  # nrbf reports damage with whatever exception it happens to cause
        raise Error("the match history is damaged or cut short; the logs convert without it") from error


def _matches(items: Any, tournament: dict[str, Any] | None) -> Iterator[PastMatch]:
    for item in items:
        if not isinstance(item, dict):
            continue
        if "Opponents" not in item:
            for value in item.values():
                if isinstance(value, list) and tournament is None:
                    yield from _matches(value, item)
            continue
        event = tournament or item
        structure = item.get("GameStructure") or event.get("GameStructure") or {}
        yield PastMatch(
            id=int(item["Id"]),
            start=int(item["StartTime"]) & TICKS_MASK,
            opponents=tuple(clean(name) for name in item["Opponents"] or () if name),
            winners=tuple(clean(name) for name in item.get("MatchWinners") or () if name),
            game_ids=tuple(int(number) for number in item.get("GameIds") or ()),
            round=int(item.get("Round") or 0),
            minutes=int(item.get("MinutesPerPlayer") or 0),
            description=clean(event.get("Description") or ""),
            format_code=clean(structure.get("GameStructureCd") or ""),
            format_name=clean(structure.get("Description") or "").strip(),
            deck_size=int(structure.get("MinimumDeckSize") or 0),
            in_tournament=tournament is not None,
            in_room=bool(event.get("PlayIntensity")),
        )
