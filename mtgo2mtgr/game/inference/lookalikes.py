"""Which of several objects of one name a link means, when its id does not tell."""

from collections.abc import Collection

from ...cards.terms import Zone
from ...mapping.facts import Link
from ..state.objects import GameObject, Player
from .run import Run

_PRIVATE = (Zone.HAND, Zone.LIBRARY, Zone.COMMAND)


def lookalike(
    run: Run,
    link: Link,
    zones: Collection[Zone],
    player: Player | None,
    taken: Collection[GameObject] = (),
    is_moving: bool = False,
) -> GameObject | None:
    """The likeliest object of the link's name, in the first of the zones that has one.

    It has no id of its own, unless it is moving to get the link's.
    """
    name = run.named(link.name)[0].name
    for zone in zones:
        namesakes = [
            obj for obj in run.game.objects_in(zone) if obj.card and obj.card.name == name and obj not in taken
        ]
        if link.oid:
            namesakes = [obj for obj in namesakes if obj not in run.ids.known or (is_moving and not run.stays(obj))]
        if zone in _PRIVATE:
            namesakes = [obj for obj in namesakes if _is_theirs(obj, player)]
        if namesakes:
            return min(namesakes, key=lambda obj: _unlikeliness(run, obj, link, player))
    return None


def _is_theirs(obj: GameObject, player: Player | None) -> bool:
    return player is None or player is (obj.controller if obj.is_permanent else obj.owner)


def _unlikeliness(run: Run, obj: GameObject, link: Link, player: Player | None) -> tuple[bool, int]:
    if link.oid:
        return not _is_theirs(obj, player), run.ids.distance(obj, link.oid)
    return not _is_theirs(obj, player), obj.is_permanent and obj.status.is_tapped
