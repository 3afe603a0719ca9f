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
    sides = [side for side in sides if _match_fits(side, only)]
    if not _is_about_games(only):
        return [Chosen(side, list(side.match.games)) for side in sides]
    chosen = (Chosen(side, [game for game in side.match.games if _game_fits(side, game, only)]) for side in sides)
    return [each for each in chosen if each.games]


def _is_about_games(only: Selection) -> bool:
    return bool(only.card) or any(getattr(only, kind) is not None for kind in OF_GAMES)


def _match_fits(side: Side, only: Selection) -> bool:
    if not side.match.has_replay and (only.deck or only.against or _is_about_games(only)):
        return False
    if only.result and side.result != only.result:
        return False
    for kind in OF_MATCHES:
        wanted = getattr(only, kind)
        if wanted and folded(wanted) not in map(folded, _names(side, kind)):
            return False
    return _is_in_dates(side, only)


def _is_in_dates(side: Side, only: Selection) -> bool:
    if not only.since and not only.until:
        return True
    first = (only.since or dt.date.min).isoformat()
    last = (only.until or dt.date.max).isoformat()
    return first <= (side.match.local_date or "") <= last


def _game_fits(side: Side, game: GameSummary, only: Selection) -> bool:
    for kind, value_of in OF_GAMES.items():
        wanted = getattr(only, kind)
        if wanted is not None and value_of(side, game) != str(wanted):
            return False
    return not only.card or _shows(game, folded(only.card))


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
