"""The tags that say what a match was: its event, format, ids and time."""

import datetime as dt
import math
import zoneinfo
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ..decks.limited import LIMITED, is_limited_code, kind_of, set_of
from ..game.logged_game import LoggedGame
from ..inputs.jobs import Job
from ..mapping.tables import Format
from ..mtgr.own_tags import CLIENT_VERSION, FORMAT_CODE, GAME_ID, LEAGUE_ID, LEAGUE_MATCH, LEAGUE_RUN, MATCH_ID, SET
from ..mtgr.values import VERSION
from ..readers.clientlog import TOURNAMENT
from ..readers.history import PastMatch
from ..readers.records import HOUR, Record, moment_of
from ..settings.context import Context
from ..text import clean
from ..version import RECORDER
from .evidence import Evidence

if TYPE_CHECKING:
    from ..readers.frames import ClientMatch


_CLOCK_SLACK = 10  # seconds


def _mtgos_code_and_name(job: Job, evidence: Evidence) -> tuple[str | None, str | None]:
    """MTGO's code for the format, and its name."""
    details = evidence.client.details if evidence.client else {}
    code = details.get("PlayFormatCd") or (job.past.format_code if job.past else None)
    return code, details.get("GameStructureCd") or (job.past.format_name if job.past else None)


def _limited_code(code: str | None, context: Context) -> str | None:
    """The code, if it is a Limited format's and the mappings have no word of their own on it."""
    return code if is_limited_code(code) and not context.mappings.format(code) else None


def rules_of(job: Job, evidence: Evidence, context: Context) -> Format:
    code, name = _mtgos_code_and_name(job, evidence)
    rules = context.mappings.format(context.options.format, code, LIMITED if _limited_code(code, context) else name)
    if (not rules or rules.deck < 100) and any(fact.verb == "commander" for fact in evidence.facts[:40]):
        rules = context.mappings.format("Commander")
    if rules is None and job.past and 0 < job.past.deck_size <= 250:
        return Format("", deck=job.past.deck_size)
    return rules or Format("")


class _FormatNames(NamedTuple):
    """What a match's format is called."""

    format: str | None
    title: str | None
    """What its events are called, before "League" or "Tournament"."""
    card_set: str | None = None


def _format_and_title(code: str | None, name: str | None, context: Context) -> _FormatNames:
    if limited := _limited_code(code, context):
        card_set = clean(set_of(limited, name))
        kind = kind_of(limited)
        title = card_set if kind in card_set else f"{card_set} {kind}"
        return _FormatNames(LIMITED, title, card_set)
    if not name:
        known = context.mappings.format(code)
        name = known.name if known else None
    return _FormatNames(format=name, title=name)


def history_tags(past: PastMatch, context: Context) -> dict[str, str]:
    """What a record of the history alone says of a match's format and event."""
    names = _format_and_title(past.format_code, past.format_name, context)
    event, round_ = _event(past, None, names.title, anonymous=context.options.anonymize)
    tags = {"Event": event, "Round": round_, "Format": names.format or "?"}
    if names.card_set:
        tags[SET] = names.card_set
    return tags


def in_utc(start: int, zone: dt.tzinfo | None) -> dt.datetime | None:
    moment = moment_of(start)
    return moment.replace(tzinfo=zone).astimezone(dt.UTC) if moment else None


def match_tags(job: Job, evidence: Evidence, context: Context) -> dict[str, str]:
    options = context.options
    code, name = _mtgos_code_and_name(job, evidence)
    names = _format_and_title(code, name, context)
    event, round_ = _event(job.past, evidence.client, names.title, anonymous=options.anonymize)
    tags = {
        "Mtgr": VERSION,
        "Event": clean(options.event or evidence.event or event),
        "Site": "MTGO",
        "Round": clean(options.round or evidence.round or round_),
        "Format": clean(options.format or names.format or "?"),
        "Recorder": RECORDER,
    }
    optional = {
        "TimeControl": _time_control(job.past, evidence),
        SET: names.card_set,
        FORMAT_CODE: code,
        CLIENT_VERSION: evidence.client and evidence.client.version,
    }
    if not options.anonymize:
        optional |= _id_tags(job.past, evidence.client)
    return tags | {tag: str(value) for tag, value in optional.items() if value}


def _id_tags(past: PastMatch | None, client: "ClientMatch | None") -> dict[str, int]:
    if client:
        occasion = client.occasion
        return {
            MATCH_ID: client.id,
            LEAGUE_ID: occasion.league,
            LEAGUE_RUN: occasion.run,
            LEAGUE_MATCH: occasion.place_in_run,
        }
    return {MATCH_ID: past.id} if past else {}


def _event(
    past: PastMatch | None, client: "ClientMatch | None", format_name: str | None, anonymous: bool
) -> tuple[str, str]:
    """The event and the round. A room's title is never used: anyone may have typed anything."""
    prefix = f"{format_name} " if format_name else ""
    tournament = f"{prefix}Tournament"
    if client and (numbered := TOURNAMENT.search(client.details.get("Description", ""))):
        number, round_ = numbered.groups()
        if not anonymous:
            tournament += f" {number}"
        return client.occasion.event or _tournament_title(past) or tournament, round_
    if past and (past.in_tournament or past.round):
        title = _tournament_title(past) if past.in_room else past.description
        return title or tournament, str(past.round or "?")
    if _is_in_a_league(past, client):
        return f"{prefix}League", "-"
    return "?", "-" if past else "?"


def _tournament_title(past: PastMatch | None) -> str:
    return past.description if past and past.in_tournament else ""


def _is_in_a_league(past: PastMatch | None, client: "ClientMatch | None") -> bool:
    if client and (client.league or client.occasion.league or "League Token" in client.details):
        return True
    return past is not None and not past.in_room


def _time_control(past: PastMatch | None, evidence: Evidence) -> int:
    """Each player's time in seconds, or 0. Both clocks are full, to the minute, only as the first game begins."""
    if past:
        return past.minutes * 60
    first = next(iter(evidence.client_records.values()), None)
    if not first or not first.views or first.views[0].step != "pregame":
        return 0
    clocks = first.views[0].clocks
    seconds = math.ceil(max(clocks) / 60) * 60
    is_full = max(clocks) - min(clocks) <= _CLOCK_SLACK and seconds - max(clocks) <= _CLOCK_SLACK
    return max(seconds, 0) if is_full else 0


def game_tags(game: LoggedGame, is_first: bool, job: Job, evidence: Evidence, context: Context) -> dict[str, str]:
    """A game's number, id and time."""
    is_second_time = not is_first and _have_clocks_gone_back(evidence.records[: game.first_record + 1])
    tags = date_tags(game.start, evidence, context.zone, is_second_time)
    tags["Game"] = str(game.number)
    game_id = game.game_id
    if not game_id and job.past and game.number <= len(job.past.game_ids):
        game_id = job.past.game_ids[game.number - 1]
    if game_id and not context.options.anonymize:
        tags[GAME_ID] = str(game_id)
    return tags


def _have_clocks_gone_back(records: list[Record]) -> bool:
    return any(later < earlier - HOUR // 2 for (earlier, _), (later, _) in pairwise(records))


def date_tags(start: int, evidence: Evidence, zone: dt.tzinfo | None, fold: bool) -> dict[str, str]:
    """`fold` says that the clocks have gone back, so an hour that occurs twice is meant the second time."""
    moment = moment_of(start)
    if moment is None:
        return {"Date": "?"}
    if not evidence.timed:
        return {"Date": f"{moment:%Y.%m.%d}"}
    if evidence.zone:
        zone = zoneinfo.ZoneInfo(evidence.zone)
    elif zone is None and evidence.utc_offset is not None and abs(evidence.utc_offset) < 24 * 60:
        zone = dt.timezone(dt.timedelta(minutes=evidence.utc_offset))
    if not evidence.utc:
        moment = moment.replace(tzinfo=zone, fold=fold).astimezone(dt.UTC)
    date = f"{moment.year}.{moment.month:02}.{moment.day:02}"
    return {"Date": date, "UTCDate": date, "UTCTime": f"{moment.hour:02}:{moment.minute:02}:{moment.second:02}"}
