"""What a match's log does and does not say, which depends on its age."""

from msgspec import Struct

from ...mapping.facts import Fact, Verb
from ..state.objects import POISON

_USUAL_COUNTERS = frozenset({"+1/+1", "-1/-1", "energy", POISON, "charge", "burden", "oil", "stun", "shield"})


class LogDialect(Struct, frozen=True):
    """The kinds of event that a log states. The others are left to the rules."""

    states_draws: bool
    """Whether it has a sentence for the draw step's card."""
    stated_counters: frozenset[str]


def dialect_of(facts: list[Fact]) -> LogDialect:
    """Judge a log by the whole of its match."""
    verbs = [fact.verb for fact in facts]
    turn = Verb.TURN
    first_sentences = (fact for verb, fact in zip(verbs, facts[1:], strict=False) if verb is turn)
    states_draws = any(fact.verb is Verb.DRAW and not fact.source for fact in first_sentences)
    counters = {fact.says.counter for fact in facts} - {""}
    if Verb.POISON in verbs:
        counters.add(POISON)
    if states_draws or not counters.isdisjoint({"+1/+1", "loyalty"}):
        counters |= _USUAL_COUNTERS
    if states_draws:
        counters.add("loyalty")
    return LogDialect(states_draws, frozenset(counters))
