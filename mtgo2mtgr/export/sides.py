"""What only an archive as a whole tells of its matches: whose side to take, and the league runs."""

import difflib
from typing import NamedTuple

from ..errors import Error
from ..match.replays import OWNER
from .owners import Owners
from .summaries import MatchSummary

_LEAGUE_MATCHES = 5


class Side(NamedTuple):
    """A match from one player's seat."""

    match: MatchSummary
    seat: int
    guessed: bool
    in_record: bool = True

    @property
    def player(self) -> str:
        return self.match.players[self.seat]

    @property
    def opponent(self) -> str:
        return self.match.players[1 - self.seat]

    @property
    def deck(self) -> str:
        own = self.match.decks[self.seat]
        return own.name or own.label


def owners_sides(matches: list[MatchSummary]) -> list[Side]:
    """Each match from its owner's seat. One in which no owner played is seen from its log's, apart from the record."""
    owners = Owners(matches)
    sides = []
    for match in matches:
        owner = owners.player_in(match)
        seat = match.players.index(owner or match.tags["Perspective"])
        sides.append(Side(match, seat, guessed=OWNER in match.tags, in_record=owner is not None))
    return sides


def sides_of(matches: list[MatchSummary], player: str | None) -> list[Side]:
    """The matches of `player`, or with none of the owner. Raises Error for one who played none."""
    if player is None:
        return owners_sides(matches)
    wanted = player.casefold()
    sides = [Side(m, seat, False) for m in matches for seat, name in enumerate(m.players) if name.casefold() == wanted]
    if not sides:
        raise Error(
            f"{player} played none of these matches{suggestion(player, {n for m in matches for n in m.players})}"
        )
    return sides


def suggestion(typed: str, names: set[str]) -> str:
    by_folded = {name.casefold(): name for name in sorted(names)}
    nearest = difflib.get_close_matches(typed.casefold(), by_folded, 1, cutoff=0)
    return f"; the nearest name is {by_folded[nearest[0]]}" if nearest else ""


def without_copies(matches: list[MatchSummary]) -> list[MatchSummary]:
    """A sync tool may leave two files of one match. The fuller counts, or else the one with the shorter name."""
    fullest: dict[str, MatchSummary] = {}
    for match in matches:
        rival = fullest.setdefault(match.tags["Match"], match)
        if rival is not match and (match.fullness, -len(match.file)) > (rival.fullness, -len(rival.file)):
            fullest[match.tags["Match"]] = match
    return [match for match in matches if fullest[match.tags["Match"]] is match or not match.tag("Match")]


class LeaguePlace(NamedTuple):
    """A run goes by the id of its first match."""

    run: str
    number: int
    estimated: bool


def league_places(matches: list[MatchSummary]) -> dict[str, LeaguePlace]:
    """By token. A log shows a run only from its join on, so a later match is taken to go on with an unfinished one."""
    places: dict[str, LeaguePlace] = {}
    latest: dict[tuple[str, str], LeaguePlace] = {}
    for match in sorted((match for match in matches if match.tag("MTGO_LeagueId")), key=lambda match: match.moment):
        tags = match.tags
        league, number = (tags["Perspective"], tags["MTGO_LeagueId"]), tags.get("LOG_LeagueMatch", "")
        if "LOG_LeagueRun" in tags and number.isdecimal():
            latest[league] = LeaguePlace(tags["LOG_LeagueRun"], int(number[:9]), False)
        elif league in latest and latest[league].number < _LEAGUE_MATCHES:
            latest[league] = LeaguePlace(latest[league].run, latest[league].number + 1, True)
        else:
            continue
        places[tags["Match"]] = latest[league]
    return places
