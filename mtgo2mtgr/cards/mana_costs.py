"""Mana costs, as cards print them and as MTGO's sentences spell them."""

import re
from dataclasses import dataclass

_BRACES = re.compile(r"\{([^}]+)\}")
# MTGO runs symbols together, as in {1UU}, and spells a hybrid one #ur-.
_SYMBOL = re.compile(r"#(\w+)-|((?:\w/)+\w)|(\d{1,6})|([WUBRGCSX])")
PHYREXIAN = "P"


@dataclass(slots=True, frozen=True)
class ManaCost:
    """Generic mana, and symbols that ask for a kind of mana."""

    generic: int = 0
    symbols: tuple[str, ...] = ()
    """Each holds the letters of what can pay it: "U", "WU" for a hybrid, or "BP" for a Phyrexian one."""
    x: int = 0
    """How many times it asks for X."""

    @property
    def total(self) -> int:
        return self.generic + len(self.symbols)

    def plus(self, other: "ManaCost") -> "ManaCost":
        return ManaCost(self.generic + other.generic, self.symbols + other.symbols, self.x + other.x)

    def with_x(self, value: int) -> "ManaCost":
        return ManaCost(self.generic + self.x * value, self.symbols)

    def changed_by(self, generic: int) -> "ManaCost":
        """The cost after a tax or, for a negative number, a reduction."""
        return ManaCost(max(self.generic + generic, 0), self.symbols, self.x)


FREE = ManaCost()


def read_mana_cost(text: str) -> ManaCost:
    """Read all the mana symbols in some text. Other symbols, such as {T}, are passed over."""
    generic = 0
    x = 0
    symbols = []
    for hybrid, slashed, number, letter in _SYMBOL.findall(" ".join(_BRACES.findall(text.upper()))):
        if number:
            generic += int(number)
        elif letter == "X":
            x += 1
        elif letter == "S":
            generic += 1
        else:
            symbols.append(re.sub("[^A-Z]", "", hybrid or slashed or letter))
    return ManaCost(generic, tuple(symbols), x)
