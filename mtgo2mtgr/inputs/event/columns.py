"""Finds a sheet's headings, and which column has which job."""

import re
from collections import Counter
from collections.abc import Iterable

from ...errors import Error
from ...mapping.headings import JOBS, Headings, fits, heading_key
from ...settings.options import StrPath
from ...text import clean
from .cells import Row, cell, read_cells

Chosen = dict[str, str]
"""By job, what --column says: a heading, a column's number after #, or nothing for no column."""

_MOST_TITLE_ROWS = 20
_NO_HEADING = re.compile(r"[\d\W]*\d[\d\W]*")


def chosen_columns(typed: Iterable[str]) -> Chosen:
    """Raises Error for one that is not of the form JOB=HEADING."""
    jobs = [job for of_a_sheet in JOBS.values() for job in of_a_sheet]
    chosen = {}
    for text in typed:
        job, equals, heading = text.partition("=")
        job = heading_key(job)
        if not equals or job not in jobs:
            raise Error(clean(f"--column takes JOB=HEADING, such as round=Week, not '{text}'. Jobs: {', '.join(jobs)}"))
        chosen[job] = heading.strip()
    return chosen


class Table:
    """A sheet's rows, and its columns by their jobs. Raises Error if the headings could mean two things."""

    def __init__(self, path: StrPath, known: Headings, chosen: Chosen) -> None:
        self.path = path
        self._known = known
        self._chosen = {job: heading for job, heading in chosen.items() if job in known.jobs}
        cells, self.delimiter = read_cells(path)
        self.all_rows = [Row(number, row) for number, row in enumerate(cells, 1)]
        heading_row = self._heading_row()
        self.headings = heading_row.cells if heading_row else []
        """Empty if the sheet has none."""
        self.rows = self.all_rows[heading_row.number :] if heading_row else self.all_rows
        self.rows = [row for row in self.rows if row.cells != self.headings]
        self._keys = _numbered_twins([heading_key(heading) for heading in self.headings])
        self.columns: dict[str, int] = {}
        self._take_chosen()
        self._take_sure()
        self._take_probable()

    def error(self, message: str) -> Error:
        return Error(clean(f"{self.path}: {message}"))

    def ambiguous(self, job: str, columns: Iterable[int]) -> Error:
        first, *others = columns
        titles = " or ".join(map(self.title, (first, *others)))
        heading = cell(self.headings, first)
        example = heading if self.headings.count(heading) == 1 and heading else f"#{first + 1}"
        return self.error(
            f'{titles} could be the column for "{job}". Say which, as with --column "{job}={example}",'
            f" or give --column {job}= if none is"
        )

    def title(self, column: int) -> str:
        heading = cell(self.headings, column)
        return f'"{heading}"' if heading else f"column {column + 1}"

    def value(self, row: Row, job: str) -> str:
        return cell(row.cells, self.columns.get(job))

    def values(self, column: int) -> list[str]:
        return [cell(row.cells, column) for row in self.rows]

    def is_settled(self, job: str) -> bool:
        """It has a column, or the user has said that it has none."""
        return job in self.columns or job in self._chosen

    def is_chosen(self, job: str) -> bool:
        return job in self._chosen

    def spare_columns(self) -> list[int]:
        """Those that are filled, have no job, and whose heading says nothing."""
        width = max((len(row.cells) for row in self.rows), default=0)
        spare = [at for at in range(width) if at not in self.columns.values() and any(self.values(at))]
        return [at for at in spare if not self._known.is_other(cell(self._keys, at))]

    def _heading_row(self) -> Row | None:
        """A title may stand above it."""
        named = {heading_key(heading) for heading in self._chosen.values()} - {""}

        def known_headings(row: Row) -> int:
            filled = list(filter(None, row.cells))
            keys = list(map(heading_key, filled))
            if any(map(_NO_HEADING.fullmatch, filled)):
                return 0
            # One letter is a heading only beside others: it may be a result, or a player.
            if not any(key in named or (len(key) > 1 and self._known.has_a_job(key)) for key in keys):
                return 0
            return sum(key in named or self._known.has_a_job(key) or self._known.is_other(key) for key in keys)

        rows = self.all_rows[:_MOST_TITLE_ROWS]
        widest = max((row.filled for row in rows), default=0)
        candidates = [row for row in rows if row.filled >= min(widest, 2) and known_headings(row)]
        return max(candidates, key=known_headings, default=None)

    def _take_chosen(self) -> None:
        for job, heading in self._chosen.items():
            if re.fullmatch(r"#[1-9]\d?", heading):
                self.columns[job] = int(heading[1:]) - 1
            elif heading:
                self.columns[job] = self._column_headed(job, heading)

    def _column_headed(self, job: str, heading: str) -> int:
        fitting = [at for at, own in enumerate(self.headings) if heading_key(own) == heading_key(heading)]
        if len(fitting) > 1:
            raise self.ambiguous(job, fitting)
        if not fitting:
            there = ", ".join(filter(None, self.headings)) or "none; #2 is the second column"
            raise self.error(f'no column is headed "{heading}". The headings are: {there}')
        return fitting[0]

    def _free_columns(self, patterns: list[str]) -> list[int]:
        free = [at for at in range(len(self._keys)) if at not in self.columns.values()]
        return [at for at in free if any(fits(self._keys[at], pattern) for pattern in patterns)]

    def _take(self, job: str, fitting: list[int]) -> None:
        filled = [at for at in fitting if any(self.values(at))] or fitting
        if any(self.values(at) != self.values(filled[0]) for at in filled):
            raise self.ambiguous(job, filled)
        if filled:
            self.columns[job] = filled[0]

    def _take_sure(self) -> None:
        for job in self._known.jobs:
            if not self.is_settled(job):
                self._take(job, self._free_columns(self._known.surely.get(job, [])))

    def _take_probable(self) -> None:
        for job in self._known.jobs:
            for pattern in self._known.probably.get(job, []):
                if not self.is_settled(job):
                    fitting = self._free_columns([pattern])
                    self._take(job, [at for at in fitting if not self._known.is_other(self._keys[at])])


def _numbered_twins(keys: list[str]) -> list[str]:
    """Player, Wins, Player, Wins is read as Player 1, Wins 1, Player 2, Wins 2."""
    seen: Counter[str] = Counter()
    numbered = []
    for key in keys:
        seen[key] += 1
        is_twin = key in ("player", "name", "wins", "games", "score") and keys.count(key) == 2
        numbered.append(f"{key}{seen[key]}" if is_twin else key)
    return numbered
