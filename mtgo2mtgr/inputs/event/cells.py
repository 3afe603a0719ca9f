"""A table as a spreadsheet saves it."""

import csv
import io
import os
import re
from typing import NamedTuple

from ...errors import Error
from ...settings.options import StrPath
from ...text import as_typed, clean, decode
from ..file_access import Place

_MOST_COLUMNS = 60
_LONGEST_CELL = 1000  # characters; a longer one is a remark, and no name, round or result


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def read_cells(path: StrPath) -> tuple[list[list[str]], str]:
    """The rows, and the mark that parts their cells. Raises Error, naming the file."""
    try:
        text = decode(Place(os.fspath(path)).read())
        if text.startswith("PK\x03\x04"):
            raise Error("this is a spreadsheet; save it as CSV")
        readings = ((_rows(text, mark), mark) for mark in ",;\t|")
        return max(readings, key=lambda reading: (_count_wide(reading[0], 3), _count_wide(reading[0], 2)))
    except (Error, csv.Error) as error:
        raise Error(clean(f"{path}: {error}")) from error


def _rows(text: str, delimiter: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return [[_as_meant(cell) for cell in row[:_MOST_COLUMNS]] for row in rows]


def _as_meant(cell: str) -> str:
    """Without the quote that keeps a spreadsheet from running it."""
    return re.sub(r"^'(?=[=+@-])", "", as_typed(cell)[:_LONGEST_CELL])


def _count_wide(rows: list[list[str]], cells: int) -> int:
    return sum(len(row) >= cells for row in rows)


def cell(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""
