"""Reads the whole of a game's log before any of it is played, so that a run can look ahead."""

from bisect import bisect_left

from ....cards.database.lookup import Cards
from ....cards.mana_costs import ManaCost
from ....mapping.facts import Fact, Verb, has_any
from .announcements import Announcement, find_announcements
from .id_counts import IdCounts
from .parts import Part, find_parts
from .payments import MAY_PAY, add_loose_payments, add_mana_payments, add_payments, without_repeats
from .sightings import Orphan, Sightings

__all__ = ["Announcement", "Observations", "Orphan", "Part"]

_SHOWS_PLAY = frozenset({Verb.PLAY, Verb.CAST, Verb.ACTIVATE, Verb.TRIGGER, Verb.ATTACK, Verb.BLOCK, Verb.TURN})
_SPELLS_AHEAD = 8  # that a player is taken to plan their mana for


class Observations:
    """What a game's log says about each moment of it. A moment is the index of a fact."""

    def __init__(self, facts: list[Fact], cards: Cards) -> None:
        facts = self.facts = without_repeats(facts)
        self.announcements = find_announcements(facts, cards)
        for announcement in self.announcements.values():
            if announcement.index and facts[announcement.index - 1].verb in MAY_PAY:
                add_payments(facts, announcement)
                add_mana_payments(facts, announcement, cards)
        self.sightings = Sightings(facts, self.announcements)
        self.parts = find_parts(facts, self.announcements, self.sightings)
        """The sentences that are part of a spell's or an ability's resolution."""
        add_loose_payments(facts, self.announcements, self.parts)
        self.payments = {fact for announcement in self.announcements.values() for fact in announcement.payments}
        self.id_counts = IdCounts(facts, self.announcements, self.parts, self.payments)
        turn = Verb.TURN
        self.turn_starts = [index for index, fact in enumerate(facts) if fact.verb is turn]
        playing = (index for index in range(len(facts) - 1, -1, -1) if facts[index].verb in _SHOWS_PLAY)
        self.last_play = next(playing, -1)
        """The last sentence that shows both players still in the game."""
        self.states_reveals = has_any(facts, Verb.REVEAL)
        self._spending: tuple[list[Announcement], list[Announcement]] = ([], [])
        for announcement in self.announcements.values():
            if announcement.plan.mana.total:
                self._spending[announcement.fact.player].append(announcement)
        self._spending_moments = [[announcement.index for announcement in own] for own in self._spending]

    def next_turn_of(self, seat: int, now: int) -> int:
        """The moment at which a player's next turn begins, or the end of the log."""
        first = bisect_left(self.turn_starts, now)
        for start in self.turn_starts[first : first + 3]:
            if self.facts[start].player == seat:
                return start
        return len(self.facts)

    def costs_ahead(self, seat: int, now: int, stop: int) -> list[ManaCost]:
        """The mana cost of each thing that a player pays for next, before the moment `stop`."""
        first = bisect_left(self._spending_moments[seat], now)
        ahead = self._spending[seat][first : first + _SPELLS_AHEAD]
        return [announcement.plan.mana for announcement in ahead if announcement.index < stop]

    def instants_ahead(self, seat: int, now: int) -> set[int]:
        """The mana values of the spells that a player casts next, of those that can be cast at any time."""
        first = bisect_left(self._spending_moments[seat], now)
        ahead = self._spending[seat][first : first + _SPELLS_AHEAD]
        spells = [announcement.plan for announcement in ahead if announcement.fact.verb is Verb.CAST]
        return {plan.mana.total for plan in spells if plan.face.instant_speed}

    def verb_at(self, index: int) -> Verb | None:
        if 0 <= index < len(self.facts):
            return self.facts[index].verb
        return None
