"""What `stats` prints."""

from collections.abc import Callable, Iterator
from typing import Any

import mtgo2mtgr

from .console import aligned, count

ROWS = 12

_TITLES = {
    "format": "Format",
    "deck": "Your deck",
    "against": "Against",
    "opponent": "Opponent",
    "month": "Month",
    "on": "On the",
    "mulligans": "Mulligans",
    "sideboard": "Sideboarding",
}
_KNOWN_WITHOUT_A_LOG = ("format", "opponent", "month")
_LEGEND = "Brackets hold 95% intervals. Archetypes, and formats that no log gives, are estimated from the cards."

Row = dict[str, Any]
Lines = list[list[str]]


def overview(found: "mtgo2mtgr.Statistics", every_row: bool) -> Iterator[str]:
    yield from _heading(found)
    if not found.latest:
        return
    rows = [[""], ["", "Matches", "", "Games"], ["All", *_cells(found.matches), *_cells(found.games)]]
    for kind, groups in found.by.items():
        if groups:
            rows += _group_rows(kind, groups, found, every_row)
    yield from aligned(rows)
    yield from ("", "Latest")
    yield from aligned(_match_cells(match, "  ") for match in found.latest)
    if found.last_seen:
        yield from ("", "Seen from them in the last replay")
        yield from (f"  {copies} {card}" for card, copies in found.last_seen.items())
    yield from ("", _LEGEND, "A name with ? is only the nearest archetype. --show gives more reports.")


def report_lines(found: "mtgo2mtgr.Statistics", every_row: bool) -> Iterator[str]:
    yield from _heading(found)
    if not found.latest:
        return
    for name, report in found.reports.items():
        title, lines_of = _REPORTS[name]
        basis = f"from {count(report.matches, 'match', 'matches')}"
        if report.exact_matches is not None:
            basis += f", {report.exact_matches:,} with an exact replay"
        yield from ("", f"{title}, {basis}")
        if report.rows:
            yield from aligned(lines_of(report.rows, None if every_row else 2 * ROWS))
    yield from ("", _LEGEND)


def _heading(found: "mtgo2mtgr.Statistics") -> Iterator[str]:
    others = found.other_accounts
    if others:
        yield f"{found.player}, with {count(len(others), 'other owner')} such as {others[0]}; --player picks one"
    else:
        yield found.player
    if found.owner_guessed:
        yield f"The owner is a guess in {count(found.owner_guessed, 'match', 'matches')}; --player NAME settles it."
    if found.of_others:
        yield f"Not counted: {count(found.of_others, 'match', 'matches')} between other players; --player picks one."
    if not found.latest:
        yield "No game fits these filters."
    if found.without_replay:
        yield f"{count(found.without_replay, 'match', 'matches')} with no replay, known only from MTGO's history."
    if found.unfinished:
        yield f"{count(found.unfinished, 'match', 'matches')} with no result: only the finished games count."
    if found.trophies:
        estimated = f", {found.trophies_estimated:,} in runs that are estimated" if found.trophies_estimated else ""
        yield f"{count(found.trophies, 'trophy', 'trophies')}{estimated}."


def _score(record: "mtgo2mtgr.Record") -> str:
    return f"{record.won}-{record.lost}" + (f"-{record.drawn}" if record.drawn else "")


def _cells(record: "mtgo2mtgr.Record | None") -> list[str]:
    if record is None or not record.played:
        return ["", ""]
    if record.rate is None or record.interval is None:
        return [_score(record), "too few"]
    low, high = record.interval
    return [_score(record), f"{record.rate:4.0%} ({low * 100:.0f}-{high:.0%})"]


def _more(rows: int, shown: int) -> Lines:
    return [[f"  and {rows - shown:,} more (--all)"]] if rows > shown else []


def _group_rows(kind: str, groups: "list[mtgo2mtgr.Group]", found: "mtgo2mtgr.Statistics", every_row: bool) -> Lines:
    shown = groups
    if not every_row:
        shown = groups[-ROWS:] if kind == "month" else groups[:ROWS]
    title = _TITLES[kind]
    if found.without_replay and kind not in _KNOWN_WITHOUT_A_LOG:
        title += f", from the {count(found.with_replay, 'match', 'matches')} with a replay"
    rows = [[f"  {each.name}", *_cells(each.matches), *_cells(each.games), "; ".join(each.cards)] for each in shown]
    return [[""], [title], *rows, *_more(len(groups), len(shown))]


def _match_cells(match: Row, indent: str) -> list[str]:
    return [
        f"{indent}{match['date'] or '?'}",
        f"{match['result'] or '?'} {match['score']}",
        match["opponent"],
        match["against"] or "",
        match["file"] or "no replay",
    ]


def _runs(rows: list[Row], most: int | None) -> Lines:
    lines = []
    for run in rows[:most]:
        notes = {"trophy": run["trophy"], "bounds estimated": run["estimated"]}
        said = ", ".join(note for note, holds in notes.items() if holds)
        lines.append([f"  {run['date'] or '?'}", _score(run["record"]), run["event"], run["deck"] or "", said])
        lines += (_match_cells(match, "    ") for match in run["matches"])
    return lines + _more(len(rows), len(rows[:most]))


def _cards(rows: list[Row], most: int | None) -> Lines:
    lines = []
    headings = {"own": ["Your card", "Cast", "", "Drawn", "", "Opening hand"], "opponent": ["Their card", "Cast"]}
    for whose, heading in headings.items():
        own = [row for row in rows if row["whose"] == whose]
        lines += [[""], heading]
        for row in own[:most]:
            lines.append(
                [f"  {row['card']}", *_cells(row["cast"]), *_cells(row["drawn"]), *_cells(row["opening_hand"])]
            )
        lines += _more(len(own), len(own[:most]))
    return lines


def _table(headings: list[str], cells_of: Callable[[Row], list[str]]) -> Callable[[list[Row], int | None], Lines]:
    def lines_of(rows: list[Row], most: int | None) -> Lines:
        lines = [headings, *map(cells_of, rows[:most])]
        return [[f"  {first}", *rest] for first, *rest in lines] + _more(len(rows), len(rows[:most]))

    return lines_of


def _matchup(row: Row) -> list[str]:
    return [row["deck"], row["against"], *_cells(row["matches"]), *_cells(row["games"])]


def _change(row: Row) -> list[str]:
    return [row["against"], row["change"], f"{row['copies']:g} {row['card']}", *_cells(row["games"])]


def _hand(row: Row) -> list[str]:
    return [str(row["size"]), "any" if row["lands"] is None else str(row["lands"]), *_cells(row["games"])]


def _clock(row: Row) -> list[str]:
    minutes = ["" if row[whose] is None else f"{row[whose]:.1f}" for whose in ("minutes", "their_minutes")]
    return [row["deck"], *_cells(row["matches"]), *minutes, str(row["lost_on_time"]), str(row["won_on_time"])]


_REPORTS: dict[str, tuple[str, Callable[[list[Row], int | None], Lines]]] = {
    "runs": ("League runs and events", _runs),
    "cards": ("Games by card", _cards),
    "matchups": ("Matchups", _table(["Your deck", "Against", "Matches", "", "Games"], _matchup)),
    "sideboard": ("Sideboarding", _table(["Against", "", "Card", "Games"], _change)),
    "hands": ("Kept hands", _table(["Size", "Lands", "Games"], _hand)),
    "clock": (
        "The clock",
        _table(["Your deck", "Matches", "", "Minutes", "Theirs", "Lost on time", "Won on time"], _clock),
    ),
}
