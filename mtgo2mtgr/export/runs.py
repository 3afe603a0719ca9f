"""Sorts a player's matches into league runs and tournaments."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Literal

from ..decks.limited import is_limited_name
from ..mtgr.own_tags import DRAFT, LEAGUE_ID, LEAGUE_RUN, MATCH_ID
from .records import Record, add
from .sides import Side

_LEAGUE_MATCHES = 5
_DRAFT_MATCHES = 3
_LONGEST_BREAK = {"league": dt.timedelta(days=14), "event": dt.timedelta(hours=20)}


@dataclass(eq=False)
class Run:
    """One entry in a league, or one tournament."""

    kind: Literal["league", "event"]
    id: str
    """That of its first match."""
    sides: list[Side] = field(default_factory=list)

    @property
    def estimated(self) -> bool:
        """No log shows where it starts or ends."""
        return self.kind == "league" and any(LEAGUE_RUN not in side.match.tags for side in self.sides)

    @property
    def name(self) -> str:
        match = self.sides[0].match
        return match.tag("Event") or f"{match.format_and_set or ''} League".strip()

    @property
    def length(self) -> int:
        """How many matches a whole league run has."""
        match = self.sides[0].match
        is_a_draft = DRAFT in match.tags or (is_limited_name(self.name) and "Sealed" not in self.name)
        return _DRAFT_MATCHES if is_a_draft else _LEAGUE_MATCHES

    @property
    def record(self) -> Record:
        record = Record()
        for side in self.sides:
            add(record, side.seat, side.match)
        return record

    @property
    def is_a_trophy(self) -> bool:
        return self.kind == "league" and self.record.won == len(self.sides) == self.length

    @property
    def deck(self) -> str:
        """It is empty if none of its matches has a replay."""
        known = [side for side in self.sides if side.match.has_replay]
        named = [side for side in known if side.own_deck.name or side.own_deck.archetype]
        return next((side.deck for side in named or known), "")


def runs_of(sides: list[Side]) -> list[Run]:
    """The oldest first. A match that is in neither a league nor a tournament is in none."""
    runs: list[Run] = []
    latest: dict[tuple[str, ...], Run] = {}
    by_start: dict[str, Run] = {}
    for side in sorted(sides, key=lambda side: side.match.moment):
        kind = _kind(side)
        if kind is None:
            continue
        tags = side.match.tags
        start = tags.get(LEAGUE_RUN) or tags.get(DRAFT, "")
        series = _series(side, kind)
        if start in by_start:
            run = by_start[start]
        elif series in latest and _goes_on(latest[series], side, start):
            run = latest[series]
        else:
            run = Run(kind, tags.get(LEAGUE_RUN) or tags.get(MATCH_ID) or tags["Match"])
            runs.append(run)
        run.sides.append(side)
        latest[series] = run
        if start:
            by_start[start] = run
    return runs


def _series(side: Side, kind: str) -> tuple[str, ...]:
    """What the matches of runs that follow each other have in common."""
    event = side.match.tags["Event"] if kind == "event" else ""
    return kind, side.player, side.match.format_and_set or "", event


def _kind(side: Side) -> Literal["league", "event"] | None:
    match = side.match
    if match.tag("Round"):
        return "event"
    if match.tag(LEAGUE_ID) or DRAFT in match.tags or match.tags["Event"].endswith("League"):
        return "league"
    return None


def _goes_on(run: Run, side: Side, start: str) -> bool:
    """Whether a match is the next of a run. `start` names the run that its log shows it to be of."""
    last = run.sides[-1]
    if _time_between(last, side) > _LONGEST_BREAK[run.kind]:
        return False
    if run.kind == "event":
        before, now = (each.match.tags["Round"] for each in (last, side))
        return not (before.isdecimal() and now.isdecimal()) or int(now[:9]) > int(before[:9])
    if len(run.sides) >= run.length or LEAGUE_RUN in side.match.tags:
        return False
    if start and any(DRAFT in each.match.tags for each in run.sides):
        return False
    # A run has one deck, and nobody is met twice in it.
    return all(each.opponent != side.opponent and _may_be_one_entry(each, side) for each in run.sides)


def _may_be_one_entry(one: Side, other: Side) -> bool:
    leagues = {each.match.tag(LEAGUE_ID) for each in (one, other)} - {None}
    archetypes = {each.own_deck.archetype for each in (one, other)} - {None}
    return len(leagues) < 2 and len(archetypes) < 2


def _time_between(earlier: Side, later: Side) -> dt.timedelta:
    one = earlier.match.start
    other = later.match.start
    return other - one if one and other else dt.timedelta()
