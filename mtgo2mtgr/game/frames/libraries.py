"""Searching a library, and looking at its top cards."""

from ...cards import effects as fx
from ...cards.terms import Who
from ...mapping.facts import Fact
from ..output.objects import Seat
from ..output.reasons import Reason
from ..output.unseen import card_from_library, top_card
from .scene import Scene, StackEntry

_MOST_LOOKED_AT = 10  # more cards than this are a search


def write_search(scene: Scene, entry: StackEntry, player: Seat) -> None:
    if player not in entry.searchers:
        entry.searchers.append(player)
        scene.recorder.search(player, entry.by)


def write_looks(scene: Scene, entry: StackEntry) -> None:
    """Library cards are in a view only while the log's owner looks at them."""
    recorder = scene.recorder
    if any(map(_is_a_certain_search, entry.effects)):
        write_search(scene, entry, entry.obj.controller)
    seen = scene.view.things_in("library")
    if seen and (entry.does(fx.Search) or len(seen) > _MOST_LOOKED_AT):
        write_search(scene, entry, recorder.seats[seen[0].owner])
        return
    depth = 1 if len(seen) == 1 else 0
    for thing in seen:
        if thing.catalog and not scene.live(thing.oid):
            owner = recorder.seats[thing.owner]
            card = card_from_library(recorder, owner, scene.named(thing), thing.catalog, depth=depth)
            scene.ids.bind(card, thing.oid)
            recorder.look(card, entry.obj.controller, entry.by)


def _is_a_certain_search(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.Search) and effect.who is Who.YOU and not effect.optional


def write_scry(scene: Scene, player: Seat, fact: Fact, by: Reason) -> None:
    """Follow a known top card. If some cards stay on top and others do not, it may be either."""
    top = top_card(player)
    if top is None or not fact.says.x:
        return
    if fact.says.count:
        scene.recorder.untrack(top)
    else:
        scene.recorder.move(top, "library", by, place="bottom")
