"""Tells from a file's path who sent it."""

import re
from collections.abc import Iterable


def sender_of(path: str, players: Iterable[str]) -> str | None:
    """The player whose name is that of the file or of the nearest folder or zip, or else stands in it."""
    parts = re.split(r"[\\/]", path.casefold())[::-1]
    by_name = {name.casefold(): name for name in players}
    for part in parts:
        if sender := by_name.get(part) or by_name.get(part.rpartition(".")[0]):
            return sender
    for part in parts:
        named = [name for name in by_name if re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", part)]
        if longest := [name for name in named if not any(name in other and name != other for other in named)]:
            return by_name[longest[0]] if len(longest) == 1 else None
    return None
