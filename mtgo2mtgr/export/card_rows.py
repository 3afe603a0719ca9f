"""The rows of `decks` and `cards`."""

from collections import Counter
from collections.abc import Iterator

from ..cards.model import CARD_TYPES
from ..mtgr import statements as s
from ..mtgr.model import Line
from ..mtgr.state import GameObject
from ..mtgr.values import Cause
from .columns import Row
from .summaries import built_in_cards

Listed = Counter[tuple[str, str | None, int | None]]
"""Counts by board, name and, for a card with no name, catalog id."""

_MULLIGAN = Cause("rule", "mulligan")


class CardTally:
    """Hears a game's deck, draws and casts."""

    KINDS = frozenset({s.Deck, s.DeckEntry, s.Move, s.Cast, s.Play})

    def __init__(self) -> None:
        self.deck: s.Deck | None = None
        self.listed: Listed = Counter()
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
            case s.DeckEntry():
                catalog = statement.sources[0].removeprefix("mtgo:") if statement.name is None else ""
                number = int(catalog) if catalog.isdecimal() and len(catalog) < 18 else None
                self.listed[statement.board, statement.name, number] += statement.count

    def deck_rows(self, first: Listed | None) -> Iterator[Row]:
        """`first` is the list of the match's first game."""
        for key in dict.fromkeys([*self.listed, *(first or ())]) if self.deck and self.listed else ():
            assert self.deck
            yield (
                self.deck.player,
                self.deck.name,
                *key,
                self.listed[key],
                self.listed[key] - first[key] if first else None,
            )

    def card_rows(
        self,
        known: dict[int, GameObject],
        names: dict[int, str],
        open_hand: str | None,
        copies: dict[str, dict[str, int]],
    ) -> Iterator[Row]:
        """`open_hand` is the player whose every draw is named. `copies` is by player, as `Cards` has it."""
        cards = {n: (known[n].owner.name, name) for n, name in names.items() if n in known and n not in self._returned}
        drawn, opening = (Counter(map(cards.get, numbers)) for numbers in (self._drawn, self._opening))
        cast = Counter(cards.get(number) for number, _ in self._cast)
        first = {cards.get(number): turn for number, turn in reversed(self._cast)}
        for key, ids in sorted(Counter(cards.values()).items()):
            seen = min(ids, copies.get(key[0], {}).get(key[1], 1))
            face = built_in_cards().named(key[1])[0].faces[0]
            types = " ".join(word for word in face.type_line.lower().split() if word in CARD_TYPES)
            draws = (drawn[key], opening[key]) if key[0] == open_hand else (None, None)
            yield *key, types or None, face.mana_value if types else None, seen, *draws, cast[key], first.get(key)
