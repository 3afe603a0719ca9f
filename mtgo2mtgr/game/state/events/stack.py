"""Spells and abilities."""

from ....cards.model import Face
from ....cards.terms import Zone
from ..causes import Cause
from ..game import GameState
from ..objects import NO_STATUS, GameObject
from ..stack import StackItem, Target
from .base import Event
from .zones import add_to_game, put_in, take_out


class Cast(Event):
    """A card goes onto the stack as a spell."""

    item: StackItem
    face: Face
    during: GameObject | None = None
    """The resolving spell or ability that lets it be cast."""
    is_fused: bool = False

    def happen(self, game: GameState) -> None:
        card = self.item.obj
        take_out(game, card)
        put_in(card, Zone.STACK)
        card.moves += 1
        card.face = self.face
        card.traits = self.face.traits
        card.status = NO_STATUS
        self.item.source_moves = card.moves
        game.stack.append(self.item)
        game.spells += (self.item,)


class PutAbility(Event):
    """An ability goes onto the stack."""

    item: StackItem
    kind: str
    """`activated`, `loyalty` or `triggered`."""
    text: str

    def happen(self, game: GameState) -> None:
        put_in(self.item.obj, Zone.STACK)
        self.item.source_moves = self.item.source.moves
        game.stack.append(self.item)


class CopySpell(Event):
    """A copy of a spell goes onto the stack."""

    item: StackItem
    original: GameObject
    cause: Cause

    def happen(self, game: GameState) -> None:
        add_to_game(game, self.item.obj, Zone.STACK)
        game.stack.append(self.item)


class ChooseTargets(Event):
    """A spell or ability gets its targets, or new ones."""

    item: StackItem
    targets: tuple[Target, ...]

    def happen(self, game: GameState) -> None:
        self.item.targets = self.targets


class RecordChoice(Event):
    """A player chooses a mode, a number, a name or the like for an object."""

    obj: GameObject
    kind: str
    """One of .mtgr's words for a choice."""
    value: str | int | GameObject
    is_certain: bool = True


class Resolve(Event):
    """The top of the stack begins to resolve."""

    item: StackItem

    def happen(self, game: GameState) -> None:
        game.resolving = game.stack.pop()


class FinishResolving(Event):
    """A spell or ability has done all that it does."""

    def happen(self, game: GameState) -> None:
        game.resolving = None


class Fizzle(Event):
    """The top of the stack has no legal target left, or its condition no longer holds."""

    item: StackItem
    cause: Cause


class Countered(Event):
    """A spell or ability is countered."""

    item: StackItem
    cause: Cause


class SpecialAction(Event):
    """A player suspends or plots a card, or takes their companion."""

    card: GameObject
    action: str


class DelayTrigger(Event):
    """A delayed trigger is set up."""
