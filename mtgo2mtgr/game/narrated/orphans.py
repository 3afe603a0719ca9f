"""The ids that the log uses without having told how an object came by them."""

from bisect import bisect_right

from ..record.pieces import Piece
from .heuristics import ID_BEHIND, ID_SLACK, MOST_ORPHANS
from .ids import IdCounter
from .lookahead import Lookahead, Orphan


class Orphans:
    """Those that no piece has yet, in one telling of a game."""

    def __init__(self, look: Lookahead, ids: IdCounter) -> None:
        self.unclaimed = dict(look.orphans)
        self.names = {orphan.name for orphan in look.orphans.values()}
        self._look = look
        self._ids = ids
        self._in_order = sorted(look.orphans)
        self._loosely_bound: dict[int, Piece] = {}

    def bind(self, piece: Piece, oid: int) -> None:
        if oid:
            piece.oid = oid
            self._ids.by_oid[oid] = piece
            self.unclaimed.pop(oid, None)

    def release(self, oid: int) -> None:
        self.unclaimed[oid] = self._look.orphans[oid]
        self._loosely_bound.pop(oid, None)
        del self._ids.by_oid[oid]

    def due(self, now: int) -> list[Orphan]:
        """From the last anchor to the next."""
        oids, ahead = self._in_order, self._look.next_anchor(now)
        start = bisect_right(oids, max(self._ids.anchor, self._ids.last_oid - ID_BEHIND))
        stop = min(bisect_right(oids, ahead[0]) if ahead else len(oids), start + MOST_ORPHANS)
        return [self.unclaimed[oid] for oid in oids[start:stop] if oid in self.unclaimed]

    def overdue(self) -> list[Orphan]:
        """Those that should have been given out by now. Each is returned only once."""
        past = self._in_order[: bisect_right(self._in_order, self._ids.last_oid)]
        del self._in_order[: len(past)]
        return [self.unclaimed[oid] for oid in past if oid in self.unclaimed]

    def claim(self, piece: Piece, now: int) -> None:
        """Gives a piece that has just moved the id by which the log will call it, if there is one."""
        name, likely = piece.facts.name, piece.likely_oid
        if name not in self.names:
            return
        exact = self._look.orphans.get(likely)
        if exact and exact.name == name and (rival := self._loosely_bound.pop(likely, None)):
            if rival.oid == likely:
                rival.oid = 0
            self.bind(piece, likely)
            self.claim(rival, now)
            return
        fitting = [
            orphan.link.oid
            for orphan in self.due(now)
            if orphan.name == name and orphan.may_be_in(piece.zone) and orphan.link.oid >= likely - ID_SLACK
        ]
        if likely in fitting:
            self.bind(piece, likely)
        elif fitting:
            self.bind(piece, fitting[0])
            self._loosely_bound[fitting[0]] = piece
