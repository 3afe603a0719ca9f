"""Effects that go on working after their spell or ability has resolved."""

from dataclasses import replace

from msgspec import structs

from ....cards import effects as fx
from ....cards.terms import Duration
from ...state import events
from ...state.game import FOR_EVER, GameState, Ongoing
from ...state.objects import GameObject, Player
from .resolution import Resolution


def last_turn_of(game: GameState, duration: Duration, player: Player) -> int:
    """The last turn in which something lasts that a player's text has set up."""
    next_own_turn = game.turn + (2 if game.active is player else 1)
    last_turns = {
        Duration.THIS_TURN: game.turn,
        Duration.UNTIL_YOUR_TURN: next_own_turn - 1,
        Duration.NEXT_TURN: next_own_turn,
    }
    return last_turns.get(duration, FOR_EVER)


def begin_ongoing(resolution: Resolution, effect: fx.Effect, only: GameObject | None = None) -> None:
    """The effect keeps the meanings that "it" and "that player" have now. With `only`, "it" is that permanent."""
    game = resolution.game
    item = structs.replace(resolution.item, it=(only,) if only else resolution.item.it)
    last_turn = last_turn_of(game, effect.duration, item.controller)
    game.apply(events.BeginOngoing(Ongoing(replace(effect, when=None), item, last_turn)))
