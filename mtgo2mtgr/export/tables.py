"""Writes the four tables as CSV or JSON Lines, a match at a time."""

import contextlib
import csv
import json
import os
import re
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Literal, TextIO

from ..errors import Error, explain
from ..files import TEMPORARY, discard, refuse_foreign, replace_together, sweep
from ..mtgr.io import File, OnWarning
from .reading import OnError, raise_any, read_matches
from .rows import COLUMNS, Row, body_rows, game_row, match_row

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "'" + value if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value


def _writer(stream: TextIO, columns: list[str], to: str) -> Callable[[Row], object]:
    if to == "jsonl":
        return lambda row: stream.write(json.dumps({name: row[name] for name in columns}, ensure_ascii=False) + "\n")
    table = csv.writer(stream, lineterminator="\n")
    table.writerow(columns)
    return lambda row: table.writerow([_cell(row[name]) for name in columns])


def _start_of(columns: list[str]) -> re.Pattern[bytes]:
    """How a table begins, in either format."""
    header, first_row = ",".join(columns[:5]), '": [^\n]*, "'.join(columns[:5])
    return re.compile(f'(?:\ufeff)?(?:{header},|{{"{first_row}")'.encode())


def export_tables(
    paths: Iterable[File], folder: str | os.PathLike[str], *, to: Literal["csv", "jsonl"] = "csv",
    on_error: OnError | None = None, on_warning: OnWarning | None = None,
) -> dict[str, int]:  # fmt: skip
    """Writes matches, games, turns and events for .mtgr files and folders. Returns each table's row count.

    A file that does not parse is left out. `on_error` hears of it; without that, an Error is raised at the end.
    `on_warning` is as for `load`. Nothing is written if another program's file has a table's name.
    """
    if to not in ("csv", "jsonl"):
        raise Error(f"cannot export to '{to}'; choose csv or jsonl")
    for name, columns in COLUMNS.items():
        refuse_foreign(Path(folder, f"{name}.{to}"), _start_of(columns))
    errors: list[Error] = []
    started = time.time()
    counts = dict.fromkeys(COLUMNS, 0)
    temporary = {name: Path(folder, f"{name}-{os.getpid()}{TEMPORARY}") for name in COLUMNS}
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as stack:
            writers = {
                name: _writer(
                    stack.enter_context(path.open("w", encoding="utf-8", errors="replace", newline="")),
                    COLUMNS[name],
                    to,
                )
                for name, path in temporary.items()
            }
            for file, games in read_matches(paths, on_error or errors.append, on_warning):
                rows = [("matches", match_row(file, games))]
                for position, game in enumerate(games, 1):
                    rows += [("games", game_row(game, position)), *body_rows(game, position)]
                for name, row in rows:
                    writers[name](row)
                    counts[name] += 1
        if counts["matches"]:
            replace_together({Path(folder, f"{name}.{to}"): str(path) for name, path in temporary.items()})
    except OSError as error:
        raise Error(f"{folder}: {explain(error)}") from error
    finally:
        for path in temporary.values():
            discard(path)
    sweep(Path(folder), started)
    raise_any(errors)
    return counts
