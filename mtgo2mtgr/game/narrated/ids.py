"""Counts MTGO's object ids, which rise by one for each new object and each change of zone."""

from collections.abc import Callable, Container
from typing import Any

from ..record.pieces import Piece, Seat
from ..rules import events


class IdCounter:
    """The one place where ids are counted, and which piece has which."""

    __slots__ = ("_leeway", "anchor", "by_oid", "last_in_libraries", "last_oid")

    def __init__(self) -> None:
        self.by_oid: dict[int, Piece] = {}
        """Past ids too: a trigger names its source by the id that it had."""
        self.last_oid = 0
        """The last id that MTGO should have given out."""
        self.anchor = 0
        """The last new id that the log gave; 0 before the first."""
        self.last_in_libraries = 0
        """Ids up to this one were given to the decks."""
        self._leeway = 0  # how many more ids than were counted may have been used since the anchor

    def count(self, piece: Piece) -> None:
        """For each piece that the recorder makes or moves."""
        self.last_oid = piece.likely_oid = self.last_oid + 1
        piece.oid = 0
        if piece.card:
            if piece.card.halves > 1 and piece.moves and piece.zone != "stack":
                self.last_oid += piece.card.halves - 1
        elif piece.ability == "triggered":  # it first waits in a zone of its own
            self.last_oid += 1

    def listeners(self) -> dict[type[events.Event], Callable[[Any], None]]:
        """For the events that use ids without making or moving a piece."""
        return {
            events.BeginCombatDamage: lambda _: self.skip(1),
            events.DelayTrigger: lambda _: self.skip(1),
            events.ScryToBottom: lambda _: self.skip(-1),  # it keeps its id
            events.BottomUnseen: lambda event: self.skip(event.count),
            events.PickUpTop: self._allow_for_a_pile,
        }

    def _allow_for_a_pile(self, event: events.PickUpTop) -> None:
        self._leeway += event.count  # for some cards MTGO first moves them all there

    def skip(self, count: int) -> None:
        self.last_oid += count

    def go_on_from(self, oid: int) -> None:
        self.last_oid = oid

    def take_over(self) -> None:
        """For narration that starts where views have stopped."""
        self.anchor = self.last_oid = max(self.by_oid, default=0)
        self.last_in_libraries = self._leeway = 0

    def sync(self, oid: int) -> int:
        """Goes on from an id that was just given out. Returns by how much the count was out."""
        error = oid - self.last_oid if self.anchor else 0
        error, self._leeway = 0 if 0 <= error <= self._leeway else error, 0
        self.anchor = self.last_oid = oid
        return error

    def unused_before(self, oid: int) -> int:
        return oid - 1 - self.last_oid - self._leeway

    def bind(self, piece: Piece, oid: int) -> None:
        if oid:
            piece.oid = oid
            self.by_oid[oid] = piece


def hidden_in(player: Seat, zone: str, oid: int, kept: Container[int] = ()) -> Piece | None:
    """The hidden card likeliest to have this id; for 0, the oldest whose id is not in `kept`."""
    best, least = None, 0
    for piece in player.zones[zone].values():
        if piece.hidden:
            distance = abs(piece.likely_oid - oid) if oid else piece.likely_oid in kept
            if not distance:
                return piece
            if best is None or distance < least:
                best, least = piece, distance
    return best
