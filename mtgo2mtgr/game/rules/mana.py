"""What permanents give for mana, and what it costs to take it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...cards.effects import AddMana, Damage, PayLife, Sacrifice
from ...cards.model import Ability, Face
from ...cards.terms import Who
from ..record.pieces import Piece


@dataclass(slots=True)
class ManaState:
    """One player's mana from one of their untap steps to the next."""

    turns: int = 0
    spent: int = 0
    symbols: Counter[str] = field(default_factory=Counter)
    """The coloured ones among what was spent."""
    lands_played: int = 0
    unusable: set[Piece] = field(default_factory=set)
    """Sources that entered tapped, or have hurt already."""
    costly: list[Piece] = field(default_factory=list)
    """Sources that cost life or are sacrificed."""


class CostlyMana(NamedTuple):
    """A mana ability that costs life, or the permanent itself."""

    amount: int
    colors: str
    life: int
    used_up: bool


class ManaSource(NamedTuple):
    """What a permanent's mana abilities give: at no cost, and otherwise."""

    free: int
    colors: frozenset[str]
    costly: CostlyMana | None


@lru_cache(maxsize=4096)
def mana_source(face: Face) -> ManaSource:
    ways = list(map(_way, face.mana))
    free = [way for way in ways if not way.life and not way.used_up]
    colors = frozenset("".join(way.colors for way in free))
    costly = next((way for way in ways if way.life or way.used_up), None)
    return ManaSource(max((way.amount for way in free), default=0), colors, costly)


def _way(ability: Ability) -> CostlyMana:
    added = ability.effects[0]
    assert isinstance(added, AddMana)
    hurts = [effect.amount for effect in (*ability.costs, *ability.effects) if isinstance(effect, PayLife | Damage)]
    return CostlyMana(
        (added.amount if isinstance(added.amount, int) else 1) - ability.mana,
        added.colors,
        sum(amount for amount in hurts if isinstance(amount, int)),
        any(isinstance(cost, Sacrifice) and cost.who is Who.SELF for cost in ability.costs),
    )
