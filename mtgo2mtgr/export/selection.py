"""Which matches and games count, and the ways of dividing them."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..text import folded
from .sides import Side
from .summaries import GameSummary

UNKNOWN = "Unknown"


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
    result: Literal["won", "lost"] | None = None


class Chosen(NamedTuple):
    """A match that counts, with those of its games that do."""

    side: Side
    games: list[GameSummary]


def _on(side: Side, game: GameSummary) -> str:
    if game.first is None:
        return UNKNOWN
    return "play" if game.first == side.seat else "draw"


def _mulligans(side: Side, game: GameSummary) -> str:
    return str(game.mulligans[side.seat]) if game.mulligans else UNKNOWN


def _sideboard(side: Side, game: GameSummary) -> str:
    return "before" if game.number == 1 else "after"


OF_MATCHES: dict[str, Callable[[Side], str]] = {
    "format": lambda side: side.match.format_and_set or UNKNOWN,
    "deck": lambda side: side.deck,
    "against": lambda side: side.their_deck.label,
    "opponent": lambda side: side.opponent,
    "month": lambda side: (side.match.local_date or UNKNOWN)[:7],
}
OF_GAMES = {"on": _on, "mulligans": _mulligans, "sideboard": _sideboard}
NEED_A_REPLAY = ("deck", "against", *OF_GAMES)


def select(sides: list[Side], only: Selection) -> list[Chosen]:
    """A match counts if one of its games does."""
    if only.card or any(getattr(only, kind) is not None for kind in NEED_A_REPLAY):
        sides = [side for side in sides if side.match.has_replay]
    for kind in OF_MATCHES:
        if wanted := getattr(only, kind):
            sides = [side for side in sides if folded(wanted) in map(folded, _names(side, kind))]
    if only.result:
        sides = [side for side in sides if side.result == only.result]
    if only.since or only.until:
        first = (only.since or dt.date.min).isoformat()
        last = (only.until or dt.date.max).isoformat()
        sides = [side for side in sides if first <= (side.match.local_date or "") <= last]
    tests = [(of, str(wanted)) for kind, of in OF_GAMES.items() if (wanted := getattr(only, kind)) is not None]
    card = folded(only.card or "")
    if not tests and not card:
        return [Chosen(side, list(side.match.games)) for side in sides]

    def counts(side: Side, game: GameSummary) -> bool:
        return all(of(side, game) == wanted for of, wanted in tests) and (not card or _shows(game, card))

    chosen = [Chosen(side, [game for game in side.match.games if counts(side, game)]) for side in sides]
    return [each for each in chosen if each.games]


def _shows(game: GameSummary, card: str) -> bool:
    names = folded(f"\n{game.cards[0].seen}\n{game.cards[1].seen}\n")
    return f"\n{card}\n" in names or f"\n{card} // " in names or f" // {card}\n" in names


def _names(side: Side, kind: str) -> list[str]:
    """Those by which a filter of this kind picks the match."""
    names = [OF_MATCHES[kind](side)]
    if kind == "deck":
        names += [side.own_deck.archetype or "", side.own_deck.plain_label]
    elif kind == "against":
        names.append(side.their_deck.plain_label)
    elif kind == "format":
        names += side.match.format_names
    return names
