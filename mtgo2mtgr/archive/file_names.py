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


def check_template(template: str) -> None:
    fields = [name for name, _ in _FIELD.findall(template)]
    rest = _FIELD.sub("x", template)
    if not set(fields) <= set(FIELDS) or "{" in rest or "}" in rest:
        raise Error(f"--name takes these fields: {' '.join('{' + field + '}' for field in FIELDS)}")
    if ":" in rest or any(part in ("", ".", "..") for part in re.split(r"[\\/]", rest)):
        raise Error("--name must give a file inside the output folder, such as {event}/Round {round}/{token}")


def relative_path(template: str, tags: dict[str, str], room: int, suffix: str = "") -> str:
    """`room` is the length of the folder's own path. `suffix` tells two matches with one name apart."""
    date = tags["Date"].split(".") if tags["Date"] != "?" else ["?"] * 3
    values = {name: tags.get(name.title(), "?") for name in FIELDS}
    values |= {
        "token": tags["Match"],
        "date": "-".join(date) if date[0] != "?" else "?",
        "year": date[0],
        "month": date[1],
    }

    def fill(field: re.Match[str]) -> str:
        value = {"?": "unknown", "-": "none"}.get(values[field[1]], values[field[1]])
        return value.zfill(int(field[2] or 0)) if value.isdigit() else value

    parts = [
        _FORBIDDEN.sub("_", clean(_FIELD.sub(fill, part)))
        for part in re.split(r"[\\/]", template.removesuffix(".mtgr"))
    ]
    longest = _LONGEST_PART
    while longest > 42 and room + len(suffix) + 5 + sum(min(len(part), longest) + 1 for part in parts) > _LONGEST_PATH:
        longest -= 1
    return "/".join(_safe(part, longest) for part in parts) + suffix + ".mtgr"


def _safe(part: str, longest: int) -> str:
    part = part[:longest].encode()[:180].decode("utf-8", "ignore").strip(" ").rstrip(". ") or "_"
    return "_" + part if _RESERVED.fullmatch(part) or part.startswith(".") else part
