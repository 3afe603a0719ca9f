"""The mana in the players' pools."""

from ..output.reasons import UNKNOWN, Reason, by_effect
from .scene import Scene


def write_pool(scene: Scene, spent_on: Reason | None = None) -> None:
    """Write the mana that has left the pools or come into them. What is not spent on anything is lost."""
    recorder = scene.recorder
    pool = scene.view.mana
    if not scene.view.exact or pool.keys() == scene.pool.keys():
        return
    for serial, mana in scene.pool.items():
        if serial in pool:
            continue
        player = recorder.seats[mana.seat].quoted
        if spent_on:
            recorder.note(f"{player} pay {{{mana.color}}} by {spent_on.text}")
        else:
            recorder.note(f"{player} lose-mana {{{mana.color}}} by {recorder.causes['mana-empties'].text}")
    for serial, mana in pool.items():
        if serial not in scene.pool:
            source = scene.ids.by_oid.get(mana.source)
            by = by_effect(source) if source else UNKNOWN
            recorder.note(f"{recorder.seats[mana.seat].quoted} add {{{mana.color}}} by {by.text}")
    scene.pool = pool
