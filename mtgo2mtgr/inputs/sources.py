"""One copy of one match, wherever it lies."""

import hashlib
import re
from dataclasses import dataclass
from typing import Literal

from ..settings.pseudonyms import as_token
from .places import Place

_TOKEN = re.compile(r"(?![x-]+$)[a-z0-9][a-z0-9_-]{0,63}")


@dataclass(slots=True)
class Source:
    """One copy of one match. `label` names it to the user."""

    kind: Literal["game log", "client log", "text"]
    label: str
    token: str
    stamp: int
    """Changes when its content does."""
    place: Place
    size: int
    players: tuple[str, ...] = ()
    start: int = 0
    """In ticks. For a client log, the midnight before its first line, or 0 if that is unknown."""
    match_id: int = 0
    dated: bool = False
    """The client log's date was given or stands in it, and is not taken from its file."""


def safe_token(token: str) -> str | None:
    """A token becomes a file name, so one that is not plain (or was blanked out with Xs) is not used."""
    return token.lower() if _TOKEN.fullmatch(token.lower()) else None


def token_of(content: bytes) -> str:
    return as_token(hashlib.sha256(content).digest())
