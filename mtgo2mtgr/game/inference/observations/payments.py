"""Finds the sentences that state costs. They stand just before what they pay for."""

from collections import Counter
from collections.abc import Container
from itertools import pairwise

from ....cards import effects as fx
from ....cards.database.lookup import Cards
from ....cards.model import Ability, Face
from ....cards.terms import Zone
from ....mapping.facts import Fact, Link, Verb
from ...plans import alternative_plan
from .announcements import Announcement
from .kinds import PAYS, kind_of

_MOST_PAYMENTS = 12
_MOST_ESCALATIONS = 3
MAY_PAY = frozenset({Verb.MOVE, Verb.ADD_COUNTERS, Verb.REMOVE_COUNTERS, Verb.LOSE_LIFE})


def without_repeats(facts: list[Fact]) -> list[Fact]:
    """A card with madness that pays a cost has two sentences: it is exiled, and it is discarded. Keep the second."""
    repeats = {
        fact
        for fact, following in pairwise(facts)
        if fact.says.zone == "exile" and following.says.action == "discard" and following.cards == fact.cards
    }
    return [fact for fact in facts if fact not in repeats]


def add_payments(facts: list[Fact], announcement: Announcement) -> None:
    """Give a spell or an activated ability the sentences that its text leads one to expect."""
    index = announcement.index
    if announcement.fact.verb is Verb.TRIGGER:
        return
    owed = _costs_owed(announcement)
    for fact in reversed(facts[max(index - _MOST_PAYMENTS, 0) : index]):
        kinds = PAYS.get(kind_of(fact))
        if not kinds or not _pays(fact, announcement, is_owed=owed[kinds[0]] > 0):
            return
        owed[kinds[0]] -= 1
        announcement.payments = (fact, *announcement.payments)
        other_way = alternative_plan(announcement.plan)
        if other_way and any(isinstance(cost, kinds) for cost in other_way.costs):
            announcement.plan = other_way


def add_mana_payments(facts: list[Fact], announcement: Announcement, cards: Cards) -> None:
    """Also give it the counters that were put on mana sources, or taken off them, to make its mana."""
    if announcement.fact.verb is Verb.TRIGGER:
        return
    for index in range(announcement.index - len(announcement.payments) - 1, -1, -1):
        fact = facts[index]
        holder = fact.targets[0] if fact.says.counter and fact.targets else None
        if not isinstance(holder, Link) or not mana_abilities_paid_by(fact, cards.named(holder.name)[1]):
            return
        announcement.payments = (fact, *announcement.payments)


def mana_abilities_paid_by(fact: Fact, source: Face) -> list[Ability]:
    """A source's mana abilities that cost the counters which a sentence is about."""
    kind = fx.AddCounters if fact.verb is Verb.ADD_COUNTERS else fx.RemoveCounters
    paid = []
    for ability in source.mana:
        if any(isinstance(cost, kind) and cost.counter == fact.says.counter for cost in ability.costs):
            paid.append(ability)
    return paid


def add_loose_payments(facts: list[Fact], announcements: dict[Fact, Announcement], parts: Container[Fact]) -> None:
    """Take a discard or a sacrifice that nothing else explains as a cost of what its player announces next."""
    for announcement in announcements.values():
        for index in range(announcement.index - len(announcement.payments) - 1, -1, -1):
            fact = facts[index]
            if fact.says.action not in ("discard", "sacrifice") or fact in parts or fact.source:
                break
            if announcement.fact.verb is Verb.TRIGGER or fact.player != announcement.fact.player:
                break
            if not _may_cost_more(announcement) or _put_it_in_the_graveyard(fact, announcement):
                break
            announcement.payments = (fact, *announcement.payments)


def _put_it_in_the_graveyard(fact: Fact, announcement: Announcement) -> bool:
    """A card that is used from the graveyard had to be there before any cost was paid."""
    is_from_there = announcement.plan.zone is Zone.GRAVEYARD or announcement.fact.says.origin == "graveyard"
    return is_from_there and any(map(announcement.is_of, fact.cards))


def _may_cost_more(announcement: Announcement) -> bool:
    plan = announcement.plan
    says = announcement.fact.says
    names_no_cost = not says.how or (says.origin == "exile" and not says.costs)
    is_cast_plainly = announcement.fact.verb is Verb.CAST and names_no_cost
    return not is_cast_plainly or plan.has_additional_cost or bool(plan.face.unread) or not plan.face.type_line


def _costs_owed(announcement: Announcement) -> Counter[type[fx.Effect]]:
    plan = announcement.plan
    escalations = [cost for ability in plan.face.abilities if ability.name == "escalate" for cost in ability.costs]
    owed = Counter[type[fx.Effect]]()
    for cost in (*plan.costs, *escalations * _MOST_ESCALATIONS):
        if isinstance(cost, fx.GetEnergy):
            owed[fx.RemoveCounters] += 1
        elif isinstance(cost, fx.Discard):
            owed[fx.Discard] += cost.amount if isinstance(cost.amount, int) else _MOST_PAYMENTS
        else:
            owed[type(cost)] += 1
    return owed


def _pays(fact: Fact, announcement: Announcement, is_owed: bool) -> bool:
    is_activation = announcement.fact.verb is Verb.ACTIVATE
    is_by_payer = fact.player == announcement.fact.player
    is_about_its_card = _names(fact, announcement.fact.card)
    if fact.verb is Verb.LOSE_LIFE:
        return fact.says.cost and is_by_payer and (is_owed or "/P" in announcement.plan.mana_cost)
    if fact.verb is Verb.MOVE:
        exiles_itself = is_about_its_card and is_activation and kind_of(fact) == "exile"
        return fact.says.cost or exiles_itself or (is_owed and is_by_payer and not fact.source)
    if fact.says.counter == "loyalty" and is_about_its_card and is_activation and not announcement.payments:
        return True
    return is_owed and (is_about_its_card or fact.says.counter == "energy")


def _names(fact: Fact, card: Link | None) -> bool:
    """Whether a sentence has a card of this name as its source or among its targets."""
    if card is None:
        return False
    return any(isinstance(link, Link) and link.name == card.name for link in (fact.source, *fact.targets))
