"""Finds the object that a card link means."""

import re
from collections.abc import Collection

from ...cards.terms import Zone
from ...mapping.facts import Link
from ..state.objects import GameObject, Player
from .checks import Check, Need
from .choice_points import presence_of
from .forced_moves import bring, face_down_permanent, produce, reconcile
from .lookalikes import lookalike
from .run import Run

BATTLEFIELD = (Zone.BATTLEFIELD,)

_FACE_DOWN_LABEL = re.compile(r"\w[\w-]+ creature #\d+")


def known(run: Run, link: Link) -> GameObject | None:
    """The object that has or had the link's id."""
    return run.ids.objects.get(link.oid)


def find(
    run: Run,
    link: Link,
    zones: tuple[Zone, ...],
    player: Player,
    taken: Collection[GameObject] = (),
    insist: bool = True,
) -> GameObject:
    """The object that a link means. It is in one of `zones`, or else is brought to the first.

    `player` is whose it probably is, and it is none of `taken`. Without `insist`, an object that is known by its id
    is left where it is.
    """
    obj = run.ids.objects.get(link.oid)
    if obj and obj.exists:
        if insist and obj.zone not in zones:
            _bring_back(run, obj, link, zones[0])
        elif obj.is_permanent and obj.face.name != link.name and run.ids.known.get(obj) == link.oid:
            reconcile(run, obj, link)
        return obj
    if not link.oid and _FACE_DOWN_LABEL.fullmatch(link.name):
        return face_down_permanent(run, link.name, player)
    obj = lookalike(run, link, zones, player, taken) or _renamed(run, link, taken)
    if obj is None:
        is_spell = zones[0] is Zone.BATTLEFIELD and not run.named(link.name)[1].types
        return produce(run, link, Zone.GRAVEYARD if is_spell else zones[0], player, taken)
    run.ids.bind(obj, link.oid)
    if obj.is_permanent and obj.face.name != link.name:
        reconcile(run, obj, link)
    return obj


def _bring_back(run: Run, obj: GameObject, link: Link, zone: Zone) -> None:
    check = Check.DEAD_ACTS if zone is Zone.BATTLEFIELD else Check.UNEXPLAINED_MOVE
    run.fail(check, Need(presence_of(obj)), run.another_order())
    bring(run, obj, link, zone)


def _renamed(run: Run, link: Link, taken: Collection[GameObject]) -> GameObject | None:
    """A name that no card has may be one that an effect has given to a permanent."""
    if not run.memory.renamed or run.named(link.name)[0].layout != "unknown":
        return None
    return next((obj for obj in reversed(run.memory.renamed) if obj.is_permanent and obj not in taken), None)
