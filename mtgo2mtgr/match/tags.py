"""The tags that say what a match was: its event, format, ids and time."""

import datetime as dt
import zoneinfo
from typing import TYPE_CHECKING

from ..game.games import ClientRecord
from ..inputs.jobs import Job
from ..mapping.tables import Format
from ..mtgr.values import VERSION
from ..readers.clientlog import TOURNAMENT
from ..readers.history import PastMatch
from ..readers.records import moment_of
from ..settings.context import Context
from ..text import clean
from ..version import RECORDER
from .evidence import Evidence
from .limited import LIMITED, is_limited_code, kind_of, set_of
from .replays import SET

if TYPE_CHECKING:
    from ..readers.frames import ClientMatch


def _format_names(job: Job, evidence: Evidence) -> tuple[str | None, str | None]:
    """MTGO's code for the format, and its name."""
    details = evidence.client.details if evidence.client else {}
    code = details.get("PlayFormatCd") or (job.past.format_code if job.past else None)
    return code, details.get("GameStructureCd") or (job.past.format_name if job.past else None)


def _limited_code(code: str | None, context: Context) -> str | None:
    """The code, if it is a Limited format's and the mappings have no word of their own on it."""
    return code if is_limited_code(code) and not context.mappings.format(code) else None


def rules_of(job: Job, evidence: Evidence, context: Context) -> Format:
    code, name = _format_names(job, evidence)
    rules = context.mappings.format(context.options.format, code, LIMITED if _limited_code(code, context) else name)
    if (not rules or rules.deck < 100) and any(fact.verb == "commander" for fact in evidence.facts[:40]):
        rules = context.mappings.format("Commander")
    if rules is None and job.past and 0 < job.past.deck_size <= 250:
        return Format("", deck=job.past.deck_size)
    return rules or Format("")


def _format_and_title(
    code: str | None, name: str | None, context: Context
) -> tuple[str | None, str | None, str | None]:
    """The format's name, its set if it is Limited, and what its events are called."""
    if limited := _limited_code(code, context):
        card_set = clean(set_of(limited, name))
        return LIMITED, card_set, card_set if kind_of(limited) in card_set else f"{card_set} {kind_of(limited)}"
    known = context.mappings.format(code) if code else None
    format_name = name or (known.name if known else None)
    return format_name, None, format_name


def history_tags(past: PastMatch, context: Context) -> dict[str, str]:
    """What a record of the history alone says of a match's format and event."""
    format_name, card_set, title = _format_and_title(past.format_code, past.format_name, context)
    event, round_ = _event(past, None, title, anonymous=context.options.anonymize)
    tags = {"Event": event, "Round": round_, "Format": format_name or "?"}
    return tags | {SET: card_set} if card_set else tags


def in_utc(start: int, zone: dt.tzinfo | None) -> dt.datetime | None:
    moment = moment_of(start)
    return moment.replace(tzinfo=zone).astimezone(dt.UTC) if moment else None


def match_tags(job: Job, evidence: Evidence, context: Context) -> dict[str, str]:
    options, past, client = context.options, job.past, evidence.client
    code, name = _format_names(job, evidence)
    format_name, card_set, title = _format_and_title(code, name, context)
    event, round_ = _event(past, client, title, anonymous=options.anonymize)
    tags = {
        "Mtgr": VERSION,
        "Event": clean(options.event or evidence.event or event),
        "Site": "MTGO",
        "Round": clean(options.round or evidence.round or round_),
        "Format": clean(options.format or format_name or "?"),
        "Recorder": RECORDER,
    }
    seconds = past.minutes * 60 if past else _time_control(next(iter(evidence.sightings.values()), None))
    match_id = client.id if client else past.id if past else 0
    optional = {
        "TimeControl": seconds,
        SET: card_set,
        "MTGO_FormatCode": code,
        "MTGO_MatchId": None if options.anonymize else match_id,
        "MTGO_Version": client and client.version,
    }
    if client and not options.anonymize:
        run = client.occasion
        optional |= {"MTGO_LeagueId": run.league, "LOG_LeagueRun": run.run, "LOG_LeagueMatch": run.place_in_run}
    return tags | {tag: str(value) for tag, value in optional.items() if value}


def _event(
    past: PastMatch | None, client: "ClientMatch | None", format_name: str | None, anonymous: bool
) -> tuple[str, str]:
    """A room's title is never used: anyone may have typed anything."""
    prefix = f"{format_name} " if format_name else ""
    if client and (numbered := TOURNAMENT.search(client.details.get("Description", ""))):
        titled = client.occasion.event or (past.description if past and past.in_tournament else "")
        return titled or f"{prefix}Tournament" + f" {numbered[1]}" * (not anonymous), numbered[2]
    if past and (past.in_tournament or past.round):
        return (past.description if not past.in_room or past.in_tournament else "") or f"{prefix}Tournament", str(
            past.round or "?"
        )
    if (client and (client.league or client.occasion.league or "League Token" in client.details)) or (
        past and not past.in_room
    ):
        return f"{prefix}League", "-"
    return "?", "-" if past else "?"


def _time_control(first: ClientRecord | None) -> int:
    """Both clocks are full, to the minute, only as the first game begins."""
    view = first.views[0] if first and first.views else None
    if not view or view.step != "pregame" or max(view.clocks) - min(view.clocks) > 10:
        return 0
    seconds = -(-max(view.clocks) // 60) * 60
    return seconds if seconds > 0 and seconds - max(view.clocks) <= 10 else 0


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
