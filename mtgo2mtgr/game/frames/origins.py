"""Finds which card a new thing of a view is: MTGO gives a card a new id at most changes of zone."""

from ...mapping.facts import Verb
from ...mapping.views import Thing
from ...mtgr.values import SIDEBOARD
from ..output.mtgo_ids import hidden_in
from ..output.objects import RecordedObject
from ..output.unseen import card_from_library, hidden_from_library, top_card
from .scene import Scene

_TOKEN = "token"
"""In place of a zone, for a thing that comes from none."""


def predecessor(scene: Scene, thing: Thing, origin: str = "") -> int | None:
    """The id under which a thing was written before, if it was in sight."""
    if thing.previous in scene.gone and thing.previous != thing.oid:
        return thing.previous
    origin = origin or zone_before(thing)
    fitting = [
        oid for oid in scene.gone if _is_same_card(scene, oid, thing) and _may_come_from(scene, oid, thing, origin)
    ]
    return min(fitting, key=lambda oid: scene.gone[oid].zone not in ("stack", "hand"), default=None)


def successor(scene: Scene, obj: RecordedObject) -> Thing | None:
    """The thing that a card has become on leaving the stack or the battlefield."""
    if obj.kind != "card":
        return None
    for thing in scene.unwritten.values():
        if thing.zone != "stack" and predecessor(scene, thing) == obj.oid:
            return thing
    return None


def zone_before(thing: Thing) -> str:
    """The zone that a thing has come from, if the view says. MTGO's zone for entering says nothing."""
    return "" if thing.previous_zone == "entering" else thing.previous_zone


def _is_same_card(scene: Scene, oid: int, thing: Thing) -> bool:
    obj = scene.gone[oid]
    before = scene.written[oid]
    if obj.kind != "card" or before.owner != thing.owner or oid >= thing.oid:
        return False
    if before.catalog == thing.catalog:
        return True
    name = scene.name_of(thing.catalog)  # each face has a catalog id of its own
    return bool(name and obj.card is scene.cards.named(name)[0])


def _may_come_from(scene: Scene, oid: int, thing: Thing, origin: str) -> bool:
    zone = scene.gone[oid].zone
    if origin and zone != origin and thing.previous_zone != "stack":
        return False
    return zone != thing.zone or zone == "battlefield"


def card_behind(scene: Scene, thing: Thing, origin: str = "") -> RecordedObject | None:
    """The card that has become a thing, brought out of hiding if need be. None for a token."""
    oid = predecessor(scene, thing, origin)
    if oid is not None:
        card = scene.release(oid)
    else:
        origin = origin or _hidden_origin(scene, thing)
        if origin == _TOKEN:
            return None
        card = _known_card(scene, thing, origin) or _unknown_card(scene, thing, origin)
    identify(scene, card, thing)
    return card


def identify(scene: Scene, card: RecordedObject, thing: Thing) -> None:
    if card.hidden and _shows_its_face(thing):
        scene.recorder.identify(card, scene.named(thing), thing.catalog)


def _shows_its_face(thing: Thing) -> bool:
    return bool(thing.catalog) and not thing.face_down


def _known_card(scene: Scene, thing: Thing, origin: str) -> RecordedObject | None:
    """A card in a hidden zone that has been seen before, but that the last view did not show."""
    named = scene.named(thing) if _shows_its_face(thing) else None
    card = scene.live(thing.previous) or scene.live(thing.oid)
    if card and card.zone in ("hand", "library") and card.oid not in scene.written:
        return card
    if named is None or origin == "library":
        return None
    for card in scene.recorder.seats[thing.owner].zones[origin].values():
        if card.card is named[0] and card.oid not in scene.written:
            return card
    return None


def _unknown_card(scene: Scene, thing: Thing, origin: str) -> RecordedObject:
    recorder = scene.recorder
    player = recorder.seats[thing.owner]
    if origin != "library":
        return hidden_in(player, origin, thing.previous) or recorder.new_hidden(player, origin)
    if not _shows_its_face(thing) or _is_surveilled(scene, thing):
        return hidden_from_library(recorder, player)
    is_drawn = thing.zone == "hand" and scene.draws[player] > 0
    depth = 1 if is_drawn and top_card(player) else 0
    return card_from_library(recorder, player, scene.named(thing), thing.catalog, depth=depth)


def _is_surveilled(scene: Scene, thing: Thing) -> bool:
    """Whether it is a top card of a library that its owner has looked at, and that was hidden until now."""
    top = top_card(scene.recorder.seats[thing.owner])
    return thing.zone == "graveyard" and top is not None and top.hidden


def _hidden_origin(scene: Scene, thing: Thing) -> str:
    """Where a thing that was not in sight has come from, going by the sizes of its owner's hand and library."""
    if thing.previous_zone in ("hand", "library"):
        return thing.previous_zone
    if thing.zone == "battlefield" and _is_token(scene, thing):
        return _TOKEN
    if thing.zone == "hand":
        return _origin_of_a_card_in_hand(scene, thing)
    player = scene.recorder.seats[thing.owner]
    if hidden_in(player, "hand", 0) and _is_stated_to_leave_the_hand(scene, thing):
        return "hand"
    if scene.library_surplus(player) > 0:
        return "library"
    if scene.hand_surplus(player) > 0:
        return "hand"
    return _TOKEN if thing.zone == "battlefield" else SIDEBOARD


def _is_token(scene: Scene, thing: Thing) -> bool:
    name = scene.name_of(thing.catalog) or ""
    if thing.token or name.endswith(" Token"):
        return True
    if not any(fact.verb is Verb.TOKEN and fact.player == thing.owner for fact in scene.stated):
        return False
    player = scene.recorder.seats[thing.owner]
    is_a_card_missing = scene.library_surplus(player) > 0 or scene.hand_surplus(player) > 0
    return not name or not is_a_card_missing


def _origin_of_a_card_in_hand(scene: Scene, thing: Thing) -> str:
    player = scene.recorder.seats[thing.owner]
    if scene.hand_surplus(player) >= 0 and not scene.draws[player] and hidden_in(player, "hand", 0):
        return "hand"  # it was there already, and has come into sight
    if player.library > scene.view.library[thing.owner]:
        return "library"
    return SIDEBOARD


def _is_stated_to_leave_the_hand(scene: Scene, thing: Thing) -> bool:
    from_hand = (link for fact in scene.stated if fact.says.origin == "hand" for link in fact.cards)
    return any(link.catalog == thing.catalog for link in from_hand)
