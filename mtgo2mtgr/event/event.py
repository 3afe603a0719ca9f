"""An event as its sheets and its replays give it, with all that the organizer should hear of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from ..decks.anonymous_names import nameless
from ..errors import Error
from ..export.batch import Batch
from ..export.summaries import MatchSummary
from ..inputs.event.roster import Entrant, Roster
from ..inputs.event.sheet import Reading, Sheet
from ..inputs.event.sheets import Sheets, open_sheets
from ..settings.context import Context
from ..settings.options import Options
from ..settings.pseudonyms import Pseudonyms, is_pseudonym, key_path
from ..text import clean
from .meetings import Meeting, meetings_of, renamed
from .misspellings import misspellings

OnNote = Callable[[str], None]

_MOST_STRAYS = 5


@dataclass(frozen=True)
class Event:
    """If it has `pseudonyms`, every name in its meetings and entrants is one."""

    meetings: list[Meeting]
    strays: list[MatchSummary]
    """The replays that are no pairing's."""
    entrants: dict[str, Entrant]
    """By name in lowercase."""
    pseudonyms: Pseudonyms | None
    mtgo_names: set[str]
    """The true ones."""

    @cached_property
    def players(self) -> set[str]:
        return {player for meeting in self.meetings for player in meeting.pairing.players if player}

    def shown_name(self, player: str) -> str:
        return self.entrants.get(player.casefold(), Entrant()).shown or player


def read_event(matches: list[MatchSummary], options: Options, batch: Batch, on_note: OnNote | None) -> Event:
    """Faults of single rows go to `batch`. Raises Error for sheets or a key that cannot be used."""
    are_anonymous = any(all(map(is_pseudonym, match.players)) for match in matches)
    pseudonyms = _pseudonyms(options, are_anonymous)
    sheets = open_sheets(Context(options))
    sheet = sheets.pairings
    if sheet is None:
        raise Error("an event needs --pairings")
    if pseudonyms:
        matches = [_with_pseudonyms(match, pseudonyms) for match in matches]
    logged = _true_players(matches, sheet, pseudonyms)
    logged_names = set(chain.from_iterable(logged))
    if are_anonymous and sheet.names().isdisjoint(logged_names):
        raise _wrong_key(options)

    reading = sheet.read(logged)
    meetings = meetings_of([renamed(pairing, pseudonyms) for pairing in reading.pairings], matches)
    paired = {id(meeting.match) for meeting in meetings}
    strays = [match for match in matches if id(match) not in paired]
    names = {name for pairing in reading.pairings for name in pairing.players if name}
    event = Event(meetings, strays, _entrants(sheets.roster, pseudonyms), pseudonyms, names)
    if on_note:
        for line in sheets.columns_read(reading):
            on_note(line)
    _report(event, sheets, reading, logged_names, batch)
    return event


def _pseudonyms(options: Options, are_anonymous: bool) -> Pseudonyms | None:
    """Beside replays that are anonymous, the sheet's names would give them away."""
    if are_anonymous and not key_path(options.key).exists():
        raise _wrong_key(options)
    return Pseudonyms.load(options.key) if are_anonymous or options.anonymize else None


def _true_players(matches: list[MatchSummary], sheet: Sheet, pseudonyms: Pseudonyms | None) -> list[tuple[str, ...]]:
    """Each match's players, with the sheet's name in place of each pseudonym that is made from one."""
    true_names = {pseudonyms.name(name): name for name in sheet.names()} if pseudonyms else {}
    return [tuple(true_names.get(name, name) for name in match.players) for match in matches]


def _report(event: Event, sheets: Sheets, reading: Reading, logged_names: set[str], batch: Batch) -> None:
    for meeting in event.meetings:
        pairing = meeting.pairing
        if pairing.fault:
            batch.report(Error(clean(f"{sheets.options.pairings}: {pairing.place}: {pairing.complaint}")))
    known = logged_names | set(sheets.roster.spellings.values())
    warnings = sheets.warnings(reading)
    warnings += misspellings(reading.pairings, known, sheets.roster, event.pseudonyms)
    warnings += filter(None, map(_trouble, event.meetings))
    warnings += _stray_warnings(event.strays)
    if batch.on_warning:
        for warning in warnings:
            batch.on_warning(warning)


def _wrong_key(options: Options) -> Error:
    return Error(
        f"these replays are anonymized, and the key {key_path(options.key)} makes none of their players from the"
        " sheet's names; give the --key that they were made with"
    )


def _with_pseudonyms(match: MatchSummary, pseudonyms: Pseudonyms) -> MatchSummary:
    names = {seat: pseudonyms.hidden(match.tags[seat]) for seat in ("Player1", "Player2")}
    return match._replace(tags=match.tags | names)


def _trouble(meeting: Meeting) -> str | None:
    if meeting.disagrees:
        return f"{meeting.pairing}: the log disagrees with the sheet, which counts"
    if meeting.doubt:
        return f"{meeting.pairing}: {meeting.doubt}"
    if not meeting.result and not meeting.pairing.fault:
        return f"{meeting.pairing}: no result yet"
    return None


def _stray_warnings(strays: list[MatchSummary]) -> list[str]:
    warnings = [f"{' vs '.join(match.players)}: no pairing has this replay" for match in strays[:_MOST_STRAYS]]
    if len(strays) > _MOST_STRAYS:
        warnings.append(f"{len(strays) - _MOST_STRAYS:,} more replays have no pairing")
    return warnings


def _entrants(roster: Roster, pseudonyms: Pseudonyms | None) -> dict[str, Entrant]:
    if pseudonyms is None:
        return roster.entrants
    return {
        pseudonyms.name(name).casefold(): Entrant(deck=nameless(entrant.deck, roster.names_of(name)))
        for name, entrant in roster.entrants.items()
    }
