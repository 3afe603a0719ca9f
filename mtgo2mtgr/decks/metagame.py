"""Names the format and the archetype by naive Bayes, and then asks whether the cards really fit the winner."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from ..cards.database.table import Table
from ..errors import Error

EMBEDDED = Path(__file__).with_name("metagame.gz")

_STRAY = 0.05  # the chance that a card is drawn from its format at large rather than from the archetype
_UNHEARD_OF = 0.05  # in ten-thousandths, for a card that no list of the format has
_SURE_OF_FORMAT = 0.9
_SURE_OF_ARCHETYPE = 0.75
_NAMELESS = 6  # as a logarithm, how much better lists with no name must fit: most are variants of a named deck
_USUAL = 300  # in ten-thousandths of an archetype's lists, for a card to belong to it
_CORE = 5000
_FEWEST_CARDS = 3
_ENOUGH_CARDS = 6
_FITS_FORMAT = 0.8  # of the cards seen
_NEAR = 0.3
_LIKE_ITS_LANDS = 0.5
_SAME_SEASON = dt.timedelta(days=365)


class _Fit(NamedTuple):
    """How well some cards fit an archetype, as shares of those cards."""

    usual: float
    """The cards that some of its lists play."""
    core: float
    """The cards that most of its lists play."""

    def reaches(self, least: "_Fit") -> bool:
        return self.usual >= least.usual and self.core >= least.core


_FITS = _Fit(usual=0.7, core=0.2)
_FEW_CARDS_FIT = _Fit(usual=0.75, core=0.25)
_FITS_ANOTHER_YEAR = _Fit(usual=0.9, core=0.2)
_FEWEST_ANOTHER_YEAR = 8
_MOST_WITH_NO_DATE = 10  # more cards than this can be held to the test for another year


class _Archetype(NamedTuple):
    """A row of the table. `format` is a place among the formats, and `popularity` a weighted count of lists."""

    format: int
    name: str | None
    popularity: float


@dataclass(slots=True, frozen=True)
class _Card:
    """What seeing a card says. The weights are logarithms."""

    by_format: tuple[float, ...]
    formats: frozenset[int]
    by_archetype: tuple[tuple[int, float], ...]
    """On top of the format's."""
    played_by: dict[int, int]


class Metagame:
    """The decks that tournaments play. Its methods take different cards, by their whole names, and no basic lands."""

    def __init__(self, table: Table) -> None:
        about = table.get("A")
        self.formats: list[str] = about["formats"]
        self.first = dt.date.fromisoformat(about["first"])
        self.last = dt.date.fromisoformat(about["last"])
        self._archetypes = [_Archetype(*row) for row in about["archetypes"]]
        totals = [0.0] * len(self.formats)
        for archetype in self._archetypes:
            totals[archetype.format] += archetype.popularity
        self._priors = [log(archetype.popularity / totals[archetype.format]) for archetype in self._archetypes]
        self._table = table
        self._card = cache(self._read_card)
        self._scores = lru_cache(maxsize=2)(self._score)  # a match asks about each of its two decks several times
        self._formats_of_archetypes = [archetype.format for archetype in self._archetypes]

    @property
    def archetype_names(self) -> list[str]:
        return [archetype.name for archetype in self._archetypes if archetype.name]

    def _read_card(self, name: str) -> _Card:
        formats, archetypes = self._table.get("C" + name) or ([], [])
        floors = [_UNHEARD_OF * _STRAY] * len(self.formats)
        for at, share in formats:
            floors[at] = _STRAY * (share + 10 * _UNHEARD_OF)
        weights = []
        played_by = {}
        for at, share, lists in archetypes:
            floor = floors[self._archetypes[at].format]
            weights.append((at, log(1 + (share + 0.5) / floor)))
            played_by[at] = lists
        return _Card(tuple(map(log, floors)), frozenset(at for at, _ in formats), tuple(weights), played_by)

    def spread(self, name: str) -> int:
        """How many archetypes usually play a card."""
        return sum(lists >= _CORE for lists in self._card(name).played_by.values())

    def _score(self, names: frozenset[str]) -> list[float]:
        """How well each archetype explains some cards."""
        cards = list(map(self._card, sorted(names)))
        floors = [sum([card.by_format[at] for card in cards]) for at in range(len(self.formats))]
        scores = [prior + floors[at] for prior, at in zip(self._priors, self._formats_of_archetypes, strict=True)]
        for card in cards:
            for at, weight in card.by_archetype:
                scores[at] += weight
        return scores

    def format_of(self, decks: Sequence[Collection[str]]) -> str | None:
        names = [name for deck in decks for name in deck]
        if len(names) < 2 * _FEWEST_CARDS:
            return None
        totals = [0.0] * len(self.formats)
        for deck in decks:
            scores = self._scores(frozenset(deck))
            top = max(scores)
            sums = [1e-300] * len(self.formats)
            for score, at in zip(scores, self._formats_of_archetypes, strict=True):
                sums[at] += exp(score - top)
            totals = [total + log(each) for total, each in zip(totals, sums, strict=True)]
        best, chance = _likeliest(dict(enumerate(totals)))
        fitting = sum(best in self._card(name).formats for name in names)
        return self.formats[best] if chance >= _SURE_OF_FORMAT and fitting >= _FITS_FORMAT * len(names) else None

    def archetype_of(self, names: Collection[str], format_: str, played: dt.date | None = None) -> str | None:
        if format_ not in self.formats or len(names) < _FEWEST_CARDS:
            return None
        best, chance = _likeliest(self._rivals(names, format_))
        if chance < _SURE_OF_ARCHETYPE:
            return None
        fit = self._fit(names, best)
        if not self._is_in_season(played, names):
            fits = len(names) >= _FEWEST_ANOTHER_YEAR and fit.reaches(_FITS_ANOTHER_YEAR)
        elif len(names) < _ENOUGH_CARDS:
            fits = fit.reaches(_FEW_CARDS_FIT)
        else:
            fits = fit.reaches(_FITS)
        return self._archetypes[best].name if fits else None

    def _is_in_season(self, played: dt.date | None, names: Collection[str]) -> bool:
        if played is None:
            return len(names) <= _MOST_WITH_NO_DATE
        return self.first - _SAME_SEASON <= played <= self.last + _SAME_SEASON

    def _fit(self, names: Collection[str], archetype: int) -> _Fit:
        played_by = [self._card(name).played_by.get(archetype, 0) for name in names]
        usual = sum(share >= _USUAL for share in played_by)
        core = sum(share >= _CORE for share in played_by)
        return _Fit(usual / max(len(names), 1), core / max(len(names), 1))

    def nearest_archetype(self, names: Collection[str], format_: str) -> str | None:
        """The archetype most like a deck that fits none. None if too few cards are seen, or too few are any deck's."""
        if format_ not in self.formats or len(names) < _ENOUGH_CARDS:
            return None
        named = {at: score for at, score in self._rivals(names, format_).items() if self._archetypes[at].name}
        best, _ = _likeliest(named)
        if self._fit(names, best).usual < _NEAR:
            return None
        return self._archetypes[best].name

    def _rivals(self, names: Collection[str], format_: str) -> dict[int, float]:
        """The scores of a format's archetypes."""
        number = self.formats.index(format_)
        scores = self._scores(frozenset(names))
        return {
            at: scores[at] if name else scores[at] - _NAMELESS
            for at, (its_format, name, _) in enumerate(self._archetypes)
            if its_format == number
        }

    def lands_of(self, names: Collection[str], format_: str) -> dict[str, float]:
        """The mean copies of each fetchable land in the lists most like these cards, or in all if none is like them."""
        scores = self._scores(frozenset(names))
        rivals = [at for at, each in enumerate(self._archetypes) if self.formats[each.format] == format_]
        best = max(rivals or range(len(scores)), key=scores.__getitem__)
        row = f"L{best}" if self._fit(names, best).usual > _LIKE_ITS_LANDS else "L"
        lands: dict[str, float] = self._table.get(row) or {}
        return lands


def _likeliest(scores: dict[int, float]) -> tuple[int, float]:
    best = max(scores, key=scores.__getitem__)
    return best, 1 / sum(exp(score - scores[best]) for score in scores.values())


@cache
def embedded() -> Metagame:
    if table := Table.open(EMBEDDED):
        return Metagame(table)
    raise Error(f"{EMBEDDED}: the table of archetypes is damaged; install mtgo2mtgr again")
