"""What a permanent's card says of it, for the frames that do not show that."""

import re

from ..output.objects import RecordedObject
from ..output.reasons import Reason
from ..output.recorder import Recorder

_SIZE_COUNTER = re.compile(r"([+-]\d{1,4})/([+-]\d{1,4})")


def has_keyword(obj: RecordedObject, keyword: str) -> bool:
    return keyword in obj.printed.traits or keyword in obj.counters


def resize(recorder: Recorder, obj: RecordedObject, by: Reason) -> None:
    """Write a creature's size as its base and its counters make it, if its base is known."""
    permanent = obj.permanent
    if permanent is None or permanent.base is None:
        return
    power, toughness = permanent.base
    for name, count in obj.counters.items():
        if step := _SIZE_COUNTER.fullmatch(name):
            power += count * int(step[1])
            toughness += count * int(step[2])
    permanent.power = power
    recorder.shape(obj, obj.types or "?", f"{power}/{toughness}", by)


def reprint(recorder: Recorder, obj: RecordedObject, by: Reason) -> None:
    """Give a permanent the types and the base size of its face again."""
    face = obj.printed
    if obj.permanent:
        obj.permanent.base = face.size
        recorder.shape(obj, face.types, obj.pt if face.size else None, by)
        resize(recorder, obj, by)
