"""Evaluates filters, quantities and conditions against the game."""

from collections.abc import Iterable
from dataclasses import dataclass

from ... import limits
from ...cards.model import CARD_TYPES, KEYWORDS
from ...cards.terms import (
    AnyOf,
    AtLeast,
    Bound,
    CardType,
    CardTypes,
    Circumstance,
    Comparison,
    Condition,
    Count,
    Filter,
    ItIs,
    Measure,
    Not,
    NthTime,
    Quantity,
    Relation,
    Term,
    Times,
    Trait,
    Unless,
    Value,
)
from ..record.pieces import Piece, Seat
from .characteristics import has
from .items import StackItem
from .state import GameState

_KICKERS = frozenset({"kicker", "bargain", "gift"})
_YOURS, _THEIRS, _OTHER = Relation.YOURS, Relation.THEIRS, Relation.OTHER


@dataclass(slots=True)
class Scope:
    """The "you" and the "~" of some text, and the spell or ability that it is part of."""

    game: GameState
    you: Seat
    source: Piece
    item: StackItem | None = None

    @staticmethod
    def of(game: GameState, item: StackItem) -> "Scope":
        return Scope(game, item.controller, item.source, item)

    def for_player(self, player: Seat) -> "Scope":
        return Scope(self.game, player, self.source, self.item)

    # Filters

    def fits(self, piece: Piece, what: Filter) -> bool:
        for term in what.terms:  # noqa: SIM110 (a generator would double the time)
            if not self._is(piece, term):
                return False
        return True

    def fitting(self, zone: str, what: Filter, only_yours: bool = False) -> list[Piece]:
        pieces = self._pieces_in(zone)
        terms = what.terms
        if terms and terms[-1] is _YOURS:  # most filters, and most of the pieces fail it
            only_yours, terms = True, terms[:-1]
        if only_yours:
            you = self.you
            pieces = [p for p in pieces if p.controller is you] if zone == "battlefield" else you.zones[zone].values()
        for term in terms:
            pieces = [piece for piece in pieces if self._is(piece, term)]
        return list(pieces)

    def _pieces_in(self, zone: str) -> Iterable[Piece]:
        if zone == "battlefield":
            return self.game.state.battlefield.values()
        return [piece for seat in self.game.recorder.seats for piece in seat.zones[zone].values()]

    def _is(self, piece: Piece, term: Term) -> bool:
        if type(term) is CardType:
            return term.word in (piece.types if piece.types and piece.types != "?" else piece.facts.traits)
        if term is _YOURS or term is _THEIRS:
            return ((piece.controller if piece.permanent else piece.owner) is self.you) == (term is _YOURS)
        if type(term) is Trait:
            return term.word in piece.facts.traits or (term.word in KEYWORDS and has(piece, term.word))
        if term is _OTHER:
            return piece is not self.source
        match term:
            case Not():
                return not self._is(piece, term.term)
            case AnyOf():
                return any(self._is(piece, option) for option in term.terms)
            case Bound():
                return self._is_within(piece, term)
            case Relation.ITSELF:
                return piece is self.source
            case Relation.TOKEN:
                return piece.kind == "token"
            case Relation.PERMANENT:
                return piece.permanent is not None or "permanent" in piece.facts.traits
            case Relation.ATTACKING:
                return self.game.combat is not None and piece in self.game.combat.attackers
        return True

    def _is_within(self, piece: Piece, bound: Bound) -> bool:
        sized, limit = piece.permanent or piece.facts, self.amount(bound.limit) or 0
        if bound.measure is Measure.MANA_VALUE:
            value = piece.facts.mana_value
        else:
            value = (sized.power if bound.measure is Measure.POWER else sized.toughness) or 0
        if bound.comparison is Comparison.EXACTLY:
            return value == limit
        return value <= limit if bound.comparison is Comparison.AT_MOST else value >= limit

    # Quantities

    def amount(self, quantity: Quantity) -> int | None:
        """None where it cannot be known."""
        if isinstance(quantity, int):
            return quantity
        if isinstance(quantity, Count):
            return len(self.fitting(quantity.zone, quantity.what))
        if isinstance(quantity, Times):
            value = self.amount(quantity.quantity)
            return None if value is None else max(min(value * quantity.factor, limits.NUMBER), -limits.NUMBER)
        if isinstance(quantity, Value):
            return self._value(quantity)
        if isinstance(quantity, CardTypes):
            cards = self._pieces_in("graveyard") if quantity.everyones else self.you.zones["graveyard"].values()
            return len(CARD_TYPES & frozenset().union(*[p.facts.traits for p in cards if p.kind == "card"]))
        yours = (piece for piece in self.game.state.battlefield.values() if piece.controller is self.you)
        return sum(piece.facts.cost.count(quantity.symbol) for piece in yours)

    def _value(self, value: Value) -> int | None:
        game, source, item = self.game, self.source, self.item
        match value:
            case Value.LANDS_PLAYED:
                return game.mana[self.you].lands_played if game.active is self.you else None
            case Value.LIFE:
                return max(self.you.life, 0)
            case Value.X:
                return item.x if item and item.x is not None else source.permanent.x if source.permanent else None
            case Value.COUNTERS:
                return sum(source.counters.values()) if source.permanent or not item else item.that_much
            case Value.ITS_POWER if item and item.it:
                return item.its_size[0]
            case Value.POWER | Value.ITS_POWER:
                return (source.permanent or source.facts).power
            case Value.THAT_MUCH | Value.ENERGY_PAID if item:
                return item.that_much or None
            case Value.ITS_MANA_VALUE if item and item.it and item.it[0].card:
                return item.it[0].facts.mana_value
            case Value.ITS_TOUGHNESS if item:
                return item.its_size[1]
        return None

    # Conditions

    def holds(self, condition: Condition | None) -> bool | None:
        """None where it cannot be known."""
        item = self.item
        match condition:
            case None | Circumstance.TAKEN_AS_MET:
                return True
            case AtLeast():
                value = self.amount(condition.quantity)
                return None if value is None else value >= condition.least
            case Unless():
                result = self.holds(condition.condition)
                return None if result is None else not result
            case Circumstance.DID:
                return bool(item and item.did)
            case Circumstance.KICKED:
                return not _KICKERS.isdisjoint(self._paid())
            case Circumstance.ESCAPED:
                return "escape" in self._paid()
            case Circumstance.YOUR_TURN:
                return self.game.active is self.you
            case ItIs() if item and item.it:
                return self.fits(item.it[0], condition.what)
            case NthTime() if item:
                return self._resolutions(item, most=condition.number + 1) == condition.number
        return None

    def _paid(self) -> tuple[str, ...]:
        permanent = self.source.permanent
        return (self.item.paid if self.item else ()) + (permanent.paid if permanent else ())

    def _resolutions(self, item: StackItem, most: int) -> int:
        count = 0
        for other in self.game.this_turn.items:
            if other.source is self.source and other.effects is item.effects and other.done >= 0:
                count += 1
                if count == most:
                    break
        return count
