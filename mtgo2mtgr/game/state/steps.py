"""The steps of a turn."""

from enum import IntEnum

from ...mtgr.values import STEPS


class Step(IntEnum):
    """A step or a main phase. They compare in the order in which they come."""

    UNTAP = 0
    UPKEEP = 1
    DRAW = 2
    PRECOMBAT_MAIN = 3
    BEGINNING_OF_COMBAT = 4
    DECLARE_ATTACKERS = 5
    DECLARE_BLOCKERS = 6
    COMBAT_DAMAGE = 7
    END_OF_COMBAT = 8
    POSTCOMBAT_MAIN = 9
    END = 10
    CLEANUP = 11


STEP_NAMED = dict(zip(STEPS, Step, strict=True))
"""The steps by the names that .mtgr gives them."""
