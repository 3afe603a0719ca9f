"""mtgo.log: streams a day's log and cuts out each match's lines.

An excerpt is itself a small, gzipped client log. It is what a worker converts, and what is kept
for after MTGO has overwritten its log.
"""

import codecs
import gzip
import io
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from .. import limits
from ..errors import Error
from ..text import clean
from .drafts import Draft
from .records import DAY, HOUR, SECOND
from .session import NOTE, Session

ENTRY = re.compile(rb"(?:\xef\xbb\xbf)?(\d\d):(\d\d):(\d\d) \[[A-Z]{3}\] \(")
FRAME = re.compile(rb'"MatchToken":"([^"]{1,200})","MatchID":(\d{1,18}),"GameID":(\d{1,18}),"MetaMessage":\[')
SNAPSHOT = re.compile(rb"Twitch Info\|Game Play Status Update for Game ID: (\d{1,18}), Match ID: (\d{1,18})")
DECK = re.compile(rb"Twitch Info\|Username: ?(.{1,100}?) Deck Used in Game ID: (\d{1,18})\) ")
LOGIN = re.compile(rb"Login\|MtGO Login Success\) Username: (.{1,100}) \((\d{1,18})\)")
VERSION = re.compile(rb"'Mtgo\.[\w.]+, Version=(?!0\.0\.0\.0)([\d.]{1,30})")  # some assemblies give only zeros
DETAIL = re.compile(rb"(PlayFormatCd|GameStructureCd|Description|League Token)=(.{0,400})")
TOURNAMENT = re.compile(r"Tournament: ?(\d{1,18}) Round: ?(\d+)")
_EVENT_LINE = re.compile(rb"EventId=(\d{1,7})\s")  # a match's id is longer than a league's
_MATCH_LINE = re.compile(rb"Match (Id|Token): ?([\w-]{1,200})")
_SENTENCE_FRAME = re.compile(rb'"MetaMessage":\[\d+,\d+,0,0,3,17,(\d{1,3}(?:,\d{1,3})*+)\]')
_ENDING_OPCODES = ([b"24", b"18"], [b"133", b"17"])  # "game over" and the result, as logged
_LONGEST_PREFIX = 600  # of an entry, before its payload
_JITTER = 600 * SECOND  # by which a clock may be set back
_REPEATED_HOURS = (1, 2, 3)  # those that the end of daylight saving repeats, in one zone or another
_AFTERMATH = 10 * SECOND  # within which a game's last snapshots follow its ending


class Clock:
    """Turns a log's times of day into ticks since the midnight before its first line.

    A whole log may fall silent for most of a day, which the lines of one match never do.
    """

    def __init__(self, may_fall_silent: bool = False) -> None:
        self.now = 0
        self._may_fall_silent = may_fall_silent
        self._midnight = 0

    def read(self, entry: re.Match[bytes]) -> int:
        time = (int(entry[1]) * 3600 + int(entry[2]) * 60 + int(entry[3])) * SECOND
        if self._is_next_day(time):
            self._midnight += DAY
        self.now = self._midnight + time
        return self.now

    def _is_next_day(self, time: int) -> bool:
        before = self.now - self._midnight
        if not self._may_fall_silent:
            return time < before - 2 * HOUR  # more than daylight saving can explain
        is_repeated_hour = time // HOUR == before // HOUR and time // HOUR in _REPEATED_HOURS
        return time < before - _JITTER and not is_repeated_hour


@dataclass(slots=True)
class Excerpt:
    """One match's lines. `start` is its first line's time on the log's Clock."""

    match_id: int
    start: int
    token: str = ""
    size: int = 0
    last_snapshot: bytes = b""
    games_ended: int = 0
    has_frames: bool = False
    has_deck: bool = False
    details: set[bytes] = field(default_factory=set)
    _chunks: list[bytes] = field(default_factory=list)
    _pending: list[bytes] = field(default_factory=list)

    def add(self, line: bytes) -> None:
        self.size += len(line)
        if self.size <= limits.CLIENT_MATCH_BYTES:
            self._pending.append(line if line.endswith(b"\n") else line + b"\n")
            if len(self._pending) >= 500:
                self._compress()

    def _compress(self) -> None:
        if self._pending:
            self._chunks.append(gzipped(b"".join(self._pending)))
            self._pending.clear()

    def data(self) -> bytes:
        if self.size > limits.CLIENT_MATCH_BYTES:
            raise Error(limits.too_large("the match", limits.CLIENT_MATCH_BYTES))
        return b"".join(self._chunks) + gzipped(b"".join(self._pending))


def gzipped(data: bytes) -> bytes:
    return zlib.compress(data, 1, wbits=31)


def narration_in(excerpt: bytes) -> bytes:
    """The frames of an excerpt's sentences, run together, without the work of reading the rest."""
    with gzip.GzipFile(fileobj=io.BytesIO(excerpt)) as stream:
        frames = _SENTENCE_FRAME.findall(stream.read(limits.CLIENT_MATCH_BYTES))
    return bytes(int(number) & 0xFF for frame in frames for number in frame.split(b","))


def lines_of(stream: IO[bytes]) -> Iterator[bytes]:
    """An overlong line is cut at the limit, which loses only that line."""
    total = 0
    inside = False
    while line := stream.readline(limits.LINE_BYTES):
        total += len(line)
        if total > limits.CLIENT_LOG_BYTES:
            raise Error(limits.too_large("the client log", limits.CLIENT_LOG_BYTES))
        if not inside:
            yield line
        inside = len(line) == limits.LINE_BYTES and not line.endswith(b"\n")


def narrowed(stream: IO[bytes], head: bytes, encoding: str) -> IO[bytes]:
    """A log that was saved as UTF-16, as UTF-8. `head` has been read already."""
    return io.BufferedReader(_Narrowing(stream, head, encoding))


class _Narrowing(io.RawIOBase):
    """Recodes as it is read, since a day's log is large."""

    def __init__(self, stream: IO[bytes], head: bytes, encoding: str) -> None:
        self._stream = stream
        self._decode = codecs.getincrementaldecoder(encoding)("replace").decode
        self._ready = self._decode(head).encode()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._ready and (chunk := self._stream.read(len(buffer))):
            self._ready = self._decode(chunk).encode()
        size = min(len(buffer), len(self._ready))
        buffer[:size] = self._ready[:size]
        self._ready = self._ready[size:]
        return size


class Splitter:
    """Sorts lines into excerpts by match id, never by position: matches interleave."""

    def __init__(self) -> None:
        self.clock = Clock(may_fall_silent=True)
        self.excerpts: dict[int, Excerpt] = {}
        self.session = Session()
        self._opening: dict[str, bytes] = {}  # the lines that every excerpt starts with
        self._decks: dict[bytes, bytes] = {}  # logged before anything says which match the game is in
        self._tokens: dict[int, str] = {}
        self._snapshots: defaultdict[bytes, set[int]] = defaultdict(set)  # by game, a checksum of each
        self._ended: dict[bytes, int] = {}  # by game, when it did
        self._replayed: set[bytes] = set()  # the games whose replay has been opened
        self._match_id = 0
        self._login = ""
        self._current: Excerpt | None = None  # whose frame the lines now continue

    def feed(self, line: bytes) -> None:
        entry = ENTRY.match(line)
        if not entry:
            self._continuation(line)
            return
        if not line.startswith(NOTE, entry.end()):
            self.clock.read(entry)
        self._current = None
        at = entry.end()
        if frame := FRAME.search(line, at, _LONGEST_PREFIX):
            self._current = self._excerpt(int(frame[2]), frame[3])
            self._current.token = frame[1].decode("ascii", "replace")
            self._current.has_frames = True
            if line[frame.end() : frame.end() + 24].split(b",")[4:6] in _ENDING_OPCODES:
                self._current.games_ended += 1
                self._ended[frame[3]] = self.clock.now
            self._current.add(line)
        elif snapshot := SNAPSHOT.match(line, at):
            excerpt = self._excerpt(int(snapshot[2]), snapshot[1])
            if line[at:] != excerpt.last_snapshot and not self._is_replayed(snapshot[1], line[at:]):
                excerpt.last_snapshot = line[at:]
                excerpt.add(line)
        elif deck := DECK.match(line, at):
            if b"CatalogId" in line:
                self._decks[deck[2]] = line[at:]
        elif login := LOGIN.match(line, at):
            self._login = clean(login[1].decode("utf-8", "replace"))
            self._opening["login"] = line[at:]
        elif "version" not in self._opening and (version := VERSION.search(line, at, _LONGEST_PREFIX)):
            self._opening["version"] = b"mtgo2mtgr|Client) " + version[0]
        elif line.startswith(NOTE, at) and self.excerpts:  # saved lines that someone has unpacked
            next(reversed(self.excerpts.values())).add(line)
        else:
            self.session.feed(line, self.clock.now)

    def _is_replayed(self, game: bytes, snapshot: bytes) -> bool:
        """Opening a game's replay logs its snapshots again."""
        seen = self._snapshots[game]
        checksum = zlib.crc32(snapshot)
        if game in self._ended and (checksum in seen or self.clock.now > self._ended[game] + _AFTERMATH):
            self._replayed.add(game)
        seen.add(checksum)
        return game in self._replayed

    def is_of_a_replay(self, excerpt: Excerpt) -> bool:
        """A match that is played has frames, or in a log that has none, at least a token or a deck."""
        if excerpt.has_frames:
            return False
        return any(other.has_frames for other in self.excerpts.values()) or not (excerpt.token or excerpt.has_deck)

    def drafts(self) -> list[Draft]:
        return self.session.drafts.drafts(self._login)

    def note_on(self, excerpt: Excerpt) -> bytes:
        """An entry that tells the match's occasion, if anything is known of it."""
        tournament = TOURNAMENT.search(b"".join(excerpt.details).decode("latin-1"))
        return self.session.occasion(excerpt.match_id, int(tournament[1]) if tournament else 0).entry()

    def _continuation(self, line: bytes) -> None:
        if named := _MATCH_LINE.match(line):
            if named[1] == b"Token":
                self._tokens[self._match_id] = named[2].decode()
            elif named[2].isdigit():
                self._match_id = int(named[2])
        elif league := _EVENT_LINE.match(line):
            self.session.league_named(int(league[1]))
        elif self._current and line not in self._current.details and DETAIL.match(line):
            self._current.details.add(line)
            self._current.add(line)

    def _excerpt(self, match_id: int, game_id: bytes) -> Excerpt:
        excerpt = self.excerpts.get(match_id)
        earlier = [self._decks.pop(game_id)] if game_id in self._decks else []
        has_deck = bool(earlier)
        if excerpt is None:
            excerpt = self.excerpts[match_id] = Excerpt(match_id, self.clock.now)
            earlier[:0] = self._opening.values()
        excerpt.has_deck |= has_deck
        excerpt.token = excerpt.token or self._tokens.get(match_id, "")
        for text in earlier:
            excerpt.add(entry_head(self.clock.now) + text)
        return excerpt


def entry_head(ticks: int) -> bytes:
    seconds = ticks % DAY // SECOND
    return b"%02d:%02d:%02d [INF] (" % (seconds // 3600, seconds // 60 % 60, seconds % 60)
