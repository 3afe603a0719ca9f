"""Permanents that a view shows tapped or untapped. A snapshot shows neither."""

from ..output.objects import RecordedObject, Seat
from ..output.reasons import UNKNOWN, Reason, by_player
from .scene import Scene


def newly_tapped(scene: Scene) -> list[RecordedObject]:
    return [permanent for permanent in _turned(scene) if not permanent.tapped]


def _turned(scene: Scene) -> list[RecordedObject]:
    """The permanents that the view has tapped and the replay untapped, or the other way round."""
    if not scene.view.exact:
        return []
    things = scene.view.things
    permanents = scene.recorder.state.battlefield.values()
    return [each for each in permanents if each.oid in things and things[each.oid].tapped != each.tapped]


def write_untaps(scene: Scene, player: Seat, by: Reason) -> None:
    """Untap a player's permanents, apart from those that the view still has tapped."""
    for permanent in scene.recorder.state.battlefield.values():
        if permanent.tapped and permanent.controller is player:
            thing = scene.view.things.get(permanent.oid)
            if not (thing and thing.tapped):
                scene.recorder.tap(permanent, False, by)


def write_taps_of(scene: Scene, player: Seat, by: Reason) -> None:
    for permanent in newly_tapped(scene):
        if permanent.controller is player:
            scene.recorder.tap(permanent, True, by)


def write_taps(scene: Scene, by: Reason) -> None:
    """Write all that has been tapped or untapped. A mana source is taken to be tapped by its controller."""
    for permanent in _turned(scene):
        is_tapped = not permanent.tapped
        makes_mana = permanent.printed.mana or "land" in (permanent.types or "")
        if by is UNKNOWN or (is_tapped and makes_mana):
            scene.recorder.tap(permanent, is_tapped, by_player(permanent.controller))
        else:
            scene.recorder.tap(permanent, is_tapped, by)
