"""What the user asks for, and what a conversion gives back."""

import datetime as dt
import os
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ..mtgr.model import Game

StrPath = str | os.PathLike[str]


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


@dataclass(kw_only=True)
class Match:
    """One converted match. `text` is its .mtgr file."""

    token: str
    players: tuple[str, str]
    text: str = field(repr=False)
    inputs: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    unmapped: tuple[str, ...] = ()
    contradictions: dict[str, int] = field(default_factory=dict)
    """By kind: where the estimates and the log still disagree."""

    @cached_property
    def games(self) -> "list[Game]":
        from ..mtgr.io import loads

        return loads(self.text)


Status = Literal["written", "unchanged", "kept", "skipped", "failed", "read"]


@dataclass(kw_only=True, slots=True)
class Outcome:
    """What became of one match, or of an input that gave none.

    `kept`: the archive's file was edited or is another program's. `read`: a history file.
    """

    inputs: tuple[str, ...]
    status: Status
    message: str = ""
    token: str | None = None
    output: str | None = None
    evidence: tuple[str, ...] = ()
    """One word a game."""
    warnings: tuple[str, ...] = ()
    unmapped: tuple[str, ...] = ()


@dataclass(kw_only=True)
class Summary:
    """The totals of a run. `matches` and `games` count what is in the archive for these inputs."""

    matches: int = 0
    games: int = 0
    written: int = 0
    unchanged: int = 0
    kept: int = 0
    skipped: int = 0
    failed: int = 0
    unmapped: int = 0
    contradictions: dict[str, int] = field(default_factory=dict)
    unnamed_cards: int = 0
    unknown_owner: int = 0
    duplicates: list[tuple[str, str]] = field(default_factory=list)
    """Pairs of tokens with the same players and narration."""
    pairings_without_log: list[tuple[str, str, str]] = field(default_factory=list)
    """Round and players."""
    logs_without_pairing: list[tuple[str, str, str]] = field(default_factory=list)
    """Token and players."""
