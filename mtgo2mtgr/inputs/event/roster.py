"""The optional sheet of players, and telling from a path who sent a file."""

import re
import zoneinfo
from collections.abc import Iterable
from dataclasses import dataclass

from ...errors import Error
from ...settings.options import StrPath
from ...text import clean
from .cells import cell, read_cells

_HEADINGS = {
    "zone": re.compile(r"zone|^tz$", re.IGNORECASE),
    "deck": re.compile(r"deck|archetype", re.IGNORECASE),
    "shown": re.compile(r"show|display|real|full", re.IGNORECASE),
    "player": re.compile(r"mtgo|user|login|account|handle", re.IGNORECASE),
}
_ANY_NAME = re.compile(r"player|name", re.IGNORECASE)


@dataclass(slots=True, frozen=True)
class Entrant:
    """What the organizer has noted of a player. Each may be empty."""

    zone: str = ""
    shown: str = ""
    deck: str = ""


def _columns(headings: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for kind, pattern in (*_HEADINGS.items(), ("player", _ANY_NAME), ("shown", _ANY_NAME)):
        fitting = [at for at, text in enumerate(headings) if pattern.search(text) and at not in columns.values()]
        if fitting:
            columns.setdefault(kind, min(fitting, key=lambda at: "player" not in headings[at].lower()))
    return columns


def read_roster(path: StrPath | None) -> dict[str, Entrant]:
    """By MTGO name, in lowercase."""
    if path is None:
        return {}
    rows = read_cells(path)[0]
    found = [_columns(row) for row in rows[:20]] or [{}]  # a title may stand above the headings
    columns = max(found, key=lambda each: ("player" in each, len(each)))
    if "player" not in columns:
        raise Error(clean(f"{path}: the sheet needs headings, such as: Player, Time zone, Name to show, Deck"))
    roster = {}
    for row in rows[found.index(columns) + 1 :]:
        name, entrant = cell(row, columns["player"]), Entrant(*(cell(row, columns.get(k)) for k in Entrant.__slots__))
        try:
            zoneinfo.ZoneInfo(entrant.zone or "UTC")
        except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
            raise Error(
                clean(f"{path}: unknown time zone '{entrant.zone}' for {name}; give one such as Europe/Paris")
            ) from None
        roster[name.casefold()] = entrant
    return roster


def sender_of(path: str, players: Iterable[str]) -> str | None:
    """The player whose name is that of the file or of the nearest folder or zip, or else stands in it."""
    parts = re.split(r"[\\/]", path.casefold())[::-1]
    by_name = {name.casefold(): name for name in players}
    for part in parts:
        if sender := by_name.get(part) or by_name.get(part.rpartition(".")[0]):
            return sender
    for part in parts:
        named = [name for name in by_name if re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", part)]
        if longest := [name for name in named if not any(name in other and name != other for other in named)]:
            return by_name[longest[0]] if len(longest) == 1 else None
    return None
