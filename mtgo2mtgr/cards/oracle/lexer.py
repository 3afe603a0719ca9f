"""Cuts a sentence into the tokens that the grammar reads.

Most words stand for themselves, with singular and plural taken as one. The others belong to a class, such as NUMBER,
and carry a value.
"""

import re
from collections.abc import Callable, Container
from typing import NamedTuple

from ...text import NUMBER, read_number, stem
from ..terms import Quantity, Times, Value
from .keywords import GRANTED_KEYWORD

UNKNOWN = "?"
"""Stands in a sentence for a phrase that is not understood."""

_LARGEST = 10**6
_IRREGULAR = {
    "an": "a", "has": "have", "are": "is", "were": "was", "does": "do", "doesn't": "don't", "aren't": "isn't",
    "weren't": "wasn't", "hasn't": "haven't", "dies": "die", "'re": "'s", "'ve": "have", "'": "'s", "him": "it",
    "he": "it", "she": "it", "his": "its", "and/or": "or", "finishes": "finish", "connives": "connive",
    "leaves": "leave", "resolves": "resolve", "removes": "remove", "moves": "move", "gives": "give",
    "himself": "itself", "herself": "itself", "sorceries": "sorcery", "clashes": "clash",
}  # fmt: skip
_AS_THEY_ARE = frozenset({"as", "its", "this", "is", "was", "plus", "minus", "'s", "yours"})
_NO_COUNTER_NAME = (
    "a|an|the|all|that|those|of|more|each|no|with|many|to|and|then|may|x|additional|another|or|any|its|instead|have"
    f"|get|these|fewer|{NUMBER}"
)
_AMOUNT = r"(?:\d{1,6}|x)"
_NAME_WORD = r"[A-Z][\w'-]*"


class Token(NamedTuple):
    """A word or a class of words, and for a class its value."""

    kind: str
    value: object = None


def base_form(word: str) -> str:
    """The form that a word in lowercase shares with its plural, or with its third person."""
    if word in _AS_THEY_ARE:
        return word
    return _IRREGULAR.get(word) or stem(word)


def _amount(text: str) -> Quantity:
    if text.endswith("x"):
        return Times(-1, Value.X) if text.startswith("-") else Value.X
    return Value.UNREAD if "*" in text else int(text)


def _pair(text: str) -> tuple[Quantity, Quantity]:
    power, toughness = text.lower().split("/")
    return _amount(power), _amount(toughness)


_CARD_NAME = rf"{_NAME_WORD}(?:,? (?:(?:of|the|and|to|in|from|for) )*{_NAME_WORD})*"
_CLASSES: dict[str, tuple[str, Callable[[str], object]]] = {
    "QUOTE": (r'"\d+"', lambda text: int(text.strip('"'))),
    "NAME": (rf"(?-i:(?:(?<=named )|(?<=meld them into )){_CARD_NAME})", str.lower),
    "COUNTER": (
        rf"(?!(?:{_NO_COUNTER_NAME}) )(?:(?:first|double) strike|[+-]\d/[+-]\d|[a-z]+) counters?\b(?! (?:target|it\b))",
        lambda text: text.rpartition(" ")[0].lower(),
    ),
    "BONUS": (rf"[+-]{_AMOUNT}/[+-]{_AMOUNT}", _pair),
    "SIZE": (rf"(?:{_AMOUNT}|\*)/(?:{_AMOUNT}|\*)", _pair),
    "ENERGY": (r"(?:\{e\})+", lambda text: text.count("{")),
    "MANA": (r"(?:\{[^}tqe]{1,9}\})+", str.upper),
    "KEYWORD": (rf"(?:{GRANTED_KEYWORD})(?![\w-])", str.lower),
    "NON": (r"non-?[a-z-]+", lambda text: stem(text[3:].lstrip("-").lower())),
    "NUMBER": (rf"(?!(?:an?|no|one|two)\b){NUMBER}\b", lambda text: min(read_number(text.lower()), _LARGEST)),
}
_WORD = r"(?-i:Urza's(?= [A-Z]))|[a-z]+n't|and/or|'(?:s|re|ve)\b|\{[tq]\}|[^\W\d][\w-]*|\S"
_TOKEN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, (pattern, _) in _CLASSES.items()) + f"|{_WORD}", re.I)


def tokens_of(text: str, vocabulary: Container[str]) -> list[Token] | None:
    """None if the text has a word that the grammar does not know. One with a capital is taken for a subtype."""
    tokens = []
    for found in _TOKEN.finditer(text):
        word = found[0]
        if found.lastgroup:
            tokens.append(Token(found.lastgroup, _CLASSES[found.lastgroup][1](word)))
        elif (base := base_form(word.lower())) in vocabulary:
            tokens.append(Token(base))
        elif word[0].isupper():
            tokens.append(Token("SUBTYPE", stem(word.lower())))
        else:
            return None
    return tokens
