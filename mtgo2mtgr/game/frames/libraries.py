"""Searching a library, and looking at its top cards."""

from ...cards import effects as fx
from ...cards.terms import Who
from ...mapping.facts import Fact
from ..output.objects import Seat
from ..output.reasons import Reason
from ..output.unseen import card_from_library, draw, hidden_from_library, top_card
from .scene import Scene, StackEntry

_MOST_LOOKED_AT = 10  # more cards than this are a search
_REACH_INTO_A_LIBRARY = (fx.Search, fx.Dig, fx.Mill, fx.ExileTop, fx.Shuffle)
"""After one of these, it is not known which cards were on top."""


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
    entry.has_looked |= bool(seen)
    if not entry.has_looked and (scene.has_left(entry) or scene.unwritten):
        _write_unseen_look(scene, entry)


def _write_unseen_look(scene: Scene, entry: StackEntry) -> None:
    """Write a scry or surveil that no view shows, such as the opponent's."""
    recorder = scene.recorder
    player = entry.obj.controller
    for place, effect in enumerate(entry.effects):
        if not (isinstance(effect, fx.Scry) and _is_certain(effect) and isinstance(effect.amount, int)):
            continue
        earlier = entry.effects[:place]
        if any(isinstance(each, _REACH_INTO_A_LIBRARY) for each in earlier):
            return
        if any(isinstance(each, fx.Draw) for each in earlier):
            if any(thing.zone == "hand" for thing in scene.unwritten.values()):
                return
            for _ in range(min(scene.draws.pop(player, 0), player.library)):
                draw(recorder, player, entry.by)
        entry.has_looked = True
        for depth in range(1, min(effect.amount, player.library, _MOST_LOOKED_AT) + 1):
            recorder.look(hidden_from_library(recorder, player, depth=depth), player, entry.by)
        return


def _is_certain(effect: fx.Effect) -> bool:
    return effect.who is Who.YOU and effect.when is None and not effect.optional


def _is_a_certain_search(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.Search) and effect.who is Who.YOU and not effect.optional


def write_scry(scene: Scene, player: Seat, fact: Fact, by: Reason) -> None:
    """Write the cards that went to the bottom. If others stayed on top, it is not known which a seen card was."""
    on_top = fact.says.count
    to_the_bottom = min(fact.says.x or 0, _MOST_LOOKED_AT)
    if not to_the_bottom:
        return
    depths = range(1, min(on_top + to_the_bottom, _MOST_LOOKED_AT) + 1)
    cards = [card for depth in depths if (card := top_card(player, depth))]
    if on_top and not (len(cards) == len(depths) and all(card.hidden for card in cards)):
        for card in cards:
            scene.recorder.untrack(card)
        return
    for card in cards[:to_the_bottom]:
        scene.recorder.move(card, "library", by, place="bottom")
