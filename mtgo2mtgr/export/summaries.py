"""What lists and statistics need of a match, picked out of its text without replaying it."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from math import ceil, log
from typing import TYPE_CHECKING, NamedTuple

from ..match.limited import LIMITED, is_limited_code, is_limited_name, set_of
from ..match.replays import DISPUTED, DRAFT, IMPORTED, OWNER, SET, read_tags
from ..mtgr.grammar import STRING
from ..mtgr.values import unquote
from .plays import LINE, Cards, GameCards, Hand, clocks_at, main_deck, shows_every_draw
from .reading import Replay, Text

if TYPE_CHECKING:
    from ..cards.database import lookup

HISTORY = "history"
"""The evidence of a match that has no replay."""

_TURN = re.compile(rf" turn (\d+) ({STRING})")
_PREGAME = re.compile(rf"{LINE}(?:({STRING}) mulligan|{STRING} choose first ({STRING})|(incomplete) )")
_DECK_NAME = re.compile(rf"{LINE}deck {STRING} name ({STRING})(.*)")
_TURN_LINE = re.compile(r"\n\d[^ ]* turn ")
_TELLING = 3
_FIRST_YEAR, _LAST_YEAR = 1971, 2999  # which every system can convert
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
    telling: tuple[str, ...]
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
        if start is None or "UTCTime" not in self.tags or not _FIRST_YEAR <= start.year <= _LAST_YEAR:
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


_KEPT_TAGS = (
    "Match", "Date", "UTCTime", "Event", "Round", "Format", "Player1", "Player2", "Perspective", OWNER, "LOG_Estimated",
    "MTGO_LeagueId", "LOG_LeagueRun", "LOG_LeagueMatch", "LOG_Public", IMPORTED, SET, DRAFT, "MTGO_MatchId",
)  # fmt: skip


def known(value: str | None) -> str | None:
    return None if value in ("?", "-", "") else value


def with_set(tags: dict[str, str]) -> dict[str, str]:
    """Releases up to 0.2.0 gave a Limited match MTGO's name for its packs as its format, or none."""
    code = tags.get("MTGO_FormatCode", "")
    if not is_limited_code(code) or not tags.get("Recorder", "").startswith(("mtgo2mtgr 0.1.", "mtgo2mtgr 0.2.")):
        return tags
    name = known(tags["Format"])
    return tags | {"Format": LIMITED, SET: set_of(code, None if name == LIMITED else name)}


def iso_date(tag: str) -> str | None:
    return tag.replace(".", "-") if re.fullmatch(r"\d{4}\.\d\d\.\d\d", tag) else None


def game_number(tags: dict[str, str], position: int) -> int:
    return int(tags["Game"]) if tags["Game"].isdecimal() and len(tags["Game"]) < 10 else position


@cache
def built_in_cards() -> "lookup.Cards":
    from ..cards.database import lookup

    return lookup.Cards()


def split_matches(text: str) -> Iterator[list[tuple[dict[str, str], str]]]:
    """The tags and text of each game, by match."""
    parts = ["[Mtgr " + part for part in ("\n" + text).split("\n[Mtgr ")[1:]]
    for _, games in groupby(((read_tags(part), part) for part in parts), lambda game: game[0]["Match"]):
        yield list(games)


def summaries_of(replay: Replay, text: Text) -> list[MatchSummary]:
    return [summarize(replay, games) for games in split_matches(text.text)]


def summarize(replay: Replay, games: list[tuple[dict[str, str], str]]) -> MatchSummary:
    first, last = with_set(games[0][0]), games[-1][0]
    seats = {first["Player1"]: 0, first["Player2"]: 1}
    seen: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
    first_deck = main_deck(_pregame(games[0][1])) if first["Game"] == "1" else Counter()
    played = tuple(_game(tags, body, position, seats, first_deck) for position, (tags, body) in enumerate(games, 1))
    for game in played:
        for total, own in zip(seen, game.cards, strict=True):
            total.update(dict.fromkeys(own.seen.splitlines(), 1) | dict(own.copies))
    wins = [sum(game.winner == seat for game in played) for seat in (0, 1)]
    official = last.get("LOG_MatchResult")
    winner = _winner(official, last, seats)
    if official is None and max(wins) >= 2 and wins[0] != wins[1] and last["Result"] != "*":
        winner = int(wins[1] > wins[0])
    if any(tags.get(DISPUTED) == "winner" for tags, _ in games):
        winner = None
    named = _DECK_NAME.search(games[0][1], 0, 4000)
    one, other = (
        _deck(named if name == first["Perspective"] else None, first, seat, seen[seat]) for name, seat in seats.items()
    )
    kept = {name: first[name] for name in _KEPT_TAGS if name in first}
    if disputed := " ".join(sorted({word for tags, _ in games for word in tags.get(DISPUTED, "").split()})):
        kept[DISPUTED] = disputed
    evidence = " ".join(dict.fromkeys(filter(None, (known(tags.get("LOG_Evidence")) for tags, _ in games))))
    is_on_time = last.get("Termination") == "time forfeit" and played[-1].winner is not None
    return MatchSummary(
        file=replay.shown(first),
        tags=kept,
        games=played,
        decks=(one, other),
        winner=winner,
        drawn=official == "1/2-1/2",
        evidence=evidence,
        seconds_used=_seconds_used(games, seats),
        out_of_time=1 - (played[-1].winner or 0) if is_on_time else None,
    )


def _seconds_used(games: list[tuple[dict[str, str], str]], seats: dict[str, int]) -> tuple[float, float] | None:
    """A match has one clock for each player, which runs on from game to game."""
    tags, first = games[0]
    last = next((body for _, body in reversed(games) if ' clock "' in body), "")
    at_the_end = clocks_at(last, last.rfind(' clock "'))
    if at_the_end.keys() != seats.keys():
        return None
    if tags.get("TimeControl", "").isdecimal():
        full = float(tags["TimeControl"][:9])
    elif tags["Game"] == "1" and (at_the_start := clocks_at(first, first.find(' clock "'))):
        full = ceil(max(at_the_start.values()) / 60) * 60
    else:
        return None
    one, other = (max(full - at_the_end[player], 0) for player in seats)
    return one, other


def _pregame(body: str) -> str:
    turn = _TURN_LINE.search(body)
    return body[: turn.start()] if turn else body


def _winner(result: str | None, tags: dict[str, str], seats: dict[str, int]) -> int | None:
    return seats.get(tags["Player1" if result == "1-0" else "Player2"]) if result in ("1-0", "0-1") else None


def _game(
    tags: dict[str, str], body: str, position: int, seats: dict[str, int], first_deck: Counter[str]
) -> GameSummary:
    starts = [line.end() - len(" turn ") for line in _TURN_LINE.finditer(body)]
    opening, closing = (_TURN.match(body, starts[at]) if starts else None for at in (0, -1))
    pregame = body[: starts[0]] if starts else body
    said = _PREGAME.findall(pregame)
    chosen = opening[2] if opening and opening[1] == "1" else next((first for _, first, _ in said if first), '""')
    taken = [seats.get(unquote(player)) for player, _, _ in said if player]
    late = bool(starts) and any(gap for _, _, gap in said)
    cards = GameCards(body, len(pregame))
    one, other = map(cards.cards_of, seats)
    number = game_number(tags, position)
    return GameSummary(
        number=number,
        winner=_winner(tags["Result"], tags, seats),
        drawn=tags["Result"] == "1/2-1/2",
        first=seats.get(unquote(chosen)),
        mulligans=None if late else (taken.count(0), taken.count(1)),
        turns=int(closing[1]) if closing else 0,
        cards=(one, other),
        hand=cards.hand_of(tags["Perspective"]) if shows_every_draw(tags) and not late else None,
        sideboarded=_changes(first_deck, main_deck(pregame)) if number > 1 and first_deck else None,
    )


def _changes(before: Counter[str], after: Counter[str]) -> tuple[tuple[str, int], ...] | None:
    if not after:
        return None
    return tuple((card, after[card] - before[card]) for card in sorted(before | after) if after[card] != before[card])


@lru_cache(maxsize=16_384)
def is_land(name: str) -> bool:
    """By its front face."""
    return "land" in built_in_cards().named(name)[0].faces[0].types


@lru_cache(maxsize=16_384)
def is_basic_land(name: str) -> bool:
    return "basic" in built_in_cards().named(name)[0].faces[0].traits


@lru_cache(maxsize=16_384)
def _what_it_tells(name: str) -> tuple[str, float]:
    """The colours that a card needs, and how much it says of a deck: a land nothing, and a staple little."""
    from ..decks.metagame import embedded

    face = built_in_cards().named(name)[0].faces[0]
    weight = 0 if "land" in face.types else (1 + min(face.mana_value, 4) / 8) / log(3 + embedded().spread(name))
    return "".join(re.findall(r"\{([WUBRG])\}", face.cost)), weight


def _deck(named: re.Match[str] | None, tags: dict[str, str], seat: int, seen: Counter[str]) -> DeckSummary:
    tells = {card: _what_it_tells(card) for card in seen}
    symbols = "".join(colors for colors, _ in tells.values())
    ranked = sorted((-seen[card] * weight, card) for card, (_, weight) in tells.items() if weight)
    telling = tuple(card.partition(" // ")[0] for _, card in ranked[:_TELLING])
    colors = "".join(color for color in "WUBRG" if color in symbols)
    name, estimated = (unquote(named[1]), "; estimated" in named[2]) if named else (None, False)
    archetype = known(tags.get(f"Player{seat + 1}Archetype"))
    nearest = None if archetype else _nearest_archetype(seen, tags["Format"])
    return DeckSummary(name, estimated, archetype, colors, telling, nearest)


def _nearest_archetype(cards: Iterable[str], format_: str) -> str | None:
    from ..decks.metagame import embedded

    return embedded().nearest_archetype([card for card in cards if not is_basic_land(card)], format_)
