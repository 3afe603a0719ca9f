"""Win rates, whole and in parts."""

import contextlib
import datetime as dt
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import sqrt
from typing import Literal

from ..errors import Error
from ..mtgr.io import File, OnWarning, find_replays, name_of
from ..workers import rare_collections
from .batch import Batch, OnProgress, place_of
from .cache import Cache
from .reading import OnError, find_all, listed
from .sides import Side, sides_of, suggestion, without_copies
from .summaries import GameSummary, MatchSummary, summaries_of

_Z = 1.96  # for 95%
_UNKNOWN = "Unknown"
_LATEST = 10


@dataclass(slots=True)
class Record:
    """Matches or games that have a result."""

    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn

    @property
    def rate(self) -> float | None:
        """The share that was won, from 0 to 1."""
        return self.won / self.played if self.played else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95% interval for `rate`."""
        if not (count := self.played):
            return None
        middle, reach = self.won + _Z**2 / 2, _Z * sqrt(self.won * (count - self.won) / count + _Z**2 / 4)
        return max((middle - reach) / (count + _Z**2), 0), min((middle + reach) / (count + _Z**2), 1)


@dataclass(slots=True)
class Group:
    """The results of one format, deck, opponent or the like. `cards` are the most telling of decks with no name."""

    name: str
    matches: Record = field(default_factory=Record)
    games: Record = field(default_factory=Record)
    cards: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Which games count. Each field is the `stats` flag of the same name, and text is matched in any letter case."""

    format: str | None = None
    deck: str | None = None
    against: str | None = None
    opponent: str | None = None
    month: str | None = None
    since: dt.date | None = None
    until: dt.date | None = None
    on: Literal["play", "draw"] | None = None
    mulligans: int | None = None
    sideboard: Literal["before", "after"] | None = None
    card: str | None = None


@dataclass(kw_only=True)
class Statistics:
    """One player's results. `by` has the groups of each way of dividing them, and `latest` the newest matches."""

    player: str
    other_accounts: list[str]
    owner_guessed: int
    """In how many of the matches."""
    matches: Record
    games: Record
    unfinished: int
    by: dict[str, list[Group]]
    latest: list[dict[str, str | None]]
    of_others: int = 0
    """The matches that do not count, since the owner did not play in them."""


def _on(side: Side, game: GameSummary) -> str:
    return _UNKNOWN if game.first is None else "play" if game.first == side.seat else "draw"


def _mulligans(side: Side, game: GameSummary) -> str:
    return str(game.mulligans[side.seat]) if game.mulligans else _UNKNOWN


def _sideboard(side: Side, game: GameSummary) -> str:
    return "before" if game.number == 1 else "after"


_OF_MATCHES: dict[str, Callable[[Side], str]] = {
    "format": lambda side: side.match.format_and_set or _UNKNOWN,
    "deck": lambda side: side.deck,
    "against": lambda side: side.match.decks[1 - side.seat].label,
    "opponent": lambda side: side.opponent,
    "month": lambda side: (side.match.date or _UNKNOWN)[:7],
}
_OF_GAMES = {"on": _on, "mulligans": _mulligans, "sideboard": _sideboard}
_IN_ORDER_OF_NAME = ("month", "mulligans")


def _shows(game: GameSummary, card: str) -> bool:
    names = f"\n{game.cards[0]}\n{game.cards[1]}\n".casefold()
    return f"\n{card}\n" in names or f"\n{card} // " in names or f" // {card}\n" in names


def _names(side: Side, kind: str) -> list[str]:
    """Those by which a filter of this kind picks the match."""
    names = [_OF_MATCHES[kind](side)]
    if kind == "deck":
        names.append(side.match.decks[side.seat].archetype or "")
    elif kind == "format":
        names += side.match.format_names
    return names


def _selected(sides: list[Side], only: Selection) -> list[tuple[Side, list[GameSummary]]]:
    for kind in _OF_MATCHES:
        if wanted := getattr(only, kind):
            sides = [side for side in sides if wanted.casefold() in map(str.casefold, _names(side, kind))]
    if only.since or only.until:
        first, last = (only.since or dt.date.min).isoformat(), (only.until or dt.date.max).isoformat()
        sides = [side for side in sides if first <= (side.match.date or "") <= last]
    tests = [(of, str(wanted)) for kind, of in _OF_GAMES.items() if (wanted := getattr(only, kind)) is not None]
    card = (only.card or "").casefold()

    def counts(side: Side, game: GameSummary) -> bool:
        return all(of(side, game) == wanted for of, wanted in tests) and (not card or _shows(game, card))

    chosen = [(s, [g for g in s.match.games if counts(s, g)] if tests or card else list(s.match.games)) for s in sides]
    return [(side, games) for side, games in chosen if games]


def _add(record: Record, seat: int, result: MatchSummary | GameSummary) -> None:
    if result.winner is None:
        record.drawn += result.drawn
    elif result.winner == seat:
        record.won += 1
    else:
        record.lost += 1


def _group(name: str, members: list[tuple[Side, list[GameSummary]]], kind: str = "") -> Group:
    """A match counts as on the play or the draw by its first game, and not at all by mulligans or sideboarding."""
    group = Group(name)
    for side, games in members:
        if kind not in _OF_GAMES or (kind == "on" and games[0].number == 1):
            _add(group.matches, side.seat, side.match)
        for game in games:
            _add(group.games, side.seat, game)
    if kind in ("deck", "against"):
        decks = (side.match.decks[side.seat if kind == "deck" else 1 - side.seat] for side, _ in members)
        telling = Counter(card for deck in decks if not deck.archetype and not deck.name for card in deck.telling)
        group.cards = tuple(card for card, _ in telling.most_common(3))
    return group


def _divided(chosen: list[tuple[Side, list[GameSummary]]], kind: str) -> list[Group]:
    members: defaultdict[str, list[tuple[Side, list[GameSummary]]]] = defaultdict(list)
    for side, games in chosen:
        if kind in _OF_MATCHES:
            members[_OF_MATCHES[kind](side)].append((side, games))
        else:
            for game in games:
                members[_OF_GAMES[kind](side, game)].append((side, [game]))
    groups = [_group(name, members[name], kind) for name in sorted(members)]
    return groups if kind in _IN_ORDER_OF_NAME else sorted(groups, key=lambda group: -group.games.played)


def _listing(side: Side) -> dict[str, str | None]:
    match, theirs = side.match, side.match.decks[1 - side.seat]
    result = (
        "drawn" if match.drawn else None if match.winner is None else "won" if match.winner == side.seat else "lost"
    )
    return {
        "date": match.date, "opponent": side.opponent, "result": result,
        "score": f"{match.wins[side.seat]}-{match.wins[1 - side.seat]}", "deck": side.deck,
        "against": theirs.archetype or theirs.label + (f" ({'; '.join(theirs.telling)})" if theirs.telling else ""),
        "file": match.file,
    }  # fmt: skip


def _is_empty_folder(path: File) -> bool:
    return os.path.isdir(name_of(path)) and not any(find_replays([path]))


def read_summaries(paths: Iterable[File], batch: Batch, may_be_empty: bool = False) -> list[MatchSummary]:
    """Each match once."""
    given = listed(paths)
    replays = find_all([path for path in given if not (may_be_empty and _is_empty_folder(path))], batch.report)
    with contextlib.closing(Cache(("summaries", place_of(given)))) as cache:
        matches = [match for _, found in batch.run(replays, summaries_of, cache) for match in found]
        cache.keep_only(replay.name for replay in replays)
    if not matches and not may_be_empty:
        batch.finish()
        raise Error("there is no replay to count")
    return without_copies(matches)


@rare_collections()
def statistics(
    paths: Iterable[File], only: Selection | None = None, *, player: str | None = None, jobs: int = 1,
    on_error: OnError | None = None, on_warning: OnWarning | None = None, on_progress: OnProgress | None = None,
) -> Statistics:  # fmt: skip
    """The results of `player`, or of the replays' owner. A match counts if one of its games is selected.

    Raises Error for a player who played no match. The other arguments are as for `export_tables`.
    """
    batch, only = Batch(jobs, on_error, on_warning, on_progress), only or Selection()
    every_side = sides_of(read_summaries(paths, batch), player)
    sides = [side for side in every_side if side.in_record]
    chosen = _selected(sides, only)
    if only.opponent and not _selected(sides, Selection(opponent=only.opponent)):
        raise Error(f"no match was against {only.opponent}{suggestion(only.opponent, {s.opponent for s in sides})}")
    whole, accounts = _group("", chosen), [name for name, _ in Counter(side.player for side in sides).most_common()]
    newest = sorted((side for side, _ in chosen), key=lambda side: side.match.moment, reverse=True)
    batch.finish()
    return Statistics(
        player=accounts[0], other_accounts=accounts[1:], owner_guessed=sum(side.guessed for side in newest),
        matches=whole.matches, games=whole.games, unfinished=len(chosen) - whole.matches.played,
        by={kind: _divided(chosen, kind) for kind in (*_OF_MATCHES, *_OF_GAMES)},
        latest=list(map(_listing, newest[:_LATEST])), of_others=len(every_side) - len(sides),
    )  # fmt: skip
