"""Picks facts out of a replay's text without parsing it, which is many times faster.

The patterns rely on the text being one that parses.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from .grammar import STRING
from .own_tags import ESTIMATED, EVIDENCE, OBSERVED_TURNS
from .values import quote, seconds_of, spell_tags, unquote

_LINE = r"\n\d[^ ]* +"
"""The start of a line of the game itself, and so not of a variation."""

_TAG = re.compile(r"^\[(\w+) (\".*\")\]$", re.MULTILINE)
_DECK = re.compile(r"0:00 deck .*\n(?:0:00   (?:main|side) .*\n)*")
_UNKNOWN_DECK = re.compile(rf"\A0:00 deck {STRING} unknown\n")
_DECK_NAME = re.compile(rf"{_LINE}deck {STRING} name ({STRING})(.*)")
_MAIN_ENTRY = re.compile(rf"{_LINE}main (\d{{1,3}}) ({STRING})")
_TURN = re.compile(rf"\n\d[^ ]* turn (\d+) ({STRING})")
_ROLL = re.compile(rf"{_LINE}{STRING} roll \d")
_MULLIGAN = re.compile(rf"{_LINE}({STRING}) mulligan")
_CHOOSE_FIRST = re.compile(rf"{_LINE}{STRING} choose first ({STRING})")
_GAP = re.compile(rf"{_LINE}incomplete ")
_CLOCKS = re.compile(rf" clock ({STRING}) (\d[\d:.]*) ({STRING}) (\d[\d:.]*)")
_NAMELESS = re.compile(rf"{_LINE}(?:new (?:card|token) #\d+|#\d+ identify|(?:main|side) \d+) \?")
_PLAY = re.compile(rf" #\d+ ({STRING}) (?:cast|play) from ")
_NAME = re.compile(rf" (?:new (?:card|(token)) #\d+|identify|(?:main|side) \d+) ({STRING})")
_LATE_START = re.compile(r' incomplete "the (?:client )?log starts in mid-game"')
_NAMED_IN_HAND = re.compile(
    r'(?:"|\?) owner "[^\n]*" in hand| "[^\n]*" move library -> hand as draw by rule:(?:opening-hand|draw)'
)
_ESTIMATED_LINE = re.compile(r"^\S+ +(.*) ; estimated$", re.MULTILINE)
_MANA = re.compile(rf"{STRING} (?:add|pay|lose-mana) \{{")
_CARD_EVENT = re.compile(
    rf"{_LINE}(?:new (?:hidden|card) (?P<new>#\d+) (?:(?P<name>{STRING}) |\? )?"
    rf"owner (?P<owner>{STRING}) in (?P<zone>\w+)"
    rf"|(?P<id>#\d+) (?:{STRING} )?(?:identify (?P<later_name>{STRING})|(?P<played>cast|play)\b"
    r"|move \w+ -> (?P<to>\w+)(?P<how>[^\n]*)))"
)

_SEATS = ("Player1", "Player2")
_WINNERS = {"1-0": "Player1", "0-1": "Player2"}
_ESTIMATES = "turns life hand library battlefield graveyard mana result date format archetype".split()
_RANKS = {"narration": 0, "snapshots": 1, "states": 2}


class TurnHeader(NamedTuple):
    """A `turn` line, and where in the body it starts."""

    number: int
    player: str
    start: int


class Pregame(NamedTuple):
    """What a game's lines say before its first turn."""

    main_deck: Counter[str]
    deck_name: str | None
    is_deck_name_estimated: bool
    chosen_first: str | None
    mulligans: list[str]
    """A player's name for each."""
    has_a_gap: bool


@dataclass(slots=True)
class GameText:
    """One game as text. The body has no line for an unknown deck, since merging may change the Perspective."""

    tags: dict[str, str]
    body: str

    def text(self) -> str:
        deck = "" if self.deck else f"0:00 deck {quote(self.tags['Perspective'])} unknown\n"
        return f"{spell_tags(self.tags)}\n{deck}{self.body}\n{self.tags['Result']}\n"

    # What the tags say

    @property
    def finished(self) -> bool:
        return self.tags.get("Result") != "*"

    @property
    def winner(self) -> str | None:
        return self.winner_by(self.tags.get("Result"))

    def winner_by(self, result: str | None) -> str | None:
        """The player who wins by a result, such as 1-0."""
        return self.tags.get(_WINNERS.get(result or "", ""))

    @property
    def rank(self) -> int:
        """How good the evidence is for the part that the client log showed; 0 if there is none."""
        if OBSERVED_TURNS in self.tags:
            return _RANKS["states" if "mana" in self.tags.get("Partial", "") else "snapshots"]
        return _RANKS.get(self.tags.get(EVIDENCE, ""), 0)

    @property
    def observed_turns(self) -> int:
        stated = self.tags.get(OBSERVED_TURNS, "")
        if stated.isdecimal():
            return int(stated)
        return self.turns if self.rank else 0

    def is_estimated(self, word: str) -> bool:
        return word in self.tags.get(ESTIMATED, "").split()

    def mark(self, word: str, estimated: bool) -> None:
        """Add a word to the tag LOG_Estimated, or take it out."""
        words = set(self.tags.pop(ESTIMATED, "").split())
        words.discard(word)
        if estimated:
            words.add(word)
        usual = [each for each in _ESTIMATES if each in words]
        if words:
            self.tags[ESTIMATED] = " ".join(usual + sorted(words.difference(usual)))

    # The decks

    @property
    def archetypes(self) -> dict[str, str | None]:
        """Each player's archetype."""
        return {self.tags[seat]: self.tags.get(f"{seat}Archetype") for seat in _SEATS}

    def set_decks(self, format_: str, guessed: bool, archetypes: dict[str, str | None]) -> None:
        self.tags["Format"] = format_
        for seat in _SEATS:
            self.tags.pop(f"{seat}Archetype", None)
            if name := archetypes.get(self.tags[seat]):
                self.tags[f"{seat}Archetype"] = name
        self.mark("format", guessed)
        self.mark("archetype", any(self.archetypes.values()))

    @property
    def deck(self) -> str:
        """The lines of the decklist, if there is one."""
        found = _DECK.match(self.body)
        return found[0] if found else ""

    @property
    def has_decklist(self) -> bool:
        return self.deck.count("\n") > 1

    def name_deck(self, name: str, estimated: bool) -> None:
        entries = self.deck.partition("\n")[2]
        heading = f"0:00 deck {quote(self.tags['Perspective'])} name {quote(name)}"
        if not entries:
            heading += " unknown"
        if estimated:
            heading += " ; estimated"
        self.body = f"{heading}\n{entries}{self.body[len(self.deck) :]}"

    # What the lines say

    @property
    def seconds(self) -> float:
        """The time of the last line."""
        return seconds_of(self.body.rpartition("\n")[2].split()[0])

    @property
    def turns(self) -> int:
        return len(self.turn_headers())

    def turn_headers(self) -> list[TurnHeader]:
        return [TurnHeader(int(line[1]), unquote(line[2]), line.start()) for line in _TURN.finditer(self.body)]

    def pregame(self) -> Pregame:
        first_turn = _TURN.search(self.body)
        text = "\n" + (self.body[: first_turn.start()] if first_turn else self.body)
        main_deck: Counter[str] = Counter()
        for count, name in _MAIN_ENTRY.findall(text):
            main_deck[unquote(name)] += int(count)
        named = _DECK_NAME.search(text)
        chosen = _CHOOSE_FIRST.search(text)
        return Pregame(
            main_deck=main_deck,
            deck_name=unquote(named[1]) if named else None,
            is_deck_name_estimated=bool(named and "; estimated" in named[2]),
            chosen_first=unquote(chosen[1]) if chosen else None,
            mulligans=list(map(unquote, _MULLIGAN.findall(text))),
            has_a_gap=_GAP.search(text) is not None,
        )

    def has_a_roll(self) -> bool:
        return _ROLL.search(self.body) is not None

    def has_a_gap(self) -> bool:
        return _GAP.search(self.body) is not None

    def starts_late(self) -> bool:
        return _LATE_START.search(self.body) is not None

    def shows_a_hand(self) -> bool:
        return _NAMED_IN_HAND.search(self.body) is not None

    def has_chat(self) -> bool:
        return " MTGO_chat " in self.body

    def plays(self) -> list[str]:
        """The cards that are cast or played, each by its front face."""
        return [unquote(name).partition(" // ")[0] for name in _PLAY.findall(self.body)]

    def has_a_nameless_card(self) -> bool:
        """One that is seen, but that nothing could name."""
        return _NAMELESS.search(self.body) is not None

    def estimates(self) -> set[str]:
        """The kinds of line that are marked as estimates: `deck`, `turns`, `mana` and, for all others, `play`."""
        if " ; estimated" not in self.body:
            return set()
        return set(map(_kind_of_statement, _ESTIMATED_LINE.findall(self.body)))

    def life_at(self, turn: int, player: str) -> int | None:
        """The total with which a turn starts. None if the game has no such turn."""
        entry = re.compile(rf" player {re.escape(quote(player))} life (-?\d+)")
        for header in self.turn_headers():
            if header.number == turn and (total := entry.search(self.body, header.start)):
                return int(total[1])
        return None

    def first_clocks(self) -> dict[str, float]:
        """By player, the seconds that are left when one first has priority. Empty if no line gives them."""
        return self._clocks_at(self.body.find(' clock "'))

    def last_clocks(self) -> dict[str, float]:
        return self._clocks_at(self.body.rfind(' clock "'))

    def _clocks_at(self, place: int) -> dict[str, float]:
        found = _CLOCKS.match(self.body, place) if place >= 0 else None
        if found is None:
            return {}
        return {unquote(found[1]): seconds_of(found[2]), unquote(found[3]): seconds_of(found[4])}

    def card_events(self) -> Iterator[re.Match[str]]:
        """The lines that introduce, name, play or move an object. Names and players are still in their quotes.

        A new card has the groups `new` (its id), `name`, `owner` and `zone`. Any other line has `id` and one of
        `later_name`, `played`, and `to` with `how`.
        """
        return _CARD_EVENT.finditer(self.body)


def _kind_of_statement(statement: str) -> str:
    if statement.startswith("deck "):
        return "deck"
    if statement.startswith("turn "):
        return "turns"
    return "mana" if _MANA.match(statement) else "play"


class MatchText(NamedTuple):
    """One match of a file: its own text, as the file has it, and its games."""

    text: str
    games: list[GameText]


def split_file(text: str) -> list[GameText]:
    """The games of any file, however little of it parses."""
    return list(map(_game_in, _texts_of_games(text)))


def _texts_of_games(text: str) -> list[str]:
    return ["[Mtgr " + part.rstrip("\n") for part in ("\n" + text).split("\n[Mtgr ")[1:]]


def _game_in(text: str) -> GameText:
    body = text.partition("\n\n")[2].rpartition("\n")[0]
    return GameText(read_tags(text), _UNKNOWN_DECK.sub("", body, count=1))


def split_matches(text: str) -> Iterator[MatchText]:
    games = [(part, _game_in(part)) for part in _texts_of_games(text)]
    for _, pairs in groupby(games, lambda pair: pair[1].tags["Match"]):
        own = list(pairs)
        yield MatchText("\n\n".join(part for part, _ in own) + "\n", [game for _, game in own])


def names_in(text: str) -> list[tuple[str, bool]]:
    """Each card or token that a text names, in order of name, with whether it is a token."""
    return [(unquote(name), bool(token)) for token, name in sorted(set(_NAME.findall(text)))]


def read_tags(text: str) -> dict[str, str]:
    """The tags of a file's first game."""
    section = text.partition("\n\n")[0].replace("\r", "").partition("\n\n")[0]
    return {name: unquote(value) for name, value in _TAG.findall(section)}
