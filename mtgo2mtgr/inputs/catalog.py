"""Goes through the inputs, tells what each file is by its content, and groups the copies by match."""

import contextlib
import datetime as dt
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import IO, TYPE_CHECKING, Protocol

from .. import limits
from ..errors import Error, SkippedError, explain
from ..files import walk
from ..readers.clientlog import Excerpt, Splitter, gzipped, lines_of, narrowed
from ..readers.draftlog import read_draft_log
from ..readers.drafts import Draft
from ..readers.gamelog import is_of_a_replay, read_opening
from ..readers.history import PastMatch, read_history
from ..readers.records import DAY, HOUR, ticks_of
from ..readers.sniff import HEAD_BYTES, sniff
from ..settings.context import Context
from ..settings.options import StrPath
from ..settings.results import Outcome
from ..text import wide_encoding
from ..windows import long_path, open_shared
from .discovery import install_roots
from .file_access import Place, open_zip, read_whole, reading
from .known_drafts import KnownDrafts
from .links import LinkedNames
from .saved_lines import inflated, saved_source
from .sources import IN_MEMORY, Source, origin_of, safe_token, token_of

if TYPE_CHECKING:
    import zipfile

    from .event.decklists import Decklist

Input = StrPath | bytes

_LOG_NAME = re.compile(r"(?:^|[\\/])(?:Match_GameLog_[^\\/]*\.dat|mtgo_game_history)$", re.IGNORECASE)
_DECK_NAME = re.compile(r"\.(?:dek|dec|txt|text|cod|csv|pdf|png|jpe?g|docx?|xlsx?|rtf|odt)$", re.IGNORECASE)
_WHAT_IT_IS = {
    "chat log": "it is a match's chat; give its Match_GameLog file instead",
    "replay": "it is a .mtgr replay already; give an MTGO log",
}
_NO_LOG = "not an MTGO log: neither a game log, a client log, a history, a draft log nor narration"
_ANNOTATED = re.compile(rb"\n\[(?:Annotator|LOG_Corrected|LOG_Player\dCorrected)")
_REPLAY_OPENED = "MTGO wrote {} while it showed a replay, which is no new match"


class Memory(Protocol):
    """What an archive remembers of the files that it has seen."""

    def unchanged(self, origin: str, stamp: int) -> Source | None: ...

    def token_of_text(self, digest: str) -> str | None: ...

    def has_any_from(self, folder: str) -> bool: ...


class _NoLogError(Error):
    """Worth a message only if the file was named outright, or is named like a log."""


@dataclass(slots=True)
class _File:
    """A file, or a member of a zip, that is being looked at."""

    label: str
    stamp: int
    size: int
    place: Place | None
    """None for a pipe, which can be read only once."""
    modified: float | None = None
    depth: int = 0

    def lasting_place(self, stream: IO[bytes], head: bytes) -> Place:
        return self.place or Place(read_whole(stream, head))


class Catalog:
    """The copies of each match among the inputs. `report` hears of each input that gives none."""

    def __init__(
        self, context: Context, report: Callable[[Outcome], None], memory: Callable[[], Memory] | None = None
    ) -> None:
        self._memory = memory
        self.context = context
        self.report = report
        self.sources: dict[str, tuple[Source, ...]] = {}
        self.history: dict[int, PastMatch] = {}
        self.drafts: dict[str, Draft] = {}
        """By id."""
        self.annotated: dict[str, tuple[bytes, bool]] = {}
        """By label, the replays and pages that may have notes, and whether each was named outright."""
        self.has_news = False
        """A history, a draft or notes have been added since this was last cleared."""
        self.touched: set[str] | None = None
        """If a set, the tokens of the sources that are added go into it."""
        self.has_inputs = False
        self.has_empty_folder = False
        self.links = LinkedNames()
        options = context.options
        self.decklists: dict[str, Decklist | None] | None = (
            {} if options.pairings or options.event or options.players else None
        )
        """For an event: by label, each file that is a decklist, or may have been meant as one."""
        self._given: list[str] = []
        self._unread: list[str] = []  # the origins of what could not be read
        self._histories: dict[str, int] = {}
        self._found = 0

    def add_all(self, inputs: Iterable[Input] | Input) -> None:
        if isinstance(inputs, str | bytes | os.PathLike):
            inputs = [inputs]
        for given in inputs:
            if isinstance(given, bytes):
                self.has_inputs = True
                file = _File(IN_MEMORY, zlib.crc32(given), len(given), Place(given))
                self._guarded(file, io.BytesIO(given), named=True)
                continue
            self.note_given(os.fspath(given))
            if os.path.isdir(long_path(given)):
                self._add_folder(os.fspath(given))
            else:
                self.add_file(os.fspath(given), named=True)

    def note_given(self, path: str) -> None:
        self.has_inputs = True
        self._given.append(path.rstrip("\\/"))

    def covers(self, origin: str) -> bool:
        """Whether a file in this place would have been found and read."""

        def lies_in(place: str) -> bool:
            return origin == place or origin.startswith(place + os.sep)

        return any(lies_in(origin_of(path)) for path in self._given) and not any(map(lies_in, self._unread))

    @cached_property
    def _mtgos_folders(self) -> tuple[str, ...]:
        return tuple(origin_of(str(root)) + os.sep for root in install_roots())

    def inner_path(self, label: str) -> str:
        """From the input that was named on, since the folders that lead there say nothing of who sent it."""
        given = next((path for path in self._given if label.startswith(path)), label)
        return label[len(os.path.dirname(given)) :]

    def report_histories(self) -> None:
        """Once every input has been added, since without an archive a history is of no use alone."""
        for label, count in self._histories.items():
            alone = f"this history holds the results of {count:,} matches; a replay needs each one's Match_GameLog file"
            self.report(Outcome(inputs=(label,), status="read", message="" if self.sources or self._memory else alone))
        self._histories.clear()

    def _add_folder(self, folder: str) -> None:
        before = self._found
        for entry in walk(folder, lambda path, error: self._fail(path, explain(error))):
            self.add_file(entry.path)
        if self._found == before:
            self._report_empty(folder)

    def _report_empty(self, folder: str) -> None:
        self._found += 1
        self.has_empty_folder = True
        if self._memory and self._memory().has_any_from(origin_of(folder)):
            message = "no MTGO logs are left in this folder; the archive has kept those that it had"
            self.report(Outcome(inputs=(folder,), status="skipped", message=message))
        else:
            message = "no MTGO logs in this folder; 'mtgo2mtgr find' shows where they are"
            self.report(Outcome(inputs=(folder,), status="failed", message=message))

    def _add_remembered(self, path: str) -> bool:
        """A game log that is as it was when the archive kept it need not be opened."""
        known = self._memory and self._memory().unchanged(origin_of(path), _stamp(os.stat(long_path(path))))
        if not known or known.kind != "game log" or known.reader != self.context.reader or not path.endswith(".dat"):
            return False
        source = Source(known.kind, path, known.token, known.stamp, Place(path), known.size, known.players, known.start)
        source.digest = known.digest
        source.origin = known.origin
        self.put(source)
        self._found += 1
        return True

    def add_file(self, path: str, named: bool = False) -> None:
        try:
            if self._add_remembered(path):
                return
            with open_shared(path) as stream:
                status = os.fstat(stream.fileno())
                place = Place(path) if stream.seekable() else None
                file = _File(path, _stamp(status), status.st_size, place, status.st_mtime)
                self._guarded(file, stream, named)
        except OSError as error:
            if named or _LOG_NAME.search(path) or path.lower().endswith((".log", ".txt", ".zip", ".dat")):
                self._fail(path, explain(error))

    def _fail(self, label: str, message: str) -> None:
        self._found += 1
        self._unread.append(origin_of(label))
        self.report(Outcome(inputs=(label,), status="failed", message=message))

    def _guarded(self, file: _File, stream: IO[bytes], named: bool) -> None:
        try:
            with reading():
                self._add(file, stream, named)
            self._found += 1
        except _NoLogError as error:
            if self._add_decklist(file):
                self._found += 1
            elif named or _LOG_NAME.search(file.label):
                self._fail(file.label, str(error))
        except SkippedError as error:
            self._found += 1
            self.report(Outcome(inputs=(file.label,), status="skipped", message=str(error)))
        except Error as error:
            self._fail(file.label, str(error))

    def _add_decklist(self, file: _File) -> bool:
        options = self.context.options
        sheets = [os.path.abspath(path) for path in (options.pairings, options.players) if path]
        if self.decklists is None or not _DECK_NAME.search(file.label) or os.path.abspath(file.label) in sheets:
            return False
        from .event.decklists import read_decklist

        deck = None
        with contextlib.suppress(Error):
            deck = read_decklist(file.place.read()) if file.place and file.size < limits.MB else None
        self.decklists[file.label] = deck
        return deck is not None

    def forget_vanished(self, tokens: Iterable[str]) -> None:
        """An upgrade of MTGO moves its game logs. A match's last copy stays, so that its loss is reported."""
        for token in self.sources.keys() & tokens:
            copies = self.sources[token]
            there = [s for s in copies if not isinstance(s.place.within, str) or os.path.exists(s.place.within)]
            self.sources[token] = tuple(there) or copies

    def put(self, source: Source) -> None:
        source.origin = source.origin or origin_of(source.label)
        source.inner_path = self.inner_path(source.label)
        if self._memory:
            source.reader = self.context.reader
            source.local = source.origin.startswith(self._mtgos_folders)
        others = self.sources.get(source.token, ())
        self.sources[source.token] = (
            *[other for other in others if other.label != source.label or other.label == IN_MEMORY],
            source,
        )
        if self.touched is not None:
            self.touched.add(source.token)

    def _add(self, file: _File, stream: IO[bytes], named: bool = False) -> None:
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
            self._add_history(file, read_whole(stream, head))
        elif self._memory and _may_have_notes(kind, head, named):
            self._add_annotated(file, read_whole(stream, head), named)
        elif kind == "draft log":
            draft, warnings = read_draft_log(read_whole(stream, head), file.label)
            self.add_draft(draft, file.label, warnings)
        elif kind == "gzip" and (saved := saved_source(head, file.label, file.stamp, Place(b""))):
            self.put(replace(saved, place=file.lasting_place(stream, head)))
        elif kind == "zip" or (kind == "gzip" and sniff(inflated(head)) in ("client log", "game log")):
            self._unpack(file, file.lasting_place(stream, head), is_zip=kind == "zip")
        else:
            raise _NoLogError(_WHAT_IT_IS.get(kind, _NO_LOG))

    def _add_history(self, file: _File, data: bytes) -> None:
        is_imported = not origin_of(file.label).startswith(self._mtgos_folders)
        matches = [replace(match, imported=is_imported) for match in read_history(data)]
        for match in matches:
            if not is_imported or self.history.get(match.id, match).imported:  # an opponent's may have it too
                self.history[match.id] = match
        self._histories[file.label] = len(matches)
        self.has_news = True

    def _add_annotated(self, file: _File, data: bytes, named: bool) -> None:
        """A folder may hold an archive, whose own replays have nothing new."""
        if not named and _has_our_seal(data):
            raise _NoLogError(_WHAT_IT_IS["replay"])
        self.annotated[file.label] = data, named
        self.has_news = True

    def add_draft(self, draft: Draft, label: str, warnings: Iterable[str] = ()) -> None:
        earlier = self.drafts.get(draft.id)
        if earlier is None:
            message = "" if self._memory else "this draft has no replay; an archive keeps its picks"
            self.report(Outcome(inputs=(label,), status="read", message=message, warnings=tuple(warnings)))
        if earlier is None or draft.fullness > earlier.fullness or (draft.format_code and not earlier.format_code):
            self.drafts[draft.id] = KnownDrafts([earlier or draft, draft]).all()[0]
            self.has_news = True

    def _add_game_log(self, file: _File, stream: IO[bytes], head: bytes) -> None:
        from ..mapping.players import find_players

        if is_of_a_replay(head):
            raise SkippedError(_REPLAY_OPENED.format("this log"))
        transcript = read_opening(head)
        place = file.lasting_place(stream, head)
        token = safe_token(transcript.token)
        if token is None or transcript.doubtful_token:
            named = re.search(r"Match_GameLog_([0-9a-f-]{36})\.dat$", file.label, re.IGNORECASE)
            token = named[1].lower() if named else token or token_of(place.read())
        players = tuple(map(sys.intern, find_players(transcript.records, self.context.mappings)))
        start = transcript.records[0][0] if transcript.records else 0
        self.put(Source("game log", file.label, token, file.stamp, place, file.size, players, start))

    def _add_text(self, file: _File, stream: IO[bytes], head: bytes) -> None:
        from .texts import looks_like_narration, text_sources

        head += stream.read(16 * HEAD_BYTES)
        if sniff(head) == "client log":  # one that starts within a long entry
            self._add_client_log(file, stream, head)
        elif looks_like_narration(head, self.context.mappings):
            for source in text_sources(read_whole(stream, head), file.label, self.context.mappings):
                # Other mappings may read the same text otherwise, and it is the same match for all that.
                source.token = (self._memory and self._memory().token_of_text(source.digest)) or source.token
                self.put(source)
        else:
            raise _NoLogError("not an MTGO log: the text names no game between two players")

    def _add_client_log(self, file: _File, stream: IO[bytes], head: bytes) -> None:
        splitter = Splitter()
        if encoding := wide_encoding(head):
            stream = narrowed(stream, head, encoding)
            head = b""
        for line in (head + stream.readline(limits.LINE_BYTES)).splitlines(keepends=True):
            splitter.feed(line)
        for line in lines_of(stream):
            splitter.feed(line)
        drafts = splitter.drafts()
        for draft in drafts:
            self.add_draft(draft, file.label)
        if not splitter.excerpts and not drafts:
            raise SkippedError("this client log holds no match; MTGO empties it each time it starts")
        for excerpt in splitter.excerpts.values():
            self.add_excerpt(splitter, excerpt, file.label, file.modified)

    def add_excerpt(self, splitter: Splitter, excerpt: Excerpt, label: str, modified: float | None) -> None:
        if splitter.is_of_a_replay(excerpt):
            message = _REPLAY_OPENED.format(f"the snapshots of match {excerpt.match_id}")
            self.report(Outcome(inputs=(label,), status="skipped", message=message))
            return
        date = self.context.options.date
        last_line = splitter.clock.now
        session = splitter.session
        if date:
            midnight = ticks_of(dt.datetime.combine(date, dt.time()))
        elif session.midnight:
            midnight = session.midnight
        elif modified is not None:
            # The file was last written at or after its last line. An hour's grace is for clocks that differ.
            written = ticks_of(dt.datetime.fromtimestamp(max(modified, 2 * 86400), self.context.zone))
            midnight = (written + HOUR - last_line) // DAY * DAY
        else:
            midnight = 0
        try:
            note = splitter.note_on(excerpt)
            data = excerpt.data() + (gzipped(note) if note else b"")
            size = excerpt.size + len(note)
            token = safe_token(excerpt.token) or token_of(b"match %d" % excerpt.match_id)
            start = midnight and midnight + excerpt.start // DAY * DAY
            dated = bool(date or session.midnight)
            source = Source(
                "client log", label, token, zlib.crc32(data), Place(data), size, (), start, excerpt.match_id, dated
            )
        except Error as error:
            self._fail(label, str(error))
        else:
            source.frameless = not excerpt.has_frames
            self.put(source)

    def _unpack(self, file: _File, place: Place, is_zip: bool) -> None:
        if file.depth >= limits.ZIP_DEPTH:
            raise Error(f"it is packed deeper than the limit of {limits.ZIP_DEPTH} zip files; unpack the outer one")
        if is_zip:
            self._add_zip(file, place)
            return
        inner = Place(place)
        with inner.open() as stream:  # its size is not known, so it counts as large
            self._add(replace(file, size=limits.GAME_LOG_BYTES, place=inner, depth=file.depth + 1), stream)

    def _add_zip(self, file: _File, place: Place) -> None:
        members = open_zip(place).filelist
        if len(members) > limits.ZIP_MEMBERS:
            raise Error(f"the zip file has more members than the limit of {limits.ZIP_MEMBERS:,}")
        before = self._found
        for number, info in sorted(enumerate(members), key=lambda member: member[1].filename):
            if info.is_dir():
                continue
            label = f"{file.label}/{info.filename}"
            stamp = info.CRC << 40 | info.file_size
            inner = Place(place, number)
            member = _File(label, stamp, info.file_size, inner, _modified(info, self.context.zone), file.depth + 1)
            try:
                with reading(), inner.open() as stream:
                    self._guarded(member, stream, named=False)
            except Error as error:
                self._fail(label, str(error))
        if self._found == before:
            raise _NoLogError("no MTGO logs in this zip file")


def _has_our_seal(data: bytes) -> bool:
    """A page takes the seal off a replay that it saves with notes."""
    return b'\n[LOG_Checksum "' in data[: data.find(b"\n\n")]


def _stamp(status: os.stat_result) -> int:
    return status.st_mtime_ns << 40 | status.st_size


def _modified(info: "zipfile.ZipInfo", zone: dt.tzinfo | None) -> float | None:
    try:
        return dt.datetime(*info.date_time, tzinfo=zone).timestamp()
    except (ValueError, OSError):
        return None


def _may_have_notes(kind: str, head: bytes, is_named: bool) -> bool:
    """A file that the user has not named, but only its folder, is read only if its tags show that it has some."""
    if is_named:
        return kind in ("replay", "page")
    return kind == "replay" and _ANNOTATED.search(head) is not None
