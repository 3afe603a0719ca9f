"""The rows of `decks` and `cards`."""

from collections import Counter
from collections.abc import Iterator

from ..cards.model import CARD_TYPES
from ..mtgr import statements as s
from ..mtgr.model import Line
from ..mtgr.state import GameObject
from ..mtgr.values import Cause
from .card_facts import built_in_cards
from .columns import Row

Listed = Counter[tuple[str, str | None, int | None]]
"""Counts by board, name and, for a card with no name, catalog id."""

_MULLIGAN = Cause("rule", "mulligan")
_MOST_DIGITS = 17  # that Parquet's integers hold


class CardTally:
    """Follows a game's deck, its cards' names, and their draws and casts."""

    KINDS = frozenset({s.Deck, s.DeckEntry, s.Move, s.Cast, s.Play, s.NewCard, s.Identify})

    def __init__(self) -> None:
        self.deck: s.Deck | None = None
        self.listed: Listed = Counter()
        self.deck_owner: str | None = None
        self._names: dict[int, str] = {}
        self._drawn: list[int] = []
        self._opening: set[int] = set()
        self._returned: set[int] = set()
        self._cast: list[tuple[int, int]] = []

    def hear(self, line: Line, turn: int) -> None:
        match statement := line.statement:
            case s.Move(action="draw"):
                self._drawn.append(statement.object.id)
                if not turn:
                    self._opening.add(statement.object.id)
            case s.Move() if not turn and line.cause == _MULLIGAN:
                self._opening.discard(statement.object.id)
                self._drawn = [number for number in self._drawn if number != statement.object.id]
                if not statement.place:
                    self._returned.add(statement.object.id)
            case s.Cast() | s.Play():
                self._cast.append((statement.object.id, turn))
            case s.Deck():
                self.deck = statement
                self.deck_owner = statement.player
            case s.NewCard() if statement.name:
                self._names[statement.id] = statement.name
            case s.Identify() if statement.name:
                self._names[statement.object.id] = statement.name
            case s.DeckEntry():
                self.listed[statement.board, statement.name, _catalog_id(statement)] += statement.count

    def deck_rows(self, first: Listed | None) -> Iterator[Row]:
        """`first` is the list of the match's first game."""
        if not self.deck or not self.listed:
            return
        for key in dict.fromkeys([*self.listed, *(first or ())]):
            change = self.listed[key] - first[key] if first else None
            yield self.deck.player, self.deck.name, *key, self.listed[key], change

    def card_rows(
        self, known: dict[int, GameObject], open_hand: str | None, copies: dict[str, dict[str, int]]
    ) -> Iterator[Row]:
        """`open_hand` is the player whose every draw is named. `copies` is by player, as `Cards` has it."""
        cards = {
            number: (known[number].owner.name, name)
            for number, name in self._names.items()
            if number in known and number not in self._returned
        }
        drawn = Counter(map(cards.get, self._drawn))
        opening = Counter(map(cards.get, self._opening))
        cast = Counter(cards.get(number) for number, _ in self._cast)
        first_turn = {cards.get(number): turn for number, turn in reversed(self._cast)}
        for key, ids in sorted(Counter(cards.values()).items()):
            player, name = key
            seen = min(ids, copies.get(player, {}).get(name, 1))
            draws = (drawn[key], opening[key]) if player == open_hand else (None, None)
            yield player, name, *_types_and_mana_value(name), seen, *draws, cast[key], first_turn.get(key)


def _catalog_id(entry: s.DeckEntry) -> int | None:
    """Only that of a card with no name is of use."""
    catalog = entry.sources[0].removeprefix("mtgo:") if entry.name is None else ""
    return int(catalog) if catalog.isdecimal() and len(catalog) <= _MOST_DIGITS else None


def _types_and_mana_value(name: str) -> tuple[str | None, int | None]:
    face = built_in_cards().named(name)[0].faces[0]
    types = " ".join(word for word in face.type_line.lower().split() if word in CARD_TYPES)
    return (types, face.mana_value) if types else (None, None)
