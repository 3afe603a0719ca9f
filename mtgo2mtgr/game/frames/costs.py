"""What a spell or ability cost: whatever changed along with its going onto the stack."""

import re
from itertools import product
from math import prod

from ...cards.effects import AddMana
from ...cards.model import DISCOUNT, Face
from ..output.objects import RecordedObject
from ..output.reasons import UNKNOWN, by_cost
from .hidden_moves import write_hidden_moves
from .life import write_life_of
from .moves import write_departures, write_moves
from .pool import write_pool
from .scene import Scene, StackEntry
from .taps import write_taps_of
from .traits import write_traits

_PLAIN_COST = re.compile(r"(?:\{X\})*(?:\{(\d+)\})?((?:\{[WUBRGC]\})*)")
_MOST_WAYS = 5000


def pay(scene: Scene, entry: StackEntry, limit: int) -> None:
    """If it has left the stack already, only the taps can be told from its effects."""
    by = by_cost(entry.obj)
    player = entry.obj.controller
    if scene.has_left(entry):
        write_taps_of(scene, player, by)
        return
    price = write_price(scene, entry)
    write_spent_mana(scene, entry, price, write_taps_of(scene, player, by))
    write_pool(scene, by)
    write_moves(scene, by, limit=limit)
    write_departures(scene, by)
    if scene.life_lost(player) > 0:
        write_life_of(scene, player, by)
    write_traits(scene, by)
    if not scene.draws:
        write_hidden_moves(scene, by)


def _printed(entry: StackEntry, x: int) -> tuple[int, str] | None:
    """The generic and coloured mana of a spell that is cast in the plain way."""
    cost = _PLAIN_COST.fullmatch(entry.plan.mana_cost) if entry.plan and entry.plan.mana_cost else None
    return (int(cost[1] or 0) + x * cost[0].count("X"), re.sub("[{}]", "", cost[2])) if cost else None


def _spelled(generic: int, colored: str) -> str:
    symbols = [*([generic] if generic or not colored else []), *sorted(colored, key="WUBRGC".index)]
    return "".join(f"{{{symbol}}}" for symbol in symbols)


def write_price(scene: Scene, entry: StackEntry) -> tuple[int, str] | None:
    """Writes a change of cost that MTGO has shown. Returns the mana that the spell took."""
    printed, payment = _printed(entry, (entry.fact and entry.fact.says.x) or 0), scene.view.payment
    if not payment or entry.obj.kind == "ability" or payment.card not in (entry.obj.name, entry.obj.printed.name):
        return printed
    asked = payment.generic, payment.colored
    if payment.changed and printed and _spelled(*printed) != _spelled(*asked):
        by = entry.by if asked[0] < printed[0] and DISCOUNT in entry.obj.printed.keywords else UNKNOWN
        scene.recorder.note(f"{entry.obj.ref} cost {_spelled(*printed)} -> {_spelled(*asked)} by {by.text}")
    return asked


def _colors(face: Face) -> str:
    """Those of a source that always gives exactly one mana; else none."""
    ways = [effect for ability in face.mana for effect in ability.effects if isinstance(effect, AddMana)]
    if any(way.amount != 1 for way in ways) or any(ability.mana.total for ability in face.mana):
        return ""
    return "".join(dict.fromkeys("".join(way.colors for way in ways)))


def write_spent_mana(
    scene: Scene, entry: StackEntry, price: tuple[int, str] | None, tapped: list[RecordedObject]
) -> None:
    """Mana that is spent as it is made shows in no pool. It is written where only one colour fits its source."""
    if scene.pool or scene.view.mana or entry.obj.kind == "ability":
        return
    if price is None or len(tapped) != price[0] + len(price[1]):  # something else has paid a part
        tapped, price = [obj for obj in tapped if obj.types == "land"], (0, "")
    gave = scene.view.payment.gave if scene.view.payment else {}
    options = [gave.get(obj.oid) or _colors(obj.printed) for obj in tapped]
    if prod(map(len, options)) > _MOST_WAYS:
        return
    ways = [way for way in product(*options) if all(way.count(c) >= price[1].count(c) for c in price[1])]
    settled = {obj: ways[0][at] for at, obj in enumerate(tapped) if len({way[at] for way in ways}) == 1}
    payer = entry.obj.controller.quoted
    for obj, color in settled.items():
        scene.recorder.note(f"{payer} add {{{color}}} by #{obj.id}")
    if settled:
        scene.recorder.note(f"{payer} pay {_spelled(0, ''.join(settled.values()))} by {by_cost(entry.obj).text}")
