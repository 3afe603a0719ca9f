"""Changes of life, and the damage that spells and abilities deal."""

from ...cards import effects as fx
from ...cards.terms import Value
from ...mapping.facts import Verb
from ..output.objects import Seat
from ..output.reasons import Reason
from .scene import Scene, StackEntry


def write_life(scene: Scene, by: Reason) -> None:
    for player in scene.recorder.seats:
        write_life_of(scene, player, by)


def write_life_of(scene: Scene, player: Seat, by: Reason) -> None:
    scene.recorder.life(player, player.life - scene.life_lost(player), by)


def write_life_changed_by(scene: Scene, entry: StackEntry) -> None:
    """A loss is written as damage too, if that is what the card does."""
    for player in scene.recorder.seats:
        lost = scene.life_lost(player)
        if lost > 0 and entry.does(fx.Damage) and (player in entry.targets or not entry.does(fx.LoseLife)):
            scene.recorder.damage(entry.source, player, lost, entry.by)
        write_life_of(scene, player, entry.by)


def write_damage_to_permanents(scene: Scene, entry: StackEntry) -> None:
    """One that has died shows no damage, so the card has to say how much it was."""
    printed = _printed_damage(scene, entry)
    for obj in list(scene.recorder.state.battlefield.values()):
        permanent = obj.permanent
        thing = scene.view.things.get(obj.oid)
        if permanent is None:
            continue
        if thing and thing.damage > permanent.damage:
            amount = thing.damage - permanent.damage
        elif not thing and printed is not None and entry.targets == [obj]:
            amount = printed
        else:
            continue
        scene.recorder.damage(entry.source, obj, amount, entry.by)
        permanent.damage += amount


def _printed_damage(scene: Scene, entry: StackEntry) -> int | None:
    """How much a card deals, if it deals one amount and that is known."""
    amounts = [effect.amount for effect in entry.effects if isinstance(effect, fx.Damage)]
    if amounts == [Value.ENERGY_PAID]:
        return _write_energy(scene, entry) or None
    if len(amounts) == 1 and isinstance(amounts[0], int):
        return amounts[0]
    return None


def _write_energy(scene: Scene, entry: StackEntry) -> int:
    """Write the narrated gain and payment, which come before the damage. Return how much was paid."""
    paid = 0
    for fact in [fact for fact in scene.stated if fact.says.counter == "energy"]:
        scene.stated.remove(fact)
        change = fact.says.count
        if fact.verb is Verb.REMOVE_COUNTERS:
            paid += change
            change = -change
        scene.recorder.add_counters(entry.obj.controller, "energy", change, entry.by)
    return paid
