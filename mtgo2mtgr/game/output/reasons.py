"""The causes of events, as a line of .mtgr spells them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..state.causes import Agent

if TYPE_CHECKING:
    from .objects import RecordedObject, Seat

ESTIMATED = " ; estimated"


class Reason:
    """A cause, and whether the line is an estimate. `text` is how the line ends."""

    __slots__ = ("_estimate", "agent", "cause", "estimated", "text")

    def __init__(self, agent: Agent, cause: str, estimated: bool = False) -> None:
        self.agent = agent
        self.cause = cause
        self.estimated = estimated
        self.text = cause + ESTIMATED if estimated else cause
        self._estimate: Reason | None = None

    def as_estimate(self, estimated: bool = True) -> "Reason":
        if self.estimated or not estimated:
            return self
        if self._estimate is None:
            self._estimate = Reason(self.agent, self.cause, True)
        return self._estimate

    def replaced_by(self, source: "RecordedObject") -> "Reason":
        return Reason(self.agent, f"{self.cause} replacement #{source.id}", self.estimated)


UNKNOWN = Reason(Agent.UNKNOWN, "?")
_EFFECT = Agent.EFFECT
_COST = Agent.COST


def by_effect(obj: "RecordedObject", estimated: bool = False) -> Reason:
    return Reason(_EFFECT, f"#{obj.id}", estimated)


def by_cost(obj: "RecordedObject", estimated: bool = False) -> Reason:
    return Reason(_COST, f"cost:#{obj.id}", estimated)


def by_player(player: "Seat", estimated: bool = False) -> Reason:
    return Reason(Agent.PLAYER, player.quoted, estimated)


def rule_reasons(causes: Mapping[str, str]) -> dict[str, Reason]:
    """The causes that are rules of the game, from the tokens of causes.yaml."""
    return {name: UNKNOWN if token == "?" else Reason(Agent.RULE, token) for name, token in causes.items()}
