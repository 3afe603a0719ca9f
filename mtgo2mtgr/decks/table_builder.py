"""Boils decklists down to a table of counts."""

import datetime as dt
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

_FEWEST_LISTS = 3  # for an archetype to keep its name
_SAME_DECK = 0.5  # of their cards in common, for two lists with no name
_SIDEBOARD_WEIGHT = 0.3  # how much less often a sideboard card is seen
_HALF_LIFE = 21  # in days: decks change, so a list counts half as much as one that is this much newer
_LEAST_WEIGHT = 0.05


@dataclass(slots=True, frozen=True)
class Decklist:
    """One list, with its cards' whole names."""

    format: str
    date: str
    archetype: str | None
    main: Counter[str]
    side: Counter[str]


class _Group(NamedTuple):
    """The lists of one archetype. It has no name if they are only alike."""

    name: str | None
    lists: list[Decklist]


def _groups(lists: list[Decklist]) -> list[_Group]:
    """Sort a format's lists into archetypes.

    Lists with no name are grouped too: a deck that is like them must not get the nearest name instead.
    """
    by_name: defaultdict[str | None, list[Decklist]] = defaultdict(list)
    for each in lists:
        by_name[each.archetype].append(each)
    named = []
    others = []
    for name, group in by_name.items():
        if name is None or len(group) < _FEWEST_LISTS:
            others += group
        else:
            named.append(_Group(name, group))
    nameless = [_Group(None, group) for group in _alike(others) if len(group) >= _FEWEST_LISTS]
    return sorted(named) + nameless


def _alike(lists: list[Decklist]) -> list[list[Decklist]]:
    """Put each list with the earlier one that it is most like, or begin a new group with it."""
    groups: list[list[Decklist]] = []
    for each in lists:
        shared = [(each.main & group[0].main).total() for group in groups]
        most = max(shared, default=0)
        if most and most >= _SAME_DECK * each.main.total():
            groups[shared.index(most)].append(each)
        else:
            groups.append([each])
    return groups


def count_rows(lists: Iterable[Decklist], is_fetchable: Callable[[str], bool] = lambda name: False) -> dict[str, Any]:
    """The rows that `Metagame` reads. Shares are in ten-thousandths.

    `is_fetchable` picks the lands whose copies are counted.
    """
    lists = list(lists)
    first = min(each.date for each in lists)
    last = max(each.date for each in lists)
    formats = sorted({each.format for each in lists})
    archetypes: list[tuple[int, str | None, float]] = []
    in_formats: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    in_archetypes: defaultdict[str, list[tuple[int, int, int]]] = defaultdict(list)
    rows: dict[str, Any] = {"L": _mean_copies(lists, is_fetchable)}
    for number, name in enumerate(formats):
        its_lists = [each for each in lists if each.format == name]
        for card, (share, _) in _shares(its_lists, last).items():
            in_formats[card].append((number, share))
        for group in _groups(its_lists):
            for card, (share, played_by) in _shares(group.lists, last).items():
                in_archetypes[card].append((len(archetypes), share, played_by))
            rows[f"L{len(archetypes)}"] = _mean_copies(group.lists, is_fetchable)
            popularity = sum(_weight(each, last) for each in group.lists)
            archetypes.append((number, group.name, round(popularity, 3)))
    rows["A"] = {"formats": formats, "archetypes": archetypes, "first": first, "last": last}
    for card, shares in in_formats.items():
        rows["C" + card] = (shares, in_archetypes[card])
    return rows


def _weight(decklist: Decklist, last_day: str) -> float:
    age = dt.date.fromisoformat(last_day) - dt.date.fromisoformat(decklist.date)
    return max(math.pow(0.5, age.days / _HALF_LIFE), _LEAST_WEIGHT)


def _mean_copies(lists: list[Decklist], is_counted: Callable[[str], bool]) -> dict[str, float]:
    """How many copies of each card a main deck has on average."""
    total: Counter[str] = Counter()
    for each in lists:
        total.update(each.main)
    means = {card: round(count / len(lists), 2) for card, count in sorted(total.items()) if is_counted(card)}
    return {card: mean for card, mean in means.items() if mean}


def _shares(lists: list[Decklist], last_day: str) -> dict[str, tuple[int, int]]:
    """Each card's share of the cards that are seen, and of the lists."""
    copies: defaultdict[str, float] = defaultdict(float)
    players: defaultdict[str, float] = defaultdict(float)
    all_players = 0.0
    for each in lists:
        weight = _weight(each, last_day)
        all_players += weight
        for card in each.main.keys() | each.side.keys():
            players[card] += weight
            copies[card] += weight * (each.main[card] + _SIDEBOARD_WEIGHT * each.side[card])
    all_copies = math.fsum(copies.values())
    return {
        card: (round(10_000 * copies[card] / all_copies), round(10_000 * players[card] / all_players))
        for card in sorted(copies)
    }
