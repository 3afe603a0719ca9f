"""The deck of the log's owner: its list for each game, and its name."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice

from ..inputs.groupings import Grouping
from ..readers.frames import ClientGame, read_snapshot
from ..readers.session import Deck, Occasion

_FEWEST_SHOWN = 5  # different cards, before a saved deck may be taken for the one that was played


def sideboarded(game: ClientGame, occasion: Occasion, viewer: int | None) -> Deck | None:
    """The list that MTGO logs for a later game may still be the first game's. The snapshot's sideboard is true."""
    listed = game.deck or ((occasion.main, occasion.side) if occasion.main else None)
    if listed is None:
        return None
    whole = Counter(listed[0] + listed[1])
    for snapshot in map(read_snapshot, islice((m.snapshot for m in game.moments if m.snapshot), 3)):
        cards = snapshot.cards if snapshot else []
        side = Counter(c[1] for c in cards if c[2] in ("Sideboard", "Companion") and viewer in (c[3], None))
        if side and side <= whole and abs(side.total() - len(listed[1])) <= len(listed[0]) // 10:
            return list((whole - side).elements()), list(side.elements())
    return listed


def name_by_list(groupings: Iterable[Grouping], deck: Deck, name_of: Callable[[int], str | None]) -> str | None:
    """Of the saved deck that has just these cards, in whatever printing."""

    def cards(catalogs: Iterable[int]) -> Counter[str | int]:
        return Counter(name_of(catalog) or catalog for catalog in catalogs)

    played = cards(deck[0] + deck[1])
    return _only(each.name for each in groupings if cards(each.cards) == played)


def saved_deck(
    groupings: Iterable[Grouping], shown: set[str], format_code: str | None, name_of: Callable[[int], str | None]
) -> Grouping | None:
    """The one saved deck that holds every card that the owner showed."""
    if len(shown) < _FEWEST_SHOWN:
        return None
    fitting = (each for each in groupings if format_code in (each.format_code, None))
    holding = [each for each in fitting if shown <= set(map(name_of, set(each.cards)))]
    return holding[0] if _only(each.name for each in holding) else None


def _only(names: Iterable[str]) -> str | None:
    found = set(names)
    return found.pop() if len(found) == 1 else None
