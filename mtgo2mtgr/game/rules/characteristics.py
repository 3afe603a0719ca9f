"""A permanent's types, traits and size, which follow from its face and the effects on it (CR 613)."""

import re
from collections.abc import Mapping
from functools import cache

from ...cards import effects as fx
from ...cards.model import KEYWORDS, LAND_TYPES, NOT_CREATURE_TYPES, Face
from ...mtgr.values import TYPES
from ...text import stem
from ..state import events
from ..state.causes import Cause
from ..state.game import GameState
from ..state.objects import NO_BONUS, Bonus, GameObject, Kind, Size, Status

# Traits that no card prints. Effects give them, to say how the others are to be worked out.
UNKNOWN_SIZE = "unknown size"
DEFINED_SIZE = "defined size"
"""Its own text says what the stars of its power and toughness are."""

_SIZE_COUNTER = re.compile(r"([+-]\d{1,4})/([+-]\d{1,4})")
_NO_CREATURE_TYPE = NOT_CREATURE_TYPES.union(KEYWORDS)
_PROTECTION = "protection from "


def has_trait(obj: GameObject, word: str) -> bool:
    """Whether an object has a subtype, colour or keyword. A changeling has every creature type."""
    if word in obj.traits:
        return True
    return "changeling" in obj.traits and word not in _NO_CREATURE_TYPE


def has_or_had(obj: GameObject, keyword: str) -> bool:
    """Whether an object has a keyword or, if it has left the battlefield, had it there."""
    return keyword in obj.traits or (not obj.is_permanent and keyword in obj.status.last_traits)


def is_silenced(obj: GameObject) -> bool:
    """Whether a permanent has lost all its own abilities."""
    return fx.NO_ABILITIES in obj.traits


def is_protected(permanent: GameObject, source: GameObject) -> bool:
    for quality in _protections(permanent.traits):
        if quality in source.traits or quality in ("everything", "the color of your choice"):
            return True
    return False


@cache
def _protections(traits: frozenset[str]) -> list[str]:
    return [word.removeprefix(_PROTECTION).removesuffix("s") for word in traits if word.startswith(_PROTECTION)]


def is_summoning_sick(game: GameState, permanent: GameObject) -> bool:
    """Whether a creature has not been there since its controller's latest turn began."""
    if "creature" not in permanent.traits or "haste" in permanent.traits:
        return False
    latest_turn = game.turn if permanent.controller is game.active else game.turn - 1
    return permanent.status.turn >= latest_turn


def size_of(obj: GameObject) -> Size | None:
    """An object's power and toughness, or the last that it had on the battlefield. None if they are not known."""
    if obj.status.turn >= 0:
        return obj.status.size
    return obj.face.size


def add_bonus(game: GameState, permanent: GameObject, bonus: Bonus, cause: Cause, is_lasting: bool = False) -> None:
    if permanent.is_permanent:
        game.apply(events.AddBonus(permanent, bonus, is_lasting))
        refresh(game, permanent, cause)


def refresh(game: GameState, permanent: GameObject, cause: Cause) -> None:
    """Work out a permanent's characteristics afresh, and apply whatever has changed."""
    if not permanent.is_permanent:
        return
    status = permanent.status
    bonus = _all_bonuses(status)
    traits = _traits(permanent, bonus)
    types = permanent.face.types or "?"
    if traits is not permanent.face.traits and types != "?":
        types = " ".join(word for word in TYPES if word in traits) or "?"
    size = None
    if "creature" in traits and UNKNOWN_SIZE not in traits:
        size = _size(permanent, bonus, traits)
    if size != status.size or traits != permanent.traits or types != status.types:
        game.apply(events.Reshape(permanent, types, traits, size, cause))


def _all_bonuses(status: Status) -> Bonus:
    total = status.lasting
    for later in (status.from_statics, status.this_turn):
        if total is NO_BONUS:
            total = later
        elif later is not NO_BONUS:
            total = total.plus(later)
    return total


def _traits(permanent: GameObject, bonus: Bonus) -> frozenset[str]:
    face = permanent.face
    traits = face.traits
    if fx.NO_ABILITIES in bonus.traits:
        traits = traits.difference(face.keywords, LAND_TYPES)
    if bonus.traits:
        traits = (traits | bonus.traits) - _lost(bonus.traits)
    if _is_no_creature(permanent, traits):
        traits -= {"creature"}
    for name in permanent.counters:
        if name in KEYWORDS:
            traits |= {name}
    return traits


@cache
def _lost(traits: frozenset[str]) -> frozenset[str]:
    return frozenset(word.removeprefix(fx.LOST) for word in traits if word.startswith(fx.LOST))


def traits_given(keywords: tuple[str, ...], chosen: str) -> frozenset[str]:
    """The traits that an effect's keywords stand for, once a type or a colour has been chosen."""
    if not chosen:
        return frozenset(keywords)
    protection = {
        f"{_PROTECTION}the {words}": _PROTECTION + chosen for words in ("chosen color", "color of your choice")
    }
    meanings = protection | {fx.CHOSEN_TYPE: stem(chosen)}
    return frozenset(meanings.get(word, word) for word in keywords)


def _is_no_creature(permanent: GameObject, traits: frozenset[str]) -> bool:
    """Whether a creature card is only an enchantment or an Equipment for now."""
    if "creature" in permanent.status.this_turn.traits:
        return False
    return fx.NOT_A_CREATURE in traits or permanent.status.host is not None


def _size(creature: GameObject, bonus: Bonus, traits: frozenset[str]) -> Size | None:
    base = bonus.base or _own_size(creature, traits)
    if base is None:
        return None
    power, toughness = _from_counters(creature.counters)
    power += base[0] + bonus.power
    toughness += base[1] + bonus.toughness
    if fx.SWITCHED in traits:
        return toughness, power
    return power, toughness


def _own_size(creature: GameObject, traits: frozenset[str]) -> Size | None:
    face = creature.face
    if DEFINED_SIZE in traits:
        return face.power or 0, face.toughness or 0
    if face.power is None or face.toughness is None:
        return None
    if face.toughness == 0 and creature.kind is Kind.CARD and not _grows(face):
        return None  # it lives by being a copy, or by text that is not understood
    return face.power, face.toughness


def _grows(face: Face) -> bool:
    return bool(face.static(fx.Boost) or face.static(fx.EntersWithCounters))


def _from_counters(counters: Mapping[str, int]) -> Size:
    power = 0
    toughness = 0
    for name, count in counters.items():
        if step := _SIZE_COUNTER.fullmatch(name):
            power += count * int(step[1])
            toughness += count * int(step[2])
    return power, toughness
