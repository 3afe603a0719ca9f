"""Writes the moves of the objects that either of two views shows."""

from ...cards import effects as fx
from ...mapping.views import Thing
from ..output.objects import RecordedObject
from ..output.reasons import Reason
from .entering import create_token, enter
from .hidden_moves import write_vanishing
from .libraries import write_search
from .move_causes import is_state_based, manner_of
from .origins import card_behind, predecessor
from .scene import NO_LIMIT, Scene, StackEntry


def write_moves(
    scene: Scene, by: Reason, entry: StackEntry | None = None, limit: int = NO_LIMIT, with_deaths: bool = True
) -> None:
    """Write the things that came about before the id `limit`. `entry` is what is resolving.

    Without `with_deaths`, state-based actions wait for the end of the resolution.
    """
    for thing in list(scene.unwritten.values()):
        if thing.oid >= limit:
            break
        if thing.zone == "stack" or thing.oid not in scene.unwritten:
            continue
        oid = predecessor(scene, thing)
        if oid is not None:
            before = scene.gone[oid]
            if before.zone == "stack":
                continue
            if not with_deaths and is_state_based(scene, manner_of(scene, before, thing.zone, by, entry)):
                continue
        if card := card_behind(scene, thing):
            _move(scene, card, thing, by, entry)
        else:
            create_token(scene, thing, by, entry)


def _move(scene: Scene, card: RecordedObject, thing: Thing, by: Reason, entry: StackEntry | None) -> None:
    recorder = scene.recorder
    is_drawn = thing.zone == "hand" and scene.draws[card.owner]
    if card.zone == "library" and entry and entry.does(fx.Search) and not is_drawn:
        write_search(scene, entry, card.owner)
    if thing.zone == "battlefield":
        if card.zone == "battlefield":  # it left and came back between two views
            recorder.move(card, "exile", by)
        enter(scene, card, thing, by)
        return
    if card.zone != thing.zone:
        manner = manner_of(scene, card, thing.zone, by, entry)
        if manner.action == "draw":
            scene.draws[card.owner] -= 1
        recorder.move(card, thing.zone, manner.by, manner.action, holder=entry.source if entry else None)
    scene.track(card, thing)


def write_departures(scene: Scene, by: Reason, entry: StackEntry | None = None, with_deaths: bool = True) -> None:
    """Write the cards that have gone out of sight, and the tokens that have left the battlefield."""
    still_in_sight = {predecessor(scene, thing) for thing in scene.unwritten.values()}
    for oid, obj in list(scene.gone.items()):
        if oid in still_in_sight or obj.zone == "stack":
            continue
        if obj.kind == "card":
            write_vanishing(scene, scene.release(oid), by)
            continue
        zone = _where_a_token_goes(entry)
        manner = manner_of(scene, obj, zone, by, entry)
        if with_deaths or not is_state_based(scene, manner):
            scene.recorder.move(scene.release(oid), zone, manner.by, manner.action)
            scene.ceasing.append(obj)


def _where_a_token_goes(entry: StackEntry | None) -> str:
    if entry and entry.does(fx.Exile):
        return "exile"
    if entry and entry.does(fx.Bounce):
        return "hand"
    return "graveyard"
