"""Writes mana abilities, and the mana that is added, paid and lost."""

from ...output.objects import Seat
from ...output.reasons import UNKNOWN, Reason, by_effect
from ...state.causes import Agent
from ..origins import successor
from ..scene import Scene
from .activations import Activation, Expense, find_activations
from .colors import Mana, spelled, unpaid


def write_mana_abilities(scene: Scene, player: Seat, expense: Expense | None = None) -> None:
    """Write those that come before an expense is paid, or whose mana stays in the pool."""
    for activation in find_activations(scene, player, expense):
        source = activation.source
        number = scene.recorder.new_mana_ability(source, player)
        _pay_its_costs(scene, activation, Reason(Agent.COST, f"cost:#{number}"), expense)
        by = Reason(Agent.EFFECT, f"#{number}")
        _write(scene, player, "add", activation.mana, by)
        scene.recorder.life(player, player.life - activation.way.life, by)
        for mana in activation.mana:
            if mana.serial is None:
                scene.unspent[player].append(mana)
            else:
                scene.pool = scene.pool | {mana.serial: scene.view.mana[mana.serial]}
    spent = scene.unspent.get(player, [])
    if expense and sorted(mana.color for mana in spent) == sorted(expense.mana.symbols):
        for mana in spent:  # whichever source gave which colour, these are the colours that were paid
            mana.is_certain = True


def write_floated_mana(scene: Scene) -> None:
    """Write the mana abilities whose mana is in the pools."""
    if scene.view.mana:
        for player in scene.recorder.seats:
            write_mana_abilities(scene, player)


def _pay_its_costs(scene: Scene, activation: Activation, by: Reason, expense: Expense | None) -> None:
    source = activation.source
    player = source.controller
    way = activation.way
    if way.mana_needed and expense:
        _write(scene, player, "pay", _take_spare_mana(scene.unspent[player], way.mana_needed, expense), by)
    elif way.mana_needed:
        write_spent_mana(scene, by)
    if way.taps:
        scene.recorder.tap(source, True, by)
    if way.is_sacrificed:
        thing = successor(scene, source)
        scene.recorder.move(scene.release(source.oid), thing.zone if thing else "graveyard", by, "sacrifice")
        if thing:
            scene.track(source, thing)
        elif source.kind != "card":
            scene.ceasing.append(source)


def _take_spare_mana(unspent: list[Mana], count: int, expense: Expense) -> list[Mana]:
    """Take the mana for a Signet or the like: that which the expense can best do without."""

    def harm(mana: Mana) -> int:
        return unpaid(expense.mana.symbols, [other.color for other in unspent if other is not mana])

    is_a_choice = len({mana.color for mana in unspent}) > 1
    taken: list[Mana] = []
    while unspent and len(taken) < count:
        mana = min(unspent, key=harm)
        unspent.remove(mana)
        taken.append(mana)
    for mana in (*taken, *unspent):
        mana.is_certain &= not is_a_choice
    return taken


def write_spent_mana(scene: Scene, spent_on: Reason | None) -> None:
    """Write the mana that has been made and is not in a pool now. What is not spent on anything is lost."""
    left = scene.leaving_the_pool()
    for seat, player in enumerate(scene.recorder.seats):
        mana = [Mana(each.color, each.color, each.color) for each in left if each.seat == seat]
        mana += scene.unspent.pop(player, [])
        if spent_on:
            _write(scene, player, "pay", mana, spent_on)
        else:
            _write(scene, player, "lose-mana", mana, scene.recorder.causes["mana-empties"])
    if left:
        scene.pool = {serial: mana for serial, mana in scene.pool.items() if serial in scene.view.mana}


def write_pool(scene: Scene, spent_on: Reason | None = None) -> None:
    """Make the pools those of the view. Mana that no mana ability has explained comes from a spell or the like."""
    if not scene.view.exact or not (scene.pool or scene.view.mana or scene.unspent):
        return
    write_spent_mana(scene, spent_on)
    for serial, mana in scene.view.mana.items():
        if serial not in scene.pool:
            source = scene.ids.by_oid.get(mana.source)
            added = Mana(mana.color, mana.color, mana.color)
            _write(scene, scene.recorder.seats[mana.seat], "add", [added], by_effect(source) if source else UNKNOWN)
    scene.pool = scene.view.mana


def _write(scene: Scene, player: Seat, verb: str, mana: list[Mana], by: Reason) -> None:
    """Without estimates, mana whose colour is a guess is left out."""
    if not scene.estimates:
        mana = [each for each in mana if each.is_certain]
    if mana:
        by = by.as_estimate(not all(each.is_certain for each in mana))
        scene.recorder.note(f"{player.quoted} {verb} {spelled(each.color for each in mana)} by {by.text}")
