"""The moves that only the sizes of hands and libraries show."""

from ...mtgr.values import SIDEBOARD
from ..output.mtgo_ids import hidden_in
from ..output.objects import RecordedObject, Seat
from ..output.reasons import Reason
from ..output.unseen import draw, hidden_from_library
from .origins import predecessor
from .scene import Scene

MOST_HIDDEN_CARDS = 500
"""A damaged view may give any size."""


def write_vanishing(scene: Scene, card: RecordedObject, by: Reason) -> None:
    """Write the move of a card that has gone to a hidden zone."""
    recorder = scene.recorder
    hand = scene.hand_surplus(card.owner)
    library = scene.library_surplus(card.owner)
    if card.zone == "hand" and hand <= 0 <= library:
        card.oid = 0  # it is only out of sight
    elif card.zone != "hand" and hand < 0:
        recorder.move(card, "hand", by)
    elif library < 0:
        recorder.move(card, "library", by)
    elif card.zone != "exile":
        recorder.move(card, "exile", by)
    else:
        recorder.untrack(card)


def write_hidden_moves(scene: Scene, by: Reason) -> None:
    """Write the narrated draws, and then whatever else makes the sizes right."""
    for player in scene.recorder.seats:
        if _has_cards_to_come(scene, player):
            continue
        for _ in range(min(scene.draws.pop(player, 0), player.library)):
            draw(scene.recorder, player, by)
        difference = abs(scene.hand_surplus(player)) + abs(scene.library_surplus(player))
        for _ in range(min(difference, MOST_HIDDEN_CARDS)):
            _move_one(scene, player, by)


def _has_cards_to_come(scene: Scene, player: Seat) -> bool:
    """Whether things are still to be written that will take their cards from a hidden zone."""
    own = (thing for thing in scene.unwritten.values() if thing.owner == scene.seat(player) and not thing.ability)
    return any(predecessor(scene, thing) is None for thing in own)


def _move_one(scene: Scene, player: Seat, by: Reason) -> None:
    recorder = scene.recorder
    hand = scene.hand_surplus(player)
    library = scene.library_surplus(player)
    if library > 0 and player.library > 0:
        recorder.move(hidden_from_library(recorder, player), "hand" if hand < 0 else "exile", by)
    elif hand > 0:
        if card := _unseen_in_hand(scene, player):
            recorder.move(card, "library" if library < 0 else "exile", by)
    elif hand < 0 or library < 0:
        recorder.move(_unseen_elsewhere(scene, player), "hand" if hand < 0 else "library", by)


def _unseen_in_hand(scene: Scene, player: Seat) -> RecordedObject | None:
    unseen = [card for card in player.zones["hand"].values() if card.oid not in scene.written]
    return min(unseen, key=lambda card: not card.hidden, default=None)


def _unseen_elsewhere(scene: Scene, player: Seat) -> RecordedObject:
    card = hidden_in(player, "exile", 0)
    if card is None or card.oid in scene.written:
        return scene.recorder.new_hidden(player, SIDEBOARD)
    return card
