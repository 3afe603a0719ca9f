"""The rows of the tables that only an archive as a whole gives: `matches`, `results` and `picks`."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..mtgr.own_tags import DISPUTED, DRAFT, LEAGUE_ID, LEAGUE_MATCH, LEAGUE_RUN, MATCH_ID, SET
from .archive_files import Result, StoredDraft, StoredPick
from .columns import Row
from .results import NOBODY, with_results
from .rows import heading_cells
from .runs import runs_of
from .sides import Side, owners_sides
from .summaries import MatchSummary


class _Place(NamedTuple):
    """Where a match stands in a league run."""

    run: str | None = None
    number: int | None = None
    estimated: bool | None = None


def match_and_result_rows(replays: list[MatchSummary], results: list[Result]) -> dict[str, list[Row]]:
    sides = owners_sides(with_results(replays, results))
    places: dict[int, _Place] = {}
    for run in runs_of(sides):
        if run.kind == "league":
            places |= {id(side): _place(side, run.id, number) for number, side in enumerate(run.sides, 1)}
    return {
        "matches": [_match_row(side, places.get(id(side), _Place())) for side in sides if side.match.has_replay],
        "results": [
            _result_row(side, places.get(id(side), _Place()))
            for side in sorted(sides, key=lambda side: side.match.moment)
        ],
    }


def _place(side: Side, run: str, number: int) -> _Place:
    logged = side.match.tags.get(LEAGUE_MATCH, "")
    if LEAGUE_RUN in side.match.tags and logged.isdecimal():
        return _Place(run, int(logged[:9]), False)
    return _Place(run, number, True)


def _match_row(side: Side, place: _Place) -> Row:
    match = side.match
    one, other = match.decks
    return (
        match.tags["Match"],
        match.file,
        match.date,
        *heading_cells(match.tags),
        len(match.games),
        *match.wins,
        sum(game.drawn for game in match.games),
        None if match.winner is None else match.players[match.winner],
        match.evidence or None,
        side.player,
        side.guessed,
        match.is_estimated("format"),
        one.archetype,
        other.archetype,
        one.colors or None,
        other.colors or None,
        one.name or other.name,
        match.tag(LEAGUE_ID),
        *place,
        DISPUTED in match.tags,
        match.tag(SET),
        side.in_record,
        match.tag(DRAFT),
    )


def _result_row(side: Side, place: _Place) -> Row:
    match = side.match
    return (
        match.tag(MATCH_ID),
        match.tags["Match"] if match.has_replay else None,
        match.has_replay,
        match.date,
        match.tag("UTCTime"),
        match.tag("Event"),
        match.tag("Round"),
        match.tag("Format"),
        match.tag(SET),
        side.player,
        None if side.opponent == NOBODY else side.opponent,
        side.result,
        match.wins[side.seat],
        match.wins[1 - side.seat],
        *place,
        match.tag(DRAFT),
        side.in_record,
    )


def pick_rows(draft: StoredDraft) -> Iterator[Row]:
    for pick in draft.picks:
        returning = came_round(draft, pick)
        for place, card in enumerate(pick.cards):
            catalog = card.removeprefix("mtgo:")
            is_unnamed = catalog != card and catalog.isdecimal()
            yield (
                draft.id,
                pick.pack,
                pick.number,
                None if is_unnamed else card,
                place in pick.picked,
                None if returning is None else place in returning,
                int(catalog[:9]) if is_unnamed else None,
                draft.player,
                draft.date or None,
                draft.set or None,
            )


def came_round(draft: StoredDraft, pick: StoredPick) -> set[int] | None:
    """The places of a pack's cards that were still in it when it came again. None if it never did."""
    later = next(
        (each for each in draft.picks if (each.pack, each.number) == (pick.pack, pick.number + draft.seats)), None
    )
    if later is None:
        return None
    left = Counter(later.cards)
    places = set()
    for place, card in enumerate(pick.cards):
        if place not in pick.picked and left[card] > 0:
            left[card] -= 1
            places.add(place)
    return places if not +left else None
