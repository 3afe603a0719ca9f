"""Accounts for the text that the compiler does not understand."""

import re
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from typing import Any

from ..effects import Stake, Unread
from ..terms import Circumstance, Relation, Value

_SUGGESTS = {
    Stake.LIFE: r"life|damage|[+-][\dx]+/|power|double|strike|trample|poison",
    Stake.HAND: r"\bhands?\b|draw|discard",
    Stake.LIBRARY: r"librar|draw|mill|search",
    Stake.BATTLEFIELD: r"battlefield|destroy|sacrific|exile|token|\bcopy|gain control|become|phase|toughness|damage",
    Stake.GRAVEYARD: r"graveyard|destroy|sacrific|discard|mill|\bdie",
}
_UNKNOWNS = (Relation.UNREAD, Value.UNREAD, Circumstance.UNREAD)
# What is left of a sentence when its clauses have been read.
_GLUE = re.compile(
    r"\b(?:until end of turn|(?:where x is|equal to|for each) [^,;]*"
    r"|instead|then|and|or|you|may|have|also|it|cards?)\b|~|\W"
)


def unread(text: str) -> Unread:
    return Unread(tuple(stake for stake, words in _SUGGESTS.items() if re.search(words, text)), text)


def is_only_glue(text: str) -> bool:
    return not _GLUE.sub("", text)


def has_unread_part(parts: Iterable[Any]) -> bool:
    """Whether a filter, quantity or condition anywhere in these was not understood."""
    for part in parts:
        inner = [getattr(part, field.name) for field in fields(part)] if is_dataclass(part) else part
        if any(part is unknown for unknown in _UNKNOWNS) or (
            isinstance(inner, list | tuple) and has_unread_part(inner)
        ):
            return True
    return False
