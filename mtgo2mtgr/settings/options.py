"""What the user asks for."""

import datetime as dt
import os
from dataclasses import dataclass

StrPath = str | os.PathLike[str]

ABOUT_THE_LOGS = ("player", "timezone", "date", "event", "round", "format")
WHO_MAY_SEE = ("public", "chat")
"""These fields, and those above, speak of the matches that they are given with, and not of a whole archive."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to convert. Each field is the `convert` flag of the same name."""

    player: str | None = None
    timezone: str | None = None
    date: dt.date | None = None
    mappings: StrPath | None = None
    cards: StrPath | None = None
    estimates: bool = True
    narration_only: bool = False
    chat: bool = False
    event: str | None = None
    round: str | None = None
    format: str | None = None
    pairings: StrPath | None = None
    anonymize: bool = False
    key: StrPath | None = None
    public: bool = False
    since: dt.date | None = None
    until: dt.date | None = None
    only_paired: bool = False
    players: StrPath | None = None
    column: tuple[str, ...] = ()
    swiss_rounds: int | None = None
