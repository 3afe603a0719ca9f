"""A permanent's types, abilities, power and toughness, in the order of their layers (CR 613).

1. Its face: printed, turned over or copied.
4. Its types: the face's, until `become` sets others.
6. Its abilities: the face's, its keyword counters, and those that effects grant.
7. Its size: the base (the face's, or set by `become`), then a base that an effect lends it, then bonuses and counters.

The functions return the events that record a change, for the caller to perform in order.
"""

import re
from collections.abc import Iterator

from ...cards.effects import NO_ABILITIES
from ...cards.model import KEYWORDS, NOT_CREATURE_TYPES
from ...mtgr.values import TYPES
from ..record.pieces import Piece
from ..record.reasons import Reason
from .events import Reshape

_PT_COUNTER = re.compile(r"([+-]\d{1,4})/([+-]\d{1,4})")
_NO_CREATURE_TYPE = NOT_CREATURE_TYPES.union(KEYWORDS)
UNEARTHED = "unearthed"
_PROTECTION = "protection from "


def has(piece: Piece, keyword: str) -> bool:
    """For a keyword, or a subtype that an effect may give."""
    permanent = piece.permanent
    if permanent is None:
        return keyword in piece.facts.traits
    if keyword in permanent.this_turn.keywords or keyword in permanent.from_statics.keywords:
        return True
    if keyword in piece.facts.traits:
        return keyword not in piece.facts.keywords or not is_silenced(piece)
    return keyword in piece.counters or keyword in permanent.lasting


def is_silenced(piece: Piece) -> bool:
    """Whether it has lost all its own abilities."""
    permanent = piece.permanent
    return permanent is not None and NO_ABILITIES in permanent.this_turn.keywords | permanent.from_statics.keywords


def has_trait(piece: Piece, word: str) -> bool:
    if has(piece, word):
        return True
    return word not in _NO_CREATURE_TYPE and has(piece, "changeling")


def is_protected(piece: Piece, source: Piece) -> bool:
    permanent = piece.permanent
    if permanent is None:
        return False
    for keyword in (*piece.facts.keywords, *permanent.this_turn.keywords, *permanent.from_statics.keywords):
        if keyword.startswith(_PROTECTION):
            quality = keyword.removeprefix(_PROTECTION).removesuffix("s")
            if quality in source.facts.traits or quality in ("everything", "the color of your choice"):
                return True
    return False


def types_with(piece: Piece, *added: str) -> str:
    return " ".join(name for name in TYPES if name in added or name in (piece.types or ""))


def resize(piece: Piece, reason: Reason) -> Iterator[Reshape]:
    """Works a creature's size out afresh, if its base is known."""
    permanent = piece.permanent
    base = (permanent.this_turn.base or permanent.from_statics.base or permanent.base) if permanent else None
    if permanent is None or base is None:
        return
    power = base[0] + permanent.this_turn.power + permanent.from_statics.power
    toughness = base[1] + permanent.this_turn.toughness + permanent.from_statics.toughness
    for name, count in piece.counters.items():
        if step := _PT_COUNTER.fullmatch(name):
            power, toughness = power + count * int(step[1]), toughness + count * int(step[2])
    permanent.power, permanent.toughness = power, toughness
    yield Reshape(piece, piece.types or "?", f"{power}/{toughness}", reason)


def become(piece: Piece, types: str, base: tuple[int, int] | None, reason: Reason) -> Iterator[Reshape]:
    """Sets its types and its base size, which may be unknown."""
    if piece.permanent:
        piece.permanent.base = base
    yield Reshape(piece, types, base and f"{base[0]}/{base[1]}", reason)


def reprint(piece: Piece, reason: Reason) -> Iterator[Reshape]:
    """Gives a permanent the types and the base size of its face again."""
    face, permanent = piece.facts, piece.permanent
    if permanent:
        is_sized = "creature" in face.types and face.power is not None and face.toughness is not None
        permanent.base = (face.power or 0, face.toughness or 0) if is_sized else None
        yield Reshape(piece, face.types, piece.pt if is_sized else None, reason)
        yield from resize(piece, reason)


def size_of(piece: Piece) -> tuple[int, int] | None:
    """Its power and toughness, or the last known. None if they are not known."""
    state = piece.permanent or (piece.last_known if piece.zone != "stack" else None)
    if state:
        return (state.power, state.toughness) if state.base or state.from_statics.base else None
    power, toughness = piece.facts.power, piece.facts.toughness
    return None if power is None or toughness is None else (power, toughness)
