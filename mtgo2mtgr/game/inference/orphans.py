"""Matches objects with orphans, which are the ids that the log uses without having said how they came about."""

from bisect import bisect_right

from ...cards.terms import Zone
from ..state.objects import GameObject
from .object_ids import ObjectIds
from .observations import Observations, Orphan

SLACK = 4
"""How far the count of ids may be out, for an object to take an id that the log uses later."""
_BEHIND = 40  # how long ago an id may have been given out, and still be taken
_MOST_DUE = 80


class Orphans:
    """The orphans of a game. Those that `ObjectIds` has no object for are unclaimed."""

    def __init__(self, seen: Observations, ids: ObjectIds) -> None:
        self.loosely_bound: dict[int, GameObject] = {}
        """The objects that have taken an id which is not quite the one that they were counted to have."""
        self._all = seen.sightings.orphans
        self.names = {orphan.name for orphan in self._all.values()}
        self._counts = seen.id_counts
        self._ids = ids
        self._in_order = sorted(self._all)

    def is_unclaimed(self, oid: int) -> bool:
        return oid in self._all and oid not in self._ids.objects

    def between(self, after: int, last: int) -> list[Orphan]:
        """The unclaimed ones in a range of ids."""
        start = bisect_right(self._in_order, after)
        stop = min(bisect_right(self._in_order, last), start + _MOST_DUE)
        return [self._all[oid] for oid in self._in_order[start:stop] if oid not in self._ids.objects]

    def due(self, now: int) -> list[Orphan]:
        """The unclaimed ones from the last anchor to the next."""
        if not self._in_order:
            return []
        ahead = self._counts.next_anchor(now)
        return self.between(max(self._ids.anchor, self._ids.last - _BEHIND), ahead.oid if ahead else self._in_order[-1])

    def claim(self, obj: GameObject, now: int) -> None:
        """Give an object that has just moved the id by which the log will call it, if there is one."""
        name = obj.face.name
        if name not in self.names or obj.card is None:
            return
        likely = self._ids.likely.get(obj, 0)
        if likely in self.loosely_bound and self._all[likely].name == name:
            self._take_over(obj, likely, now)
            return
        namesakes = [orphan for orphan in self.due(now) if orphan.name == name and orphan.may_be_in(obj.zone)]
        fitting = [orphan.link.oid for orphan in namesakes if orphan.link.oid >= likely - SLACK]
        if likely in fitting:
            self._ids.bind(obj, likely)
        elif fitting:
            self._ids.bind(obj, fitting[0])
            self.loosely_bound[fitting[0]] = obj

    def _take_over(self, obj: GameObject, oid: int, now: int) -> None:
        rival = self.loosely_bound.pop(oid)
        if self._ids.known.get(rival) == oid:
            del self._ids.known[rival]
        self._ids.bind(obj, oid)
        self.claim(rival, now)

    def release_if_meant_for(self, obj: GameObject, zone: Zone) -> None:
        """Take back an id that an object has taken too early, since it fits the zone that the object is going to."""
        oid = self._ids.known.get(obj, 0)
        if oid in self.loosely_bound and oid > self._ids.likely.get(obj, 0) and self._all[oid].may_be_in(zone):
            self.release(oid)

    def release(self, oid: int) -> None:
        """Take back an id that was given to the wrong object."""
        self.loosely_bound.pop(oid, None)
        self._ids.known.pop(self._ids.objects.pop(oid), None)
