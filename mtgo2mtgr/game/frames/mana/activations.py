"""Finds the mana abilities that were activated between two views, and which of its ways each source was used in."""

from operator import attrgetter
from typing import Any, NoReturn

from msgspec import Struct

from ....cards.mana_costs import FREE, ManaCost
from ...handover import take_over
from ...inference.mana.bill import Bill
from ...inference.mana.resources import Resort, Resources, price_of_way
from ...inference.object_ids import ObjectIds
from ...output.objects import RecordedObject, Seat
from ...rules.boosts import apply_boosts
from ...rules.mana import Way, Ways, sources_of
from ...state.game import Question, new_game
from ...state.objects import GameObject
from ..scene import Scene
from ..taps import newly_tapped
from .colors import Mana, settle_colors


class Expense(Struct, frozen=True):
    """A cost that is being paid."""

    mana: ManaCost
    source: RecordedObject | None = None
    """A permanent that is tapped or sacrificed for another part of the cost, and so makes no mana."""
    taps_others: bool = False
    """As convoke and crew do. Then only lands are taken to be tapped for mana."""
    may_use_up_sources: bool = True
    """False if something else explains why a Treasure or the like has gone."""


class Activation(Struct):
    """One use of a mana ability."""

    source: RecordedObject
    way: Way
    mana: list[Mana]


def find_activations(scene: Scene, player: Seat, expense: Expense | None) -> list[Activation]:
    """With no expense, only those whose mana is in the pool."""
    used = [permanent for permanent in _changed_permanents(scene, player) if _made_mana(scene, permanent, expense)]
    if not used:
        return []
    options, recorded = _ways_by_the_rules(scene, player, used)
    cost = expense.mana if expense else FREE
    from_pool = [mana.color for mana in scene.leaving_the_pool() if mana.seat == scene.seat(player)]
    activations = [
        _activation(scene, recorded[source], way, options[source], is_paying=expense is not None)
        for source, way in _likeliest_ways(options, cost, from_pool).items()
    ]
    spent = [mana for activation in activations for mana in activation.mana if mana.serial is None]
    is_all_known = expense is not None and not expense.taps_others and len(activations) == len(used)
    settle_colors(spent, from_pool, cost.symbols, is_all_known)
    return sorted(activations, key=lambda activation: activation.way.mana_needed)


def _ways_by_the_rules(
    scene: Scene, player: Seat, used: list[RecordedObject]
) -> tuple[dict[GameObject, Ways], dict[GameObject, RecordedObject]]:
    """Lay the table out for the rules, which know of Blood Moon and the like. Also return which object is which."""
    game = new_game(_never_asked)
    recorded = take_over(scene.recording, game, ObjectIds())
    apply_boosts(game)
    options = {}
    for source, ways in sources_of(game, game.players[scene.seat(player)]):
        if recorded[source] in used:
            fitting = tuple(way for way in ways.all if _fits_the_view(scene, recorded[source], way))
            if fitting:
                options[source] = Ways(fitting)
    game.close()
    return options, recorded


def _never_asked(question: Question[Any], /) -> NoReturn:
    raise AssertionError(f"working out mana sources asked {question}")


def _changed_permanents(scene: Scene, player: Seat) -> list[RecordedObject]:
    permanents = scene.recorder.state.battlefield.values()
    tapped = newly_tapped(scene)
    changed = (each for each in permanents if each in tapped or each.oid in scene.gone or _floating(scene, each))
    return [permanent for permanent in changed if permanent.controller is player and scene.view.exact]


def _floating(scene: Scene, source: RecordedObject) -> dict[int, str]:
    """By serial number, the colours of the new mana in a pool that has come from a source."""
    new = ((serial, mana) for serial, mana in scene.view.mana.items() if serial not in scene.pool)
    return {serial: mana.color for serial, mana in new if mana.source == source.oid}


def _made_mana(scene: Scene, permanent: RecordedObject, expense: Expense | None) -> bool:
    if _floating(scene, permanent):
        return True
    if expense is None or permanent is expense.source:
        return False
    if permanent.oid in scene.gone:
        return expense.may_use_up_sources and bool(permanent.printed.mana)
    return not expense.taps_others or "land" in (permanent.types or "")


def _fits_the_view(scene: Scene, source: RecordedObject, way: Way) -> bool:
    colors = "".join(way.mana)
    if any(color not in colors for color in _floating(scene, source).values()):
        return False
    if way.life > max(scene.life_lost(source.controller), 0):
        return False
    thing = scene.view.things.get(source.oid)
    if thing is None:
        return way.is_sacrificed
    return not way.is_sacrificed and way.taps == (thing.tapped and not source.tapped)


def _likeliest_ways(options: dict[GameObject, Ways], cost: ManaCost, pool: list[str]) -> dict[GameObject, Way]:
    """Each source is used in its plainest way, unless the cost needs another."""
    free = [(source, ways.free) for source, ways in options.items() if ways.free]
    resorts = [Resort(price_of_way(way), source, way) for source, ways in options.items() for way in ways.costly]
    bill = Bill(cost, tuple(pool), Resources(free, sorted(resorts, key=attrgetter("price"))))
    unavoidable = bill.distinct([resort for resort in resorts if resort.obj and not options[resort.obj].free])
    chosen = {resort.obj: resort.way for resort in bill.cheapest(unavoidable).resorts}
    return {source: chosen.get(source) or ways.free or ways.all[0] for source, ways in options.items()}


def _activation(scene: Scene, source: RecordedObject, way: Way, ways: Ways, is_paying: bool) -> Activation:
    """Its mana that is in the pool has a known colour, and so has that which MTGO's prompts have shown."""
    mana = [Mana(color, color, color, serial=serial) for serial, color in _floating(scene, source).items()]
    if not is_paying:
        return Activation(source, way, mana)
    possible = "".join(dict.fromkeys("".join(colors for each in ways.all for colors in each.mana)))
    payment = scene.view.payment
    shown = payment.gave.get(source.oid) if payment and len(way.mana) == 1 else None
    for colors in way.mana[len(mana) :]:
        mana.append(Mana(shown or (possible if len(ways.all) > 1 else colors), shown or colors))
    return Activation(source, way, mana)
