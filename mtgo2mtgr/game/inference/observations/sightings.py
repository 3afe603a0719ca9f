"""Where and until when the log shows each object."""

from bisect import bisect_left
from collections import defaultdict
from enum import Enum, auto

from msgspec import Struct

from ....cards import effects as fx
from ....cards.model import Occasion
from ....cards.terms import Who, Zone
from ....mapping.facts import NOBODY, PLAYING, Fact, Link, Verb
from ...plans import zone_named
from .announcements import Announcement


class Vague(Enum):
    """What a sentence shows of where an object is, when it does not show the zone."""

    ANYWHERE = auto()
    OFF_BATTLEFIELD = auto()
    MAY_HAVE_MOVED = auto()
    """It is called by an id that it may no longer have, as the source of a trigger is."""


Place = Zone | Vague

# Only a trigger on one of these occasions shows that its source is still where it was.
_WHILE_PRESENT = frozenset({
    Occasion.ANOTHER_ENTERS, Occasion.ATTACK, Occasion.BLOCK, Occasion.CAST, Occasion.CHAPTER, Occasion.UPKEEP,
    Occasion.MAIN_PHASE, Occasion.COMBAT, Occasion.END_STEP,
})  # fmt: skip
_FIGHTING = frozenset({Verb.ATTACK, Verb.BLOCK, Verb.FIGHT, Verb.ORDER_BLOCKERS})
_ABOUT_THE_PAST = frozenset({Verb.FIZZLE, Verb.COUNTER, Verb.NO_TRIGGER, Verb.TARGET, Verb.DAMAGE, Verb.TAKE_COMPANION})
_TAPS_ITSELF = fx.Tap(who=Who.SELF)
_MOST_UNTAPPED = 60
_ON_ENTERING = (Occasion.ENTERS,)
_ON_ENTERING_OR_ATTACKING = (Occasion.ENTERS, Occasion.ATTACK)


class Orphan(Struct):
    """An id that the log uses without having said how an object came by it."""

    link: Link
    name: str
    """As its card has it."""
    place: Place
    """Where its first mention puts it."""
    seat: int
    index: int
    """The sentence that first mentions it."""

    def may_be_in(self, zone: Zone) -> bool:
        if self.place is Vague.OFF_BATTLEFIELD:
            return zone is not Zone.BATTLEFIELD
        return isinstance(self.place, Vague) or self.place is zone


class Sightings:
    """Each mention of an object, by MTGO's id for it or, in a log without ids, by its name."""

    def __init__(self, facts: list[Fact], announcements: dict[Fact, Announcement]) -> None:
        self.last_seen: dict[int, int] = {}
        """By id, the last sentence which shows that the object has not moved."""
        self.triggers: defaultdict[int, list[int]] = defaultdict(list)
        """By id, the sentences in which it triggers."""
        self.orphans: dict[int, Orphan] = {}
        self.arrivals: defaultdict[str, list[int]] = defaultdict(list)
        """By name, the sentences in which such a card is cast or played."""
        self._mentions: defaultdict[str, list[int]] = defaultdict(list)
        self._ids: set[int] = set()
        self._untapped: list[Link] = []
        self._untapped_at: list[int] = []
        self._payers = {fact: each.fact.player for each in announcements.values() for fact in each.payments}
        for index, fact in enumerate(facts):
            if fact.card:
                self._read_card(fact.card, index, fact, announcements.get(fact))
            if fact.cards:
                self._read_cards(index, fact)
            if fact.source and fact.verb is Verb.CHOOSE:
                self._mention(fact.source, index, Vague.ANYWHERE)
            if fact.targets:
                self._read_targets(index, fact, announcements.get(fact))

    def is_named_later(self, name: str, now: int) -> bool:
        """For a log without ids: whether such a permanent is shown before another one arrives."""
        mentions = self._mentions.get(name, ())
        arrivals = self.arrivals.get(name, ())
        mention = bisect_left(mentions, now)
        arrival = bisect_left(arrivals, now)
        if mention == len(mentions):
            return False
        return arrival == len(arrivals) or mentions[mention] <= arrivals[arrival]

    def shown_untapped(self, start: int, stop: int) -> list[Link]:
        """The permanents that attack, block or are tapped for a cost in some sentences."""
        first = bisect_left(self._untapped_at, start)
        return self._untapped[first : min(bisect_left(self._untapped_at, stop), first + _MOST_UNTAPPED)]

    def _note_untapped(self, link: Link, index: int) -> None:
        self._untapped.append(link)
        self._untapped_at.append(index)

    def next_trigger(self, oid: int, now: int) -> int | None:
        """The next sentence in which the object with this id triggers."""
        moments = self.triggers.get(oid, ()) if oid else ()
        at = bisect_left(moments, now)
        return moments[at] if at < len(moments) else None

    def _read_card(self, card: Link, index: int, fact: Fact, announcement: Announcement | None) -> None:
        if fact.verb in PLAYING:
            self.arrivals[card.name].append(index)
            self._ids.add(card.oid)
        elif announcement and fact.verb is Verb.ACTIVATE:
            self._mention(card, index, announcement.plan.zone, fact.player)
            if _TAPS_ITSELF in announcement.plan.costs:
                self._note_untapped(card, index)
        elif announcement:
            self.triggers[card.oid].append(index)
            self._mention(card, index, self._place_of_trigger(card, announcement), fact.player)
        elif fact.verb in _ABOUT_THE_PAST:
            self._mention(card, index, Vague.MAY_HAVE_MOVED)
        elif fact.verb in (Verb.ATTACK, Verb.BLOCK):
            self._mention(card, index, Zone.BATTLEFIELD)
            self._note_untapped(card, index)
        else:
            self._mention(card, index, Vague.ANYWHERE)

    def _place_of_trigger(self, card: Link, announcement: Announcement) -> Place:
        ability = announcement.plan.ability
        occasions = ability.occasions
        if not occasions and announcement.plan.face.static(fx.Saga):
            occasions = (Occasion.CHAPTER,)
        if occasions == _ON_ENTERING or (occasions == _ON_ENTERING_OR_ATTACKING and card.oid not in self.last_seen):
            return Zone.BATTLEFIELD
        if Occasion.DIES in occasions or Occasion.LEAVES in occasions:
            return Vague.MAY_HAVE_MOVED
        is_delayed = " next " in announcement.fact.says.text
        if ability.name == "prowess" or not (_WHILE_PRESENT.isdisjoint(occasions) or is_delayed or ability.name):
            return Vague.ANYWHERE
        return Vague.MAY_HAVE_MOVED

    def _read_cards(self, index: int, fact: Fact) -> None:
        says = fact.says
        if says.new_ids or fact.verb is Verb.DREDGE:
            self._ids.update(link.oid for link in fact.cards)
            return
        place: Place = Vague.OFF_BATTLEFIELD
        if fact.verb in _FIGHTING:
            place = Zone.BATTLEFIELD
        elif says.origin:
            place = zone_named(says.origin)
        elif says.cost and says.zone == "exile":
            place = Zone.GRAVEYARD
        for link in fact.cards:
            self._mention(link, index, place, self._payers.get(fact, NOBODY))
            if fact.verb is Verb.ATTACK:
                self._note_untapped(link, index)

    def _read_targets(self, index: int, fact: Fact, announcement: Announcement | None) -> None:
        place: Place = Vague.ANYWHERE
        if announcement and announcement.plan.aims_at_graveyard and len(fact.targets) == 1:
            place = Zone.GRAVEYARD
        for target in fact.targets:
            if isinstance(target, Link):
                self._mention(target, index, place)

    def _mention(self, link: Link, index: int, place: Place, seat: int = NOBODY) -> None:
        oid = link.oid
        if oid and oid not in self._ids:
            self._ids.add(oid)
            self.orphans[oid] = Orphan(link, link.name.removesuffix(" Token"), place, seat, index)
        if not oid:
            if place in (Vague.ANYWHERE, Zone.BATTLEFIELD):
                self._mentions[link.name].append(index)
        elif place is not Vague.MAY_HAVE_MOVED:
            self.last_seen[oid] = index
