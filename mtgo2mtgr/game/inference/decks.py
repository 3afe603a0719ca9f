"""The lands that each player's deck is thought to hold, for the searches whose finds the log does not name."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from ...cards.database.lookup import Cards
from ...cards.effects import EntersTappedUnlessPaid
from ...cards.model import LAND_COLORS, LAND_TYPES, Face
from ...mapping.facts import PLAYING, Fact

Copies = Mapping[str, float]
"""How many of each card a deck has, by name. For a deck that is not known it is an average."""

_BASIC_LANDS = {"W": "Plains", "U": "Island", "B": "Swamp", "R": "Mountain", "G": "Forest"}
_STRAY_BASIC = 0.1  # copies of a basic land that the lists lack, in a deck of its colour
_SHOWN = 1.5  # the fewest copies of a land that the player has played
_FEWEST = 0.02  # copies, below which a land is not thought of
_OFF_COLOR = 0.05  # the share that is left to a land with a colour that the player has not shown


class DeckList(Struct, frozen=True):
    """A player's own list, or the average of the lists that their cards suggest."""

    copies: Copies
    is_known: bool = False


class DeckLands:
    """The lands with basic land types in each player's deck. They are worked out when first asked for."""

    def __init__(
        self, facts: list[Fact], cards: Cards, lists: Callable[[int], DeckList], has_shock_lands: bool
    ) -> None:
        """`facts` are the whole match's, and `lists` gives what is known of a seat's deck."""
        self._facts = facts
        self._cards = cards
        self._lists = lists
        self._has_shock_lands = has_shock_lands
        self._lands: dict[int, dict[Face, float]] = {}

    def of(self, seat: int) -> dict[Face, float]:
        if seat not in self._lands:
            listed = self._lists(seat)
            copies = listed.copies if listed.is_known else self._guess(seat, listed.copies)
            faces = {self._cards.named(name)[1]: count for name, count in copies.items()}
            self._lands[seat] = {face: count for face, count in faces.items() if is_fetchable(face)}
        return self._lands[seat]

    def _guess(self, seat: int, usual: Copies) -> Copies:
        shown = self._shown_by(seat)
        colors = {symbol for face in shown for symbol in face.mana_cost.symbols if len(symbol) == 1}
        colors.update(*map(colors_of, shown))
        copies: dict[str, float] = {}
        for color, name in _BASIC_LANDS.items():
            copies[name] = _STRAY_BASIC * _weight_of(color, colors)
        for name, count in usual.items():
            face = self._cards.named(name)[1]
            if self._has_shock_lands or not face.static(EntersTappedUnlessPaid):
                copies[name] = count * _weight_of(colors_of(face), colors)
        for face in filter(is_fetchable, shown):
            copies[face.name] = max(copies.get(face.name, 0), _SHOWN)
        return {name: count for name, count in copies.items() if count >= _FEWEST}

    def _shown_by(self, seat: int) -> list[Face]:
        """The different cards that a player plays or casts."""
        own = (fact for fact in self._facts if fact.player == seat and fact.verb in PLAYING)
        return list(dict.fromkeys(self._cards.named(fact.card.name)[1] for fact in own if fact.card))


def is_fetchable(face: Face) -> bool:
    return "land" in face.types and ("basic" in face.traits or not LAND_TYPES.isdisjoint(face.traits))


@lru_cache(maxsize=4096)
def colors_of(land: Face) -> str:
    """The letters of the colours that a land's basic land types give."""
    return "".join(letter for land_type, letter in LAND_COLORS.items() if land_type in land.traits)


def _weight_of(land_colors: Iterable[str], deck_colors: set[str]) -> float:
    """A land is unlikely if it makes a colour that the deck has not shown."""
    if deck_colors.issuperset(land_colors):
        return 1
    return _OFF_COLOR
