"""What is at stake in the text that is not understood."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from ..effects import Effect, Stake, Unread
from ..stakes import stakes_of
from ..terms import ANYTHING, TARGETED, Circumstance, Relation, Value

_SUGGESTS = {
    Stake.LIFE: r"life|damage|[+-][\dx]+/|\d/\d|power|double|strike|trample|poison|\bcopy|abilities|counters? on",
    Stake.HAND: r"\bhands?\b|seek|conjure|chosen creature",
    Stake.LIBRARY: r"librar|search",
    Stake.BATTLEFIELD: r"battlefield|destroy|sacrific|exile|\bcopy|control of|become|toughness|damage|[a-z]bend|return",
    Stake.GRAVEYARD: r"graveyard|destroy|sacrific|\bdie",
}
_UNKNOWNS = (Relation.UNREAD, Value.UNREAD, Circumstance.UNREAD)


def unread(sentence: str) -> Unread:
    """A sentence that does not parse may have done anything that its words suggest."""
    return Unread(tuple(stake for stake, words in _SUGGESTS.items() if re.search(words, sentence.lower())), sentence)


def shortfall(text: str, effects: Sequence[Effect]) -> list[Unread]:
    """What is at stake in the effects of some text that have a part which is not understood."""
    stakes = {stake for effect in effects if _is_partly_unread(effect) for stake in stakes_of(effect)}
    if not stakes:
        return []
    return [Unread(tuple(stake for stake in Stake if stake in stakes), text)]


def _is_partly_unread(effect: Effect) -> bool:
    """The log names a target, so it does not matter what else might have been one."""
    return _has_unread_part([replace(effect, what=ANYTHING) if effect.who in TARGETED else effect])


def _has_unread_part(parts: Iterable[Any]) -> bool:
    for part in parts:
        if any(part is unknown for unknown in _UNKNOWNS):
            return True
        inner = [getattr(part, field.name) for field in fields(part) if field.init] if is_dataclass(part) else part
        if isinstance(inner, list | tuple) and _has_unread_part(inner):
            return True
    return False
