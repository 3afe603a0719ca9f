"""Rows as CSV or JSON Lines."""

import json
from collections.abc import Iterable
from functools import cache

from ..text import csv_lines
from .columns import COLUMNS, Row, type_of

_TRUTH = {True: "true", False: "false", None: None}
_ENCODE = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_SPELLED: dict[str, dict[Row, str]] = {"csv": {}, "jsonl": {}}
_MOST_SPELLED = 30_000
_WHEN = 6  # columns of `events` say when a line stands, and the others what it says


@cache
def _flags(table: str, first: int) -> list[int]:
    return [at for at, column in enumerate(COLUMNS[table][first:]) if type_of(table, column) is bool]


def _lines(table: str, rows: Iterable[Row], to: str, first: int = 0) -> list[str]:
    """Of the columns from `first` on. A JSON object lacks its opening brace."""
    if to == "csv":
        cells = list(map(list, rows))
        for at in _flags(table, first):
            for row in cells:
                row[at] = _TRUTH[row[at]]
        return csv_lines(cells)
    columns = COLUMNS[table][first:]
    # One call for all the rows is much faster. Within a string a quote is escaped, so only a row can start this way.
    text, key = _ENCODE([dict(zip(columns, row, strict=True)) for row in rows]), f'"{columns[0]}": '
    return [line + "}\n" for line in text[2:-2].replace("}, {" + key, "\n" + key).split("\n") if line]


def heading(table: str, to: str) -> bytes:
    return (",".join(COLUMNS[table]) + "\n").encode() if to == "csv" else b""


def spelled(table: str, rows: list[Row], to: str) -> bytes:
    start = "" if to == "csv" else "{"
    lines = _events(rows, to) if table == "events" else [start + line for line in _lines(table, rows, to)]
    return "".join(lines).encode("utf-8", "replace")


def _events(rows: list[Row], to: str) -> list[str]:
    """A row holds its last columns as one tuple. Most of those recur, and are spelled once."""
    said = _SPELLED[to]
    if len(said) > _MOST_SPELLED:
        said.clear()
    new = dict.fromkeys([row[_WHEN] for row in rows if row[_WHEN] not in said])
    said.update(zip(new, _lines("events", new, to, _WHEN), strict=True))
    if to == "csv":
        ids = {match: csv_lines([(match, "")])[0][:-2] for match in {row[0] for row in rows}}
        return [
            f"{ids[match]},{game},{line},{seconds},{turn},{step or ''},{said[rest]}"
            for match, game, line, seconds, turn, step, rest in rows
        ]
    texts = {text: _ENCODE(text) for text in {row[0] for row in rows} | {row[_WHEN - 1] for row in rows}}
    return [
        f'{{"match_id": {texts[match]}, "game": {game}, "line": {line}, "seconds": {seconds}, "turn": {turn}, '
        f'"step": {texts[step]}, {said[rest]}'
        for match, game, line, seconds, turn, step, rest in rows
    ]
