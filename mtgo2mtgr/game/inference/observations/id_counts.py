"""How many of MTGO's ids the sentences of a log account for. object_ids.py explains the ids."""

from bisect import bisect_left
from collections.abc import Container
from functools import lru_cache
from itertools import accumulate, pairwise

from msgspec import Struct

from ....cards import effects as fx
from ....cards.model import NO_ABILITY
from ....cards.terms import Circumstance, Who
from ....mapping.facts import PLAYING, Fact, Verb
from ...plans import Plan
from .announcements import Announcement
from .parts import Part

MOVING = (
    fx.Destroy,
    fx.Exile,
    fx.Bounce,
    fx.Tuck,
    fx.Bury,
    fx.Sacrifice,
    fx.Counter,
    fx.Search,
    fx.ExileFromHand,
    fx.Reanimate,
)
"""The effects that move a card, and so use an id."""

_TOLERATED = 0.15  # the share of anchors that may come too early, in a log whose ids are trusted
_FIXED = {Verb.PLAY: 1, Verb.NO_TRIGGER: 1, Verb.MULLIGAN: 14}
_COUNTED = frozenset({Verb.DRAW, Verb.TOKEN})
_OTHERS = frozenset({Verb.MOVE, Verb.ATTACK, Verb.KEEP})
_TRIGGER = Verb.TRIGGER


class Anchor(Struct, frozen=True):
    """A sentence that gives a new id: a land that is played, or a spell that is cast."""

    oid: int
    ids_before: int
    """How many ids the sentences from now until then must use."""


class IdCounts:
    """A running count of the ids that the stated events must have used."""

    def __init__(
        self,
        facts: list[Fact],
        announcements: dict[Fact, Announcement],
        parts: dict[Fact, Part],
        payments: Container[Fact],
    ) -> None:
        used = []
        self.anchors: list[int] = []
        self._oids: list[int] = []
        self._first_payments: list[int] = []
        for index, fact in enumerate(facts):
            announcement = announcements.get(fact)
            if announcement:
                used.append(_used_by_announcement(announcement))
            elif fact in payments:
                used.append(len(fact.cards))
            else:
                used.append(_used_by(fact, facts[index - 1], parts))
            if fact.verb in PLAYING and fact.card and fact.card.oid:
                self.anchors.append(index)
                self._oids.append(fact.card.oid)
                self._first_payments.append(index - len(announcement.payments) if announcement else index)
        self._used_before = [0, *accumulate(used)]
        self.add_up = self._add_up()
        """False for a log that gives out fewer ids than are counted here, and so numbers things in another way."""

    def _add_up(self) -> bool:
        too_early = 0
        for (start, first_oid), (end, last_oid) in pairwise(zip(self.anchors, self._oids, strict=True)):
            too_early += last_oid - first_oid < self._used_before[end] - self._used_before[start]
        return too_early <= max(len(self.anchors) * _TOLERATED, 1)

    def next_anchor(self, now: int) -> Anchor | None:
        at = bisect_left(self.anchors, now)
        if at == len(self.anchors):
            return None
        start = max(self._first_payments[at], now)  # a spell gets its id before its costs are paid
        return Anchor(self._oids[at], self._used_before[start] - self._used_before[now])


@lru_cache(maxsize=8192)
def ids_to_resolve(plan: Plan) -> int:
    """How many ids a spell or ability surely uses as it resolves, apart from those of draws and tokens."""
    goes_to_graveyard = plan.ability is NO_ABILITY and not plan.face.types
    return sure_moves(plan.effects) + goes_to_graveyard


def sure_moves(effects: tuple[fx.Effect, ...]) -> int:
    count = 0
    for effect in effects:
        if isinstance(effect, MOVING) and not effect.optional and effect.when in (None, Circumstance.TAKEN_AS_MET):
            count += 2 if effect.who is Who.PLAYERS else 1
    return count


def _used_by_announcement(announcement: Announcement) -> int:
    plan = announcement.plan
    used = 2 if announcement.fact.verb is _TRIGGER else 1
    if plan.costs and not announcement.payments:
        used += sure_moves(plan.costs)
    return used + ids_to_resolve(plan)


def _used_by(fact: Fact, previous: Fact, parts: dict[Fact, Part]) -> int:
    if fact.verb in _COUNTED:
        return fact.says.count
    if fact.verb not in _OTHERS:
        return _FIXED.get(fact.verb, 0)
    if fact.verb is Verb.KEEP:
        return fact.says.x or 0
    if fact.verb is Verb.ATTACK:
        return 0 if previous.verb is Verb.ATTACK else 1  # for the combat damage step
    moved = len(fact.cards) or fact.says.count
    if fact in parts and isinstance(parts[fact].effect, MOVING):  # one was counted with its announcement
        return max(moved - 1, 0)
    return moved
