"""One copy of one match, wherever it lies."""

import hashlib
import os
import re
from dataclasses import dataclass
from typing import Literal

from ..settings.pseudonyms import as_token
from ..windows import usual_path
from .file_access import Place

IN_MEMORY = "<bytes>"
"""The label of an input that is no file."""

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
    frameless: bool = False
    """The client log has nothing but snapshots of the match."""
    digest: str = ""
    """Of its content, once that is known."""
    origin: str = ""
    """Its label as a whole path, which is the same from any folder."""
    inner_path: str = ""
    """From the input that was named on, since the folders that lead there say nothing of who sent it."""
    local: bool = False
    """It was found in MTGO's own folders on this computer."""
    reader: str = ""
    """That of the context which read its token, players and start."""
    kept: bool = False
    """It comes from the archive's evidence, and not from the inputs."""
    missing: bool = False
    """It is kept, and the inputs that held it no longer do."""

    @property
    def folder(self) -> str:
        return self.origin.rpartition(os.sep)[0]


def origin_of(label: str) -> str:
    return "" if label == IN_MEMORY else os.path.normcase(os.path.abspath(usual_path(label)))


def safe_token(token: str) -> str | None:
    """A token becomes a file name, so one that is not plain (or was blanked out with Xs) is not used."""
    return token.lower() if _TOKEN.fullmatch(token.lower()) else None


def digest_of(content: bytes) -> str:
    """What an archive's evidence knows this content by."""
    return hashlib.sha256(content).hexdigest()[:32]


def token_of(content: bytes) -> str:
    return as_token(hashlib.sha256(content).digest())
