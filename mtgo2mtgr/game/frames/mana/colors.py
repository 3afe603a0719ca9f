"""Settles the colours of the mana that paid a cost."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ....cards.mana_costs import PHYREXIAN
from ...inference.mana.assignment import match

_ORDER = "WUBRGC"


class Mana(Struct, eq=False):
    """One mana that a source has made. Colours are letters, as in a mana cost."""

    possible: str
    """The colours that it can have had."""
    likely: str
    """Those of the likeliest way of using its source."""
    color: str = ""
    is_certain: bool = True
    serial: int | None = None
    """MTGO's number for it, if it stays in the pool."""


def settle_colors(spent: list[Mana], from_pool: list[str], symbols: Sequence[str], is_all_known: bool) -> None:
    """Give each mana a colour with which the symbols are paid. It is certain if no other colour would do.

    `is_all_known` says that nothing but this mana can have paid for the symbols.
    """
    needed = [symbol for symbol in symbols if PHYREXIAN not in symbol]
    possible = [*(mana.possible for mana in spent), *from_pool]
    chosen = [*(mana.likely for mana in spent), *from_pool]
    if not is_all_known or unpaid(needed, possible):
        needed = []
    for place, mana in enumerate(spent):
        fitting = _fitting_colors(possible, place, needed)
        mana.is_certain = len(fitting) == 1
        mana.color = fitting if mana.is_certain else _fitting_colors(chosen, place, symbols)[0]
        chosen[place] = mana.color


def unpaid(symbols: Sequence[str], mana: Sequence[str]) -> int:
    """How many of the symbols this mana cannot pay."""
    return match(symbols, 0, mana, (), ()).missing


def _fitting_colors(mana: list[str], place: int, symbols: Sequence[str]) -> str:
    """The colours of one mana with which the most symbols can be paid."""
    others = mana[:place] + mana[place + 1 :]
    missing = {color: unpaid(symbols, [color, *others]) for color in mana[place]}
    fewest = min(missing.values())
    return "".join(color for color, count in missing.items() if count == fewest)


def spelled(colors: Iterable[str], generic: int = 0) -> str:
    """Some mana, or a cost, as .mtgr writes it."""
    symbols = sorted(colors, key=_ORDER.index)
    if generic or not symbols:
        symbols.insert(0, str(generic))
    return "".join(f"{{{symbol}}}" for symbol in symbols)
