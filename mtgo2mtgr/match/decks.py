"""The deck of the log's owner: its list for each game, and its name."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from ..cards.model import CatalogNames
from ..inputs.jobs import Job
from ..inputs.saved_decks import Grouping
from ..readers.frames import ClientGame, read_snapshot
from ..readers.session import Deck, Occasion
from .card_names import CardNames
from .evidence import Evidence

_SNAPSHOTS_TRIED = 3
_FEWEST_SHOWN = 5  # different cards, before a saved deck may be taken for the one that was played


def sideboarded(game: ClientGame, occasion: Occasion, viewer: int | None) -> Deck | None:
    """The list that MTGO logs for a later game may still be the first game's. The snapshot's sideboard is true."""
    if not game.deck and not occasion.main:
        return None
    listed_main, listed_side = game.deck or (occasion.main, occasion.side)
    whole = Counter(listed_main + listed_side)
    snapshots = (moment.snapshot for moment in game.moments if moment.snapshot)
    for snapshot in filter(None, map(read_snapshot, islice(snapshots, _SNAPSHOTS_TRIED))):
        side = Counter(
            catalog
            for _, catalog, zone, owner, _ in snapshot.cards
            if zone in ("Sideboard", "Companion") and viewer in (owner, None)
        )
        has_a_like_size = abs(side.total() - len(listed_side)) <= len(listed_main) // 10
        if side and side <= whole and has_a_like_size:
            return list((whole - side).elements()), list(side.elements())
    return listed_main, listed_side


def stated_deck_name(job: Job, evidence: Evidence, names: CardNames) -> str | None:
    """The name that the client log gives the deck, or that of the saved deck which has its very cards."""
    if evidence.client and evidence.client.occasion.deck_name:
        return evidence.client.occasion.deck_name
    listed = next((client.deck for client in evidence.client_records.values() if client.deck), None)
    return name_by_list(job.groupings, listed, names.name_of) if listed else None


def name_by_list(groupings: Iterable[Grouping], deck: Deck, name_of: CatalogNames) -> str | None:
    """Of the saved deck that has just these cards, in whatever printing."""

    def cards(catalogs: Iterable[int]) -> Counter[str | int]:
        return Counter(name_of(catalog) or catalog for catalog in catalogs)

    played = cards(deck[0] + deck[1])
    return _only(each.name for each in groupings if cards(each.cards) == played)


def saved_deck(
    groupings: Iterable[Grouping], shown: set[str], format_code: str | None, name_of: CatalogNames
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
