"""Opens the sheets that the options name."""

from dataclasses import dataclass

from ...mapping.headings import PAIRINGS, PLAYERS
from ...settings.context import Context
from ...settings.options import Options
from ...text import clean
from .columns import Table, chosen_columns
from .roster import Roster, read_roster
from .sheet import Reading, Sheet


@dataclass(frozen=True)
class Sheets:
    """The pairings, if they are given, and the players, of whom there may be none."""

    pairings: Sheet | None
    roster: Roster
    options: Options

    def columns_read(self, reading: Reading | None) -> list[str]:
        """A line for each sheet that says which column was taken for what."""
        lines = [f"{self.pairings_name}: {reading.columns}."] if reading else []
        if self.options.players:
            lines.append(f"{self._players_name}: {self.roster.columns}.")
        return lines

    def warnings(self, reading: Reading | None) -> list[str]:
        of_pairings = [f"{self.pairings_name}: {warning}" for warning in reading.warnings] if reading else []
        return of_pairings + [f"{self._players_name}: {warning}" for warning in self.roster.warnings]

    @property
    def pairings_name(self) -> str:
        """A file's name may hold a player's."""
        return "The pairings" if self.options.anonymize else clean(str(self.options.pairings))

    @property
    def _players_name(self) -> str:
        return "The players" if self.options.anonymize else clean(str(self.options.players))


def open_sheets(context: Context) -> Sheets:
    """Raises Error for one that cannot be used."""
    options = context.options
    chosen = chosen_columns(options.column)
    roster = Roster()
    if options.players:
        roster = read_roster(Table(options.players, context.mappings.headings(PLAYERS), chosen))
    if not options.pairings:
        return Sheets(None, roster, options)
    table = Table(options.pairings, context.mappings.headings(PAIRINGS), chosen)
    return Sheets(Sheet(table, roster, options.swiss_rounds), roster, options)
