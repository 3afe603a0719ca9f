"""What a conversion gives back."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ..mtgr.model import Game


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
        from ..mtgr.parser import parse

        return [game for game, _ in parse(self.text)]


Status = Literal["written", "unchanged", "kept", "skipped", "failed", "read"]


@dataclass(kw_only=True, slots=True)
class Outcome:
    """What became of one match, or of an input that gave none.

    `kept`: the archive's file was left alone, and `message` says why. `read`: a history file, a draft, or notes.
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
    refused: bool = False
    """It was kept because these options would change who may see the file."""
    remade: bool = False
    """The match is not among the inputs, and was made again from the evidence that the archive keeps."""


@dataclass(kw_only=True, frozen=True)
class Finding:
    """Something for an organizer to know. `ask` has each player who can help, with what to ask them for."""

    kind: Literal["dispute", "result", "choice", "missing", "log", "card", "decklist", "note"]
    message: str
    ask: tuple[tuple[str, str], ...] = ()

    @property
    def unsettled(self) -> bool:
        """The archive should not be published until it is."""
        return self.kind in ("dispute", "result")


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
    refused: int = 0
    """Those of `kept` whose hand, deck or chat these options would take out or put in."""
    unwritten: int = 0
    """Those of `failed` that were converted and could not be saved."""
    mended: int = 0
    """Files of an earlier release that were made valid."""
    for_mymtgo: int = 0
    """Exact replays that were copied to MyMTGO's folder."""
    findings: list[Finding] = field(default_factory=list)
    without_log: list[str] = field(default_factory=list)
    """The replays, by their paths in the archive, whose logs are not among these inputs or have no pairing."""
    pruned: int = 0
    """How many of those were removed."""
    remade: int = 0
    """Those of `written` that are not among the inputs, and were made again from kept evidence."""
    dropped_flags: list[str] = field(default_factory=list)
    """The flags that the last run on the archive had, and this one lacks."""
    results: int = 0
    """How many of the history's records the archive has, if a history is among the inputs."""
    drafts: int = 0
    """Those among the inputs that are in the archive."""
    annotated: int = 0
    """The matches whose notes or corrections were taken from the inputs."""
    columns_read: list[str] = field(default_factory=list)
    """For each of an event's sheets, which column was taken for what."""

    @property
    def dropped_notice(self) -> str:
        """`dropped_flags` in words. It is empty if there are none."""
        if not self.dropped_flags:
            return ""
        flags = " ".join(self.dropped_flags)
        return f"This run lacks what the last one had: {flags}. Add --remember to have the archive keep its flags."
