"""Narration as text: pasted from the client, written by a bot, or dumped from a game log."""

import re
from dataclasses import dataclass, field

from .. import limits
from ..errors import Error
from ..text import clean, decode, ungarbled
from .clocks import split_clock
from .records import DAY, HOUR, SECOND, Record

BOT_CHAT = "[CHAT] "
BOT_LINE = re.compile(r"== Game |(?:Match )?Winner: |Game \d+ Completed")
BOT_EVENT = re.compile(r"@\[Gatherling@:0,0:@\] (Event|Round)=\s*(\S.{0,199})")

_BRACKETED = re.compile(r"(?<!@)\[([^\[\]@]+)\]")
_BOT_TIME = re.compile(r"\[Time\] (\d{9,10})")
_BOT_NOTE = "[League] "
_UNIX_EPOCH = 719_162 * DAY


@dataclass(slots=True)
class TextLog:
    """Every line of a text, title and chat included."""

    lines: list[Record] = field(default_factory=list)
    clocked: set[int] = field(default_factory=set)
    """The lines that had a time before them."""
    utc: bool = False
    bare: bool = True
    """Card names stand in the text with nothing to mark them."""
    notes: dict[str, str] = field(default_factory=dict)
    """What a bot has announced of the match: its `Event` and its `Round`."""

    def part(self, start: int, stop: int) -> "TextLog":
        clocked = {at - start for at in range(start, stop) if at in self.clocked}
        return TextLog(self.lines[start:stop], clocked, self.utc, self.bare)


def read_text_log(data: bytes) -> TextLog:
    log = TextLog()
    now = offset = 0
    announced = None  # a bot's Unix time for the line that follows
    for raw in decode(data).split("\n"):
        if len(raw) > limits.RECORD_BYTES:
            raise Error(limits.too_large("a line", limits.RECORD_BYTES))
        time, line = split_clock(clean(ungarbled(raw)).strip())
        if time is not None:
            if announced:
                offset = announced - time
                announced = None
                log.utc = True
            elif time + offset < now - 2 * HOUR:
                offset += DAY
            now = time + offset
        if unix := _BOT_TIME.fullmatch(line):
            announced = _UNIX_EPOCH + int(unix[1]) * SECOND
        elif line and not line.startswith(_BOT_NOTE):
            if time is not None:
                log.clocked.add(len(log.lines))
            log.lines.append((now, line if line.startswith(BOT_CHAT) else _BRACKETED.sub(r"@[\1@:0,0:@]", line)))
    linked = sum("@[" in text for _, text in log.lines)
    log.bare = linked * 20 <= len(log.lines)  # a title may have brackets
    return log
