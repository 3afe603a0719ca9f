"""What spells cost, and paying mana."""

from msgspec import Struct

from ...cards import effects as fx
from ...cards.mana_costs import ManaCost
from ...cards.model import Face
from ...cards.terms import Who, Zone
from ..state import events
from ..state.causes import Cause, cost_of, effect_of
from ..state.game import GameState
from ..state.objects import GameObject, Kind, Player
from ..state.stack import StackItem
from .damage import gain_life
from .leaving import put, sacrifice
from .mana import Payment, Way
from .permanents import add_counters, tap
from .questions import WhichObjects, WhichPayment
from .scope import Scope, in_force

PHYREXIAN_LIFE = 2


class Price(Struct):
    """What a spell costs, and whether every reduction and tax could be worked out."""

    cost: ManaCost
    is_known: bool = True


def price_of(game: GameState, player: Player, face: Face, base: ManaCost, spell: StackItem | None = None) -> Price:
    """Apply the reductions and taxes on a spell: its own, and those of permanents."""
    may_be_changed = any(source.face.changes_costs for source in game.with_statics)
    if not (may_be_changed or face.changes_costs or game.ongoing):
        return Price(base)
    card = spell.obj if spell else GameObject(Kind.CARD, player, player, face=face, traits=face.traits)
    changes = [_own_change(Scope(game, player, card, spell), effect) for effect in face.statics]
    for scope, effect in in_force(game, fx.ChangeCost):
        if effect.who is not Who.SELF and scope.includes(effect.who, player) and scope.fits(card, effect.what):
            changes.append(scope.amount(effect.amount))
    cost = base.changed_by(sum(filter(None, changes)))
    for scope, least in in_force(game, fx.LeastCost):
        cost = cost.changed_by(max((scope.amount(least.amount) or 0) - cost.total, 0))
    return Price(cost, None not in changes)


def _own_change(scope: Scope, effect: fx.Effect) -> int | None:
    if not isinstance(effect, fx.ChangeCost) or effect.who is not Who.SELF:
        return 0
    applies = scope.holds(effect.when)
    if applies is None:
        return None
    return scope.amount(effect.amount) if applies else 0


def pay_mana(game: GameState, player: Player, price: Price, item: StackItem, is_casting: bool = False) -> None:
    """Pay a mana cost of a spell or ability, or one that it asks for as it resolves."""
    if not price.cost.total:
        return
    payment = game.choose(WhichPayment(player, price.cost, item, is_casting, price.is_known))
    make_payment(game, player, payment, item)


def make_payment(game: GameState, player: Player, payment: Payment, item: StackItem) -> None:
    cause = cost_of(item.obj)
    for symbol in payment.paid_with_life:
        if symbol[0] in "WUBRG":  # the format cannot name the colourless one
            game.apply(events.RecordChoice(item.obj, "symbol", f"{{{'/'.join(symbol)}}} life", is_certain=False))
        game.apply(events.ChangeLife(player, -PHYREXIAN_LIFE, cause))
    for card in payment.delved:
        put(game, card, Zone.EXILE, cause)
    item.delved += payment.delved
    if item.colors_spent is None and item.face.statics:
        item.colors_spent = _colors_in(payment)
    for permanent, way in payment.uses:
        use_source(game, permanent, way, cause)
    if payment.pool != player.pool:
        game.apply(events.SetPool(player, payment.pool))


def _colors_in(payment: Payment) -> int:
    """The most colours that the sources of a payment can have given."""
    colors: set[str] = set()
    for options in sorted((mana for _, way in payment.uses for mana in way.mana), key=len):
        colors.update(sorted(set(options) - colors - {"C"})[:1])
    return len(colors)


def use_source(game: GameState, permanent: GameObject, way: Way, cause: Cause) -> None:
    """Pay the costs of a mana ability."""
    if way.taps:
        tap(game, permanent, cause)
    if way.life:
        game.apply(events.ChangeLife(permanent.controller, -way.life, effect_of(permanent)))
    for cost in way.other_costs:
        _pay_other_cost(game, permanent, cost, cause)
    if way.is_sacrificed:
        sacrifice(game, permanent, cause)


def _pay_other_cost(game: GameState, source: GameObject, cost: fx.Effect, cause: Cause) -> None:
    if isinstance(cost, fx.RemoveCounters) and isinstance(cost.amount, int):
        add_counters(game, source, cost.counter, -cost.amount, cause)
    if isinstance(cost, fx.GainLife) and isinstance(cost.amount, int):
        player = source.controller if cost.who is Who.YOU else game.opponent(source.controller)
        gain_life(game, player, cost.amount, effect_of(source))
    if not isinstance(cost, fx.Tap | fx.Sacrifice):
        return
    for permanent in game.choose(WhichObjects(payable_with(game, source, cost), 1, cost)):
        if isinstance(cost, fx.Tap):
            tap(game, permanent, cause)
        else:
            sacrifice(game, permanent, cause)


def payable_with(game: GameState, source: GameObject, cost: fx.Effect) -> list[GameObject]:
    """The permanents that could be tapped or sacrificed for a cost of the source's."""
    fitting = Scope(game, source.controller, source).fitting(Zone.BATTLEFIELD, cost.what)
    return [permanent for permanent in fitting if permanent.controller is source.controller]
