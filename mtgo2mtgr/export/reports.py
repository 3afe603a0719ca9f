"""The reports of `stats --show`. site/page/reports.js counts the same for the list."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from .card_facts import is_basic_land
from .records import Sample, add
from .runs import Run
from .selection import Chosen
from .sides import Side

Row = dict[str, Any]


@dataclass(kw_only=True)
class Report:
    """A table, whose columns docs/statistics.md describes. `matches` is how many it rests on.

    `exact_matches` is how many of those have what only an exact replay tells, if any column needs that.
    """

    rows: list[Row]
    matches: int
    exact_matches: int | None = None


def listing(side: Side) -> dict[str, str | None]:
    """A match as a row. One with no replay has neither decks nor a file."""
    match = side.match
    theirs = side.their_deck
    against = theirs.label
    if not theirs.archetype and theirs.key_cards:
        against += f" ({'; '.join(theirs.key_cards)})"
    return {
        "date": match.local_date,
        "opponent": side.opponent,
        "result": side.result,
        "score": f"{match.wins[side.seat]}-{match.wins[1 - side.seat]}",
        "deck": side.deck if match.has_replay else None,
        "against": against if match.has_replay else None,
        "file": match.file or None,
    }


def runs_report(runs: list[Run]) -> Report:
    """The newest first."""
    rows = [
        {
            "kind": run.kind,
            "event": run.name,
            "date": run.sides[0].match.local_date,
            "deck": run.deck or None,
            "record": run.record,
            "trophy": run.is_a_trophy,
            "estimated": run.estimated,
            "matches": list(map(listing, run.sides)),
        }
        for run in reversed(runs)
    ]
    return Report(rows=rows, matches=sum(len(run.sides) for run in runs))


def _cards(chosen: list[Chosen]) -> Report:
    samples: defaultdict[tuple[str, str], defaultdict[str, Sample]] = defaultdict(lambda: defaultdict(Sample))
    for side, games in chosen:
        for game in games:
            lists = {
                ("own", "cast"): game.cards[side.seat].cast.splitlines(),
                ("opponent", "cast"): game.cards[1 - side.seat].cast.splitlines(),
            }
            if own := side.own_view(game):
                lists["own", "drawn"] = own.drawn
                lists["own", "opening_hand"] = own.opening
            for (whose, when), names in lists.items():
                for name in names:
                    add(samples[whose, name][when], side.seat, game)
    rows: list[Row] = [
        {
            "card": name,
            "whose": whose,
            "cast": each["cast"],
            "drawn": each.get("drawn"),
            "opening_hand": each.get("opening_hand"),
        }
        for (whose, name), each in samples.items()
        if not is_basic_land(name)
    ]
    rows.sort(key=lambda row: (row["whose"] != "own", -row["cast"].played, row["card"]))
    return Report(rows=rows, matches=len(chosen), exact_matches=_with_a_hand(chosen))


def _with_a_hand(chosen: list[Chosen]) -> int:
    return sum(any(map(side.own_view, games)) for side, games in chosen)


def _matchups(chosen: list[Chosen]) -> Report:
    matches: defaultdict[tuple[str, str], Sample] = defaultdict(Sample)
    all_games: defaultdict[tuple[str, str], Sample] = defaultdict(Sample)
    for side, games in chosen:
        key = side.deck, side.their_deck.label
        add(matches[key], side.seat, side.match)
        for game in games:
            add(all_games[key], side.seat, game)
    order = sorted(matches, key=lambda key: (-matches[key].played, key))
    rows = [{"deck": key[0], "against": key[1], "matches": matches[key], "games": all_games[key]} for key in order]
    return Report(rows=rows, matches=len(chosen))


def _sideboard(chosen: list[Chosen]) -> Report:
    samples: defaultdict[tuple[str, bool, str], Sample] = defaultdict(Sample)
    copies: defaultdict[tuple[str, bool, str], list[int]] = defaultdict(list)
    matches = 0
    for side, games in chosen:
        known = [game for game in games if game.sideboarded is not None and side.is_the_perspective]
        matches += bool(known)
        for game in known:
            for card, change in game.sideboarded or ():
                key = side.their_deck.label, change < 0, card
                add(samples[key], side.seat, game)
                copies[key].append(abs(change))
    order = sorted(samples, key=lambda key: (key[0], key[1], -len(copies[key]), key[2]))
    rows = [
        {
            "against": key[0],
            "change": "out" if key[1] else "in",
            "card": key[2],
            "copies": round(fmean(copies[key]), 1),
            "games": samples[key],
        }
        for key in order
    ]
    return Report(rows=rows, matches=matches, exact_matches=matches)


def _hands(chosen: list[Chosen]) -> Report:
    """A row with no count of lands has all the hands of its size, which any log tells."""
    samples: defaultdict[tuple[int, int | None], Sample] = defaultdict(Sample)
    for side, games in chosen:
        for game in games:
            size = side.hand_size(game)
            if size is None:
                continue
            add(samples[size, None], side.seat, game)
            if own := side.own_view(game):
                add(samples[size, own.lands], side.seat, game)
    order = sorted(samples, key=lambda key: (-key[0], -1 if key[1] is None else key[1]))
    rows = [{"size": size, "lands": lands, "games": samples[size, lands]} for size, lands in order]
    return Report(rows=rows, matches=len(chosen), exact_matches=_with_a_hand(chosen))


def _clock(chosen: list[Chosen]) -> Report:
    by_deck: defaultdict[str, list[Side]] = defaultdict(list)
    for side, _ in chosen:
        by_deck[side.deck].append(side)
    rows = [_clock_row(deck, by_deck[deck]) for deck in sorted(by_deck, key=lambda deck: (-len(by_deck[deck]), deck))]
    return Report(rows=rows, matches=len(chosen), exact_matches=sum(row["timed_matches"] for row in rows))


def _clock_row(deck: str, sides: list[Side]) -> Row:
    timed = [(used[side.seat], used[1 - side.seat]) for side in sides if (used := side.match.seconds_used)]
    on_time = Counter(side.match.out_of_time == side.seat for side in sides if side.match.out_of_time is not None)
    matches = Sample()
    for side in sides:
        add(matches, side.seat, side.match)
    return {
        "deck": deck,
        "matches": matches,
        "lost_on_time": on_time[True],
        "won_on_time": on_time[False],
        "timed_matches": len(timed),
        "minutes": round(fmean(own for own, _ in timed) / 60, 1) if timed else None,
        "their_minutes": round(fmean(theirs for _, theirs in timed) / 60, 1) if timed else None,
    }


OF_REPLAYS: dict[str, Callable[[list[Chosen]], Report]] = {
    "cards": _cards,
    "matchups": _matchups,
    "sideboard": _sideboard,
    "hands": _hands,
    "clock": _clock,
}
"""Each takes only matches that have a replay."""
NAMES = ("runs", *OF_REPLAYS)
