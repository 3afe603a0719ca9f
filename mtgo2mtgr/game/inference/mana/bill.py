"""Finds the payment that costs a player least, once some of its resorts are settled."""

from collections.abc import Sequence

from msgspec import Struct

from ....cards.mana_costs import ManaCost
from ...rules.costs import PHYREXIAN_LIFE
from ...rules.mana import Payment
from .assignment import Match, match
from .resources import Price, Resort, Resources

_MOST_TRIED = 6  # of the resorts that do not help, before a cost is given up


class Attempt(Struct):
    """A way of paying, which may fall short."""

    resorts: tuple[Resort, ...]
    match: Match

    @property
    def life(self) -> int:
        return sum(map(life_for, self.resorts))

    @property
    def ids(self) -> int:
        return sum(resort.uses_an_id for resort in self.resorts)

    def payment(self) -> Payment:
        if not self.resorts:
            return Payment(tuple(self.match.uses), self.match.left_over)
        uses = [(resort.obj, resort.way) for resort in self.resorts if resort.obj and resort.way]
        delved = [resort.obj for resort in self.resorts if resort.obj and not resort.way]
        with_life = [resort.symbol for resort in self.resorts if resort.symbol]
        return Payment(
            (*self.match.uses, *uses), tuple(filter(None, self.match.left_over)), tuple(with_life), tuple(delved)
        )


def life_for(resort: Resort) -> int:
    if resort.way:
        return resort.way.life
    return PHYREXIAN_LIFE if resort.symbol else 0


class Bill(Struct):
    """A cost, and what there is to pay it with."""

    cost: ManaCost
    pool: tuple[str, ...]
    resources: Resources
    later: Sequence[str] = ()
    """The coloured symbols that the same sources will have to pay before they untap."""

    def attempt(self, resorts: tuple[Resort, ...] = ()) -> Attempt:
        """Pay with these resorts and the free sources."""
        symbols = list(self.cost.symbols)
        generic = self.cost.generic
        floating = list(self.pool)
        sources = self.resources.free
        for resort in resorts:
            if resort.way:
                floating += resort.way.mana
                generic += resort.way.mana_needed
                sources = [use for use in sources if use[0] is not resort.obj]
            elif resort.symbol:
                symbols.remove(resort.symbol)
            else:
                generic = max(generic - 1, 0)
        return Attempt(resorts, match(symbols, generic, floating, sources, self.later))

    def cheapest(self, resorts: tuple[Resort, ...] = (), barred: Sequence[Price] = ()) -> Attempt:
        """Pay with these resorts, and with as few others as the cost demands."""
        best = self.attempt(resorts)
        if not best.match.missing:
            return best
        useless = dict.fromkeys(Price, 0)
        for resort in self.resources.resorts:
            if resort.price in barred or useless[resort.price] > _MOST_TRIED or self._is_taken(resort, best.resorts):
                continue
            better = self.attempt((*best.resorts, resort))
            if better.match.missing >= best.match.missing:
                useless[resort.price] += 1
                continue
            best = better
            if not best.match.missing:
                break
        return best

    def _is_taken(self, resort: Resort, taken: tuple[Resort, ...]) -> bool:
        if resort.symbol:
            return taken.count(resort) >= self.cost.symbols.count(resort.symbol)
        return any(other.obj is resort.obj for other in taken)

    def distinct(self, resorts: Sequence[Resort]) -> tuple[Resort, ...]:
        """Some resorts, less those that would use an object or a symbol twice."""
        taken: tuple[Resort, ...] = ()
        for resort in resorts:
            if not self._is_taken(resort, taken):
                taken += (resort,)
        return taken
