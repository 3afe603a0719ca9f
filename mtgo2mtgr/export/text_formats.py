"""Rows as CSV or JSON Lines."""

from collections.abc import Iterable
from functools import cache
from itertools import starmap
from operator import getitem

import msgspec

from ..text import csv_text
from .columns import COLUMNS, OF_THE_ARCHIVE, Row

_JSON = msgspec.json.Encoder()
_MOST_REMEMBERED = 30_000


def heading(table: str, to: str) -> bytes:
    return (",".join(COLUMNS[table]) + "\n").encode() if to == "csv" else b""


def spelled(table: str, rows: list[Row], to: str) -> bytes:
    if to == "csv":
        return _csv(table, rows)
    return _json_lines(table, rows)


@cache
def _record_of(table: str) -> type[msgspec.Struct]:
    return msgspec.defstruct(table, COLUMNS[table])


def _json_lines(table: str, rows: Iterable[Row]) -> bytes:
    if table in OF_THE_ARCHIVE:
        rows = (tuple(map(_encodable, row)) for row in rows)
    return _JSON.encode_lines(starmap(_record_of(table), rows))


def _encodable(cell: object) -> object:
    """A file's name may hold bytes that are no text."""
    return cell.encode("utf-8", "replace").decode() if isinstance(cell, str) else cell


def _csv(table: str, rows: Iterable[Row]) -> bytes:
    columns = _csv_columns(table)
    lines = [",".join(map(getitem, columns, row)) + "\n" for row in rows]
    return "".join(lines).encode("utf-8", "replace")


class _CsvColumn(dict[object, str]):
    """The values of one column, each with its text as a cell.

    Most values recur, and the csv module takes long over each character. Columns cannot share one of these, since
    to a dict 1, 1.0 and True are the same.
    """

    def __missing__(self, value: object) -> str:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if isinstance(value, bool):
            cell = "true" if value else "false"
        elif isinstance(value, int | float):
            cell = str(value)
        else:
            cell = csv_text([(value, None)]).removesuffix(",\n")  # an empty cell that stood alone would be quoted
        self[value] = cell
        return cell


@cache
def _csv_columns(table: str) -> list[_CsvColumn]:
    return [_CsvColumn() for _ in COLUMNS[table]]
