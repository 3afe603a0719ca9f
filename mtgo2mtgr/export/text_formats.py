"""Rows as CSV or JSON Lines."""

from collections.abc import Iterable
from functools import cache
from itertools import starmap

import msgspec

from ..text import csv_lines
from .columns import COLUMNS, OF_THE_ARCHIVE, Row, type_of

_TRUTH = {True: "true", False: "false", None: None}
_JSON = msgspec.json.Encoder()

_WHEN = 6
"""So many columns of `events` say when a line stands. Its rows hold the others as one tuple."""
_MOST_REMEMBERED = 30_000
_spelled_events: dict[Row, str] = {}


def heading(table: str, to: str) -> bytes:
    return (",".join(COLUMNS[table]) + "\n").encode() if to == "csv" else b""


def spelled(table: str, rows: list[Row], to: str) -> bytes:
    if to != "csv":
        return _json_lines(table, rows)
    lines = _csv_of_events(rows) if table == "events" else _csv(table, rows)
    return "".join(lines).encode("utf-8", "replace")


@cache
def _record_of(table: str) -> type[msgspec.Struct]:
    return msgspec.defstruct(table, COLUMNS[table])


def _json_lines(table: str, rows: Iterable[Row]) -> bytes:
    if table == "events":
        rows = (row[:_WHEN] + row[_WHEN] for row in rows)
    elif table in OF_THE_ARCHIVE:
        rows = (tuple(map(_encodable, row)) for row in rows)
    return _JSON.encode_lines(starmap(_record_of(table), rows))


def _encodable(cell: object) -> object:
    """A file's name may hold bytes that are no text."""
    return cell.encode("utf-8", "replace").decode() if isinstance(cell, str) else cell


def _csv(table: str, rows: Iterable[Row], first: int = 0) -> list[str]:
    """The rows have the table's columns from `first` on."""
    cells = list(map(list, rows))
    for at in _truth_columns(table, first):
        for row in cells:
            row[at] = _TRUTH[row[at]]
    return csv_lines(cells)


@cache
def _truth_columns(table: str, first: int) -> list[int]:
    return [at for at, column in enumerate(COLUMNS[table][first:]) if type_of(table, column) is bool]


def _csv_of_events(rows: list[Row]) -> list[str]:
    """Most of what the lines say recurs, and is spelled only once."""
    if len(_spelled_events) > _MOST_REMEMBERED:
        _spelled_events.clear()
    new = dict.fromkeys([row[_WHEN] for row in rows if row[_WHEN] not in _spelled_events])
    _spelled_events.update(zip(new, _csv("events", new, _WHEN), strict=True))
    ids = {match: csv_lines([(match, "")])[0].removesuffix(",\n") for match in {row[0] for row in rows}}
    return [
        f"{ids[match]},{game},{line},{seconds},{turn},{step or ''},{_spelled_events[rest]}"
        for match, game, line, seconds, turn, step, rest in rows
    ]
