"""Writes the tables, a file of replays at a time."""

import contextlib
import marshal
import os
import re
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Literal, NamedTuple

from ..errors import Error, explain
from ..files import TEMPORARY, discard, refuse_foreign, replace_together, sweep
from ..mtgr.io import File, OnWarning
from ..mtgr.skim import skim
from .archive_rows import match_and_result_rows, pick_rows
from .batch import Batch, OnProgress, place_of
from .cache import Cache
from .columns import COLUMNS, Row
from .lock import turn_at
from .parquet import ParquetSink, refuse_foreign_parquet
from .replay_files import OnError, Replay, Text, listed
from .results import stored_drafts, stored_results
from .rows import MatchRows
from .sides import without_copies
from .statistics import find_in_archives
from .summaries import MatchSummary
from .summary_reader import summaries_of
from .text_formats import heading, spelled

To = Literal["csv", "jsonl", "parquet"]
_Write = Callable[[bytes], object]


class _Part(NamedTuple):
    """What one match adds to the tables."""

    match: MatchSummary
    tables: dict[str, tuple[int, bytes]]
    """The number of rows, and their text, compressed."""


def _parts_of(spelling: str, replay: Replay, text: Text) -> list[_Part]:
    games = skim(text.text, text.valid)
    parts = []
    for match in summaries_of(replay, text):
        gathered = MatchRows()
        gathered.add(match, games)
        texts = {name: zlib.compress(spelled(name, rows, spelling), 1) for name, rows in gathered.rows.items()}
        parts.append(_Part(match, {name: (len(gathered.rows[name]), text) for name, text in texts.items()}))
    return parts


def _each_match_once(parts: Iterable[_Part]) -> Iterator[_Part]:
    """Which file of a match is the fullest shows only after the last, so the rows wait on disk."""
    matches = []
    with tempfile.TemporaryFile() as waiting:
        for part in parts:
            matches.append(part.match)
            marshal.dump(part.tables, waiting)
        waiting.seek(0)
        chosen = set(map(id, without_copies(matches)))
        for match in matches:
            tables = marshal.load(waiting)
            if id(match) in chosen:
                yield _Part(match, tables)


def _start_of(columns: list[str]) -> re.Pattern[bytes]:
    """How a table begins, in either format. Earlier releases put spaces between the values of JSON."""
    header = ",".join(columns[:5])
    first_row = '":[^\n]*, ?"'.join(columns[:5])
    return re.compile(f'(?:\ufeff)?(?:{header},|{{"{first_row}")'.encode())


def _fill(paths: Iterable[File], streams: dict[str, IO[bytes]], to: To, batch: Batch) -> dict[str, int]:
    """Write some tables to their streams, and return the row counts of all."""
    given = listed(paths)
    spelling = "csv" if to == "csv" else "jsonl"
    replays = find_in_archives(given, batch.report)
    counts = dict.fromkeys(COLUMNS, 0)
    matches: list[MatchSummary] = []
    with contextlib.ExitStack() as stack:
        writers = {name: stack.enter_context(_writer(stream, name, to)) for name, stream in streams.items()}
        cache = stack.enter_context(contextlib.closing(Cache(("tables", spelling, place_of(given)))))
        made = batch.run(replays, partial(_parts_of, spelling), cache)
        for part in _each_match_once(part for _, parts in made for part in parts):
            matches.append(part.match)
            for name, (count, text) in part.tables.items():
                counts[name] += count
                if name in writers:
                    writers[name](zlib.decompress(text))
        cache.keep_only(replay.name for replay in replays)
        for name, rows in _rows_of_the_archive(matches, given, batch).items():
            counts[name] = len(rows)
            if name in writers:
                writers[name](spelled(name, rows, spelling))
    return counts


@contextlib.contextmanager
def _writer(stream: IO[bytes], table: str, to: To) -> Iterator[_Write]:
    """Gives a function that takes a table's rows as text."""
    if to == "parquet":
        with contextlib.closing(ParquetSink(stream, table)) as sink:
            yield sink.write
    else:
        stream.write(heading(table, to))
        yield stream.write


def _rows_of_the_archive(matches: list[MatchSummary], given: list[File], batch: Batch) -> dict[str, list[Row]]:
    tables = match_and_result_rows(matches, stored_results(given, batch.report))
    tables["picks"] = [row for draft in stored_drafts(given, batch.report) for row in pick_rows(draft)]
    return tables


def _check(to: str) -> None:
    if to not in ("csv", "jsonl", "parquet"):
        raise Error(f"cannot export to '{to}'; choose csv, jsonl or parquet")


def export_tables(
    paths: Iterable[File],
    folder: str | os.PathLike[str],
    *,
    to: To = "csv",
    on_error: OnError | None = None,
    on_warning: OnWarning | None = None,
    jobs: int = 1,
    on_progress: OnProgress | None = None,
) -> dict[str, int]:
    """Writes every table for .mtgr files and folders. Returns each table's row count.

    A file that does not parse is left out. `on_error` hears of it; without that, an Error is raised at the end.
    `on_warning` is as for `load`, and `jobs` and `on_progress` as for `update_archive`. Nothing is written if
    another program's file has a table's name. A second export to the same folder waits for the first.
    """
    _check(to)
    batch = Batch(jobs, on_error, on_warning, on_progress)
    with turn_at(Path(folder)):
        counts = _export(paths, Path(folder), to, batch)
    batch.finish()
    return counts


def _export(paths: Iterable[File], folder: Path, to: To, batch: Batch) -> dict[str, int]:
    targets = {name: Path(folder, f"{name}.{to}") for name in COLUMNS}
    for name, target in targets.items():
        if to == "parquet":
            refuse_foreign_parquet(target, name)
        else:
            refuse_foreign(target, _start_of(COLUMNS[name]))
    started = time.time()
    temporary = {name: Path(folder, f"{name}-{os.getpid()}{TEMPORARY}") for name in COLUMNS}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as stack:
            counts = _fill(
                paths, {name: stack.enter_context(path.open("wb")) for name, path in temporary.items()}, to, batch
            )
        if counts["results"] or counts["picks"]:
            replace_together({targets[name]: str(path) for name, path in temporary.items()})
    except OSError as error:
        raise Error(f"{folder}: {explain(error)}") from error
    finally:
        for path in temporary.values():
            discard(path)
    sweep(folder, started)
    return counts


def write_table(
    paths: Iterable[File],
    table: str,
    stream: IO[bytes],
    *,
    to: To = "csv",
    on_error: OnError | None = None,
    on_warning: OnWarning | None = None,
    jobs: int = 1,
    on_progress: OnProgress | None = None,
) -> int:
    """Writes one table to a binary stream, as `export_tables` does. Returns its row count."""
    _check(to)
    if table not in COLUMNS:
        raise Error(f"there is no table '{table}'; choose one of: {', '.join(COLUMNS)}")
    batch = Batch(jobs, on_error, on_warning, on_progress)
    counts = _fill(paths, {table: stream}, to, batch)
    batch.finish()
    return counts[table]
