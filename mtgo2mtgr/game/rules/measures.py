"""Evaluates filters, quantities and conditions against the game."""

from collections.abc import Iterable
from dataclasses import dataclass

from ... import limits
from ...cards.effects import EveryLandType
from ...cards.model import CARD_TYPES, COLORS, LAND_TYPES
from ...cards.terms import (
    ANYTHING,
    AllOf,
    AnyOf,
    AtLeast,
    Bound,
    CardType,
    CardTypes,
    CastWith,
    Circumstance,
    Comparison,
    Condition,
    Count,
    Filter,
    Greatest,
    HasCounter,
    ItIs,
    Measure,
    Not,
    NthTime,
    Quantity,
    Relation,
    SourceIs,
    Sum,
    Tally,
    Term,
    Times,
    Trait,
    Unless,
    Value,
    Who,
)
from ...text import stem
from ..record.pieces import Piece, Seat
from .characteristics import has, has_trait, size_of
from .events import Event, deed_in
from .items import StackItem
from .state import GameState

_KICKERS = frozenset({"kicker", "bargain", "gift"})
_PRIVATE = ("graveyard", "hand", "exile", "library")
_REMEMBERED = 500  # events, so that a combo turn takes linear time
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
            return ((piece.owner if piece.zone in _PRIVATE else piece.controller) is self.you) == (term is _YOURS)
        if type(term) is Trait:
            return has_trait(piece, term.word)
        if term is _OTHER:
            return piece is not self.source
        match term:
            case Not():
                return not self._is(piece, term.term)
            case AnyOf():
                return any(self._is(piece, option) for option in term.terms)
            case Bound():
                return self._is_within(piece, term)
            case HasCounter():
                return term.name in piece.counters if term.name else bool(piece.counters)
            case Relation():
                return self._is_related(piece, term)
        return True

    def _is_related(self, piece: Piece, relation: Relation) -> bool:
        game, source = self.game, self.source
        match relation:
            case Relation.ITSELF:
                return piece is self.source
            case Relation.TOKEN:
                return piece.kind == "token"
            case Relation.PERMANENT:
                return piece.permanent is not None or "permanent" in piece.facts.traits
            case Relation.ATTACKING:
                return game.combat is not None and piece in game.combat.attackers
            case Relation.BLOCKING:
                return game.combat is not None and any(piece in each for each in game.combat.blockers.values())
            case Relation.TAPPED:
                return piece.tapped
            case Relation.NEW:
                return piece.permanent is not None and piece.permanent.turn == game.state.turn
            case Relation.NAMESAKE:
                return piece.name == source.name
            case Relation.CHOSEN:
                chosen = game.chosen.get(source)
                return chosen is None or has_trait(piece, stem(chosen))
            case Relation.ENCHANTED:
                return any(each.attached == piece.id for each in game.statics.attachments)
            case Relation.TARGET_PLAYERS if self.item:
                return any(aim.target is piece.controller for aim in (*self.item.targets, *self.item.used))
            case Relation.HOST:
                return source.attached == piece.id
        return True

    def _is_within(self, piece: Piece, bound: Bound) -> bool:
        value, limit = _measure(piece, bound.measure), self.amount(bound.limit) or 0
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
        if isinstance(quantity, Sum):
            parts = [self.amount(part) for part in quantity.parts]
            return None if None in parts else sum(filter(None, parts))
        if isinstance(quantity, Greatest):
            return max((_measure(p, quantity.measure) for p in self.fitting("battlefield", quantity.what)), default=0)
        if isinstance(quantity, Tally):
            return sum(self._counts_for(quantity, event) for event in self.game.this_turn.history[-_REMEMBERED:])
        return sum(piece.facts.cost.count(quantity.symbol) for piece in self._yours())

    def _yours(self) -> list[Piece]:
        return self.fitting("battlefield", ANYTHING, only_yours=True)

    def _counts_for(self, tally: Tally, event: Event) -> int:
        deed = deed_in(event, tally.deed)
        if deed is None or (deed.piece and not self.fits(deed.piece, tally.what)):
            return 0
        that_player = (self.item and self.item.that_player) or self.game.last_caster
        players = {Who.YOU: self.you, Who.OPPONENT: self.game.recorder.other(self.you), Who.THAT_PLAYER: that_player}
        return deed.amount if players.get(tally.who, deed.player) is deed.player else 0

    def _value(self, value: Value) -> int | None:
        game, source, item = self.game, self.source, self.item
        match value:
            case Value.LANDS_PLAYED:
                return game.mana[self.you].lands_played if game.active is self.you else None
            case Value.LIFE:
                return max(self.you.life, 0)
            case Value.OPPONENTS_LIFE:
                return game.recorder.other(self.you).life
            case Value.LIBRARY_SIZE:
                return self.you.library
            case Value.DOMAIN:
                yours = self._yours()
                has_all = any(piece.facts.static(EveryLandType) for piece in yours)
                return game.choices.domain(self.you, len(LAND_TYPES if has_all else LAND_TYPES & _traits_among(yours)))
            case Value.COLORS_AMONG:
                return len(_traits_among(self._yours()).intersection(COLORS.values()))
            case Value.LEVEL:
                return source.counters.get(
                    "level", source.permanent.level if has(source, "class") and source.permanent else 0
                )
            case Value.CARDS_EXILED:
                return sum(piece.zone == "exile" for piece in game.holding.get(source, ()))
            case Value.X:
                return item.x if item and item.x is not None else source.permanent.x if source.permanent else None
            case Value.COUNTERS:
                return sum(source.counters.values()) if source.permanent or not item else item.that_much
            case Value.POWER | Value.TOUGHNESS:
                size = size_of(source)
                return size and size[value is Value.TOUGHNESS]
        return self._value_of_it(value, item) if item else None

    def _value_of_it(self, value: Value, item: StackItem) -> int | None:
        it = item.it[0] if item.it else item.source
        size = size_of(it)
        match value:
            case Value.THAT_MUCH | Value.ENERGY_PAID:
                return item.that_much or None
            case Value.THIS_WAY:
                return item.how_many
            case Value.CARDS_SHOWN:
                return len(item.shown) or None
            case Value.ITS_MANA_VALUE if item.it and it.card:
                return it.facts.mana_value
            case Value.ITS_COLORS if item.it and it.card:
                return len(it.facts.traits.intersection(COLORS.values()))
            case Value.ITS_POWER | Value.ITS_TOUGHNESS if size:
                return size[value is Value.ITS_TOUGHNESS]
            case Value.ITS_SIZE_GAP if size:
                return abs(size[0] - size[1])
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
            case CastWith():
                return any(cost in self._paid() for cost in condition.costs)
            case Circumstance.WON_FLIP if item:
                return item.won_flip
            case Circumstance.CAST:
                return self.source.permanent is None or self.source.permanent.was_cast
            case AllOf():
                results = [self.holds(each) for each in condition.conditions]
                return False if False in results else None if None in results else True
            case SourceIs():
                piece = host_of(self.game, self.source) if condition.attached else self.source
                return piece is not None and self.fits(piece, condition.what)
            case Circumstance.YOUR_TURN:
                return self.game.active is self.you
            case ItIs() if item and item.it and item.it[0].card:
                return self.fits(item.it[0], condition.what)
            case NthTime() if item:
                return self._resolutions(item, most=condition.number + 1) == condition.number
        return None

    def _paid(self) -> tuple[str, ...]:
        permanent = self.source.permanent or (self.source.last_known if self.source.zone != "stack" else None)
        return (self.item.paid if self.item else ()) + (permanent.paid if permanent else ())

    def _resolutions(self, item: StackItem, most: int) -> int:
        count = 0
        for other in self.game.this_turn.items:
            if other.source is self.source and other.effects is item.effects and other.done >= 0:
                count += 1
                if count == most:
                    break
        return count


def host_of(game: GameState, piece: Piece) -> Piece | None:
    """What it is attached to or, once it has left, was."""
    last = piece.last_known.host if piece.last_known and not piece.permanent else 0
    return game.state.objects.get(piece.attached or last)


def _measure(piece: Piece, measure: Measure) -> int:
    if measure is Measure.MANA_VALUE:
        return piece.facts.mana_value
    return (size_of(piece) or (0, 0))[measure is Measure.TOUGHNESS]


def _traits_among(pieces: list[Piece]) -> frozenset[str]:
    return frozenset().union(*[piece.facts.traits for piece in pieces])
