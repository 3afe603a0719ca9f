"""The spells and abilities that a log announces."""

from msgspec import Struct

from ....cards.database.lookup import Cards
from ....cards.model import Face, Occasion
from ....cards.oracle.keywords import DELAYED
from ....mapping.facts import Fact, Link, Verb
from ...plans import Plan, delayed_plan, granted_plan, plan_of, reflexive_plan

ANNOUNCING = frozenset({Verb.CAST, Verb.ACTIVATE, Verb.TRIGGER})
_ON_ENTERING = (Occasion.ENTERS,)
_NOTED = ANNOUNCING | {Verb.TURN}


class Announcement(Struct, eq=False):
    """A spell or ability going onto the stack, with what the rest of the log says about it."""

    fact: Fact
    index: int
    plan: Plan
    payments: tuple[Fact, ...] = ()
    """The sentences that state its costs."""
    stated_effects: tuple[int, ...] = ()
    """The numbers of the effects that have sentences of their own, and so are not estimated."""
    needed_until: int = -1
    """The last sentence for which it must still be on the stack."""
    is_accepted: bool | None = None
    """What the log says of its "may"."""
    finds_nothing: bool = False
    won_flip: bool | None = None
    is_stopped: bool = False
    """The log says that it is countered, or fizzles."""

    def is_of(self, link: Link) -> bool:
        """Whether a link means its card."""
        card = self.fact.card
        if card is None:
            return False
        if card.oid and link.oid:
            return card.oid == link.oid
        return card.name == link.name


def _repeats(facts: list[Fact], index: int) -> bool:
    """Whether a sentence announces the same ability of the same object as the one before it."""
    fact = facts[index]
    previous = facts[index - 1]
    return previous.verb is fact.verb and previous.card == fact.card and previous.says.text == fact.says.text


def find_announcements(facts: list[Fact], cards: Cards) -> dict[Fact, Announcement]:
    announcements = {}
    givers: dict[str, Face] = {}
    delaying: set[int] = set()
    for index, fact in enumerate(facts):
        if fact.verb not in _NOTED:
            continue
        if fact.verb not in ANNOUNCING:
            givers.clear()
            delaying.clear()
            continue
        plan = _with_granted_ability(fact, plan_of(fact, cards), givers)
        if plan.ability.name in DELAYED:
            plan = _with_delay(fact, plan, delaying)
        if fact.verb is Verb.TRIGGER and plan.ability.occasions == _ON_ENTERING and _repeats(facts, index):
            plan = reflexive_plan(plan)
        announcements[fact] = Announcement(fact, index, plan)
    return announcements


def _with_granted_ability(fact: Fact, plan: Plan, givers: dict[str, Face]) -> Plan:
    """The plan of a trigger that a spell of this turn has given to its source, or else `plan` as it is.

    `givers` has each such spell by the name of its target, and is kept up to date here.
    """
    if givers and fact.verb is Verb.TRIGGER and fact.card and fact.card.name in givers:
        if not fact.says.text:
            return granted_plan(plan, givers.pop(fact.card.name))
        if plan.ability.unread:  # the quotation is cut short
            return granted_plan(plan, givers[fact.card.name])
    elif plan.face.granted:
        givers.update((target.name, plan.face) for target in fact.targets if isinstance(target, Link))
    return plan


def _with_delay(fact: Fact, plan: Plan, delaying: set[int]) -> Plan:
    """A keyword that sets up a delayed trigger is announced twice in the same words. The second is that trigger.

    `delaying` has the ids of the sources that have had the first in this turn, and is kept up to date here.
    """
    if not fact.card or not fact.card.oid:
        return plan
    if fact.card.oid in delaying:
        delaying.remove(fact.card.oid)
        return delayed_plan(plan)
    delaying.add(fact.card.oid)
    return plan
