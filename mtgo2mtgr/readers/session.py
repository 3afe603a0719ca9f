"""What mtgo.log says around its matches: the date and zone, events, league runs, drafts and registered decks."""

import contextlib
import datetime as dt
import json
import re
from dataclasses import asdict, dataclass, field

from ..text import clean
from . import draft_messages
from .records import DAY, ticks_of

Deck = tuple[list[int], list[int]]
"""The catalog ids of the main deck and the sideboard."""

NOTE = b"mtgo2mtgr|Occasion 1) "
"""Starts the entry that holds an Occasion among a match's saved lines."""

_STRING = rb'("(?:[^"\\]|\\.){0,400}")'
_EVENT_ID = re.compile(rb'"EventID":(\d{1,18})')
_DESCRIPTION = re.compile(rb'"Description":' + _STRING)
_START = re.compile(rb'"StartDate":"(2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d)[.\d]*([+-]\d\d:\d\d)"')
_JOIN = re.compile(rb"Deck Used to Join Event ID: ?(\d{1,18})\) ")
_LEAGUE_MATCH = re.compile(rb"LeagueId=(\d{1,18}), MatchId=(\d{1,18})")
_ID = re.compile(rb'"(?:MatchID|TournamentID)":(\d{1,18})')
_DECK_NAME = re.compile(rb'"DeckName":' + _STRING)
_SUBJECT = re.compile(
    rb"EventSyncData_t|FlsTournamentRoundInfoMessage|FlsLeagueUserJoinReqMessage|Deck Used to Join"
    rb"|HandleFlsLeagueMatchStarted|FlsMatchDeckGetRespMessage|FlsTournamentDeckRespMessage"
)
_LONGEST_HEADING = 200


@dataclass(slots=True)
class Occasion:
    """What the log's other lines tell of one match. It is saved with the match, so fields may only be added."""

    event: str = ""
    league: int = 0
    run: int = 0
    """The id of the first match of the league run, if the log saw the player join."""
    place_in_run: int = 0
    deck_name: str = ""
    main: list[int] = field(default_factory=list)
    side: list[int] = field(default_factory=list)
    utc_offset: int | None = None
    """In minutes."""

    def entry(self) -> bytes:
        return b"00:00:00 [INF] (" + NOTE + json.dumps(asdict(self)).encode() + b"\n" if self != Occasion() else b""


def read_occasion(text: bytes) -> Occasion:
    try:
        said = json.loads(text)
        offset = said["utc_offset"]
        return Occasion(
            clean(said["event"]), int(said["league"]), int(said["run"]), int(said["place_in_run"]),
            clean(said["deck_name"]), list(map(int, said["main"])), list(map(int, said["side"])),
            None if offset is None or abs(offset) >= 24 * 60 else int(offset),
        )  # fmt: skip
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        return Occasion()


def read_deck(text: bytes) -> Deck | None:
    """The deck in the first JSON list of a text."""
    deck: Deck = ([], [])
    try:
        for entry in json.loads(text[text.index(b"[") : text.index(b"]") + 1])[:1000]:
            catalog = int(entry.get("CatalogId") or entry["CatalogID"])
            deck[bool(entry["InSideboard"])].extend([catalog] * min(entry["Quantity"], 250))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        return None
    return deck if deck[0] else None


def _text(pattern: re.Pattern[bytes], line: bytes) -> str:
    with contextlib.suppress(ValueError):
        if found := pattern.search(line):
            return clean(json.loads(found[1].decode("utf-8", "replace"))).strip()
    return ""


def _start_in(line: bytes) -> tuple[dt.datetime, int] | None:
    """A local time, and its zone in minutes."""
    with contextlib.suppress(ValueError):
        if found := _START.search(line):
            moment = dt.datetime.fromisoformat((found[1] + found[2]).decode())
            return moment, (moment.utcoffset() or dt.timedelta()) // dt.timedelta(minutes=1)
    return None


class Session:
    """Hears the entries that belong to no game."""

    def __init__(self) -> None:
        self.midnight = 0
        """Before the log's first line, in ticks of local time, once a line has told the date."""
        self.drafts = draft_messages.DraftMessages()
        self._offset: int | None = None
        self._offsets_of_events: set[int] = set()
        self._events: dict[int, str] = {}
        self._decks: dict[int, tuple[str, Deck]] = {}  # by event, league or match
        self._joining = False
        self._runs: dict[int, list[int]] = {}  # by league, the matches of the run under way
        self._league_matches: dict[int, tuple[int, list[int]]] = {}

    def feed(self, line: bytes, now: int) -> None:
        if of_a_draft := draft_messages.SUBJECT.search(line, 0, _LONGEST_HEADING):
            self.drafts.feed(of_a_draft[0], line)
        subject = _SUBJECT.search(line, 0, _LONGEST_HEADING)
        match subject and subject[0]:
            case b"EventSyncData_t" if event := _EVENT_ID.search(line):
                self._events[int(event[1])] = _text(_DESCRIPTION, line)
                if start := _start_in(line):
                    self._offsets_of_events.add(start[1])
            case b"FlsTournamentRoundInfoMessage" if start := _start_in(line):
                self.midnight = (ticks_of(start[0]) - now + DAY // 2) // DAY * DAY
                self._offset = start[1]
            case b"FlsLeagueUserJoinReqMessage":
                self._joining = True
            case b"Deck Used to Join" if join := _JOIN.search(line):
                self.league_named(int(join[1]))
                self._register(int(join[1]), "", line[join.end() :])
            case b"HandleFlsLeagueMatchStarted" if started := _LEAGUE_MATCH.search(line):
                self._league_match(int(started[1]), int(started[2]))
            case b"FlsMatchDeckGetRespMessage" if (of := _ID.search(line)) and int(of[1]) not in self._decks:
                self._register(int(of[1]), "", line[of.end() :])
            case b"FlsTournamentDeckRespMessage" if (of := _ID.search(line)) and b'"ReturnCode":0' in line:
                self._register(int(of[1]), _text(_DECK_NAME, line), line[of.end() :])

    def league_named(self, league: int) -> None:
        """The request to join does not say which league it is for; the next line that names one does."""
        if self._joining:
            self._joining = False
            self._runs[league] = []
            self._decks.pop(league, None)

    def _league_match(self, league: int, match: int) -> None:
        self.league_named(league)
        if match not in self._league_matches:
            if league in self._runs:
                self._runs[league].append(match)
            self._league_matches[match] = league, list(self._runs.get(league, ()))
            if league in self._decks:  # a later run may have another
                self._decks[match] = self._decks[league]

    def _register(self, owner: int, name: str, text: bytes) -> None:
        if deck := read_deck(text):
            self._decks[owner] = name or self._decks.get(owner, ("",))[0], deck

    def occasion(self, match: int, tournament: int) -> Occasion:
        league, run = self._league_matches.get(match, (0, []))
        name, deck = self._decks.get(tournament) or self._decks.get(match) or ("", ([], []))
        # An event may lie beyond a change of the clocks, so theirs count only if they all agree.
        agreed = min(self._offsets_of_events) if len(self._offsets_of_events) == 1 else None
        offset = agreed if self._offset is None else self._offset
        return Occasion(self._events.get(tournament, ""), league, run[0] if run else 0, len(run), name, *deck, offset)
