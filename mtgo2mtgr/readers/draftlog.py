"""The text log that MTGO writes of a draft, if "Save Draft Log" is on."""

import contextlib
import datetime as dt
import hashlib
import re
from collections import Counter
from dataclasses import replace

from ..errors import Error, SkippedError
from ..text import as_typed, decode
from .drafts import Draft, Offered, Pick
from .records import ticks_of

FILE_NAME = re.compile(r"-(\d{4})\.(\d\d?)\.(\d\d?)-\d+-\d+-([A-Z0-9_]+)(?: \(\d+\))?\.txt$", re.IGNORECASE)
"""It ends with the day, the event, a number of its own, and the format's code less its D."""

_EVENT = re.compile(r"Event #: ?(\d{0,18})")
_TIME = re.compile(r"Time: (.*)")
_MOMENT = re.compile(
    r"(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})\.?,? (\d\d?)[:.](\d\d)(?:[:.](\d\d))? ?(?:([ap])\.? ?m\.?)?"
)
_TITLE = re.compile(r"-+ Pack \d+: (.*?) -+")
_PICK = re.compile(r"Pack (\d{1,2}) pick \d+:")
_ARROW = "--> "
_HEADING_LINES = 3
_MOST_LINES = 20_000


def is_draft_log(head: bytes) -> bool:
    return bool(re.match(r"\s*Event #:.*\s+Time:.*\s+Players:", decode(head)))


def read_draft_log(data: bytes, file_name: str) -> tuple[Draft, list[str]]:
    """A draft, with what to warn of. Raises Error, or SkippedError if no pick has been made."""
    lines = _lines(data)
    event = _EVENT.match(lines[0])
    time = _TIME.match(lines[1])
    pod, blocks = _blocks(lines[_HEADING_LINES:])
    owners = [card.name for card in pod if card.picked]
    if len(owners) != 1:
        raise Error("the draft log does not mark one of its players with -->")
    picks, warnings = _picks(blocks)
    if not picks:
        raise SkippedError("the draft log stops before the first pick")
    named = FILE_NAME.search(file_name)
    start = _start(time[1] if time else "", named)
    if not start:
        warnings.append(f'the day of "{lines[1]}" is not certain, so the draft has no date; keep the name MTGO gave it')
    identity = "\n".join([lines[0], lines[1], owners[0]])
    draft = Draft(
        id=hashlib.sha256(identity.encode("utf-8", "replace")).hexdigest()[:32],
        player=owners[0],
        start=start,
        picks=tuple(picks),
        pod=tuple(card.name for card in pod),
        event=int(event[1] or 0) if event else 0,
        format_code=f"D{named[4].upper()}" if named else "",
        title=next((title[1] for line in lines if (title := _TITLE.fullmatch(line))), ""),
    )
    return draft, warnings


def _lines(data: bytes) -> list[str]:
    lines = [line for line in map(as_typed, decode(data).split("\n")) if line]
    if len(lines) > _MOST_LINES:
        raise Error(f"the draft log has more lines than the limit of {_MOST_LINES:,}")
    if len(lines) < _HEADING_LINES:
        raise Error("the draft log stops before it lists its players")
    return lines


def _blocks(lines: list[str]) -> tuple[list[Offered], list[tuple[int, list[Offered]]]]:
    """The players, who are listed as cards are, and each pick's pack number and cards."""
    pod: list[Offered] = []
    blocks: list[tuple[int, list[Offered]]] = []
    listing = pod
    for line in lines:
        if heading := _PICK.fullmatch(line):
            listing = []
            blocks.append((int(heading[1]), listing))
        elif line.startswith("Picked: "):
            _mark(listing, line.removeprefix("Picked: "))
        elif not _TITLE.fullmatch(line):
            listing.append(Offered(line.removeprefix(_ARROW), picked=line.startswith(_ARROW)))
    return pod, blocks


def _mark(cards: list[Offered], name: str) -> None:
    """Mark a card as picked, if its arrow has been lost."""
    places = [place for place, card in enumerate(cards) if card.name == name]
    if places and not any(cards[place].picked for place in places):
        cards[places[0]] = replace(cards[places[0]], picked=True)


def _picks(blocks: list[tuple[int, list[Offered]]]) -> tuple[list[Pick], list[str]]:
    """MTGO's own number of a pick is wrong, so they are counted. The last pack may still be on the screen."""
    picks = []
    warnings = []
    counts: Counter[int] = Counter()
    for place, (pack, cards) in enumerate(blocks, 1):
        counts[pack] += 1
        if any(card.picked for card in cards):
            picks.append(Pick(pack, counts[pack], tuple(cards)))
        elif place < len(blocks):
            warnings.append(f"pack {pack}, pick {counts[pack]} shows no card as picked, and is left out")
    return picks, warnings


def _start(text: str, named: re.Match[str] | None) -> int:
    """The time is written as the player's Windows likes it, but the file's name always has the year first."""
    found = _MOMENT.fullmatch(text.lower())
    with contextlib.suppress(ValueError):
        day = dt.date(int(named[1]), int(named[2]), int(named[3])) if named else None
        if found is None:
            return ticks_of(dt.datetime.combine(day, dt.time())) if day else 0
        hour = int(found[5])
        if found[8]:
            hour = hour % 12 + (12 if found[8] == "p" else 0)
        if day := day or _day(found):
            return ticks_of(dt.datetime.combine(day, dt.time(hour, int(found[6]), int(found[7] or 0))))
    return 0


def _day(found: re.Match[str]) -> dt.date | None:
    """The day that a date means. None if it could be either of two."""
    first = int(found[1])
    second = int(found[3])
    last = int(found[4])
    if first > 31:
        return dt.date(first, second, last)
    if found[2] == "." or first > 12 or first == second:
        return dt.date(last, second, first)
    is_american = found[8] and not found[1].startswith("0")
    return dt.date(last, first, second) if second > 12 or is_american else None
