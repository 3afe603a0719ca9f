"""MTGO's ids for the objects of a replay, as frames give them."""

from .objects import RecordedObject, Seat


class MtgoIds:
    """Which object has which id. Frames do not show hidden cards, so the ids of those are counted."""

    __slots__ = ("by_oid", "last_oid")

    def __init__(self) -> None:
        self.by_oid: dict[int, RecordedObject] = {}
        """Past ids are kept too, since a trigger names its source by the id that it had."""
        self.last_oid = 0

    def count(self, obj: RecordedObject) -> None:
        """Give the next id to an object that the recorder has made or moved."""
        self.last_oid = obj.likely_oid = self.last_oid + 1
        obj.oid = 0
        if obj.card and obj.moves and obj.zone != "stack":
            self.last_oid += obj.card.halves - 1
        elif obj.ability == "triggered":  # it first waits in a zone of its own
            self.last_oid += 1

    def go_on_from(self, oid: int) -> None:
        self.last_oid = oid

    def bind(self, obj: RecordedObject, oid: int) -> None:
        if oid:
            obj.oid = oid
            self.by_oid[oid] = obj


def hidden_in(player: Seat, zone: str, oid: int) -> RecordedObject | None:
    """The hidden card that is likeliest to have an id or, for no id, the oldest."""
    hidden = [obj for obj in player.zones[zone].values() if obj.hidden]
    return min(hidden, key=lambda obj: abs(obj.likely_oid - oid) if oid else 0, default=None)
