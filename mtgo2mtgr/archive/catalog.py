"""Goes through the inputs, tells what each file is by its content, and groups the copies by match."""

import datetime as dt
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING

from .. import limits
from ..errors import Error, SkippedError, explain
from ..files import walk
from ..readers.clientlog import Excerpt, Splitter, lines_of
from ..readers.gamelog import read_opening
from ..readers.history import PastMatch, read_history
from ..readers.records import DAY, HOUR, ticks_of
from ..readers.sniff import HEAD_BYTES, sniff
from .context import Context
from .kept import inflated, keep, kept_source
from .options import Outcome, StrPath
from .sources import Source, open_zip, read_whole, reading, safe_token, token_of

if TYPE_CHECKING:
    import zipfile

Input = StrPath | bytes

_LOG_NAME = re.compile(r"(?:^|[\\/])(?:Match_GameLog_[^\\/]*\.dat|mtgo_game_history)$", re.IGNORECASE)
_ZIP_DEPTH = 2
_WHAT_IT_IS = {
    "chat log": "it is a match's chat; give its Match_GameLog file instead",
    "replay": "it is a .mtgr replay already; give an MTGO log",
}


class _NoLogError(Error):
    """Worth a message only if the file was named outright, or is named like a log."""


@dataclass(slots=True)
class _File:
    label: str
    stamp: int
    modified: float | None = None
    member: tuple[str, str] | None = None
    in_memory: bool = False
    depth: int = 0


class Catalog:
    """`report` hears of each input that gives no match. With `keeps`, client-log lines are saved as they are found."""

    def __init__(self, context: Context, report: Callable[[Outcome], None], keeps: bool = False) -> None:
        self.context = context
        self.report = report
        self.keeps = keeps
        self.sources: dict[str, tuple[Source, ...]] = {}
        self.history: dict[int, PastMatch] = {}
        self.touched: set[str] | None = None
        """If a set, the tokens of the sources that are added go into it."""
        self._found = 0

    def add_all(self, inputs: Iterable[Input] | Input) -> None:
        for given in [inputs] if isinstance(inputs, str | bytes | os.PathLike) else inputs:
            if isinstance(given, bytes):
                self._guarded(_File("<bytes>", zlib.crc32(given), in_memory=True), io.BytesIO(given), named=True)
            elif os.path.isdir(given):
                self._add_folder(os.fspath(given))
            else:
                self.add_file(os.fspath(given), named=True)

    def _add_folder(self, folder: str) -> None:
        before = self._found
        for entry in walk(folder, lambda path, error: self._fail(path, explain(error))):
            self.add_file(entry.path)
        if self._found == before:
            self._fail(folder, "no MTGO logs in this folder; 'mtgo2mtgr find' shows where they are")

    def add_file(self, path: str, named: bool = False) -> None:
        try:
            with open(path, "rb") as stream:
                status = os.fstat(stream.fileno())
                file = _File(
                    path,
                    status.st_mtime_ns << 40 | status.st_size,
                    status.st_mtime,
                    in_memory=not stream.seekable(),
                )
                self._guarded(file, stream, named)
        except OSError as error:
            if named or _LOG_NAME.search(path) or path.lower().endswith((".log", ".txt", ".zip", ".dat")):
                self._fail(path, explain(error))

    def _fail(self, label: str, message: str) -> None:
        self._found += 1
        self.report(Outcome(inputs=(label,), status="failed", message=message))

    def _guarded(self, file: _File, stream: IO[bytes], named: bool) -> None:
        try:
            with reading():
                self._add(file, stream)
            self._found += 1
        except _NoLogError as error:
            if named or _LOG_NAME.search(file.label):
                self._fail(file.label, str(error))
        except SkippedError as error:
            self._found += 1
            self.report(Outcome(inputs=(file.label,), status="skipped", message=str(error)))
        except Error as error:
            self._fail(file.label, str(error))

    def put(self, source: Source) -> None:
        others = self.sources.get(source.token, ())
        self.sources[source.token] = (
            *[other for other in others if other.label != source.label or other.label == "<bytes>"],
            source,
        )
        if self.touched is not None:
            self.touched.add(source.token)

    def _add(self, file: _File, stream: IO[bytes]) -> None:
        head = stream.read(HEAD_BYTES)
        if not head:
            raise _NoLogError("the file is empty; look for another copy of it ('mtgo2mtgr find' lists MTGO's folders)")
        kind = sniff(head)
        if kind == "game log":
            self._add_game_log(file, stream, head)
        elif kind == "client log":
            self._add_client_log(file, stream, head)
        elif kind == "text":
            self._add_text(file, stream, head)
        elif kind == "history":
            self.history |= {match.id: match for match in read_history(read_whole(stream, head))}
            self.report(Outcome(inputs=(file.label,), status="read"))
        elif kind == "zip" and file.depth < _ZIP_DEPTH:
            self._add_zip(file, stream, head)
        elif kind == "gzip" and (source := kept_source(head, file.label, file.stamp)):
            source.member, source.data = file.member, read_whole(stream, head) if file.in_memory else None
            self.put(source)
        elif kind == "gzip" and sniff(inflated(head)) in ("client log", "game log") and file.depth < _ZIP_DEPTH:
            import gzip

            inner = _File(file.label, file.stamp, file.modified, in_memory=True, depth=file.depth + 1)
            self._add(inner, io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(read_whole(stream, head)))))
        else:
            raise _NoLogError(
                _WHAT_IT_IS.get(kind, "not an MTGO log: neither a game log, a client log, a history nor narration")
            )

    def _add_game_log(self, file: _File, stream: IO[bytes], head: bytes) -> None:
        from ..mapping.sentences import find_players

        data = read_whole(stream, head) if file.in_memory else None
        transcript = read_opening(head)
        token = safe_token(transcript.token)
        if token is None:
            data = data or read_whole(stream, head)
            named = re.search(r"Match_GameLog_([0-9a-f-]{36})\.dat$", file.label, re.IGNORECASE)
            token = named[1].lower() if named else token_of(data)
        players = tuple(map(sys.intern, find_players(transcript.records, self.context.mappings)))
        start = transcript.records[0][0] if transcript.records else 0
        self.put(
            Source(
                "game log",
                file.label,
                token,
                file.stamp,
                players,
                start,
                data if file.in_memory else None,
                file.member,
            )
        )

    def _add_text(self, file: _File, stream: IO[bytes], head: bytes) -> None:
        from .texts import looks_like_narration, text_sources

        head += stream.read(16 * HEAD_BYTES)
        if sniff(head) == "client log":  # one that starts within a long entry
            self._add_client_log(file, stream, head)
        elif looks_like_narration(head, self.context.mappings):
            for source in text_sources(read_whole(stream, head), file.label, self.context):
                self.put(source)
        else:
            raise _NoLogError("not an MTGO log: the text names no game between two players")

    def _add_client_log(self, file: _File, stream: IO[bytes], head: bytes) -> None:
        splitter = Splitter()
        for line in (head + stream.readline(limits.LINE_BYTES)).splitlines(keepends=True):
            splitter.feed(line)
        for line in lines_of(stream):
            splitter.feed(line)
        if not splitter.excerpts:
            raise SkippedError("this client log holds no match; MTGO empties it each time it starts")
        for excerpt in splitter.excerpts.values():
            self.add_excerpt(excerpt, file.label, splitter.clock.now, file.modified)

    def add_excerpt(self, excerpt: Excerpt, label: str, last_line: int, modified: float | None) -> None:
        """`last_line` is the time of the log's last line, on the same clock as the excerpt's start."""
        date = self.context.options.date
        if date:
            midnight = ticks_of(dt.datetime.combine(date, dt.time()))
        elif modified is not None:
            # The file was last written at or after its last line. An hour's grace is for clocks that differ.
            written = ticks_of(dt.datetime.fromtimestamp(max(modified, 2 * 86400), self.context.zone))
            midnight = (written + HOUR - last_line) // DAY * DAY
        else:
            midnight = 0
        try:
            data = excerpt.data()
            token = safe_token(excerpt.token) or token_of(b"match %d" % excerpt.match_id)
            start = midnight and midnight + excerpt.start // DAY * DAY
            source = Source(
                "client log",
                label,
                token,
                zlib.crc32(data),
                start=start,
                data=data,
                match_id=excerpt.match_id,
                dated=bool(date),
            )
            self.put(source)
            if self.keeps:
                keep(source, excerpt.size)
        except Error as error:
            self._fail(label, str(error))

    def _add_zip(self, file: _File, stream: IO[bytes], head: bytes) -> None:
        import zipfile

        on_disk = not file.in_memory and not file.member
        archive = open_zip(file.label) if on_disk else zipfile.ZipFile(io.BytesIO(read_whole(stream, head)))
        if len(archive.filelist) > limits.ZIP_MEMBERS:
            raise Error(f"the zip file has more members than the limit of {limits.ZIP_MEMBERS:,}")
        before = self._found
        for info in sorted(archive.filelist, key=lambda info: info.filename):
            if not info.is_dir():
                member = _File(
                    f"{file.label}/{info.filename}",
                    info.CRC << 40 | info.file_size,
                    _modified(info, self.context.zone),
                )
                member.member, member.in_memory, member.depth = (
                    (file.label, info.filename) if on_disk else None,
                    not on_disk,
                    file.depth + 1,
                )
                self._add_member(archive, info, member)
        if self._found == before:
            raise _NoLogError("no MTGO logs in this zip file")

    def _add_member(self, archive: "zipfile.ZipFile", info: "zipfile.ZipInfo", member: _File) -> None:
        try:
            with reading(), archive.open(info) as stream:
                self._guarded(member, stream, named=False)
        except Error as error:
            self._fail(member.label, str(error))


def _modified(info: "zipfile.ZipInfo", zone: dt.tzinfo | None) -> float | None:
    try:
        return dt.datetime(*info.date_time, tzinfo=zone).timestamp()
    except (ValueError, OSError):
        return None
