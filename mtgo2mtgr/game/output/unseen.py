"""Gives an id to a card in a library when it is first needed."""

from ...cards.model import Named
from .objects import RecordedObject, Seat
from .reasons import Reason
from .recorder import Recorder


def top_card(player: Seat, depth: int = 1) -> RecordedObject | None:
    for obj in player.zones["library"].values():
        if obj.position == ("top", depth):
            return obj
    return None


def _spare_zone(recorder: Recorder, player: Seat) -> str:
    """Where a card that has no id yet can come from: the library, unless every card there has one."""
    known = player.zones["library"]
    while known and player.library <= len(known):
        recorder.untrack(next(iter(known.values())))
    if player.library > len(known):
        return "library"
    return 'outside "unknown"'


def room_in_library(recorder: Recorder, player: Seat, depth: int) -> tuple[str, int]:
    """The zone and the depth at which a card can be introduced that is wanted at this depth, or at none."""
    if depth and (obj := top_card(player, depth)):
        recorder.untrack(obj)
    zone = _spare_zone(recorder, player)
    if zone == "library" and depth <= player.library:
        return zone, depth
    return zone, 0


def clear_top(recorder: Recorder, player: Seat) -> None:
    """Forget what is known of the top of a library."""
    for obj in list(player.zones["library"].values()):
        if obj.position and obj.position[0] == "top":
            recorder.untrack(obj)


def hidden_from_library(recorder: Recorder, player: Seat, estimated: bool = False, depth: int = 1) -> RecordedObject:
    """The card at this depth, introduced if need be."""
    if obj := top_card(player, depth):
        return obj
    zone = _spare_zone(recorder, player)
    return recorder.new_hidden(player, zone, depth if zone == "library" else 0, estimated)


def card_from_library(
    recorder: Recorder, player: Seat, named: Named | None, catalog: int, estimated: bool = False, depth: int = 0
) -> RecordedObject:
    """A card that is seen; from anywhere in the library unless `depth` is given."""
    if depth and (obj := top_card(player, depth)):
        if obj.hidden or (named and obj.card is named[0]):
            recorder.identify(obj, named, catalog)
            return obj
        recorder.untrack(obj)  # the library was reordered unseen
    zone = _spare_zone(recorder, player)
    return recorder.new_card(named, catalog, player, zone, depth if zone == "library" else 0, estimated)


def draw(recorder: Recorder, player: Seat, by: Reason) -> None:
    known = player.zones["library"]
    top_is_known = known and any(obj.position and obj.position[0] == "top" for obj in known.values())
    if player.library > len(known) and not top_is_known:
        recorder.draw_hidden(player, by)
    else:
        recorder.move(hidden_from_library(recorder, player, by.estimated), "hand", by, "draw")
