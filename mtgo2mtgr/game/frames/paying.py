"""What a spell cost, and the mana that paid for it, as far as the views settle them."""

import re
from itertools import product
from math import prod

from ...cards.effects import AddMana
from ...cards.model import DISCOUNT, Face
from ..output.pieces import Piece
from ..output.reasons import UNKNOWN, by_cost
from .scene import Item, Scene

_PLAIN_COST = re.compile(r"(?:\{X\})*(?:\{(\d+)\})?((?:\{[WUBRGC]\})*)")
_MOST_WAYS = 5000


def _printed(item: Item, x: int) -> tuple[int, str] | None:
    """The generic and coloured mana of a spell that is cast in the plain way."""
    cost = _PLAIN_COST.fullmatch(item.plan.mana_cost) if item.plan and item.plan.mana_cost else None
    return (int(cost[1] or 0) + x * cost[0].count("X"), re.sub("[{}]", "", cost[2])) if cost else None


def _spelled(generic: int, colored: str) -> str:
    symbols = [*([generic] if generic or not colored else []), *sorted(colored, key="WUBRGC".index)]
    return "".join(f"{{{symbol}}}" for symbol in symbols)


def write_price(scene: Scene, item: Item) -> tuple[int, str] | None:
    """Writes a change of cost that MTGO has shown. Returns the mana that the spell took."""
    printed, payment = _printed(item, (item.fact and item.fact.says.x) or 0), scene.view.payment
    if not payment or item.piece.kind == "ability" or payment.card not in (item.piece.name, item.piece.facts.name):
        return printed
    asked = payment.generic, payment.colored
    if payment.changed and printed and _spelled(*printed) != _spelled(*asked):
        by = item.by if asked[0] < printed[0] and DISCOUNT in item.piece.facts.keywords else UNKNOWN
        scene.recorder.note(f"{item.piece.ref} cost {_spelled(*printed)} -> {_spelled(*asked)} by {by.text}")
    return asked


def _colors(face: Face) -> str:
    """Those of a source that always gives exactly one mana; else none."""
    ways = [effect for ability in face.mana for effect in ability.effects if isinstance(effect, AddMana)]
    if any(way.amount != 1 for way in ways) or any(ability.mana.total for ability in face.mana):
        return ""
    return "".join(dict.fromkeys("".join(way.colors for way in ways)))


def write_spent_mana(scene: Scene, item: Item, price: tuple[int, str] | None, tapped: list[Piece]) -> None:
    """Mana that is spent as it is made shows in no pool. It is written where only one colour fits its source."""
    if scene.mana or scene.view.mana or item.piece.kind == "ability":
        return
    if price is None or len(tapped) != price[0] + len(price[1]):  # something else has paid a part
        tapped, price = [piece for piece in tapped if piece.types == "land"], (0, "")
    gave = scene.view.payment.gave if scene.view.payment else {}
    options = [gave.get(piece.oid) or _colors(piece.facts) for piece in tapped]
    if prod(map(len, options)) > _MOST_WAYS:
        return
    ways = [way for way in product(*options) if all(way.count(c) >= price[1].count(c) for c in price[1])]
    settled = {piece: ways[0][at] for at, piece in enumerate(tapped) if len({way[at] for way in ways}) == 1}
    payer = item.piece.controller.quoted
    for piece, color in settled.items():
        scene.recorder.note(f"{payer} add {{{color}}} by #{piece.id}")
    if settled:
        scene.recorder.note(f"{payer} pay {_spelled(0, ''.join(settled.values()))} by {by_cost(item.piece).text}")
