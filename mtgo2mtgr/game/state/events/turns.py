"""Turns, steps and time."""

from enum import StrEnum

from ....cards.effects import Stake
from ..causes import Cause
from ..game import GameState, Modifier, Ongoing
from ..objects import Player, Subject
from ..steps import Step
from .base import Event


class BeginTurn(Event):
    """A turn begins, with its untap step."""

    number: int
    player: Player
    owes_draw: bool

    def happen(self, game: GameState) -> None:
        game.turn = self.number
        game.active = self.player
        game.step = Step.UNTAP
        game.owes_draw = self.owes_draw
        game.other_changes += 1
        self.player.turns += 1
        self.player.lands_played = 0


class BeginStep(Event):
    """A step begins, and unspent mana is lost."""

    step: Step

    def happen(self, game: GameState) -> None:
        game.step = self.step
        for player in game.players:
            player.pool = ()


class SettleDraw(Event):
    """The active player has had the draw step's card, or skips it."""

    def happen(self, game: GameState) -> None:
        game.owes_draw = False


class EndTurn(Event):
    """What lasts until the end of this turn ends."""

    def happen(self, game: GameState) -> None:
        game.spells = ()
        game.shields.clear()
        game.borrowed.clear()
        game.affected_this_turn.clear()
        if game.ongoing:
            game.ongoing = tuple(each for each in game.ongoing if each.last_turn > game.turn)
            game.changes += 1
        for modifier, last_turn in list(game.modifiers.items()):
            if last_turn <= game.turn:
                del game.modifiers[modifier]
        for card, (_, last_turn) in list(game.playable.items()):
            if last_turn <= game.turn:
                del game.playable[card]


class Modify(Event):
    """The rules change for an object or a player, up to and including some turn."""

    modifier: Modifier
    subject: Subject | None
    last_turn: int

    def happen(self, game: GameState) -> None:
        game.modifiers[self.modifier, self.subject] = self.last_turn


class BeginOngoing(Event):
    """An effect begins to work for a while."""

    ongoing: Ongoing

    def happen(self, game: GameState) -> None:
        game.ongoing += (self.ongoing,)
        game.changes += 1


class EndOngoing(Event):
    """An effect stops working, since its source has left."""

    ongoing: Ongoing

    def happen(self, game: GameState) -> None:
        game.ongoing = tuple(each for each in game.ongoing if each is not self.ongoing)
        game.changes += 1


class BecomeDayOrNight(Event):
    """It becomes day, or night."""

    which: str
    cause: Cause


class TimePasses(Event):
    """The clock reaches a time, in .NET's ticks."""

    ticks: int


class Remark(Event):
    """A line for the replay that changes nothing, such as a die roll or chat."""

    statement: str
    player: Player | None = None
    """Whose name comes before it."""
    about: Player | None = None
    """Whose name comes after it."""


class Unknown(StrEnum):
    """What is not understood."""

    TEXT = "unread text"
    STATIC_ABILITY = "unread static ability"
    AMOUNT = "unknown amount"
    SIZE = "unknown size"


class Unfollowed(Event):
    """Some text or amount that is not understood takes effect. It may have changed these values."""

    stakes: tuple[Stake, ...]
    what: Unknown = Unknown.TEXT
