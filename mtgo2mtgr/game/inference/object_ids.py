"""MTGO's object ids, which work as a clock.

They rise by one for each new object and each change of zone, except from the stack to the battlefield. The log gives
the new id of each land and spell, so the distance between two of those counts the events that it leaves out.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, field

from ...cards.terms import Zone
from ..state import events
from ..state.objects import GameObject, Player


class ObjectIds(Struct, eq=False):
    """The count of ids in one run, and which object has which."""

    last: int = 0
    """The last id that MTGO should have given out."""
    anchor: int = 0
    """The last new id that the log gave, or 0 before the first."""
    anchored_at: int = 0
    """The sentence that gave it."""
    leeway: int = 0
    """How many more ids than were counted may have been used since then."""
    doubtful: int = 0
    """How many of those that were counted may not have been used."""
    is_blind: bool = False
    """Text that is not understood has taken effect since then, and may have used any number."""
    last_in_libraries: int = 0
    """The ids up to this one were given to the decks."""
    objects: dict[int, GameObject] = field(default_factory=dict)
    """By id. Past ids are kept too, since a trigger names its source by the id that it had."""
    known: dict[GameObject, int] = field(default_factory=dict)
    """The id that each object has in its present zone, where the log gives that."""
    likely: dict[GameObject, int] = field(default_factory=dict)
    """What each object's id should be, going by the count."""

    def count(self, obj: GameObject) -> None:
        """Give the next id to an object that is new, or new in its zone."""
        self.last = self.likely[obj] = self.last + 1
        if obj in self.known:
            del self.known[obj]

    def count_move(self, obj: GameObject) -> None:
        self.count(obj)
        if obj.card and obj.card.halves > 1:
            self.expect(obj.card.halves - 1)

    def bind(self, obj: GameObject, oid: int) -> None:
        if oid:
            self.known[obj] = oid
            self.objects[oid] = obj

    def sync(self, oid: int, now: int) -> int:
        """Go on from an id that has just been given out. Return how many more ids were used than were counted."""
        gap = self.beyond_tolerance(oid - self.last) if self.anchor else 0
        self.leeway = 0
        self.doubtful = 0
        self.is_blind = False
        self.anchor = self.last = oid
        self.anchored_at = now
        return gap

    def unused_before(self, oid: int) -> int:
        return oid - 1 - self.last

    def beyond_tolerance(self, gap: int) -> int:
        """The part of a gap that the uncertain ids cannot account for."""
        if gap > 0:
            return max(gap - self.leeway, 0)
        return min(gap + self.doubtful, 0)

    def distance(self, obj: GameObject, oid: int) -> int:
        return abs(self.likely.get(obj, 0) - oid)

    def hidden_card(self, player: Player, zone: Zone, oid: int, shown_later: dict[int, int]) -> GameObject | None:
        """The hidden card that is likeliest to have an id. For no id, the oldest that the log will not show there."""
        likely = self.likely
        best = None
        least = 0
        for card in player.zones[zone]:
            if card.is_hidden:
                distance = abs(likely.get(card, 0) - oid) if oid else likely.get(card) in shown_later
                if not distance:
                    return card
                if best is None or distance < least:
                    best = card
                    least = distance
        return best

    def listeners(self) -> dict[type[events.Event], Callable[[Any], None]]:
        """How each event uses ids, apart from those that vetoes.py counts."""
        return {
            events.Draw: lambda event: self.count(event.card),
            events.Cast: lambda event: self.count(event.item.obj),
            events.CopySpell: lambda event: self.count(event.item.obj),
            events.CreateToken: lambda event: self.count(event.obj),
            events.CopyCard: lambda event: self.count(event.obj),
            events.CreateEmblem: lambda event: self.count(event.obj),
            events.PutAbility: self._count_ability,
            events.DelayTrigger: lambda event: self.expect(1),
            events.BottomUnseen: lambda event: self.expect(event.count),
            events.PickUp: self._allow_for_a_pile,
        }

    def skip(self, count: int) -> None:
        """Count ids that no object in the run has."""
        self.last += count

    def expect(self, count: int) -> None:
        """Count ids that MTGO usually uses, but that no check may insist on."""
        self.last += count
        self.doubtful += count

    def count_combat_damage(self, is_second: bool, has_attackers: bool) -> None:
        """A step of combat damage uses an id. One that follows first strike, or has no attacker left, may not."""
        if is_second:
            self.expect(1)
        elif has_attackers:
            self.last += 1
        else:
            self.leeway += 1

    def _count_ability(self, event: events.PutAbility) -> None:
        self.last += 2 if event.kind == "triggered" else 1  # a trigger first waits in a zone of its own

    def _allow_for_a_pile(self, event: events.PickUp) -> None:
        self.leeway += event.count  # for some cards, MTGO first moves all that are looked at into a pile
