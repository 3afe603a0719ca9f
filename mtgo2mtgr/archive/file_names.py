"""Where a match's file goes. Every name is one that Windows allows."""

import re

from ..errors import Error
from ..text import clean

DEFAULT = "Match_{token}"
FIELDS = ("token", "event", "round", "format", "date", "year", "month", "player1", "player2")

_FIELD = re.compile(r"\{(\w*)(?::0(\d)d?)?\}")
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
_RESERVED = re.compile(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\..*)?", re.IGNORECASE)
_LONGEST_PATH = 250  # Windows stops at 260 unless it is told otherwise
_LONGEST_PART = 100
_SHORTEST_CUT = 42  # keeps "Match_" and a whole token
_MOST_BYTES_IN_A_PART = 180  # Linux counts a name in bytes, and stops at 255
_EXTENSION = ".mtgr"
_WORDS_FOR_MARKS = {"?": "unknown", "-": "none"}


def check_template(template: str) -> None:
    fields = [name for name, _ in _FIELD.findall(template)]
    rest = _FIELD.sub("x", template)
    if not set(fields) <= set(FIELDS) or "{" in rest or "}" in rest:
        raise Error(f"--name takes these fields: {' '.join('{' + field + '}' for field in FIELDS)}")
    if ":" in rest or any(part in ("", ".", "..") for part in re.split(r"[\\/]", rest)):
        raise Error("--name must give a file inside the output folder, such as {event}/Round {round}/{token}")


def relative_path(template: str, tags: dict[str, str], room: int, suffix: str = "") -> str:
    """`room` is the length of the folder's own path. `suffix` tells two matches with one name apart."""
    values = _values_of_fields(tags)

    def fill(field: re.Match[str]) -> str:
        name, width = field.groups("0")
        value = _WORDS_FOR_MARKS.get(values[name], values[name])
        return value.zfill(int(width)) if value.isdigit() else value

    parts = []
    for part in re.split(r"[\\/]", template.removesuffix(_EXTENSION)):
        filled = clean(_FIELD.sub(fill, part))
        parts.append(_FORBIDDEN.sub("_", filled))
    ending = suffix + _EXTENSION
    longest = _longest_part_that_fits(parts, _LONGEST_PATH - room - len(ending))
    return "/".join(_safe(part, longest) for part in parts) + ending


def _values_of_fields(tags: dict[str, str]) -> dict[str, str]:
    values = {name: tags.get(name.title(), "?") for name in FIELDS}
    values["token"] = tags["Match"]
    if tags["Date"] != "?":
        date = tags["Date"].split(".")
        values["date"] = "-".join(date)
        values["year"] = date[0]
        values["month"] = date[1]
    return values


def _longest_part_that_fits(parts: list[str], characters: int) -> int:
    """The greatest length that a part may keep, if the whole path is to fit into `characters`."""
    for longest in range(_LONGEST_PART, _SHORTEST_CUT, -1):
        if sum(len(part[:longest]) + 1 for part in parts) <= characters:
            return longest
    return _SHORTEST_CUT


def _safe(part: str, longest: int) -> str:
    """A name of a file or a folder that every system allows, and none hides."""
    data = part[:longest].encode()[:_MOST_BYTES_IN_A_PART]
    name = data.decode("utf-8", "ignore").strip(" ").rstrip(". ")
    if not name or name.startswith(".") or _RESERVED.fullmatch(name):
        return "_" + name
    return name
