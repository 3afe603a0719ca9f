"""How people play, and how often each sign of trouble means a wrong value. scripts/fit_priors.py fits both."""

import json
from enum import StrEnum, auto
from functools import cache
from pathlib import Path

from msgspec import Struct

from ...cards.effects import Stake

EMBEDDED = Path(__file__).with_name("priors.json")

_BELIEF_WEIGHT = 6  # a starting belief counts for as much as this many observed choices


class Situation(StrEnum):
    """A choice of yes or no that people often make. Its chance is that of a yes, when no check settles it."""

    PAYS_FOR_SHOCK_LAND = auto()
    """They go on to cast no instant that their spare mana could pay for."""
    PAYS_FOR_SHOCK_LAND_WITH_MANA_TO_SPARE = auto()
    """They could cast such an instant without it."""
    PAYS_FOR_SHOCK_LAND_TO_HOLD_UP_MANA = auto()
    """They could cast such an instant only with it."""
    FETCHES_SHOCK_LAND_EARLY = auto()
    """Rather than a land that costs no life, when the land has to be untapped."""
    FETCHES_SHOCK_LAND_LATE = auto()
    TAKES_NEEDLESS_PAIN = auto()
    PAYS_LIFE_FOR_SYMBOL = auto()
    """For a Phyrexian symbol that they have the mana for."""
    PAYS_LIFE_FOR_ONLY_SYMBOL = auto()
    SACRIFICES_NEEDLESSLY = auto()
    DELVES_MORE = auto()
    TAPS_HELPERS_FIRST = auto()
    """For convoke or improvise, when lands could pay."""
    USES_ALTERNATIVE_COST = auto()
    """When they have the mana for the spell."""
    ACCEPTS_GIFT = auto()
    ACCEPTS_PRICE = auto()
    PICKS_THE_FIRST = auto()
    """Of two things that an effect lets a permanent get."""
    PAYS_LIFE_FOR_EFFECT = auto()
    PAYS_MANA_IT_HAS = auto()
    MEETS_UNSEEN_CONDITION = auto()
    MEETS_UNSEEN_CONDITION_FOR_DAMAGE = auto()
    PUTS_UNNAMED_LAND = auto()
    """An effect lets them put one onto the battlefield, and the log names none."""
    PUTS_UNNAMED_OTHER = auto()
    FINDS_ANOTHER_CARD = auto()
    KEEPS_A_CARD_UNSHOWN = auto()
    """A look lets them reveal a card and keep it, and the log reveals none."""
    FINDS_WITH_NO_REVEAL = auto()
    """Likewise for a look or a search, in a log that does state other reveals."""
    EXPLORES_A_LAND = auto()
    KILLS_WITH_AIMED_DAMAGE = auto()
    KILLS_WITH_OTHER_DAMAGE = auto()
    RESPONDS_TO_OWN = auto()
    RESPONDS_TO_SPELL = auto()
    RESPONDS_TO_ABILITY = auto()
    RESPONDS_TO_THREAT = auto()
    """What waits on the stack is aimed at something that the response involves."""
    WAITS_UNTIL_AFTER_COMBAT = auto()
    WAITS_UNTIL_AFTER_COMBAT_WITH_TRICK = auto()
    """The spell or ability involves a creature that is fighting."""
    WAITS_UNTIL_AFTER_COMBAT_TO_LOSE_ATTACKER = auto()
    """It would cost an unblocked attacker, or prevent the player's own damage."""
    PLAYS_FROM_GRAVEYARD = auto()
    PLAYS_FROM_LIBRARY = auto()
    PLAYS_FLEETING_EXILED_CARD = auto()
    PLAYS_LASTING_EXILED_CARD = auto()


class Priors(Struct, frozen=True):
    """The numbers of priors.json."""

    chances: dict[Situation, float]
    risks: dict[Stake, dict[str, float]]
    """By value and by sign of trouble, the chance that the value goes wrong in a turn that has the sign."""


def read_priors(text: str) -> Priors:
    data = json.loads(text)
    chances = {}
    for name, row in data["choices"].items():
        chances[Situation(name)] = (row["yes"] + _BELIEF_WEIGHT * row["belief"]) / (
            row["yes"] + row["no"] + _BELIEF_WEIGHT
        )
    return Priors(chances, {Stake(name): risks for name, risks in data["risks"].items()})


@cache
def embedded() -> Priors:
    return read_priors(EMBEDDED.read_text(encoding="utf-8"))
