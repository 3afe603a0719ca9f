"""Reads one match's excerpt of mtgo.log: its frames, snapshots and decks, game by game."""

import contextlib
import gzip
import io
import json
import re
import struct
from dataclasses import dataclass, field
from itertools import takewhile

from ..text import clean, ungarbled
from . import clientlog
from .records import Record
from .session import NOTE, Deck, Occasion, read_deck, read_occasion
from .states import BadFrameError, RawState, StateDecoder

LINE = 4355
USERS = 4356
RESULT = 4485
STATE = 4652
DECK = 4690
FINGERPRINTS = {LINE: 0x81BA, USERS: 0x2751, RESULT: 0x0D27, STATE: 0xC567, DECK: 0xD0B5}

_HEAD = struct.Struct("<IHH")
_WIN = 2
_LOSS = 3


@dataclass(slots=True)
class Snapshot:
    """MTGO's own JSON summary of a state."""

    names: tuple[str, ...]
    life: tuple[int, ...]
    hand: tuple[int, ...]
    library: tuple[int, ...]
    cards: list[tuple[int, int, str, int, int]]
    """Object id, catalog id, zone, owner and controller."""


@dataclass(slots=True)
class Moment:
    """What the log shows after `position` records of narration."""

    position: int
    ticks: int
    state: RawState | None
    snapshot: bytes | None  # the latest, left unparsed until it is needed
    doubtful: bool = False
    """A frame was lost before this one, and checksums are too weak to show the harm."""


@dataclass(slots=True)
class ClientGame:
    """What the client log has of one game."""

    id: int
    records: list[Record] = field(default_factory=list)
    chat: list[tuple[int, int, int, str]] = field(default_factory=list)
    """Position, ticks, the speaker's login id and the text."""
    moments: list[Moment] = field(default_factory=list)
    seats: list[str] = field(default_factory=list)
    deck: Deck | None = None
    first_seat: int | None = None
    winning_seat: int | None = None
    over: bool = False
    trouble: str | None = None
    """The first reason that a state could not be had."""
    decoder: StateDecoder = field(default_factory=StateDecoder)
    lost_frame: bool = False
    seams: list[int] = field(default_factory=list)
    """The number of moments at each place where one client log ends and the next goes on."""
    gaps: list[int] = field(default_factory=list)
    """The number of records at the end of each stretch of play that only the game log has."""


@dataclass(slots=True)
class ClientMatch:
    """What the client log has of one match."""

    id: int = 0
    games: dict[int, ClientGame] = field(default_factory=dict)
    owner: str | None = None
    logins: dict[int, str] = field(default_factory=dict)
    details: dict[str, str] = field(default_factory=dict)
    league: bool = False
    occasion: Occasion = field(default_factory=Occasion)
    version: str | None = None
    warnings: list[str] = field(default_factory=list)
    clock: clientlog.Clock = field(default_factory=clientlog.Clock)
    start: int | None = None
    """The time of its first line. That of its last is the clock's."""


def read_snapshot(text: bytes) -> Snapshot | None:
    try:
        data = json.loads(text)
        players = sorted(data["Players"], key=lambda player: int(player["Id"]))
        life, hand, library = (tuple(int(p[key]) for p in players) for key in ("Life", "HandCount", "LibraryCount"))
        cards = [
            (
                int(c["Id"]),
                int(c["CatalogID"]),
                str(c.get("ActualZone") or c["Zone"]),
                int(c["Owner"]),
                int(c["Controller"]),
            )
            for c in data["Cards"]
        ]
        return Snapshot(tuple(clean(ungarbled(player["Name"])) for player in players), life, hand, library, cards)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        return None


def read_excerpt(excerpt: bytes, states: bool = True) -> ClientMatch:
    """Times are ticks since the midnight before the first line. Without `states`, none is decoded."""
    match = ClientMatch()
    _read_lines(match, excerpt, states)
    return match


def read_on(match: ClientMatch, excerpt: bytes, states: bool) -> None:
    """Adds what the client logged of the match after it had started again."""
    before = [(game, len(game.records), len(game.moments), len(game.chat)) for game in match.games.values()]
    _read_lines(match, excerpt, states)
    for game, records, moments, chat in before:
        if len(game.moments) > moments:
            game.seams.append(moments)
        # A client that reconnects may be sent the narration from the top.
        pairs = zip(game.records[:records], game.records[records:], strict=False)
        repeated = sum(1 for _ in takewhile(lambda pair: pair[0][1] == pair[1][1], pairs))
        if repeated > 2:
            del game.records[records : records + repeated]
            for moment in game.moments[moments:]:
                moment.position = max(moment.position - repeated, records)
            game.chat[chat:] = [(max(line[0] - repeated, records), *line[1:]) for line in game.chat[chat:]]


def _read_lines(match: ClientMatch, excerpt: bytes, states: bool) -> None:
    for line in clientlog.lines_of(io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(excerpt)))):
        entry = clientlog.ENTRY.match(line)
        if not entry:
            if detail := clientlog.DETAIL.match(line):
                match.details[detail[1].decode()] = _text(detail[2]).strip()
        elif line.startswith(NOTE, entry.end()):
            if match.occasion == Occasion():  # the part before a restart knows more
                match.occasion = read_occasion(line[entry.end() + len(NOTE) :])
        elif not line.startswith(b"mtgo2mtgr|Kept", entry.end()):  # the heading of saved lines, which has no time
            _read_entry(match, line, entry, states)


def _read_entry(match: ClientMatch, line: bytes, entry: re.Match[bytes], states: bool) -> None:
    now = match.clock.read(entry)
    at = entry.end()
    if match.start is None:
        match.start = now
    if frame := clientlog.FRAME.search(line, at):
        match.id = int(frame[2])
        match.league = match.league or b"LeagueMatch" in line[: frame.start()]
        _read_frame(match, _game(match, frame[3]), line[frame.end() - 1 :], now, states)
    elif snapshot := clientlog.SNAPSHOT.match(line, at):
        match.id = int(snapshot[2])
        _add_snapshot(_game(match, snapshot[1]), line[line.find(b"{") :].rstrip(), now)
    elif deck := clientlog.DECK.match(line, at):
        match.owner = match.owner or _text(deck[1])
        game = _game(match, deck[2])
        game.deck = game.deck or read_deck(line[deck.end() :])
    elif login := clientlog.LOGIN.match(line, at):
        match.owner = match.logins[int(login[2])] = _text(login[1])
    elif version := clientlog.VERSION.search(line, at):
        match.version = version[1].decode()


def _game(match: ClientMatch, number: bytes) -> ClientGame:
    return match.games.get(int(number)) or match.games.setdefault(int(number), ClientGame(int(number)))


def _text(data: bytes) -> str:
    return clean(ungarbled(_decode(data)))


def _decode(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")


def _add_snapshot(game: ClientGame, text: bytes, now: int) -> None:
    last = game.moments[-1] if game.moments else None
    if last and last.state and last.snapshot is None and last.position == len(game.records):
        last.snapshot = text
    else:
        game.moments.append(Moment(len(game.records), now, None, text))


def _read_frame(match: ClientMatch, game: ClientGame, text: bytes, now: int, states: bool) -> None:
    try:
        data = bytes(json.loads(text[: text.index(b"]") + 1]))
        size, opcode, fingerprint = _HEAD.unpack_from(data)
        if size != len(data):
            raise ValueError
    except (ValueError, TypeError, struct.error, RecursionError):
        match.warnings.append("a line of the client log is cut short or damaged, and was left out")
        if text[1:40].split(b",")[4:6] != [b"%d" % byte for byte in LINE.to_bytes(2, "little")]:
            game.lost_frame = True
        return
    known = FINGERPRINTS.get(opcode) == fingerprint
    if opcode == STATE:
        if states:
            _read_state(game, data[8:], now, known)
    elif known or opcode == LINE:  # a line's lengths show whether its layout still holds
        _read_small_frame(match, game, opcode, data[8:], now)


def _read_state(game: ClientGame, payload: bytes, now: int, known: bool) -> None:
    try:
        if not known:
            raise BadFrameError("has an unknown fingerprint, so MTGO has changed its layout")
        if state := game.decoder.decode(payload):
            game.moments.append(Moment(len(game.records), now, state, None, game.lost_frame))
    except BadFrameError as error:
        if not game.over:
            game.trouble = game.trouble or f"a state frame {error}"
            game.moments.append(Moment(len(game.records), now, None, None))


def _read_small_frame(match: ClientMatch, game: ClientGame, opcode: int, payload: bytes, now: int) -> None:
    from construct import ConstructError

    from . import layouts

    with contextlib.suppress(ConstructError):
        if opcode == LINE:
            line = layouts.Line.parse(payload)
            if line.speaker:
                game.chat.append((len(game.records), now, line.speaker, _text(line.text)))
            else:
                game.records.append((now, _decode(line.text)))
        elif opcode == USERS:
            users = {user.login: _text(user.name) for user in layouts.Users.parse(payload).users}
            match.logins |= users
            if len(users) == 2 and not game.seats:
                game.seats = list(users.values())
        elif opcode == DECK:
            deck = layouts.Deck.parse(payload)
            game.deck = [card >> 1 for card in deck.main], [card >> 1 for card in deck.side]
        else:
            result = layouts.Result.parse(payload)
            results = [seat.result for seat in result.seats]
            game.first_seat = result.first
            game.over = True
            game.winning_seat = results.index(_WIN) if sorted(results) == [_WIN, _LOSS] else None
        return
    match.warnings.append("a frame of the client log has an unknown layout, and was left out")
