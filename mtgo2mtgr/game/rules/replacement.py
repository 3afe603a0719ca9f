"""Replacement and prevention effects, which change an event before it happens."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ...cards.effects import ExileInstead
from ...cards.terms import Who
from ..record.pieces import Piece
from .characteristics import is_protected
from .events import Damage, Event, Move

if TYPE_CHECKING:
    from .state import GameState


def _exile_instead(game: "GameState", move: Move) -> None:
    if move.zone != "graveyard":
        return
    for watcher in game.statics.watchers:
        effect = watcher.facts.static(ExileInstead)
        if effect and (effect.who is Who.PLAYERS or watcher.controller is not move.piece.owner):
            move.zone, move.reason = "exile", move.reason.replaced_by(watcher).as_estimate(game.estimates)
            return
    if move.piece.permanent and move.piece.permanent.exiled_if_it_dies:
        move.zone = "exile"


def _protect(game: "GameState", damage: Damage) -> None:
    if isinstance(damage.target, Piece) and damage.reason.estimated and is_protected(damage.target, damage.source):
        damage.prevented = True


REPLACEMENTS: dict[type[Event], Callable[["GameState", Any], None]] = {Move: _exile_instead, Damage: _protect}
