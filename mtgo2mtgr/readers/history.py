"""mtgo_game_history: each match's format, ids and official winner."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..errors import Error
from ..text import clean
from .records import TICKS_MASK

_MOST_ITEMS = 1_000_000


@dataclass(slots=True, frozen=True)
class PastMatch:
    """One record of the history. It is kept as evidence, so fields may only be added."""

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
    games_won: int = 0
    games_lost: int = 0
    owner: str = ""
    """Whose history it is."""
    imported: bool = False
    """The file came from elsewhere than this computer's MTGO."""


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
        return _with_one_owner(list(_matches(Parser(data).parse(), None)))
    except Exception as error:  # nrbf reports damage with whatever exception it happens to cause
        raise Error("the match history is damaged or cut short; the logs convert without it") from error


def _with_one_owner(matches: list[PastMatch]) -> list[PastMatch]:
    """A match with no result names nobody but the opponents."""
    named = Counter(match.owner for match in matches if match.owner).most_common(1)
    return [replace(match, owner=named[0][0]) for match in matches] if named else matches


def _matches(items: Any, tournament: dict[str, Any] | None) -> Iterator[PastMatch]:
    """An item is a match, or a tournament that has a list of them."""
    for item in items:
        if not isinstance(item, dict):
            continue
        if "Opponents" in item:
            yield _match(item, tournament)
        elif tournament is None:
            for value in item.values():
                if isinstance(value, list):
                    yield from _matches(value, item)


def _match(item: dict[str, Any], tournament: dict[str, Any] | None) -> PastMatch:
    event = tournament or item
    structure = item.get("GameStructure") or event.get("GameStructure") or {}
    opponents = _names(item["Opponents"])
    winners = _names(item.get("MatchWinners"))
    players = (*winners, *_names(item.get("MatchLosers")))
    return PastMatch(
        id=int(item["Id"]),
        start=int(item["StartTime"]) & TICKS_MASK,
        opponents=opponents,
        winners=winners,
        game_ids=tuple(map(int, item.get("GameIds") or ())),
        round=_number(item, "Round"),
        minutes=_number(item, "MinutesPerPlayer"),
        description=clean(event.get("Description") or ""),
        format_code=clean(structure.get("GameStructureCd") or ""),
        format_name=clean(structure.get("Description") or "").strip(),
        deck_size=_number(structure, "MinimumDeckSize"),
        in_tournament=tournament is not None,
        in_room=bool(event.get("PlayIntensity")),
        games_won=_number(item, "GameWins"),
        games_lost=_number(item, "GameLosses"),
        owner=next((name for name in players if name not in opponents), ""),
    )


def _number(item: dict[str, Any], key: str) -> int:
    return int(item.get(key) or 0)


def _names(names: Any) -> tuple[str, ...]:
    return tuple(clean(name) for name in names or () if name)
