"""Changes to permanents that stay where they are, and counters."""

from dataclasses import replace

from ....cards import effects as fx
from ....cards.stakes import stakes_of
from ....cards.terms import Circumstance, Duration, Quantity, Value, Who, Zone
from ...state import events
from ...state.causes import Agent
from ...state.game import Modifier
from ...state.objects import POISON, Bonus, GameObject, Player, Size, Subject
from ..attachments import attach
from ..characteristics import UNKNOWN_SIZE, add_bonus, traits_given
from ..entering import become_copy, transform
from ..leaving import move, put
from ..permanents import add_counters, tap, untap
from ..questions import WhichObjects
from ..replacement import counters_put
from .ongoing import begin_ongoing, last_turn_of
from .resolution import Resolution, on_objects, on_players


def _change_counters(resolution: Resolution, effect: fx.Effect, holder: Subject, name: str, quantity: Quantity) -> bool:
    amount = resolution.amount(effect, quantity)
    if not amount or (isinstance(holder, GameObject) and not holder.is_permanent):
        return False
    if isinstance(effect, fx.RemoveCounters):
        amount = -amount
    elif isinstance(holder, GameObject) and resolution.cause.agent is not Agent.COST:
        amount = counters_put(resolution.game, holder, name, amount)
    return add_counters(resolution.game, holder, name, amount, resolution.cause, _is_entered_with(resolution, effect))


def _is_entered_with(resolution: Resolution, effect: fx.Effect) -> bool:
    """Whether these are the counters of "return it with a counter on it", which a log need not state."""
    item = resolution.item
    return effect.when is Circumstance.DID and item.done > 1 and isinstance(item.effects[item.done - 2], fx.Return)


@on_objects(fx.AddCounters, fx.RemoveCounters)
@on_players(fx.AddCounters, fx.RemoveCounters)
def _counters(resolution: Resolution, effect: fx.AddCounters | fx.RemoveCounters, holder: Subject) -> bool:
    return _change_counters(resolution, effect, holder, effect.counter, effect.amount)


@on_objects(fx.EntersWithCounters)
def _enter_with_counters(resolution: Resolution, effect: fx.EntersWithCounters, permanent: GameObject) -> bool:
    amount = resolution.amount(effect, effect.amount) or 0
    return permanent.is_permanent and add_counters(
        resolution.game, permanent, effect.counter, amount, resolution.cause, is_automatic=True
    )


@on_players(fx.GetEnergy)
def _energy(resolution: Resolution, effect: fx.GetEnergy, player: Player) -> bool:
    return _change_counters(resolution, effect, player, "energy", effect.amount)


@on_players(fx.GetPoison)
def _poison(resolution: Resolution, effect: fx.GetPoison, player: Player) -> bool:
    return _change_counters(resolution, effect, player, POISON, effect.amount)


def _reshape(resolution: Resolution, effect: fx.Effect, permanent: GameObject, bonus: Bonus) -> None:
    if effect.duration in (Duration.THIS_TURN, Duration.ALWAYS):
        add_bonus(resolution.game, permanent, bonus, resolution.cause, effect.duration is Duration.ALWAYS)
        return
    power, toughness = bonus.base or (bonus.power, bonus.toughness)
    keywords = tuple(sorted(bonus.traits))
    boost = fx.Boost(power, toughness, keywords, bonus.base is not None, who=Who.IT, duration=effect.duration)
    begin_ongoing(resolution, boost, permanent)


def _base_size(resolution: Resolution, effect: fx.Pump | fx.Animate, permanent: GameObject) -> Size | None:
    face = permanent.face
    power = face.power if effect.power is Value.PRINTED else resolution.amount(effect, effect.power)
    toughness = face.toughness if effect.toughness is Value.PRINTED else resolution.amount(effect, effect.toughness)
    if power is None or toughness is None:
        return None
    return power, toughness


@on_objects(fx.Pump)
def _pump(resolution: Resolution, effect: fx.Pump, permanent: GameObject) -> None:
    item = resolution.item
    meant = item.it
    if effect.who is Who.EACH:  # "its power" is then that of each in turn
        item.it = (permanent,)
    traits = traits_given(effect.keywords, item.chosen or item.source.status.chosen)
    if effect.sets_base:
        bonus = Bonus(0, 0, traits, _base_size(resolution, effect, permanent))
    else:
        power = resolution.amount(effect, effect.power)
        toughness = resolution.amount(effect, effect.toughness)
        bonus = Bonus(power or 0, toughness or 0, traits)
    item.it = meant
    _reshape(resolution, effect, permanent, bonus)


@on_objects(fx.Animate)
def _animate(resolution: Resolution, effect: fx.Animate, permanent: GameObject) -> None:
    traits = {"creature", *effect.keywords}
    base = None
    if effect.power is not Value.PRINTED:
        base = _base_size(resolution, effect, permanent)
        if base is None:
            traits.add(UNKNOWN_SIZE)
    _reshape(resolution, effect, permanent, Bonus(0, 0, frozenset(traits), base))


@on_objects(fx.GainLevel)
def _gain_level(resolution: Resolution, effect: fx.GainLevel, permanent: GameObject) -> None:
    if permanent.is_permanent:
        resolution.game.apply(events.SetLevel(permanent, effect.level))


@on_objects(fx.BecomeCopy)
def _become_copy(resolution: Resolution, effect: fx.BecomeCopy, original: GameObject) -> None:
    """The format cannot end a copy, so one that lasts only for a time keeps its name and takes the other's shape."""
    copier = resolution.item.source
    face = original.face
    if effect.duration is Duration.ALWAYS:
        become_copy(resolution.game, copier, original, resolution.cause)
        return
    lost = {fx.LOST + trait for trait in copier.face.traits - face.traits}
    _reshape(resolution, effect, copier, Bonus(0, 0, face.traits | lost | {fx.RENAMED}, face.size))
    if face.statics:
        resolution.game.apply(events.Unfollowed(stakes_of(effect), events.Unknown.STATIC_ABILITY))


@on_objects(fx.PhaseOut)
def _phase_out(resolution: Resolution, effect: fx.PhaseOut, permanent: GameObject) -> None:
    """The format has no word for it, so the permanent stays where it is and the rules pass it over."""
    game = resolution.game
    if game.combat:
        game.apply(events.LeaveCombat(permanent))
    if effect.duration is Duration.ALWAYS:
        is_own = permanent.controller is resolution.item.controller
        effect = replace(effect, duration=Duration.UNTIL_YOUR_TURN if is_own else Duration.THIS_TURN)
    _reshape(resolution, effect, permanent, Bonus(traits=frozenset({fx.PHASED_OUT, fx.NO_ABILITIES})))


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
    item = resolution.item
    attachment = item.fighter if effect.of_chosen else item.source
    if attachment:
        attach(resolution.game, attachment, host, resolution.cause)
    return host.is_permanent


@on_objects(fx.AttachToIt)
def _attach_to_it(resolution: Resolution, effect: fx.AttachToIt, attachment: GameObject) -> None:
    item = resolution.item
    attach(resolution.game, attachment, next(iter(item.earlier_it), item.source), resolution.cause)


@on_objects(fx.Unattach)
def _unattach(resolution: Resolution, effect: fx.Unattach, attachment: GameObject) -> None:
    if attachment.is_permanent and attachment.status.host:
        resolution.game.apply(events.Attach(attachment, None, resolution.cause))


@on_objects(fx.LeaveCombat)
def _leave_combat(resolution: Resolution, effect: fx.LeaveCombat, creature: GameObject) -> None:
    if resolution.game.combat:
        resolution.game.apply(events.LeaveCombat(creature))


@on_objects(fx.SkipsUntap)
def _skip_untap(resolution: Resolution, effect: fx.SkipsUntap, permanent: GameObject) -> None:
    game = resolution.game
    last_turn = last_turn_of(game, Duration.NEXT_TURN, permanent.controller)
    game.apply(events.Modify(Modifier.STAYS_TAPPED, permanent, last_turn))


@on_objects(fx.Regenerate)
def _regenerate(resolution: Resolution, effect: fx.Regenerate, permanent: GameObject) -> bool:
    return permanent.is_permanent and resolution.game.apply(events.ShieldFromDestruction(permanent))


@on_objects(fx.Transform)
def _transform(resolution: Resolution, effect: fx.Transform, permanent: GameObject) -> bool:
    transform(resolution.game, permanent, resolution.cause)
    return permanent.is_permanent


@on_objects(fx.GainControl)
def _gain_control(resolution: Resolution, effect: fx.GainControl, permanent: GameObject) -> bool:
    game = resolution.game
    player = resolution.item.controller
    if effect.by_opponent:
        player = game.opponent(player)
    change = events.GainControl(permanent, player, resolution.cause, effect.duration is Duration.THIS_TURN)
    if not permanent.is_permanent or not game.apply(change):
        return False
    if effect.duration in (Duration.WHILE_SOURCE_STAYS, Duration.WHILE_SOURCE_IS_TAPPED):
        begin_ongoing(resolution, effect, permanent)
    return True
