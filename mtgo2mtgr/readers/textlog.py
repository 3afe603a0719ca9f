"""Narration as text: pasted from the client, written by a bot, or dumped from a game log."""

import re

from .. import limits
from ..errors import Error
from ..text import clean, decode
from .records import DAY, HOUR, SECOND, Transcript

_CLOCK = re.compile(r"\[?(\d{1,2})[:.](\d\d)(?:[:.](\d\d))?(?:\s?([AaPp])\.?\s?[Mm]\b\.?)?(?:\]:?|:)?\s+")
_BRACKETED = re.compile(r"(?<!@)\[([^\[\]@]+)\]")
_BOT_TIME = re.compile(r"\[Time\] (\d{9,10})")
_BOT_CHAT = "[CHAT] "
_BOT_NOTE = "[League] "
_BOT_LINE = re.compile(r"== Game |(?:Match )?Winner: |Game \d+ Completed|\[Time\]")
_UNIX_EPOCH = 719_162 * DAY


def read_text_log(data: bytes) -> Transcript:
    """Every line of the text, title included. The token is left for the caller to work out."""
    transcript = Transcript("", [], bare=True)
    now = offset = 0
    announced = None  # a bot's Unix time for the line that follows
    in_timed_chat = False
    for line in decode(data).split("\n"):
        if len(line) > limits.RECORD_BYTES:
            raise Error(limits.too_large("a line", limits.RECORD_BYTES))
        line = clean(line).strip()
        if clock := _CLOCK.match(line):
            line, time = line[clock.end() :], _time_of_day(clock)
            if announced:
                offset, announced, transcript.utc = announced - time, None, True
            elif time + offset < now - 2 * HOUR:
                offset += DAY
            now = time + offset
        elif in_timed_chat and not _BOT_LINE.match(line):
            continue  # a message of several lines
        in_timed_chat = bool(clock) and line.startswith(_BOT_CHAT)
        if unix := _BOT_TIME.fullmatch(line):
            announced = _UNIX_EPOCH + int(unix[1]) * SECOND
        elif line.startswith(_BOT_CHAT):
            transcript.records.append((now, line))
        elif line and not line.startswith(_BOT_NOTE):
            transcript.records.append((now, _BRACKETED.sub(r"@[\1@:0,0:@]", line)))
    linked = sum("@[" in text for _, text in transcript.records)
    transcript.bare = linked * 20 <= len(transcript.records)  # a title may have brackets
    return transcript


def _time_of_day(clock: re.Match[str]) -> int:
    hour = int(clock[1])
    if clock[4]:
        hour = hour % 12 + (12 if clock[4] in "Pp" else 0)
    return (hour * 3600 + int(clock[2]) * 60 + int(clock[3] or 0)) * SECOND
