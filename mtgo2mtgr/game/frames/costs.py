"""What a spell or ability cost: whatever changed along with its going onto the stack."""

from ...cards import effects as fx
from ...cards.mana_costs import ManaCost
from ...cards.model import DISCOUNT
from ...cards.terms import Who
from ...mapping.facts import Fact, Verb
from ...mapping.views import SEATS, Thing
from ..output.objects import RecordedObject
from ..output.reasons import UNKNOWN, by_cost
from ..plans import Plan, plan_of
from .hidden_moves import write_hidden_moves
from .life import write_life_of
from .mana.activations import Expense
from .mana.colors import spelled
from .mana.lines import write_mana_abilities, write_pool
from .moves import write_departures, write_moves
from .scene import Scene, StackEntry
from .taps import write_taps_of
from .traits import write_traits

_TAP_OTHERS = frozenset({"convoke", "improvise", "harmonize"})


def make_mana_for(scene: Scene, fact: Fact, thing: Thing | None) -> None:
    """Write the mana abilities that pay for a spell or activation. They come before it."""
    if not scene.view.exact or fact.player not in SEATS:
        return
    plan = plan_of(fact, scene.cards)
    is_on_the_stack = thing is not None and thing.oid in scene.view.things
    expense = Expense(
        mana=_asked_for(scene, fact) or plan.mana,
        source=_source_that_pays(scene, fact, plan),
        taps_others=not _TAP_OTHERS.isdisjoint(plan.face.keywords) or _costs_others(plan, fx.Tap),
        may_use_up_sources=is_on_the_stack and not _costs_others(plan, fx.Sacrifice),
    )
    write_mana_abilities(scene, scene.recorder.seats[fact.player], expense)


def _costs_others(plan: Plan, kind: type[fx.Effect]) -> bool:
    return any(isinstance(cost, kind) and cost.who is not Who.SELF for cost in plan.costs)


def _source_that_pays(scene: Scene, fact: Fact, plan: Plan) -> RecordedObject | None:
    """An ability's source, unless the ability is known to cost only mana. Mutavault may pay for itself."""
    if fact.verb is not Verb.ACTIVATE or fact.card is None or (plan.mana.total and not plan.costs):
        return None
    return scene.live(fact.card.oid)


def _asked_for(scene: Scene, fact: Fact) -> ManaCost | None:
    """The cost that MTGO's prompt has shown. It shows only those of the log's owner."""
    payment = scene.view.payment
    if payment is None or fact.verb is not Verb.CAST or fact.card is None:
        return None
    card, face = scene.cards.named(fact.card.name)
    if payment.card not in (card.name, face.name):
        return None
    return ManaCost(payment.generic, tuple(payment.colored))


def pay(scene: Scene, entry: StackEntry, limit: int) -> None:
    """Write a spell's or ability's costs. If it has left the stack, only mana and taps differ from its effects."""
    by = by_cost(entry.obj)
    player = entry.obj.controller
    _write_changed_cost(scene, entry)
    write_pool(scene, by)
    write_taps_of(scene, player, by)
    if scene.has_left(entry):
        return
    write_moves(scene, by, limit=limit)
    write_departures(scene, by)
    if scene.life_lost(player) > 0:
        write_life_of(scene, player, by)
    write_traits(scene, by)
    if not scene.draws:
        write_hidden_moves(scene, by)


def _write_changed_cost(scene: Scene, entry: StackEntry) -> None:
    """For a spell that is cast in the plain way, and of which MTGO remarks that it costs more or less."""
    plan = entry.plan
    payment = scene.view.payment
    asked = _asked_for(scene, entry.fact) if entry.fact else None
    if not (asked and payment and payment.changed and plan and plan.mana_cost) or "/" in plan.mana_cost:
        return
    before = spelled(plan.mana.symbols, plan.mana.generic)
    after = spelled(asked.symbols, asked.generic)
    if before != after:
        lowers_itself = asked.generic < plan.mana.generic and DISCOUNT in plan.face.keywords
        by = entry.by if lowers_itself else UNKNOWN
        scene.recorder.note(f"{entry.obj.ref} cost {before} -> {after} by {by.text}")
