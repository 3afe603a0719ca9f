"""MTGO's ids for the pieces of a replay, as frames give them."""

from .pieces import Piece, Seat


class PieceIds:
    """Which piece has which id. Frames do not show hidden cards, so the ids of those are counted."""

    __slots__ = ("by_oid", "last_oid")

    def __init__(self) -> None:
        self.by_oid: dict[int, Piece] = {}
        """Past ids are kept too, since a trigger names its source by the id that it had."""
        self.last_oid = 0

    def count(self, piece: Piece) -> None:
        """Give the next id to a piece that the recorder has made or moved."""
        self.last_oid = piece.likely_oid = self.last_oid + 1
        piece.oid = 0
        if piece.card and piece.moves and piece.zone != "stack":
            self.last_oid += piece.card.halves - 1
        elif piece.ability == "triggered":  # it first waits in a zone of its own
            self.last_oid += 1

    def go_on_from(self, oid: int) -> None:
        self.last_oid = oid

    def bind(self, piece: Piece, oid: int) -> None:
        if oid:
            piece.oid = oid
            self.by_oid[oid] = piece


def hidden_in(player: Seat, zone: str, oid: int) -> Piece | None:
    """The hidden card that is likeliest to have an id or, for no id, the oldest."""
    hidden = [piece for piece in player.zones[zone].values() if piece.hidden]
    return min(hidden, key=lambda piece: abs(piece.likely_oid - oid) if oid else 0, default=None)
