"""Boils decklists down to a table of counts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

_FEWEST_LISTS = 3  # for an archetype to keep its name
_SAME_DECK = 0.5  # of their cards in common, for two lists with no name
_SIDEBOARD_WEIGHT = 0.3  # how much less often a sideboard card is seen


@dataclass(slots=True, frozen=True)
class Decklist:
    """One list, with its cards' whole names."""

    format: str
    date: str
    archetype: str | None
    main: Counter[str]
    side: Counter[str]


def _groups(lists: list[Decklist]) -> list[tuple[str | None, list[Decklist]]]:
    """Lists with no name are grouped too: a deck that is like them must not get the nearest name instead."""
    named: defaultdict[str | None, list[Decklist]] = defaultdict(list)
    for each in lists:
        named[each.archetype].append(each)
    rare = [name for name, group in named.items() if name is None or len(group) < _FEWEST_LISTS]
    nameless: list[list[Decklist]] = []
    for each in [each for name in rare for each in named.pop(name)]:
        shared = [(each.main & group[0].main).total() for group in nameless]
        if max(shared, default=0) >= _SAME_DECK * each.main.total() > 0:
            nameless[shared.index(max(shared))].append(each)
        else:
            nameless.append([each])
    return [*sorted(named.items()), *((None, group) for group in nameless if len(group) >= _FEWEST_LISTS)]


def count_rows(lists: Iterable[Decklist], is_fetchable: Callable[[str], bool] = lambda name: False) -> dict[str, Any]:
    """The rows that `Metagame` reads. Shares are in ten-thousandths.

    `is_fetchable` picks the lands whose copies are counted.
    """
    lands: dict[str, dict[str, float]] = {}
    by_format: defaultdict[str, list[Decklist]] = defaultdict(list)
    for each in lists:
        by_format[each.format].append(each)
    formats, archetypes = sorted(by_format), list[tuple[int, str | None, int]]()
    cards: defaultdict[str, tuple[list[tuple[int, int]], list[tuple[int, int, int]]]] = defaultdict(lambda: ([], []))
    for number, name in enumerate(formats):
        for card, (share, _) in _shares(by_format[name]).items():
            cards[card][0].append((number, share))
        for archetype, group in _groups(by_format[name]):
            for card, (share, played_by) in _shares(group).items():
                cards[card][1].append((len(archetypes), share, played_by))
            lands[f"L{len(archetypes)}"] = _mean_copies(group, is_fetchable)
            archetypes.append((number, archetype, len(group)))
    lands["L"] = _mean_copies([each for group in by_format.values() for each in group], is_fetchable)
    dates = [each.date for group in by_format.values() for each in group]
    about = {"formats": formats, "archetypes": archetypes, "first": min(dates), "last": max(dates)}
    return {"A": about} | lands | {"C" + card: row for card, row in cards.items()}


def _mean_copies(lists: list[Decklist], is_counted: Callable[[str], bool]) -> dict[str, float]:
    """How many copies of each card a main deck has on average."""
    total: Counter[str] = Counter()
    for each in lists:
        total.update(each.main)
    means = {card: round(count / len(lists), 2) for card, count in sorted(total.items()) if is_counted(card)}
    return {card: mean for card, mean in means.items() if mean}


def _shares(lists: list[Decklist]) -> dict[str, tuple[int, int]]:
    """Each card's share of the cards that are seen, and of the lists."""
    copies: defaultdict[str, float] = defaultdict(float)
    players: Counter[str] = Counter()
    for each in lists:
        players.update(each.main.keys() | each.side.keys())
        for board, weight in ((each.main, 1), (each.side, _SIDEBOARD_WEIGHT)):
            for card, count in board.items():
                copies[card] += weight * count
    total = sum(copies.values())
    return {c: (round(10_000 * copies[c] / total), round(10_000 * players[c] / len(lists))) for c in sorted(copies)}
