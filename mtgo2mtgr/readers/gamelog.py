"""Match_GameLog_*.dat: one match's narration, with times. layouts.GameLog is the layout."""

import contextlib
import re
import struct

from .. import limits
from ..errors import Error
from .records import DAY, TICKS_MASK, Record, Transcript

# An editor that saves the file turns its NULs into spaces, and may add a byte-order mark.
_START = rb"(?:\xef\xbb\xbf)?\x01[\0 ][\0-\x7f]"
_HEADER = re.compile(_START + rb"([ -~]{0,127}?)([\x03\x04])[\0 ][\0-\x7f]\1")
_EDITED_HEADER = re.compile(_START + rb"([ -~]{4,127}?)([\x03\x04])[\0 ](?=[\0-\x7f][ -~]{4})")
CHAT_KIND = b"\x03"

_RECORD_HEAD = struct.Struct("<QBB")
# The two high bytes of a time between 2002 and 2055, then the empty sender.
_RECORD_MARK = re.compile(rb"[\xc0-\xff][\x08\x48\x88][\0 ]")
_REPLACED_MARK = re.compile("(?:\ufffd(?:\x08[\0 ]|H\0)|[\u0608-\u07c8]\0)")
_ENDED = re.compile(r"\A[ -~]*(?:[\w\])]\.|\)|@\])\Z")
_LOW_BYTES = 6  # of a time, which stand before its mark
_CP1252 = {ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(0x80, 0xA0)}
_REPLACEMENT = "\ufffd".encode()


class _MisalignedError(Exception):
    """The lengths of the records cannot be trusted."""


def header_of(data: bytes) -> re.Match[bytes] | None:
    """The token and the kind of log are its groups."""
    return _HEADER.match(data) or _EDITED_HEADER.match(data)


def is_of_a_replay(data: bytes) -> bool:
    """MTGO writes a log for each replay that is opened: with a number for its token, and the viewer as the sender."""
    header = header_of(data)
    if not header or not header[1].isdigit() or len(data) < header.end() + _RECORD_HEAD.size:
        return False
    _, sender, _ = _RECORD_HEAD.unpack_from(data, header.end())
    return b"\0" in header[0] and sender > 0


def read_game_log(data: bytes) -> Transcript:
    header = header_of(data)
    if not header:
        raise Error("the header of the game log is damaged or cut short")
    transcript = Transcript(header[1].decode(), [])
    start = header.end()
    if header.re is _EDITED_HEADER or not _RECORD_MARK.match(data, start + _LOW_BYTES):
        start = _skip_second_token(data, header, transcript)
    if data.endswith(bytes(32)):  # a crash leaves the rest of a file empty
        data = data.rstrip(b"\0")
    if data.count(_REPLACEMENT, start, start + 400) > 2 and _REPLACED_MARK.search(_decoded(data[start : start + 40])):
        transcript.records = _salvage_replaced(_decoded(data[start:]))
        transcript.warnings.append("the log was saved as UTF-8 text; its sentences were recovered, but not its times")
        return transcript
    resaved = b"\0" not in header[0]
    try:
        if resaved:
            raise _MisalignedError
        if not _read_records(data, start, transcript.records):
            transcript.warnings.append("the log stops in mid-record; every whole record was read")
    except _MisalignedError:
        transcript.records = _salvage(data[start:], resaved)
        how = "was saved by a text editor" if resaved else "has damaged records"
        transcript.warnings.append(f"the log {how}; its sentences were recovered, and times may be off")
    return transcript


def _decoded(data: bytes) -> str:
    return data.decode("utf-8", "replace")


def _skip_second_token(data: bytes, header: re.Match[bytes], transcript: Transcript) -> int:
    """Where the records start, if the second token may have been edited to another text or length."""
    start = header.end()
    rest = re.compile(rb"[\0-\x7f]?[ -~]{0,127}" if header.re is _EDITED_HEADER else rb"[ -~]*").match(data, start)
    end = rest.end() if rest else start
    mark = _RECORD_MARK.search(data, end, end + _LOW_BYTES + 3)
    if mark and mark.start() - _LOW_BYTES > start:
        start = mark.start() - _LOW_BYTES
    elif header.re is _EDITED_HEADER:
        start = min(start + 1 + data[start], end)
    if start != header.end():
        transcript.warnings.append("the two tokens in the log's header differ, so it has been edited")
        transcript.doubtful_token = True
    return start


def read_opening(head: bytes) -> Transcript:
    """The token and the first few records, from the start of a file."""
    header = header_of(head)
    if not header:
        raise Error("the header of the game log is damaged or cut short")
    try:
        return read_game_log(head[: header.end() + 400])
    except Error:  # cutting it off may be what did the harm
        return Transcript(header[1].decode(), [])


def _read_records(data: bytes, at: int, records: list[Record]) -> bool:
    """Whether the data ends with a whole record."""
    size = len(data)
    unpack = _RECORD_HEAD.unpack_from
    append = records.append
    while at < size:
        start = at
        try:
            ticks, sender, length = unpack(data, at)
            at += 10
            if sender:  # chat, which is never narration
                if not _RECORD_MARK.match(data[start + 6 : start + 8] + b"\0"):
                    raise _MisalignedError
                length, at = read_length(data, at - 1 + sender)
            elif length > 0x7F:
                length, at = read_length(data, at - 1)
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


def read_length(data: bytes, at: int) -> tuple[int, int]:
    """The length that .NET writes before a string, seven bits to a byte, and where the string starts."""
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
        length, at = read_length(chunk + b"\0", 0)
        if (prefix := chunk.find(b"@P", 0, 5)) > 0:
            at = prefix
        # An editor also adds and drops bytes of the next record's time.
        trusted = resaved and abs(len(chunk) - at - length) <= 4
        text = data[start + at : start + at + length] if trusted else chunk[at:]
        ticks = int.from_bytes(data[max(start - 9, 0) : start - 1], "little") & TICKS_MASK
        last = ticks if not last or 0 <= ticks - last < DAY // 48 else last
        records.append((last, text.decode("utf-8", "replace")))
    return records


def _salvage_replaced(text: str) -> list[Record]:
    """For a log in which every byte that is not UTF-8 has become U+FFFD. That loses the times, and long lengths."""
    chunks = _REPLACED_MARK.split(text)[1:]
    records: list[Record] = []
    for number, chunk in enumerate(chunks, 1):
        if chunk[:1] != "\ufffd" and chunk[:1].isascii():
            data = chunk[1:].encode()
            length = ord(chunk[:1] or "\0")
            if 0 <= len(data) - length <= 3 * _LOW_BYTES:
                records.append((0, _decoded(data[:length])))
                continue
        sentence = chunk[chunk.find("@P", 0, 4) :] if "@P" in chunk[:4] else chunk[1 + (chunk[:1] == "\ufffd") :]
        records.append((0, sentence if number == len(chunks) else _without_time(sentence)))
    return [record for record in records if 0 < len(record[1]) <= limits.RECORD_BYTES]


def _without_time(chunk: str) -> str:
    """The next record's time has left six characters at the end, or a few less where bytes ran together."""
    for count in range(_LOW_BYTES - 3, _LOW_BYTES + 1):
        sentence = chunk[:-count]
        if _ENDED.search(sentence[-_LOW_BYTES:]) and sentence.count(")") <= sentence.count("("):
            return sentence
    return chunk[:-_LOW_BYTES]
