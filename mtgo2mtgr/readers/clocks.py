"""The time that stands before a line of pasted text, however the user's Windows writes it."""

import re

from .records import SECOND

_MORNING = r"a\.? ?m\.?|vorm\.?|dop\.|de\.|fm|ap\.|SA|PG|ÖÖ|π\.? ?μ\.?|오전|午前|上午|凌晨|早上|ص|पूर्वाह्न"
_AFTERNOON = r"p\.? ?m\.?|nachm\.?|odp\.|du\.|em|ip\.|CH|PTG|ÖS|μ\.? ?μ\.?|오후|午後|下午|晚上|中午|م|अपराह्न"
_HALF = f"(?i:{_MORNING}|{_AFTERNOON})"
_DATE = r"\d{1,4}(?:[./-] ?|[年년] ?)\d{1,2}(?:[./-] ?|[月월] ?)\d{1,4}[.日일]?"
_TIME = (
    r"(?P<hour>\d{1,2})(?:[:.]| ?h ?|[時时시] ?)(?P<minute>\d\d)"
    r"(?:(?:[:.]| ?min ?|[分분] ?)(?P<second>\d\d)(?:[.,]\d{1,7})?)?(?!\d)"
    rf"(?: ?(?:(?P<after>{_HALF})|Uhr|uur|min|hs?\.?|s|ч\.|น\.|[分분秒초])(?![^\W\d]))?"
)
# A date may be in words, so it is known only by the colon or bracket that ends the clock.
_CLOSED = re.compile(rf"\[?(?:[^:\[\]@]{{1,40}}?[ ,T])??(?:(?P<before>{_HALF}) ?)?(?>{_TIME})(?: ?\]| ?[:：])")
_OPEN = re.compile(rf"(?:{_DATE},? |(?!{_DATE},? \S*\d))(?:(?P<before>{_HALF}) ?)?(?>{_TIME})\s+")
_DATE_ALONE = re.compile(rf"\[?{_DATE}(?:\]:?| ?:)\s*")
_IS_AFTERNOON = re.compile(f"(?i:{_AFTERNOON})")
_INVISIBLE = {0x200E: None, 0x200F: None, 0x61C: None, 0x202F: " ", 0x2009: " "}


def split_clock(line: str) -> tuple[int | None, str]:
    """The time of day in ticks, and the rest of the line. A date with no time counts as midnight."""
    if not line.isascii():
        line = line.translate(_INVISIBLE)
    if clock := _OPEN.match(line) or _CLOSED.match(line):
        return _time_of_day(clock), line[clock.end() :].lstrip(": ")
    if date := _DATE_ALONE.match(line):
        return 0, line[date.end() :]
    return None, line


def _time_of_day(clock: re.Match[str]) -> int:
    hour = int(clock["hour"])
    if half := clock["before"] or clock["after"]:
        hour = hour % 12 + (12 if _IS_AFTERNOON.fullmatch(half) else 0)
    return (hour * 3600 + int(clock["minute"]) * 60 + int(clock["second"] or 0)) * SECOND
