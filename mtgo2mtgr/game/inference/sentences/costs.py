"""Pays for a spell or ability: first what the log states, then its mana, and then its other costs."""

from ....cards import effects as fx
from ....cards.mana_costs import PHYREXIAN, ManaCost
from ....cards.terms import Who
from ....mapping.facts import Verb
from ...plans import Plan, alternative_plan
from ...rules.costs import Price, pay_mana, price_of
from ...rules.effects import pay_costs
from ...rules.state_based import check_state
from ...state.causes import cost_of
from ...state.objects import Player
from ...state.stack import StackItem
from ..choice_points import IDS, life_of, mana_of
from ..observations import Announcement
from ..observations.id_counts import sure_moves
from ..observations.kinds import PAYS, kind_of
from ..priors import Situation
from ..run import Run
from .dispatch import make_change


def way_of_casting(run: Run, announcement: Announcement, player: Player) -> Plan:
    """Decide whether a spell was cast for an alternative cost that its sentence does not name."""
    plan = announcement.plan
    other_way = alternative_plan(plan)
    if other_way is None or not run.background.estimates or any(map(_is_always_stated, other_way.costs)):
        return plan
    life = sum(cost.amount for cost in other_way.costs if isinstance(cost, fx.PayLife) and isinstance(cost.amount, int))
    ids = sum(cost.count for cost in other_way.costs if isinstance(cost, fx.Sacrifice) and isinstance(cost.count, int))
    if_so = {mana_of(player): plan.mana.total, life_of(player): -life, IDS: ids or sure_moves(other_way.costs)}
    return other_way if run.whether(Situation.USES_ALTERNATIVE_COST, if_so) else plan


def _is_always_stated(cost: fx.Effect) -> bool:
    return isinstance(cost, fx.Discard)


def pay(run: Run, item: StackItem, announcement: Announcement, plan: Plan) -> None:
    game = run.game
    unpaid = list(plan.costs)
    for payment in announcement.payments:
        unpaid = [cost for cost in unpaid if not isinstance(cost, PAYS[kind_of(payment)])]
        item.did = True
        make_change(run, payment, cost_of(item.obj, is_certain=True), item)
    if run.background.estimates:
        own_tap = [cost for cost in unpaid if isinstance(cost, fx.Tap) and cost.who is Who.SELF]
        if own_tap:
            pay_costs(game, item, own_tap)
        pay_mana(game, item.controller, _price(run, item, announcement, plan), item, item.is_spell)
        if len(unpaid) > len(own_tap):
            pay_costs(game, item, [cost for cost in unpaid if cost not in own_tap])
    if announcement.payments or unpaid or game.unchecked:
        check_state(game)


def _price(run: Run, item: StackItem, announcement: Announcement, plan: Plan) -> Price:
    if not item.is_spell:
        return Price(plan.mana, not item.ability.unread)
    if item.targets and not item.it:  # for a reduction "if it targets a tapped creature"
        item.it = tuple(target.subject for target in item.targets[:1] if not isinstance(target.subject, Player))
    price = Price(plan.mana)
    if not plan.is_mana_stated:
        price = price_of(run.game, item.controller, plan.face, plan.mana, item)
    cost = price.cost
    if "delve" in plan.face.keywords:
        cost = cost.changed_by(-len(item.delved))
    if any(payment.verb is Verb.LOSE_LIFE for payment in announcement.payments):
        cost = ManaCost(cost.generic, tuple(symbol for symbol in cost.symbols if PHYREXIAN not in symbol))
    return Price(cost, price.is_known)
