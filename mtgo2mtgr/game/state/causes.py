"""Why an event happened."""

from enum import Enum, StrEnum, auto

from msgspec import Struct

from .objects import GameObject, Player


class Rule(StrEnum):
    """A rule of the game that makes things happen, by its key in causes.yaml."""

    OPENING_HAND = "opening-hand"
    MULLIGAN = "mulligan"
    UNTAP_STEP = "untap-step"
    DRAW_STEP = "draw-step"
    ATTACK = "attack"
    COMBAT_DAMAGE = "combat-damage"
    CLEANUP = "cleanup"
    STATE_BASED_ACTION = "state-based-action"
    RESOLUTION = "resolution"
    NO_LEGAL_TARGET = "no-legal-target"
    CONDITION_NOT_MET = "condition-not-met"
    LORE = "lore"
    EFFECT_ENDS = "effect-ends"
    DAY_NIGHT = "day-night"


class Agent(Enum):
    """What kind of thing brings an event about."""

    EFFECT = auto()
    COST = auto()
    PLAYER = auto()
    RULE = auto()
    UNKNOWN = auto()


class Cause(Struct, eq=False):
    """The effect, cost, player or rule behind an event."""

    agent: Agent
    source: GameObject | Player | str | None = None
    """For a rule, its key in causes.yaml."""
    is_certain: bool = False
    """The event is known to have happened, and does not just follow from the state as we have it."""
    replaced_by: GameObject | None = None
    """The source of a replacement effect that changed the event."""

    def certain(self, is_certain: bool = True) -> "Cause":
        return Cause(self.agent, self.source, is_certain, self.replaced_by)


_EFFECT = Agent.EFFECT
_COST = Agent.COST


def effect_of(source: GameObject, is_certain: bool = False) -> Cause:
    return Cause(_EFFECT, source, is_certain)


def cost_of(source: GameObject, is_certain: bool = False) -> Cause:
    return Cause(_COST, source, is_certain)


def act_of(player: Player, is_certain: bool = True) -> Cause:
    return Cause(Agent.PLAYER, player, is_certain)


BY_RULE = {rule: Cause(Agent.RULE, rule) for rule in Rule}
SURELY_BY_RULE = {rule: cause.certain() for rule, cause in BY_RULE.items()}
STATE_BASED = BY_RULE[Rule.STATE_BASED_ACTION]
UNEXPLAINED = Cause(Agent.UNKNOWN)
"""For a change that must have happened, though nothing shows when or why."""
NOT_STATED = UNEXPLAINED.certain()
"""For a change that the log states without its cause."""
