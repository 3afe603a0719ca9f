"""Checks hold a run against what the log shows. This is what a failed one looks like, and what it costs."""

from collections.abc import Hashable
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from .choice_points import Key, Topic


class Check(StrEnum):
    """A way in which a run can disagree with the log."""

    PLAYS_ON = "a player at 0 life plays on"
    STILL_ALIVE = "a loser by damage is above 0 life"
    DEAD_ACTS = "a dead permanent acts"
    EMPTY_HAND = "a card comes from an empty hand"
    HAND_SIZE = "a revealed hand has another size"
    FORCED = "an estimate had to be forced"
    ID_GAP = "an id gap is not explained"
    BLIND_ID_GAP = "an id gap follows text that is not understood"
    SHORT_OF_MANA = "a player spends mana that they do not have"
    SHORT_OF_COLOR = "a player spends a colour that they do not have"
    SILENT_TRIGGER = "a permanent dies without its trigger"
    MISSED_UPKEEP = "a permanent misses its upkeep trigger"
    UNEXPLAINED_MOVE = "a card is found in another zone"
    WRONG_FACE = "a permanent is named by its other face"
    HAND_LIMIT = "a hand is not cut to seven cards"
    NAMED_LATE = "a hidden card turns out to have a name"
    KNOWN_TOTAL = "a total is known to be another"
    CORRECTED = "a corrected life total has no cause in the log"


CONTRADICTIONS = (
    Check.PLAYS_ON,
    Check.STILL_ALIVE,
    Check.DEAD_ACTS,
    Check.EMPTY_HAND,
    Check.HAND_SIZE,
    Check.FORCED,
    Check.CORRECTED,
    Check.ID_GAP,
)
"""The checks whose failures are reported to the user. The others are weaker evidence, and only guide the search."""

# A cost says how seldom the true game fails a check, through text or ids that are not understood. It is in hundredths
# of a natural logarithm, so 300 is about once in 20, and 700 once in 1,000.
_COSTS = {
    Check.PLAYS_ON: 900,
    Check.STILL_ALIVE: 450,
    Check.DEAD_ACTS: 700,
    Check.EMPTY_HAND: 800,
    Check.HAND_SIZE: 700,
    Check.FORCED: 600,
    Check.ID_GAP: 400,
    Check.BLIND_ID_GAP: 150,
    Check.SHORT_OF_MANA: 500,
    Check.SHORT_OF_COLOR: 400,
    Check.SILENT_TRIGGER: 300,
    Check.MISSED_UPKEEP: 500,
    Check.UNEXPLAINED_MOVE: 500,
    Check.WRONG_FACE: 700,
    Check.HAND_LIMIT: 400,
    Check.NAMED_LATE: 2000,
    Check.KNOWN_TOTAL: 1500,
    Check.CORRECTED: 1500,
}
_LARGEST = 3


class Need(Struct, frozen=True):
    """A change that would let a failed check pass."""

    topic: Topic
    amount: int = 0
    """At least this much more or, if negative, less. Zero stands for any change."""
    since: int = 0
    """Choices before this sentence cannot help."""
    is_exact: bool = False


class Remedy(NamedTuple):
    """A choice that the log turns out to settle, such as which land was fetched."""

    key: Key
    label: Hashable


class Failure(Struct):
    """A check that a run has failed."""

    check: Check
    now: int
    needs: tuple[Need, ...] = ()
    """Any one of them may do."""
    remedy: Remedy | None = None
    size: int = 1
    """By how much it has failed, where a smaller failure is a likelier one."""

    @property
    def cost(self) -> int:
        return _COSTS[self.check] * min(self.size, _LARGEST)
