"""What a match's log does and does not say, which depends on its age, and how the match is played."""

from dataclasses import dataclass

from ...cards.database.lookup import Cards
from ...cards.model import LAND_TYPES
from ...mapping.facts import Fact
from ...mapping.tables import Format

_ALWAYS = frozenset({"+1/+1", "-1/-1", "energy", "poison", "charge", "burden", "oil", "stun", "shield"})


@dataclass(slots=True, frozen=True)
class LogDialect:
    """Judged from the whole match."""

    estimates: bool
    tells_draws: bool
    tells_counters: frozenset[str]
    shocks: tuple[bool, ...]
    """By seat: whether a fetched land that is never named is likely to be a shock land."""


def dialect_of(facts: list[Fact], cards: Cards, rules: Format, estimates: bool) -> LogDialect:
    draws, counters, lands = False, set[str](), (set[str](), set[str]())
    previous = ""
    for fact in facts:
        verb = fact.verb
        if verb == "draw":
            draws = draws or (previous == "turn" and not fact.source)
        elif verb == "play" and fact.card:
            lands[fact.player].add(fact.card.name)
        elif fact.says.counter or verb == "poison":
            counters.add(fact.says.counter or "poison")
        previous = verb
    if draws or counters & {"+1/+1", "loyalty"}:
        counters |= _ALWAYS
    if draws:
        counters.add("loyalty")
    shocks = tuple(rules.shocks and not any(_is_free_dual(name, cards) for name in names) for names in lands)
    return LogDialect(estimates, draws, frozenset(counters), shocks)


def _is_free_dual(name: str, cards: Cards) -> bool:
    face = cards.named(name)[1]
    return len(LAND_TYPES & face.traits) == 2 and not face.statics
