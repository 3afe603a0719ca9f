"""Takes people's names out of what a deck is called, for --anonymize."""

import re
from collections.abc import Iterable
from functools import cache

from ..cards.database.lookup import Cards
from ..text import folded
from .metagame import embedded

_WORD = re.compile(r"[^\W_]+(?:'s?)?")
_COLORS = re.compile(r"[WUBRG]{1,5}|[1-5]c")
_OF_ANY_DECK = """
    aggro midrange control combo tempo ramp tribal typal stompy prison toolbox weenie tokens brew homebrew mono
    white blue black red green colorless azorius dimir rakdos gruul selesnya orzhov izzet golgari boros simic
    esper grixis jund naya bant abzan jeskai sultai mardu temur
"""


def nameless(deck: str, people: Iterable[str]) -> str:
    """Only the words of Magic are kept, since a nickname can be anything. `people` are the names that are known."""
    archetypes = _archetypes()
    if not deck or folded(deck) in archetypes:
        return deck
    names = sorted(filter(None, people), key=len, reverse=True)
    for name in names:
        deck = re.sub(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])(?:['’]s?)?", " ", deck, flags=re.IGNORECASE)
    personal = {word for name in names for word in re.findall(r"[^\W\d_]+", folded(name))}

    def is_of_magic(word: str) -> bool:
        key = folded(word)
        if key in _archetype_words() or _COLORS.fullmatch(word):
            return True
        # "Ash's" is in a card's name, but it says whose the deck is.
        return key in _card_words() and key not in personal and "'" not in key

    words = list(filter(is_of_magic, _WORD.findall(deck.replace("’", "'"))))
    return " ".join(words)


@cache
def _archetypes() -> frozenset[str]:
    return frozenset(map(folded, embedded().archetype_names))


@cache
def _archetype_words() -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join([*_archetypes(), _OF_ANY_DECK])))


@cache
def _card_words() -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join(Cards().names_by_folded)))
