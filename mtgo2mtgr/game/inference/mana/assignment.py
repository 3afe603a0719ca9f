"""Works out which of some sources pay which part of a cost."""

from collections.abc import Sequence

from msgspec import Struct

from ...rules.mana import Way
from ...state.objects import GameObject

Use = tuple[GameObject, Way]


class Match(Struct):
    """The sources that pay a cost, as far as they can."""

    uses: list[Use]
    left_over: tuple[str, ...]
    missing_symbols: list[str]
    missing_generic: int

    @property
    def missing(self) -> int:
        return len(self.missing_symbols) + self.missing_generic


def match(
    symbols: Sequence[str], generic: int, floating: Sequence[str], sources: Sequence[Use], later: Sequence[str]
) -> Match:
    """Pay with floating mana and then with sources, the earlier ones first. Keep what `later` symbols will need."""
    if not floating and (simple := _match_one_for_one(symbols, generic, sources, later)):
        return simple
    mana = list(floating)
    makers: list[int | None] = [None] * len(mana)
    for place, (_, way) in enumerate(sources):
        mana += way.mana
        makers += [place] * len(way.mana)
    pays, missing_symbols = _assign_all(symbols, later, mana, len(floating))
    spent = {unit for unit, number in pays.items() if number < len(symbols)}
    tapped = {makers[unit] for unit in spent} | {None}
    left_over = [mana[unit] for unit, maker in enumerate(makers) if maker in tapped and unit not in spent]
    if generic > len(left_over):
        kept = {makers[unit] for unit in pays}
        untapped = [place for place in range(len(sources)) if place not in tapped]
        untapped.sort(key=kept.__contains__)
        for place in _enough_of(untapped, sources, generic - len(left_over)):
            tapped.add(place)
            left_over += sources[place][1].mana
    left_over.sort(key=len)
    uses = [use for place, use in enumerate(sources) if place in tapped]
    return Match(uses, tuple(left_over[generic:]), missing_symbols, max(generic - len(left_over), 0))


def _assign_all(
    symbols: Sequence[str], later: Sequence[str], mana: list[str], floating: int
) -> tuple[dict[int, int], list[str]]:
    """Return which symbol each mana pays, both by their numbers, and those of `symbols` that no mana pays."""
    wanted = [*symbols, *later]
    pays: dict[int, int] = {}
    missing = []
    for number, symbol in enumerate(wanted):
        is_paid = _assign(number, wanted, mana, pays, set(), len(symbols), floating)
        if not is_paid and number < len(symbols):
            missing.append(symbol)
    return pays, missing


def _enough_of(untapped: list[int], sources: Sequence[Use], needed: int) -> list[int]:
    """Take sources out of `untapped` until they make this much mana, or none is left."""
    taken = []
    while needed > 0 and untapped:
        place = _best_fit(untapped, sources, needed)
        untapped.remove(place)
        taken.append(place)
        needed -= len(sources[place][1].mana)
    return taken


def _match_one_for_one(
    symbols: Sequence[str], generic: int, sources: Sequence[Use], later: Sequence[str]
) -> Match | None:
    """The usual case, in which the first source that fits will do for each symbol, and each gives one mana."""
    left = list(sources)
    uses = []
    for symbol in (*symbols, *later):
        for use in left:
            if symbol in use[1].mana[0]:
                uses.append(use)
                left.remove(use)
                break
        else:
            return None
    if generic > len(left) or (sources and max([len(way.mana) for _, way in sources]) > 1):
        return None
    return Match(uses[: len(symbols)] + left[:generic], (), [], 0)


def _assign(
    number: int, wanted: list[str], mana: list[str], pays: dict[int, int], tried: set[int], now: int, floating: int
) -> bool:
    """Find mana for a symbol, moving other symbols to other mana if need be.

    Only the first `now` symbols may have floating mana, since it will be gone by the time of the others.
    """
    symbol = wanted[number]
    taken = []
    for unit in range(0 if number < now else floating, len(mana)):
        if symbol in mana[unit] or (len(symbol) > 1 and not set(symbol).isdisjoint(mana[unit])):
            if unit not in pays:
                pays[unit] = number
                return True
            taken.append(unit)
    for unit in taken:
        if unit not in tried:
            tried.add(unit)
            if _assign(pays[unit], wanted, mana, pays, tried, now, floating):
                pays[unit] = number
                return True
    return False


def _best_fit(places: list[int], sources: Sequence[Use], needed: int) -> int:
    """The first source whose mana would all be spent or, failing that, the one that wastes least."""
    for place in places:
        if len(sources[place][1].mana) <= needed:
            return place
    return min(places, key=lambda place: len(sources[place][1].mana))
