"""What lists and statistics need to know of a match."""

import datetime as dt
import re
from typing import NamedTuple

from ..decks.limited import LIMITED, is_limited_code, is_limited_name, set_of
from ..mtgr.own_tags import ESTIMATED, FORMAT_CODE, SET
from .plays import Cards, Hand

HISTORY = "history"
"""The evidence of a match that has no replay."""

_YEARS = range(1971, 3000)  # which every system can convert
_NO_CARDS = Cards("", "", ())


class GameSummary(NamedTuple):
    """Players are seats: 0 and 1 of the match's first game. A game that only the history tells of has the number 0."""

    number: int
    winner: int | None
    drawn: bool
    first: int | None
    mulligans: tuple[int, int] | None
    turns: int
    cards: tuple[Cards, Cards] = (_NO_CARDS, _NO_CARDS)
    hand: Hand | None = None
    """The Perspective's, in an exact replay."""
    sideboarded: tuple[tuple[str, int], ...] | None = None
    """How the Perspective's main deck differs from that of game 1, if both lists are known."""


class DeckSummary(NamedTuple):
    """What is known of one player's deck."""

    name: str | None
    name_estimated: bool
    archetype: str | None
    colors: str
    key_cards: tuple[str, ...]
    """The few that say most about it."""
    nearest: str | None = None
    """For a deck that fits no archetype, the one that it is most like."""

    @property
    def label(self) -> str:
        """The question mark says that the nearest archetype is only a guess."""
        return f"{self.nearest}?" if self.nearest else self.plain_label

    @property
    def plain_label(self) -> str:
        """Decks with no name are told apart by their colours."""
        return self.archetype or (f"Other {self.colors}" if self.colors else "Unknown")


class MatchSummary(NamedTuple):
    """`tags` are those of the first game."""

    file: str
    tags: dict[str, str]
    games: tuple[GameSummary, ...]
    decks: tuple[DeckSummary, DeckSummary]
    winner: int | None
    drawn: bool
    evidence: str
    seconds_used: tuple[float, float] | None = None
    """Of each player's clock, if the replay has them from the first game on."""
    out_of_time: int | None = None
    """The player who lost on time."""

    @property
    def has_replay(self) -> bool:
        return self.evidence != HISTORY

    @property
    def players(self) -> tuple[str, str]:
        return self.tags["Player1"], self.tags["Player2"]

    def tag(self, name: str) -> str | None:
        return known(self.tags.get(name))

    def is_estimated(self, word: str) -> bool:
        """Whether a value, such as "date" or "format", rests on an estimate."""
        return word in self.tags.get(ESTIMATED, "").split()

    @property
    def date(self) -> str | None:
        return iso_date(self.tags["Date"])

    @property
    def start(self) -> dt.datetime | None:
        """Midnight stands for a time that is not known."""
        try:
            return dt.datetime.fromisoformat(self.moment.strip()).replace(tzinfo=dt.UTC)
        except ValueError:
            return None

    @property
    def local_date(self) -> str | None:
        """In this computer's time zone, as the list shows it."""
        start = self.start
        if start is None or "UTCTime" not in self.tags or start.year not in _YEARS:
            return self.date
        return start.astimezone().date().isoformat()

    @property
    def format_and_set(self) -> str | None:
        return f"{self.tags['Format']} ({self.tags[SET]})" if self.tag(SET) else self.tag("Format")

    @property
    def format_names(self) -> list[str]:
        """Each name that picks it by its format."""
        names = [self.format_and_set, self.tag("Format"), self.tag(SET)]
        if self.tag(SET) or is_limited_name(self.tags["Format"]):
            names.append(LIMITED)
        return list(filter(None, names))

    @property
    def fullness(self) -> tuple[int, ...]:
        """Orders the files of one match by how much of it they tell."""
        ended = sum(game.drawn or game.winner is not None for game in self.games)
        turns = sum(game.turns for game in self.games)
        return self.drawn or self.winner is not None, ended, len(self.games), turns, self.evidence == "states"

    @property
    def moment(self) -> str:
        """Sorts by time."""
        return f"{self.date or ''} {self.tags.get('UTCTime', '')}"

    @property
    def wins(self) -> tuple[int, int]:
        winners = [game.winner for game in self.games]
        return winners.count(0), winners.count(1)


def known(value: str | None) -> str | None:
    return None if value in ("?", "-", "") else value


def with_set(tags: dict[str, str]) -> dict[str, str]:
    """Releases up to 0.2.0 gave a Limited match MTGO's name for its packs as its format, or none."""
    code = tags.get(FORMAT_CODE, "")
    if not is_limited_code(code) or not tags.get("Recorder", "").startswith(("mtgo2mtgr 0.1.", "mtgo2mtgr 0.2.")):
        return tags
    name = known(tags["Format"])
    return tags | {"Format": LIMITED, SET: set_of(code, None if name == LIMITED else name)}


def iso_date(tag: str) -> str | None:
    return tag.replace(".", "-") if re.fullmatch(r"\d{4}\.\d\d\.\d\d", tag) else None


def game_number(tags: dict[str, str], position: int) -> int:
    return int(tags["Game"]) if tags["Game"].isdecimal() and len(tags["Game"]) < 10 else position
