"""Hands each sentence that tells of a change to the function that writes it."""

from collections.abc import Callable

from ....mapping.facts import Fact
from ...record.reasons import Reason
from ...rules.items import StackItem
from ..narration import Narration
from . import changes, moves, showing
from .context import Told

_TELLERS: dict[str, Callable[[Told], None] | None] = {
    "draw": moves.draw, "dredge": moves.dredge, "move": moves.move, "suspend": moves.suspend,
    "manifest": moves.manifest, "counter": moves.counter,
    "scry": showing.scry, "shuffle": showing.shuffle, "reveal": showing.reveal, "show-hand": showing.show_hand,
    "choose": showing.choose,
    "token": changes.token, "emblem": changes.emblem, "add-counters": changes.counters,
    "remove-counters": changes.counters, "proliferate": changes.proliferate, "poison": changes.poison,
    "gain": changes.life, "lose-life": changes.life, "control": changes.control, "transform": changes.transform,
    "face-up": changes.turn_face_up, "unmask": changes.turn_face_up, "fight": changes.fight,
    "prevent": changes.prevent, "redirect": changes.prevent, "day-night": changes.day_night,
    "no-trigger": changes.no_trigger, "damage": changes.stated_damage, "level": changes.level,
    "prepare": changes.prepare,
    # The look-ahead has used these.
    "accept": None, "decline": None, "mode": None, "more": None, "not-found": None, "win-flip": None, "lose-flip": None,
}  # fmt: skip


def tell(log: Narration, fact: Fact, reason: Reason, item: StackItem | None) -> None:
    """`item` is the spell or ability that the fact is part of."""
    if teller := _TELLERS[fact.verb]:
        teller(Told(log, fact, reason, item))
