"""Keeps every record of MTGO's history in the archive, under the same rules of privacy as its replays."""

import datetime as dt
from collections.abc import Iterable
from pathlib import Path

from ..errors import Error
from ..export.archive_files import OUR_RESULTS, RESULTS, Result, read_results, spell_results
from ..files import refuse_foreign, write_atomically
from ..match.tags import history_tags, in_utc
from ..mtgr.own_tags import SET
from ..readers.history import PastMatch
from ..readers.records import moment_of
from ..settings.context import Context
from ..settings.pseudonyms import is_pseudonym

_MOST_GAMES = 99


class OtherPrivacyError(Error):
    """The archive's results are anonymized and this run is not, or the reverse."""


def store_results(
    archive: Path, given: Iterable[PastMatch], kept: Iterable[PastMatch], context: Context, dry_run: bool
) -> int:
    """Returns how many the archive has. `kept` only fill gaps, since they may have come with another time zone."""
    path = archive / RESULTS
    stored = {}
    if path.exists() and path.stat().st_size:
        refuse_foreign(path, OUR_RESULTS)
        stored = {result.id: result for result in read_results(path)}
    if any(is_pseudonym(result.player) != context.options.anonymize for result in stored.values()):
        state = "have real names" if context.options.anonymize else "are anonymized"
        raise OtherPrivacyError(f"its results {state}, so no more were added; use a new output folder")
    results = _results(kept, context) | stored | _results(given, context)
    if results != stored and not dry_run:
        write_atomically(path, spell_results(results.values()))
    return len(results)


def _results(records: Iterable[PastMatch], context: Context) -> dict[str, Result]:
    """The results that the history's records give, by id."""
    results = {}
    for record in records:
        if is_within_dates(record.start, context):
            result = _result(record, context)
            if context.pseudonyms:
                result = result.hidden(context.pseudonyms)
            results[result.id] = result
    return results


def is_within_dates(start: int, context: Context) -> bool:
    """By the day in the log, as for a replay. What has no date is never left out."""
    moment = moment_of(start)
    options = context.options
    return moment is None or (options.since or dt.date.min) <= moment.date() <= (options.until or dt.date.max)


def _result(record: PastMatch, context: Context) -> Result:
    moment = in_utc(record.start, context.zone)
    tags = history_tags(record, context)
    return Result(
        id=str(record.id),
        player=record.owner or context.options.player or "?",
        opponents=record.opponents,
        date=f"{moment:%Y-%m-%d}" if moment else "",
        time=f"{moment:%H:%M:%S}" if moment else "",
        outcome=_outcome(record),
        games_won=min(max(record.games_won, 0), _MOST_GAMES),
        games_lost=min(max(record.games_lost, 0), _MOST_GAMES),
        event=tags["Event"].removeprefix("?"),
        round=tags["Round"].strip("?-"),
        format=tags["Format"].removeprefix("?"),
        set=tags.get(SET, ""),
        format_code=record.format_code,
        imported=record.imported,
    )


def _outcome(record: PastMatch) -> str:
    """A game that was played alone is neither won nor lost."""
    if not record.opponents or not record.winners:
        return ""
    return "lost" if set(record.winners) <= set(record.opponents) else "won"
