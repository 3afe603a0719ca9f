"""Changes to permanents that stay where they are, and counters."""

from ....cards import effects as fx
from ....cards.terms import Quantity, Value, Zone
from ...state import events
from ...state.objects import POISON, Bonus, GameObject, Player, Subject
from ..attachments import attach
from ..characteristics import UNKNOWN_SIZE, add_bonus
from ..entering import become_copy, transform
from ..leaving import move, put
from ..permanents import add_counters, tap, untap
from ..questions import WhichObjects
from .resolution import Resolution, on_objects, on_players


def _change_counters(resolution: Resolution, effect: fx.Effect, holder: Subject, name: str, quantity: Quantity) -> bool:
    amount = resolution.amount(effect, quantity)
    if not amount or (isinstance(holder, GameObject) and not holder.is_permanent):
        return False
    if isinstance(effect, fx.RemoveCounters):
        amount = -amount
    return add_counters(resolution.game, holder, name, amount, resolution.cause)


@on_objects(fx.AddCounters, fx.RemoveCounters)
@on_players(fx.AddCounters, fx.RemoveCounters)
def _counters(resolution: Resolution, effect: fx.AddCounters | fx.RemoveCounters, holder: Subject) -> bool:
    return _change_counters(resolution, effect, holder, effect.counter, effect.amount)


@on_players(fx.GetEnergy)
def _energy(resolution: Resolution, effect: fx.GetEnergy, player: Player) -> bool:
    return _change_counters(resolution, effect, player, "energy", effect.amount)


@on_players(fx.GetPoison)
def _poison(resolution: Resolution, effect: fx.GetPoison, player: Player) -> bool:
    return _change_counters(resolution, effect, player, POISON, effect.amount)


@on_objects(fx.Pump)
def _pump(resolution: Resolution, effect: fx.Pump, permanent: GameObject) -> None:
    power = resolution.amount(effect, effect.power) or 0
    toughness = resolution.amount(effect, effect.toughness) or 0
    traits = frozenset(effect.keywords)
    bonus = Bonus(0, 0, traits, (power, toughness)) if effect.sets_base else Bonus(power, toughness, traits)
    add_bonus(resolution.game, permanent, bonus, resolution.cause)


@on_objects(fx.Animate)
def _animate(resolution: Resolution, effect: fx.Animate, permanent: GameObject) -> None:
    traits = {"creature", *effect.keywords}
    if effect.artifact:
        traits.add("artifact")
    base = None
    if effect.power is not Value.PRINTED:
        power = resolution.amount(effect, effect.power)
        toughness = resolution.amount(effect, effect.toughness)
        if power is None or toughness is None:
            traits.add(UNKNOWN_SIZE)
        else:
            base = (power, toughness)
    add_bonus(resolution.game, permanent, Bonus(0, 0, frozenset(traits), base), resolution.cause, effect.lasting)


@on_objects(fx.AddType)
def _add_type(resolution: Resolution, effect: fx.AddType, permanent: GameObject) -> None:
    add_bonus(resolution.game, permanent, Bonus(traits=frozenset({effect.word})), resolution.cause)


@on_objects(fx.GainLevel)
def _gain_level(resolution: Resolution, effect: fx.GainLevel, permanent: GameObject) -> None:
    if permanent.is_permanent:
        resolution.game.apply(events.SetLevel(permanent, effect.level))


@on_objects(fx.BecomeCopy)
def _become_copy(resolution: Resolution, effect: fx.BecomeCopy, original: GameObject) -> None:
    if not effect.this_turn:
        become_copy(resolution.game, resolution.item.source, original, resolution.cause)


@on_players(fx.Exchange)
def _exchange(resolution: Resolution, effect: fx.Exchange, player: Player) -> None:
    subjects = [target.subject for target in resolution.item.targets if target.is_there()]
    permanents = [subject for subject in subjects if isinstance(subject, GameObject) and subject.is_permanent]
    if len(permanents) != 2:
        return
    one, other = permanents
    controller = one.controller
    resolution.game.apply(events.GainControl(one, other.controller, resolution.cause))
    resolution.game.apply(events.GainControl(other, controller, resolution.cause))


@on_players(fx.Meld)
def _meld(resolution: Resolution, effect: fx.Meld, player: Player) -> bool:
    """Exile the two halves. The format has no object of two cards, so a token stands for what they become."""
    game = resolution.game
    source = resolution.item.source
    halves = [obj for obj in game.permanents_of(player) if obj.card and obj.card.layout == "meld"]
    partner = next((half for half in halves if half.card is not source.card), None)
    if partner is None or not source.is_permanent:
        return False
    if not move(game, events.Move(source, Zone.EXILE, resolution.cause, is_conditional=True)):
        return False
    return put(game, partner, Zone.EXILE, resolution.cause)


@on_players(fx.Crew)
def _crew(resolution: Resolution, effect: fx.Crew, player: Player) -> None:
    game = resolution.game
    power = 0
    while power < effect.power:
        able = [obj for obj in game.permanents_of(player) if obj.is_creature and not obj.status.is_tapped]
        able = [creature for creature in able if creature is not resolution.item.source]
        chosen = game.choose(WhichObjects(able, 1, effect, resolution.item))
        if not chosen:
            return
        tap(game, chosen[0], resolution.cause)
        power += max((chosen[0].status.size or (1, 1))[0], 1)


@on_objects(fx.Tap)
def _tap(resolution: Resolution, effect: fx.Tap, permanent: GameObject) -> bool:
    tap(resolution.game, permanent, resolution.cause)
    return permanent.is_permanent


@on_objects(fx.Untap)
def _untap(resolution: Resolution, effect: fx.Untap, permanent: GameObject) -> bool:
    untap(resolution.game, permanent, resolution.cause)
    return permanent.is_permanent


@on_objects(fx.Attach)
def _attach(resolution: Resolution, effect: fx.Attach, host: GameObject) -> bool:
    attach(resolution.game, resolution.item.source, host, resolution.cause)
    return host.is_permanent


@on_objects(fx.Regenerate)
def _regenerate(resolution: Resolution, effect: fx.Regenerate, permanent: GameObject) -> bool:
    return permanent.is_permanent and resolution.game.apply(events.ShieldFromDestruction(permanent))


@on_objects(fx.Transform)
def _transform(resolution: Resolution, effect: fx.Transform, permanent: GameObject) -> bool:
    transform(resolution.game, permanent, resolution.cause)
    return permanent.is_permanent


@on_objects(fx.GainControl)
def _gain_control(resolution: Resolution, effect: fx.GainControl, permanent: GameObject) -> bool:
    change = events.GainControl(permanent, resolution.item.controller, resolution.cause, effect.this_turn)
    return permanent.is_permanent and resolution.game.apply(change)
