"""Names the format and the archetype by naive Bayes, and then asks whether the cards really fit the winner."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp, log
from pathlib import Path

from ..cards.database.table import Table
from ..errors import Error

EMBEDDED = Path(__file__).with_name("metagame.gz")

_STRAY = 0.05  # the chance that a card is drawn from its format at large rather than from the archetype
_UNHEARD_OF = 0.05  # in ten-thousandths, for a card that no list of the format has
_SURE_OF_FORMAT, _SURE_OF_ARCHETYPE = 0.9, 0.75
_NAMELESS = 6  # as a logarithm, how much better lists with no name must fit: most are variants of a named deck
_USUAL = 300  # in ten-thousandths of an archetype's lists, for a card to belong to it
_CORE = 5000
_FEWEST_CARDS = 3
_ENOUGH_CARDS = 6
_FITS_FORMAT = 0.8  # of the cards seen
_FITS = (0.5, 0.2)  # of the cards seen, the shares that are usual in the archetype and that are of its core
_FEW_CARDS_FIT = (0.75, 0.25)
_FITS_ANOTHER_YEAR, _FEWEST_ANOTHER_YEAR = 0.9, 8
_NEAR = 0.3
_LIKE_ITS_LANDS = 0.5
_SAME_SEASON = dt.timedelta(days=365)


@dataclass(slots=True, frozen=True)
class _Card:
    """What seeing a card says. The weights are logarithms."""

    by_format: tuple[float, ...]
    formats: frozenset[int]
    by_archetype: tuple[tuple[int, float], ...]
    """On top of the format's."""
    played_by: dict[int, int]


class Metagame:
    """The cards that are passed in are different ones, by their whole names, and no basic lands."""

    def __init__(self, table: Table) -> None:
        about = table.get("A")
        self.formats: list[str] = about["formats"]
        self._archetypes: list[tuple[int, str | None, int]] = about["archetypes"]
        self.first, self.last = (dt.date.fromisoformat(about[end]) for end in ("first", "last"))
        totals = [sum(lists for at, _, lists in self._archetypes if at == n) for n in range(len(self.formats))]
        self._priors = [log(lists / totals[at]) for at, _, lists in self._archetypes]
        self._table = table
        self._card = cache(self._read_card)
        self._scores = lru_cache(maxsize=2)(self._score)  # a match asks about each of its two decks several times
        self._formats_of_archetypes = [at for at, _, _ in self._archetypes]

    @property
    def archetype_names(self) -> list[str]:
        return [name for _, name, _ in self._archetypes if name]

    def _read_card(self, name: str) -> _Card:
        formats, archetypes = self._table.get("C" + name) or ([], [])
        floors = [_UNHEARD_OF * _STRAY] * len(self.formats)
        for at, share in formats:
            floors[at] = _STRAY * (share + 10 * _UNHEARD_OF)
        weights = tuple((at, log(1 + (share + 0.5) / floors[self._archetypes[at][0]])) for at, share, _ in archetypes)
        played_by = {at: lists for at, _, lists in archetypes}
        return _Card(tuple(map(log, floors)), frozenset(at for at, _ in formats), weights, played_by)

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
        lists = [self._card(name).played_by.get(best, 0) for name in names]
        usual, core = (sum(share >= least for share in lists) / len(lists) for least in (_USUAL, _CORE))
        # With no date, enough cards can still be held to the stricter test.
        season = self.first - _SAME_SEASON, self.last + _SAME_SEASON
        in_season = season[0] <= played <= season[1] if played else len(names) <= _FEWEST_ANOTHER_YEAR + 2
        if not in_season and (usual < _FITS_ANOTHER_YEAR or len(names) < _FEWEST_ANOTHER_YEAR):
            return None
        least_usual, least_core = _FITS if len(names) >= _ENOUGH_CARDS else _FEW_CARDS_FIT
        fits = chance >= _SURE_OF_ARCHETYPE and usual >= least_usual and core >= least_core
        return self._archetypes[best][1] if fits else None

    def nearest_archetype(self, names: Collection[str], format_: str) -> str | None:
        """For a deck that fits none well enough. It is None if too few cards are seen, or too few are any deck's."""
        if format_ not in self.formats or len(names) < _ENOUGH_CARDS:
            return None
        named = {at: score for at, score in self._rivals(names, format_).items() if self._archetypes[at][1]}
        best, _ = _likeliest(named)
        usual = sum(self._card(name).played_by.get(best, 0) >= _USUAL for name in names)
        return self._archetypes[best][1] if usual >= _NEAR * len(names) else None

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
        rivals = [at for at, each in enumerate(self._archetypes) if self.formats[each[0]] == format_]
        best = max(rivals or range(len(scores)), key=scores.__getitem__)
        usual = sum(self._card(name).played_by.get(best, 0) >= _USUAL for name in names)
        lands: dict[str, float] = self._table.get(f"L{best}" if usual > _LIKE_ITS_LANDS * len(names) else "L") or {}
        return lands


def _likeliest(scores: dict[int, float]) -> tuple[int, float]:
    best = max(scores, key=scores.__getitem__)
    return best, 1 / sum(exp(score - scores[best]) for score in scores.values())


@cache
def embedded() -> Metagame:
    if table := Table.open(EMBEDDED):
        return Metagame(table)
    raise Error(f"{EMBEDDED}: the table of archetypes is damaged; install mtgo2mtgr again")
