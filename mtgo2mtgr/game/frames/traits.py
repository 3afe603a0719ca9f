"""Writes the changes to objects that stay where they are: counters, control, attachments, faces, types and sizes."""

from ...mapping.views import SEATS, Thing
from ...mtgr.values import TYPES
from ..output.objects import RecordedObject
from ..output.reasons import UNKNOWN, Reason, by_effect, by_player
from .counters import write_counters, write_players_counters, write_stated_counters
from .origins import identify
from .printed import reprint
from .scene import Scene

_TWO_FACED = ("transform", "modal_dfc", "flip")


def write_traits(scene: Scene, by: Reason) -> None:
    view = scene.view
    if not view.exact:
        write_stated_counters(scene, by)
    write_players_counters(scene, by)
    for oid, thing in view.things.items():
        if scene.compared.get(oid) is thing or oid not in scene.written:
            continue
        obj = scene.ids.by_oid[oid]
        if obj.zone != thing.zone:
            scene.compared[oid] = None
            continue
        scene.compared[oid] = thing
        if thing.zone == "battlefield":
            _write_permanent(scene, obj, thing, by)
        elif thing.zone == "exile" and view.exact:
            write_counters(scene, obj, thing.counters, by)


def _write_permanent(scene: Scene, obj: RecordedObject, thing: Thing, by: Reason) -> None:
    recorder = scene.recorder
    permanent = obj.permanent
    recorder.control(obj, recorder.seats[thing.controller], by)
    _write_face(scene, obj, thing, by)
    scene.written[thing.oid] = thing
    if not scene.view.exact or not permanent:
        return
    shaped_by = by
    if by is UNKNOWN and permanent.turn == recorder.state.turn:  # it has entered like this
        shaped_by = by_effect(obj)
    write_counters(scene, obj, thing.counters, shaped_by)
    _write_attachment(scene, obj, thing, by)
    permanent.damage = min(permanent.damage, thing.damage)
    power = obj.printed.power if thing.power is None else thing.power
    toughness = obj.printed.toughness if thing.toughness is None else thing.toughness
    permanent.power = power or 0
    size = None if power is None or toughness is None else f"{power}/{toughness}"
    recorder.shape(obj, _types(obj, thing), size, shaped_by)


def _write_face(scene: Scene, obj: RecordedObject, thing: Thing, by: Reason) -> None:
    """Write that a permanent has been turned face up, or has transformed."""
    was_hidden = obj.hidden
    identify(scene, obj, thing)
    named = scene.named(thing) if obj.card and thing.catalog else None
    if named and named[0] is obj.card and len(obj.card.faces) > 1 and obj.card.layout in _TWO_FACED:
        shows_its_back = thing.transformed or named[1] is obj.card.faces[1]
        if _has_transformed(scene, obj, thing, shows_its_back):
            scene.recorder.transform(obj, by)
            reprint(scene.recorder, obj, by)
    elif was_hidden and not obj.hidden:
        reprint(scene.recorder, obj, by_player(obj.controller))


def _has_transformed(scene: Scene, obj: RecordedObject, thing: Thing, shows_its_back: bool) -> bool:
    if shows_its_back:
        return not obj.face
    before = scene.written[thing.oid]  # a view may have shown the front of a card that was played on its back
    return bool(obj.face) and (before.catalog != thing.catalog or before.transformed)


def _write_attachment(scene: Scene, obj: RecordedObject, thing: Thing, by: Reason) -> None:
    """Until the frames have shown one attachment, their showing none proves nothing."""
    scene.shows_attachments |= bool(thing.attached)
    if not scene.shows_attachments:
        return
    host = None if thing.attached in SEATS else scene.live(thing.attached)
    scene.recorder.attach(obj, host, by if host else scene.recorder.causes["state-based-action"])


def _types(obj: RecordedObject, thing: Thing) -> str:
    """The printed types, with the view's changes to them."""
    printed = obj.printed.types
    if printed in ("", "?"):
        return "?"
    changes = dict(thing.types)
    if thing.power is not None:
        changes.setdefault("creature", True)
    return " ".join(name for name in TYPES if changes.get(name, name in printed)) or "?"
