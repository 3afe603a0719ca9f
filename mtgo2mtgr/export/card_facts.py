"""What the built-in card data and the table of archetypes say of the cards in a replay.

Both are loaded late, since a run that finds everything in its cache needs neither.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from math import log
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..cards.database import lookup

_KEY_CARDS = 3
_COLORS = "WUBRG"


@cache
def built_in_cards() -> "lookup.Cards":
    from ..cards.database import lookup

    return lookup.Cards()


@lru_cache(maxsize=16_384)
def is_land(name: str) -> bool:
    """Whether a card's front face is a land."""
    return "land" in built_in_cards().named(name)[0].faces[0].types


@lru_cache(maxsize=16_384)
def is_basic_land(name: str) -> bool:
    return "basic" in built_in_cards().named(name)[0].faces[0].traits


@lru_cache(maxsize=16_384)
def _cost(name: str) -> str:
    return built_in_cards().named(name)[0].faces[0].cost


def colors_needed(cards: Iterable[str]) -> str:
    costs = "".join(map(_cost, cards))
    return "".join(color for color in _COLORS if f"{{{color}}}" in costs)


@lru_cache(maxsize=16_384)
def _weight(name: str) -> float:
    """How much a card says of a deck: a land nothing, and a staple little."""
    from ..decks.metagame import embedded

    if is_land(name):
        return 0
    mana_value = built_in_cards().named(name)[0].faces[0].mana_value
    return (1 + min(mana_value, 4) / 8) / log(3 + embedded().spread(name))


def key_cards_among(seen: Counter[str]) -> tuple[str, ...]:
    """The few cards that say most about a deck, by the names of their front faces."""
    ranked = sorted((-copies * _weight(card), card) for card, copies in seen.items() if _weight(card))
    return tuple(card.partition(" // ")[0] for _, card in ranked[:_KEY_CARDS])


def nearest_archetype(cards: Iterable[str], format_: str) -> str | None:
    from ..decks.metagame import embedded

    return embedded().nearest_archetype([card for card in cards if not is_basic_land(card)], format_)
