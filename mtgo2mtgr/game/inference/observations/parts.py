"""Pairs each sentence that states an effect with the spell or ability behind it. The log seldom names that."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from ....cards import effects as fx
from ....cards.model import Occasion
from ....cards.terms import Who
from ....mapping.facts import Fact, Link, Verb
from ...plans import plan_when_cast_by
from .announcements import Announcement
from .kinds import INFORMS, STATES, kind_of
from .sightings import Sightings

_DEEPEST = 40  # how far down the stack to look
_NEED_AN_EMPTY_STACK = frozenset({Verb.TURN, Verb.PLAY, Verb.ATTACK, Verb.BLOCK, Verb.SKIP_DRAW})
_ABOUT_THE_STACK = frozenset({Verb.COUNTER, Verb.FIZZLE, Verb.TARGET})
_FOLLOW_ON = frozenset({Verb.ADD_COUNTERS, Verb.CHOOSE, Verb.SHUFFLE, Verb.SCRY, "mill", "graveyard"})
"""These belong with the sentence before them, even where the text was not understood to have such an effect."""
_FLIPS = frozenset({Verb.WIN_FLIP, Verb.LOSE_FLIP})
_CAST_THEIR_OWN_CARD = ("madness", "miracle", "suspend", "rebound")


class Part(Struct, frozen=True):
    """The spell or ability that a sentence is part of."""

    announcement: Announcement
    number: int | None = None
    """Which of its effects the sentence is about."""

    @property
    def effect(self) -> fx.Effect | None:
        if self.number is None:
            return None
        return self.announcement.plan.effects[self.number]


def find_parts(facts: list[Fact], announcements: dict[Fact, Announcement], sightings: Sightings) -> dict[Fact, Part]:
    """Also note on each announcement what the log says of it."""
    payments = {fact for announcement in announcements.values() for fact in announcement.payments}
    stack = _PossibleStack(sightings)
    for index, fact in enumerate(facts):
        if fact in announcements:
            stack.announce(announcements[fact])
        elif fact.verb in _NEED_AN_EMPTY_STACK:
            stack.clear()
        elif fact not in payments:
            stack.read(fact, index)
    return stack.parts


class _PossibleStack:
    """All that has been announced and is not yet known to have resolved."""

    def __init__(self, sightings: Sightings) -> None:
        self.parts: dict[Fact, Part] = {}
        self._sightings = sightings
        self._cards: Counter[Part] = Counter()
        self._waiting: list[Announcement] = []
        self._resolving: Announcement | None = None
        """The one that the previous sentence was part of."""

    def clear(self) -> None:
        self._waiting.clear()

    def _from_the_top(self) -> list[Announcement]:
        return self._waiting[:-_DEEPEST:-1]

    def announce(self, announcement: Announcement) -> None:
        fact = announcement.fact
        if self._waiting and fact.verb is Verb.CAST:
            if part := self._cast_by(fact):
                self._add_part(fact, announcement.index, part)
                announcement.plan = plan_when_cast_by(announcement.plan, part.announcement.plan)
            elif not announcement.plan.face.instant_speed and not fact.says.how:
                self.clear()
        if self._waiting:
            for target in fact.targets:
                if isinstance(target, Link):
                    self._note_target(announcement, target)
            if fact.card and Occasion.ENTERS in announcement.plan.ability.occasions:
                self._note_arrival(announcement, fact.card)
        self._waiting.append(announcement)
        self._resolving = None

    def read(self, fact: Fact, index: int) -> None:
        previous = self._resolving
        self._resolving = None
        if not self._waiting:
            return
        if fact.verb in _ABOUT_THE_STACK and fact.card:
            self._note_stop(fact, fact.card, index)
        if fact.verb is Verb.DRAW and not fact.source and not self._waiting[-1].plan.does(fx.Draw):
            self.clear()  # it is the draw step's
        elif kind_of(fact) in STATES and (part := self._likeliest_part(fact, previous)):
            self._add_part(fact, index, part)

    def _find(self, link: Link, is_ability: bool | None) -> Announcement | None:
        for announcement in self._from_the_top():
            if announcement.is_stopped or not announcement.is_of(link):
                continue
            if announcement.fact.verb is Verb.CAST:
                if not is_ability:
                    return announcement
            elif is_ability or (is_ability is None and not link.oid):
                return announcement
        return None

    def _note_stop(self, fact: Fact, card: Link, index: int) -> None:
        """Read a sentence that counters something, fizzles it or changes its targets."""
        announcement = self._find(card, fact.says.ability or None)
        if announcement is None:
            return
        announcement.needed_until = index
        if fact.verb is not Verb.TARGET:
            announcement.is_stopped = True
        if fact.verb is not Verb.COUNTER:
            self.parts[fact] = Part(announcement)

    def _note_target(self, aiming: Announcement, target: Link) -> None:
        spell = self._find(target, is_ability=False)
        if spell and (not spell.plan.face.types or aiming.plan.aims_at_spells):
            spell.needed_until = aiming.index

    def _note_arrival(self, trigger: Announcement, card: Link) -> None:
        """A permanent triggers the moment that it enters, so what brought it has only just resolved."""
        spell = self._find(card, is_ability=False)
        if spell and spell.plan.face.types:
            spell.needed_until = max(spell.needed_until, trigger.index - 1)
            del self._waiting[self._waiting.index(spell) :]
        elif card.oid in self._sightings.orphans:
            own = (each for each in self._from_the_top() if each.fact.player == trigger.fact.player)
            search = next(filter(_searches_own_library, own), None)
            if search and search.needed_until < 0:
                search.needed_until = trigger.index - 1

    def _cast_by(self, cast: Fact) -> Part | None:
        """The effect that lets a spell be cast while it resolves."""
        for announcement in self._from_the_top():
            number = next(_unstated(announcement, (fx.CastFree,)), None)
            if cast.source and announcement.is_of(cast.source):
                return Part(announcement, number)
            if number is not None and announcement.fact.player == cast.player and _may_cast(announcement, cast):
                return Part(announcement, number)
        return None

    def _likeliest_part(self, fact: Fact, previous: Announcement | None) -> Part | None:
        """Prefer the topmost effect that fits and has had no sentence yet."""
        kinds = STATES[kind_of(fact)]
        is_bare_draw = fact.verb is Verb.DRAW and not fact.source
        second_best = None
        for announcement in self._from_the_top():
            if fact.source and not announcement.is_of(fact.source):
                continue
            goes_on = announcement is previous
            for number, effect in enumerate(announcement.plan.effects):
                if not isinstance(effect, kinds) or not _fits(fact, announcement, effect) or (goes_on and is_bare_draw):
                    continue
                if number not in announcement.stated_effects:
                    return Part(announcement, number)
                if goes_on and not second_best:
                    second_best = Part(announcement, number)
            has_more_to_state = second_best and second_best.effect and not self._is_complete(second_best)
            if has_more_to_state and not fact.source:
                break  # it goes on with the effect that the last sentence stated
            if not second_best and _belongs_anyway(fact, announcement, goes_on):
                second_best = Part(announcement)
        return second_best

    def _is_complete(self, part: Part) -> bool:
        """Whether the sentences so far have stated all that an effect is about."""
        effect = part.effect
        if isinstance(effect, fx.GetEnergy):
            return True
        if isinstance(effect, fx.AddCounters):
            return effect.who in (Who.SELF, Who.TARGET)
        if isinstance(effect, fx.Mill | fx.Discard | fx.CreateToken) and isinstance(effect.amount, int):
            return self._cards[part] >= effect.amount
        return False

    def _add_part(self, fact: Fact, index: int, part: Part) -> None:
        announcement = self._resolving = part.announcement
        while self._waiting[-1] is not announcement:  # what was above it has resolved by now
            self._waiting.pop()
        announcement.needed_until = index
        self.parts[fact] = part
        self._cards[part] += fact.says.count if fact.verb is Verb.TOKEN else len(fact.cards)
        if part.number is not None and not isinstance(part.effect, INFORMS.get(kind_of(fact), ())):
            announcement.stated_effects += (part.number,)
        if fact.verb in (Verb.ACCEPT, Verb.DECLINE):
            announcement.is_accepted = fact.verb is Verb.ACCEPT
        elif fact.verb in _FLIPS:
            announcement.won_flip = fact.verb is Verb.WIN_FLIP
        elif fact.verb is Verb.NOT_FOUND:
            announcement.finds_nothing = True


def _unstated(announcement: Announcement, kinds: tuple[type[fx.Effect], ...]) -> Iterator[int]:
    for number, effect in enumerate(announcement.plan.effects):
        if isinstance(effect, kinds) and number not in announcement.stated_effects:
            yield number


def _searches_own_library(announcement: Announcement) -> bool:
    return any(isinstance(effect, fx.Search) and effect.who is Who.YOU for effect in announcement.plan.effects)


def _may_cast(announcement: Announcement, cast: Fact) -> bool:
    source = announcement.fact.card
    if announcement.plan.ability.name in _CAST_THEIR_OWN_CARD:
        return source is not None and cast.card is not None and cast.card.name == source.name
    return announcement.plan.does(fx.Cascade) or "without paying" in cast.says.how


def _belongs_anyway(fact: Fact, announcement: Announcement, goes_on: bool) -> bool:
    """Whether a sentence is part of something that was not understood to have such an effect."""
    if fact.source or fact.verb in _FLIPS or (goes_on and kind_of(fact) in _FOLLOW_ON):
        return True
    return fact.says.ability and any(map(announcement.is_of, fact.cards))


def _is_another(holder: Link, source: Link, announcement: Announcement) -> bool:
    """Whether a link means something else than an ability's source. One that moves itself gets a new id."""
    if holder.name != source.name:
        return True
    return len(announcement.plan.effects) == 1 and 0 < holder.oid < source.oid


def _fits(fact: Fact, announcement: Announcement, effect: fx.Effect) -> bool:
    """Whether the details of a sentence suit an effect of the right kind."""
    holder = fact.targets[0] if fact.targets else None
    card = announcement.fact.card
    counter = fact.says.counter
    if effect.who is Who.SELF and isinstance(holder, Link) and card and _is_another(holder, card, announcement):
        return False
    if isinstance(effect, fx.Damage) and fact.verb is Verb.REMOVE_COUNTERS:
        targets = announcement.fact.targets
        return counter in ("loyalty", "defense") and (not targets or holder in targets)
    if isinstance(effect, fx.GetEnergy):
        return counter == "energy"
    if isinstance(effect, fx.GetPoison):
        return counter == "poison"
    if fact.verb is Verb.ADD_COUNTERS and isinstance(effect, fx.CreateToken) and not announcement.stated_effects:
        return False
    if fact.verb is Verb.ADD_COUNTERS:
        return counter not in ("energy", "poison")
    if fact.verb is Verb.MOVE and isinstance(effect, fx.Dig | fx.Search):
        return fact.says.origin == "library"
    return True
