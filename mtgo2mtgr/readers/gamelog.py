"""Match_GameLog_*.dat: one match's narration, with times. layouts.GameLog is the layout."""

import contextlib
import re
import struct

from .. import limits
from ..errors import Error
from .records import DAY, TICKS_MASK, Record, Transcript

# An editor that saves the file turns its NULs into spaces, and may add a byte-order mark.
HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\x01[\0 ][\0-\x7f]([ -~]{0,127}?)([\x03\x04])[\0 ][\0-\x7f]\1", re.DOTALL)
CHAT_KIND = b"\x03"

_RECORD_HEAD = struct.Struct("<QBB")
# The two high bytes of a time between 2002 and 2055, then the empty sender.
_RECORD_MARK = re.compile(rb"[\xc0-\xff][\x08\x48\x88][\0 ]")
_CP1252 = {ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(0x80, 0xA0)}


class _MisalignedError(Exception):
    pass


def read_game_log(data: bytes) -> Transcript:
    header = HEADER.match(data)
    if not header:
        raise Error("the header of the game log is damaged or cut short")
    transcript = Transcript(header[1].decode(), [])
    resaved = b"\0" not in header[0]
    try:
        if resaved:
            raise _MisalignedError
        if not _read_records(data, header.end(), transcript.records):
            transcript.warnings.append("the log stops in mid-record; every whole record was read")
    except _MisalignedError:
        transcript.records = _salvage(data[header.end() :], resaved)
        how = "was saved by a text editor" if resaved else "has damaged records"
        transcript.warnings.append(f"the log {how}; its sentences were recovered, and times may be off")
    return transcript


def read_opening(head: bytes) -> Transcript:
    """The token and the first few records, from the start of a file."""
    header = HEADER.match(head)
    if not header:
        raise Error("the header of the game log is damaged or cut short")
    try:
        return read_game_log(head[: header.end() + 400])
    except Error:  # cutting it off may be what did the harm
        return Transcript(header[1].decode(), [])


def _read_records(data: bytes, at: int, records: list[Record]) -> bool:
    """Whether the data ends with a whole record."""
    size, unpack, append = len(data), _RECORD_HEAD.unpack_from, records.append
    while at < size:
        start = at
        try:
            ticks, sender, length = unpack(data, at)
            at += 10
            if sender:  # chat, which is never narration
                if not _RECORD_MARK.match(data[start + 6 : start + 8] + b"\0"):
                    raise _MisalignedError
                length, at = _read_length(data, at - 1 + sender)
            elif length > 0x7F:
                length, at = _read_length(data, at - 1)
        except (struct.error, IndexError):
            return False
        end = at + length
        if end > size or length > limits.RECORD_BYTES:
            if _RECORD_MARK.search(data, at):
                raise _MisalignedError
            if length > limits.RECORD_BYTES and (end <= size or not records):
                raise Error(limits.too_large("a record", limits.RECORD_BYTES))
            return False
        if length and not sender:
            try:
                append((ticks & TICKS_MASK, data[at:end].decode()))
            except UnicodeDecodeError:
                raise _MisalignedError from None
        at = end
    return True


def _read_length(data: bytes, at: int) -> tuple[int, int]:
    length = 0
    for shift in range(0, 35, 7):
        byte = data[at]
        at += 1
        length |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return length, at


def _salvage(data: bytes, resaved: bool) -> list[Record]:
    """Finds the records by their times, since the lengths cannot be trusted."""
    if resaved:
        # Opened as Windows-1252 and saved as UTF-8; if it is not UTF-8, the bytes were left alone.
        with contextlib.suppress(UnicodeDecodeError):
            data = data.decode().translate(_CP1252).encode("latin-1", "replace")
    marks = [mark.end() for mark in _RECORD_MARK.finditer(data)]
    records: list[Record] = []
    last = 0
    for start, following in zip(marks, [*marks[1:], len(data) + 9], strict=False):
        chunk = data[start : following - 9]
        if not chunk or len(chunk) > limits.RECORD_BYTES:
            continue
        length, at = _read_length(chunk + b"\0", 0)
        if (prefix := chunk.find(b"@P", 0, 5)) > 0:
            at = prefix
        # An editor also adds and drops bytes of the next record's time.
        trusted = resaved and abs(len(chunk) - at - length) <= 4
        text = data[start + at : start + at + length] if trusted else chunk[at:]
        ticks = int.from_bytes(data[max(start - 9, 0) : start - 1], "little") & TICKS_MASK
        last = ticks if not last or 0 <= ticks - last < DAY // 48 else last
        records.append((last, text.decode("utf-8", "replace")))
    return records
