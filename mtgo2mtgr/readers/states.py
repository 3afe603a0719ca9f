"""Frame 4652: rebuilds each game state from its delta and decodes it. layouts.py has the layouts."""

import struct
from dataclasses import dataclass, field
from typing import Any

from .. import limits

Properties = dict[int, Any]  # by id: a number, text, a nested list, or None

DELTA = 1
FIRST_PIECE = 2
LAST_PIECE = 4
PLAYERS, PROMPT, POOL, OBJECT, CHOICE = 2, 3, 4, 5, 10  # the types of element that matter

_TAIL = struct.Struct("<8iiIIIIiIIxBI")
_PAIR = struct.Struct("<II")
_U32 = struct.Struct("<I")
_I32 = struct.Struct("<i")
_PLAYERS = struct.Struct("<2h28x2h28x2h64xB")
_PICKING_ATTACKERS = 2


class BadFrameError(Exception):
    """The message completes "a state frame ..."."""


@dataclass(slots=True, eq=False)
class RawObject:
    """One of MTGO's objects, with its properties by number."""

    previous_zone: int
    properties: Properties


@dataclass(slots=True)
class RawState:
    """One decoded state frame."""

    clocks: tuple[int, int]
    priority: int
    life: tuple[int, int] = (0, 0)
    hand: tuple[int, int] = (0, 0)
    library: tuple[int, int] = (0, 0)
    active: int = 0
    round: int = 0
    step: int = 0
    viewer: int = 255
    choosing: bool = False
    half_done: bool = False
    prompt: str = ""
    """What the log's owner is asked while they choose or pay."""
    objects: list[RawObject] = field(default_factory=list)
    mana: list[tuple[int, int, int, Properties]] = field(default_factory=list)
    """Seat, serial number, colour and properties."""


def checksum(state: bytes) -> int:
    total = 826366246
    for byte in state[-32:]:  # doubling shifts anything earlier out
        total = (total * 2 + byte) & 0xFFFFFFFF
    return total


def apply_delta(base: bytes, delta: bytes, size: int) -> bytes:
    """Stops as soon as the result outgrows `size`."""
    result = bytearray()
    at = position = 0
    while at < len(delta) and len(result) <= size:
        code = delta[at]
        if 0 < code < 0x80 or (code == 0x80 and delta[at + 1] == 0):
            count, at = (code, at + 1) if code < 0x80 else (int.from_bytes(delta[at + 2 : at + 5], "little"), at + 5)
            result += delta[at : at + count]
            at += count
            continue
        if code > 0x80:
            count = code - 0x80
            skip = (delta[at + 1] ^ 0x80) - 0x80
            at = at + 2
        else:
            count, skip = struct.unpack_from("<Bh" if code else "<Hh", delta, at + 1)
            at += 4 if code else 5
        position += skip
        if position < 0 or position + count > len(base):
            raise BadFrameError("copies from outside its base")
        result += base[position : position + count]
        position += count
    return bytes(result)


def read_properties(data: bytes, at: int, depth: int = 0) -> tuple[Properties, int]:
    if depth > limits.NESTING:
        raise BadFrameError(f"nests deeper than the limit of {limits.NESTING}")
    found: Properties = {}
    while key := _U32.unpack_from(data, at)[0]:
        encoding = key >> 27
        value = None
        at += 4
        if encoding == 4:
            found[key & 0xFFFFFF] = (data[at] ^ 0x80) - 0x80
            at += 1
            continue
        if encoding == 5:
            value = _I32.unpack_from(data, at)[0]
            at = at + 4
        elif encoding == 8:
            length = data[at] | data[at + 1] << 8
            at = at + 2
            if length == 0xFFFF:  # an index into a table that is not in the log
                at += 4
            else:
                value = data[at : at + length].decode("latin-1")
                at = at + length
        elif encoding == 1:
            value, at = read_properties(data, at, depth + 1)
        elif encoding != 2:
            raise BadFrameError("has a property of an unknown kind")
        found[key & 0xFFFFFF] = value
    return found, at + 4


class StateDecoder:
    """One game's states. Each seat that gets priority has its own chain of deltas."""

    def __init__(self) -> None:
        self._bases: dict[int, bytes] = {}
        self._pieces = b""
        self._objects: dict[bytes, RawObject] = {}  # so only the elements that changed are decoded

    def decode(self, payload: bytes) -> RawState | None:
        """The state that a frame completes. None for a piece that is not the last. Raises BadFrameError."""
        try:
            return self._decode(payload)
        except (struct.error, IndexError):
            raise BadFrameError("is cut short") from None

    def _decode(self, payload: bytes) -> RawState | None:
        end = 4 + _U32.unpack_from(payload)[0]
        *clocks, _, _, _, size, elements, priority, total, base_total, flags, _ = _TAIL.unpack_from(payload, end)
        body = self._pieces = (b"" if flags & FIRST_PIECE else self._pieces) + payload[4:end]
        if max(size, len(body)) > limits.STATE_BYTES:
            self._pieces = b""
            raise BadFrameError(limits.too_large("", limits.STATE_BYTES).strip())
        if not flags & LAST_PIECE:
            return None
        base = self._bases.pop(priority, None)
        if flags & DELTA:
            if base is None:
                raise BadFrameError("builds on an earlier one that the log lacks")
            if checksum(base) != base_total:
                raise BadFrameError("fails its checksum")
            body = apply_delta(base, body, size)
        if len(body) != size or checksum(body) != total:
            raise BadFrameError("fails its checksum")
        state = RawState((clocks[0] // 64, clocks[1] // 64), priority)
        if self._read_elements(body, state) != elements:
            raise BadFrameError("has the wrong number of elements")
        self._bases[priority] = body
        return state

    def _read_elements(self, body: bytes, state: RawState) -> int:
        at = count = 0
        known = self._objects
        objects = state.objects
        unpack = _PAIR.unpack_from
        while at < len(body):
            size, kind = unpack(body, at)
            if size < 8 or at + size > len(body):
                raise BadFrameError("has an element of an impossible size")
            data = body[at + 8 : at + size]
            at += size
            count += 1
            if kind == OBJECT:
                objects.append(known.get(data) or known.setdefault(data, _read_object(data)))
            else:
                _read_element(kind, data, state)
        return count


def _read_object(data: bytes) -> RawObject:
    properties, end = read_properties(data, 4)
    if end != len(data):
        raise BadFrameError("has an object with bytes left over")
    return RawObject(_I32.unpack_from(data)[0], properties)


def _read_element(kind: int, data: bytes, state: RawState) -> None:
    if kind == PLAYERS:
        values = _PLAYERS.unpack_from(data)
        state.life = values[:2]
        state.hand = values[2:4]
        state.library = values[4:6]
        state.active = values[6]
    elif kind == PROMPT:
        state.round, state.step = _PAIR.unpack_from(data)
        state.viewer = data[23]
        state.half_done = data[25] == _PICKING_ATTACKERS
    elif kind == CHOICE:
        state.round, state.step = _PAIR.unpack_from(data)
        state.viewer = data[12]
        state.half_done = bool(data[14])
        state.choosing = True
        state.prompt = data[15:].partition(b"\0")[0].decode("latin-1")
    elif kind == POOL:
        seat = _U32.unpack_from(data)[0]
        at = 4
        while at < len(data):
            serial, _, color = struct.unpack_from("<III", data, at)
            properties, at = read_properties(data, at + 12)
            state.mana.append((seat, serial, color, properties))
