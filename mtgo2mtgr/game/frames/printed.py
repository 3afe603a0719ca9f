"""What a permanent's card says of it, for the frames that do not show that."""

import re

from ..output.pieces import Piece
from ..output.reasons import Reason
from ..output.recorder import Recorder

_SIZE_COUNTER = re.compile(r"([+-]\d{1,4})/([+-]\d{1,4})")


def has_keyword(piece: Piece, keyword: str) -> bool:
    return keyword in piece.facts.traits or keyword in piece.counters


def resize(recorder: Recorder, piece: Piece, by: Reason) -> None:
    """Write a creature's size as its base and its counters make it, if its base is known."""
    permanent = piece.permanent
    if permanent is None or permanent.base is None:
        return
    power, toughness = permanent.base
    for name, count in piece.counters.items():
        if step := _SIZE_COUNTER.fullmatch(name):
            power += count * int(step[1])
            toughness += count * int(step[2])
    permanent.power = power
    recorder.shape(piece, piece.types or "?", f"{power}/{toughness}", by)


def reprint(recorder: Recorder, piece: Piece, by: Reason) -> None:
    """Give a permanent the types and the base size of its face again."""
    face = piece.facts
    if piece.permanent:
        piece.permanent.base = face.size
        recorder.shape(piece, face.types, piece.pt if face.size else None, by)
        resize(recorder, piece, by)
