"""Resolutions, which a view shows only by what they leave behind."""

from ...cards import effects as fx
from ...cards.mana_costs import read_mana_cost
from ...cards.terms import NotPaid
from ...mapping.facts import Fact, Link, Verb
from ...mapping.views import Thing
from ..output.objects import RecordedObject
from ..output.reasons import Reason, by_cost
from .delayed import write_delayed_effects
from .entering import enter
from .hidden_moves import write_hidden_moves, write_vanishing
from .libraries import write_looks
from .life import write_damage_to_permanents, write_life_changed_by
from .mana.activations import Expense
from .mana.lines import write_floated_mana, write_mana_abilities, write_spent_mana
from .moves import write_departures, write_moves
from .origins import identify, successor
from .priority import write_pass
from .scene import NO_LIMIT, Scene, StackEntry
from .stated import write_stated, write_stated_before_moves
from .taps import write_taps
from .traits import write_traits

_CHANGE_LIFE = (fx.Damage, fx.GainLife, fx.LoseLife, fx.PayLife)


def resolve_departed(scene: Scene, limit: int) -> None:
    """Write all that has left the top of the stack, with the things that came about before the id `limit`."""
    while scene.top_has_left:
        entry = scene.stack.pop()
        if fizzle := _sentence_of_its_fizzling(scene, entry):
            scene.stated.remove(fizzle)
            scene.recorder.leave_top(entry.obj, fizzles=True)
            leave_stack(scene, entry, scene.recorder.causes["no-legal-target"])
            continue
        _begin(scene, entry)
        _remove_targeted_spells(scene, entry)
        _resolve(scene, entry, limit)


def resolve_in_part(scene: Scene, entry: StackEntry) -> None:
    """For a spell or ability that is still on the stack, because a player has a choice to make."""
    _begin(scene, entry)
    _write_effects(scene, entry, NO_LIMIT, is_last=True)
    write_moves(scene, entry.by, entry)


def _begin(scene: Scene, entry: StackEntry) -> None:
    if not entry.is_resolving:
        entry.is_resolving = True
        write_pass(scene)
        scene.cease_tokens()
        scene.recorder.leave_top(entry.obj)


def _sentence_of_its_fizzling(scene: Scene, entry: StackEntry) -> Fact | None:
    own = entry.fact.card if entry.fact else None
    for fact in scene.stated:
        if fact.verb is Verb.FIZZLE and fact.card and own and _is_same(fact.card, own):
            return fact
    return None


def _is_same(link: Link, other: Link) -> bool:
    return link.oid == other.oid or (not link.oid and link.name == other.name)


def _remove_targeted_spells(scene: Scene, entry: StackEntry) -> None:
    """Write the end of the spells and abilities that one has countered, or has moved elsewhere."""
    if not (entry.plan and entry.plan.aims_at_spells) or entry.does(fx.Storm):
        return
    for target in entry.targets:
        victim = next((other for other in scene.stack if target in (other.obj, other.source)), None)
        if victim and victim.obj.oid not in scene.view.things:
            scene.stack.remove(victim)
            if entry.does(fx.Counter):
                scene.recorder.countered(victim.obj, entry.by)
            leave_stack(scene, victim, entry.by)


def _resolve(scene: Scene, entry: StackEntry, limit: int) -> None:
    obj = entry.obj
    thing = scene.view.things.get(obj.oid)
    if thing and thing.zone == "battlefield" and obj.kind != "ability":
        _resolve_as_a_permanent(scene, entry, thing, limit)
        return
    if thing:  # it was taken for an ability, and is a card after all
        del scene.written[obj.oid]
        scene.unwritten[obj.oid] = thing
    afterwards = successor(scene, obj)
    if afterwards and afterwards.previous_zone == "battlefield" and obj.printed.types not in ("", "?"):
        scene.recorder.enter(obj, scene.recorder.causes["resolution"])  # it came and went between two views
    else:
        _resolve_by_its_effects(scene, entry, afterwards, limit)


def _resolve_as_a_permanent(scene: Scene, entry: StackEntry, thing: Thing, limit: int) -> None:
    by = scene.recorder.causes["resolution"]
    enter(scene, entry.obj, thing, by)
    host = next(iter(entry.targets), None)
    if "aura" in entry.obj.printed.traits and isinstance(host, RecordedObject):
        scene.recorder.attach(entry.obj, host, by)
    if not scene.top_has_left:
        write_traits(scene, entry.by)
        write_stated(scene, entry.by, entry)
        write_moves(scene, entry.by, entry, limit)
    write_delayed_effects(scene, entry)


def _resolve_by_its_effects(scene: Scene, entry: StackEntry, afterwards: Thing | None, limit: int) -> None:
    """When several have resolved between two views, each takes what it can have done, and the last takes the rest."""
    is_last = not scene.top_has_left
    if afterwards and not is_last:
        _write_effects(scene, entry, min(afterwards.oid, limit), is_last)
    elif is_last or entry.effects:
        _write_effects(scene, entry, limit, is_last)
    for player in entry.searchers:
        scene.recorder.shuffle(player, entry.by)
    write_delayed_effects(scene, entry)
    leave_stack(scene, entry, scene.recorder.causes["resolution"])
    if is_last:
        write_moves(scene, entry.by, entry, limit)
        write_departures(scene, entry.by, entry)


def _write_effects(scene: Scene, entry: StackEntry, limit: int, is_last: bool) -> None:
    if is_last and not scene.payment_follows:
        _pay_mana(scene, entry)
    write_looks(scene, entry)
    write_damage_to_permanents(scene, entry)
    write_stated_before_moves(scene, entry)
    write_moves(scene, entry.by, entry, limit, with_deaths=False)
    if is_last:
        _write_the_rest(scene, entry)
        return
    if entry.does(fx.Draw, fx.Dig, fx.Search):
        write_hidden_moves(scene, entry.by)
    if entry.does(*_CHANGE_LIFE):
        write_life_changed_by(scene, entry)


def _pay_mana(scene: Scene, entry: StackEntry) -> None:
    """Write the mana that was paid as it resolved, such as for Mana Leak."""
    cost = next(filter(None, map(_mana_asked_for, entry.effects)), None)
    if cost is None or entry.does(fx.Tap) or not scene.view.exact:
        return
    for player in scene.recorder.seats:
        write_mana_abilities(scene, player, Expense(read_mana_cost(cost), may_use_up_sources=False))
    if scene.unspent:
        write_spent_mana(scene, by_cost(entry.obj))


def _mana_asked_for(effect: fx.Effect) -> str:
    if isinstance(effect.when, NotPaid):
        return effect.when.cost
    return effect.cost if isinstance(effect, fx.PayMana) else ""


def _write_the_rest(scene: Scene, entry: StackEntry) -> None:
    """Write every change on which nothing later has a claim."""
    write_departures(scene, entry.by, entry, with_deaths=False)
    write_hidden_moves(scene, entry.by)
    if entry.does(*_CHANGE_LIFE) or not (scene.payment_follows or scene.is_combat_damage_due):
        write_life_changed_by(scene, entry)
    if not (scene.payment_follows or scene.turn_or_attack_follows):
        write_floated_mana(scene)
        write_taps(scene, entry.by)
    write_traits(scene, entry.by)
    write_stated(scene, entry.by, entry)


def leave_stack(scene: Scene, entry: StackEntry, by: Reason) -> None:
    obj = entry.obj
    thing = successor(scene, obj)
    if obj.oid in scene.gone:
        scene.release(obj.oid)
    if obj.kind != "card":
        scene.recorder.cease(obj, by)
        return
    if thing is None:
        write_vanishing(scene, obj, by)
        return
    identify(scene, obj, thing)
    if thing.zone == "battlefield":
        enter(scene, obj, thing, by)
        return
    exiles_itself = thing.zone == "exile" and obj.face and "adventure" not in obj.printed.traits  # as aftermath does
    scene.recorder.move(obj, thing.zone, entry.by if exiles_itself else by)
    scene.track(obj, thing)
