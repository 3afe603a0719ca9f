"""The Ring, which is an emblem that the log names as it does a card, and the creature that bears it."""

from ..state import events
from ..state.causes import Cause
from ..state.objects import GameObject, Kind, Player, new_object
from .run import Run

THE_RING = "The Ring"


def ring_of(run: Run, player: Player, cause: Cause) -> GameObject:
    """A player's emblem, which they get now if they have none."""
    for ring in run.memory.ring_bearers:
        if ring.owner is player:
            return ring
    ring = new_object(Kind.EMBLEM, player)
    run.game.apply(events.CreateEmblem(ring, THE_RING, cause))
    run.memory.ring_bearers[ring] = None
    return ring


def blockers_of_the_bearer(run: Run, ring: GameObject) -> tuple[GameObject, ...]:
    """What "that creature" means in the Ring's abilities."""
    blocks = (event for event in run.game.events if isinstance(event, events.Block))
    return tuple(block.blocker for block in blocks if block.attacker is run.memory.ring_bearers[ring])
