"""Joins an archive's results from MTGO's history with its replays, so that each match counts once."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable

from ..errors import Error
from ..mtgr.io import File
from ..mtgr.own_tags import DISPUTED, IMPORTED, MATCH_ID, SET
from .archive_files import Result, StoredDraft, draft_files, read_draft, read_results, results_files
from .replay_files import OnError
from .summaries import HISTORY, DeckSummary, GameSummary, MatchSummary

NOBODY = "(nobody)"

_NO_DECK = DeckSummary(None, False, None, "", ())
_MINUTE = 60
_QUARTER_HOUR = 15 * _MINUTE  # by which time zones differ
_DAY = 24 * 60 * _MINUTE


def stored_results(paths: Iterable[File], on_error: OnError) -> list[Result]:
    """The results that some archives keep. Each is there once, though two archives have it."""
    results: dict[str, Result] = {}
    for file in results_files(paths):
        try:
            results |= {result.id: result for result in read_results(file)}
        except Error as error:
            on_error(error)
    return list(results.values())


def stored_drafts(paths: Iterable[File], on_error: OnError) -> list[StoredDraft]:
    """The oldest first."""
    drafts: dict[str, StoredDraft] = {}
    for file in draft_files(paths):
        try:
            draft = read_draft(file)
        except Error as error:
            on_error(error)
            continue
        if len(draft.picks) >= len(drafts.get(draft.id, draft).picks):
            drafts[draft.id] = draft
    return sorted(drafts.values(), key=lambda draft: (draft.date, draft.time, draft.id))


def with_results(replays: list[MatchSummary], results: list[Result]) -> list[MatchSummary]:
    """The replays, each with the official winner if it lacks one, and then a summary of each result that has none."""
    paired = _pair(replays, results)
    completed = [_completed(match, paired[at]) if at in paired else match for at, match in enumerate(replays)]
    used = {result.id for result in paired.values()}
    return completed + [_summary(result) for result in results if result.id not in used]


def _pair(replays: list[MatchSummary], results: list[Result]) -> dict[int, Result]:
    """The result of each replay that has one, by the replay's place.

    A replay lacks MTGO's id if it is anonymized, or was made without the history.
    """
    unused = {result.id: result for result in results}
    paired = {}
    for at, match in enumerate(replays):
        if result := unused.pop(match.tags.get(MATCH_ID, ""), None):
            paired[at] = result
    by_players: defaultdict[frozenset[str], list[Result]] = defaultdict(list)
    for result in unused.values():
        by_players[frozenset((result.player, *result.opponents))].append(result)
    fits = []
    for at, match in enumerate(replays):
        if MATCH_ID not in match.tags:
            for result in by_players.get(frozenset(match.players), ()):
                if fit := _fit(match, result):
                    fits.append((fit, at, result.id))
    for _, at, result_id in sorted(fits):
        if at not in paired and result_id in unused:
            paired[at] = unused.pop(result_id)
    return paired


def _fit(match: MatchSummary, result: Result) -> tuple[int, bool, float] | None:
    """The less, the surer it is that they are one match. None if they are not."""
    seat = match.players.index(result.player)
    differs = (match.wins[seat], match.wins[1 - seat]) != (result.games_won, result.games_lost)
    later = _seconds_between(f"{result.date} {result.time}", match.moment)
    if later is None:  # a pasted text may have no day
        return None if differs or match.winner is None else (5, differs, 0)
    is_timed = "UTCTime" in match.tags and not match.is_estimated("date")
    rules: list[Callable[[], bool]] = [
        lambda: is_timed and -5 <= later <= 5 * _MINUTE,  # a record starts when the table opens
        lambda: is_timed and not differs and abs(later) < _DAY and (later + 5) % _QUARTER_HOUR <= 5 * _MINUTE,
        lambda: is_timed and 0 <= later <= 60 * _MINUTE and _agree_on_the_winner(match, result),  # it starts late
        lambda: not is_timed and not differs and abs(later) < 2 * _DAY,
    ]
    return next(((rank, differs, abs(later)) for rank, holds in enumerate(rules) if holds()), None)


def _seconds_between(earlier: str, later: str) -> float | None:
    try:
        one, other = (dt.datetime.fromisoformat(moment.strip()) for moment in (earlier, later))
        return (other - one).total_seconds()
    except (ValueError, TypeError):
        return None


def _winner(match_players: tuple[str, str], result: Result) -> int | None:
    seat = match_players.index(result.player)
    return {"won": seat, "lost": 1 - seat}.get(result.outcome)


def _agree_on_the_winner(match: MatchSummary, result: Result) -> bool:
    return match.winner in (None, _winner(match.players, result))


def _completed(match: MatchSummary, result: Result) -> MatchSummary:
    if result.player not in match.players:
        return match
    from_history = {
        name: value for name, value in _tags(result).items() if name in ("Event", "Round") and not match.tag(name)
    }
    match = match._replace(tags=match.tags | from_history | {MATCH_ID: result.id})
    if match.winner is None and not match.drawn and DISPUTED not in match.tags:
        return match._replace(winner=_winner(match.players, result))
    return match


def _tags(result: Result) -> dict[str, str]:
    optional = {"UTCTime": result.time, SET: result.set, IMPORTED: "yes" if result.imported else ""}
    return {
        "Match": f"history-{result.id}",
        MATCH_ID: result.id,
        "Date": result.date.replace("-", ".") or "?",
        "Event": result.event or "?",
        "Round": result.round or "-",
        "Format": result.format or "?",
        "Player1": result.player,
        "Player2": ", ".join(result.opponents) or NOBODY,
        "Perspective": result.player,
    } | {name: value for name, value in optional.items() if value}


def _summary(result: Result) -> MatchSummary:
    """The history counts the games, and does not say in which order they went."""
    tags = _tags(result)
    games = (_WON,) * result.games_won + (_LOST,) * result.games_lost
    winner = _winner((tags["Player1"], tags["Player2"]), result)
    return MatchSummary("", tags, games, (_NO_DECK, _NO_DECK), winner, False, HISTORY)


_WON, _LOST = (GameSummary(0, winner, False, None, None, 0) for winner in (0, 1))
