"""The optional sheet of players."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from ...text import folded

if TYPE_CHECKING:
    from .cells import Row
    from .columns import Table


@dataclass(slots=True, frozen=True)
class Entrant:
    """What the organizer has noted of a player. Each may be empty."""

    zone: str = ""
    shown: str = ""
    deck: str = ""
    real: str = ""
    """Their full name, which is never shown beside a name to show."""


@dataclass
class Roster:
    """The players of an event."""

    entrants: dict[str, Entrant] = field(default_factory=dict)
    """By MTGO name, in lowercase."""
    spellings: dict[str, str] = field(default_factory=dict)
    """Those names as they were typed."""
    columns: str = ""
    """Which column was taken for what."""
    warnings: list[str] = field(default_factory=list)

    @cached_property
    def _by_other_name(self) -> dict[str, set[str]]:
        players: defaultdict[str, set[str]] = defaultdict(set)
        for name, entrant in self.entrants.items():
            for other in filter(None, (entrant.shown, entrant.real)):
                players[folded(other)].add(self.spellings[name])
        return dict(players)

    def players_called(self, typed: str) -> list[str]:
        """The MTGO names of those who go by a name. One that nobody has is taken for an MTGO name."""
        if typed.casefold() in self.entrants:
            return [typed]
        return sorted(self._by_other_name.get(folded(typed), [typed]))

    def mtgo_name(self, typed: str) -> str:
        return self.players_called(typed)[0]

    def names_of(self, mtgo_name: str) -> set[str]:
        entrant = self.entrants.get(mtgo_name.casefold(), Entrant())
        return {mtgo_name, entrant.shown, entrant.real} - {""}


def read_roster(table: "Table") -> Roster:
    if "player" not in table.columns:
        raise table.error("the sheet needs headings, such as: Player, Time zone, Name to show, Deck")
    if not table.is_settled("shown") and "real" in table.columns:
        table.columns["shown"] = table.columns.pop("real")
    roster = Roster(columns=_describe(table))
    rows: dict[str, int] = {}
    for row in table.rows:
        name = table.value(row, "player")
        if not name:
            continue
        key = name.casefold()
        entrant = Entrant(_zone(table, row), *(table.value(row, job) for job in ("shown", "deck", "real")))
        if roster.entrants.get(key, entrant) != entrant:
            roster.warnings.append(f"rows {rows[key]} and {row.number} are of one player, and the later one counts")
        rows[key] = row.number
        roster.entrants[key] = entrant
        roster.spellings[key] = name
    return roster


def _zone(table: "Table", row: "Row") -> str:
    from ...settings.zones import zone_named

    typed = table.value(row, "zone")
    if not typed:
        return ""
    if zone := zone_named(typed):
        return zone.key
    player = table.value(row, "player")
    raise table.error(f"row {row.number}: unknown time zone '{typed}' for {player}; give one such as Europe/Paris")


def _describe(table: "Table") -> str:
    jobs = {"player": "MTGO name", "shown": "name to show", "zone": "time zone", "deck": "deck"}
    taken = [f"{what} from {table.title(table.columns[job])}" for job, what in jobs.items() if job in table.columns]
    return "; ".join(taken)
