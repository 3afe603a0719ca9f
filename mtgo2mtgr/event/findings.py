"""Holds an event's replays against its sheet and its decklists."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from ..errors import Error
from ..export.replay_files import Replay, Text, read_text
from ..export.summaries import MatchSummary
from ..export.summary_reader import summaries_of
from ..inputs.catalog import Catalog
from ..inputs.event.decklists import Decklist
from ..inputs.event.pairings import Pairing
from ..inputs.event.rounds import Decision, Log
from ..inputs.jobs import Planner
from ..mtgr.own_tags import DISPUTED
from ..readers.records import moment_of
from ..settings.pseudonyms import Pseudonyms
from ..settings.results import Finding
from .meetings import Meeting, renamed, with_dates_settled
from .misspellings import misspellings
from .registered import keep_decklists, kept_decklists, match_decklists
from .unregistered import unregistered_cards


def check_event(planner: Planner, catalog: Catalog, files: dict[str, str], archive: Path | None) -> list[Finding]:
    """`files` has each match's replay, by token. The decklists are kept in `archive`, unless it is to be public."""
    pseudonyms = catalog.context.pseudonyms
    findings = list(_sheet_findings(planner, pseudonyms))
    if not planner.pairings and not catalog.decklists:
        return findings
    replays = _read_replays(files)
    findings += [_decision(decision, pseudonyms) for decision in planner.decisions]
    findings += _result_findings(planner, replays, pseudonyms)
    decks, unused = _decklists(planner, catalog, archive)
    if catalog.decklists and decks:
        in_event = [replay for token, replay in replays.items() if not planner.pairings or token in planner.pairing_of]
        findings += unregistered_cards(in_event, decks, catalog.context.cards)
    return findings + unused


def _read_replays(files: dict[str, str]) -> dict[str, tuple[MatchSummary, Text]]:
    replays = {}
    for token, path in files.items():
        with contextlib.suppress(Error):  # a dry run has written none
            replay = Replay(path, path, None)
            text = read_text(replay)
            replays[token] = summaries_of(replay, text)[0], text
    return replays


def _result_findings(
    planner: Planner, replays: dict[str, tuple[MatchSummary, Text]], pseudonyms: Pseudonyms | None
) -> Iterator[Finding]:
    matches = {pairing: replays[token][0] for token, pairing in planner.pairing_of.items() if token in replays}
    logged = set(planner.pairing_of.values())
    meetings = [Meeting(renamed(pairing, pseudonyms), matches.get(pairing)) for pairing in planner.pairings]
    for meeting, pairing in zip(with_dates_settled(meetings), planner.pairings, strict=True):
        yield from _results(meeting, has_log=pairing in logged)


def _decklists(planner: Planner, catalog: Catalog, archive: Path | None) -> tuple[dict[str, Decklist], list[Finding]]:
    """Each player's list, and what was wrong with the others. The archive keeps them."""
    is_public = catalog.context.options.public
    kept = kept_decklists(archive) if archive and not is_public else {}
    decks, findings = match_decklists(catalog, _players(planner), kept)
    if archive and catalog.decklists:
        try:
            keep_decklists(archive, {} if is_public else decks)
        except Error as error:
            findings.append(Finding(kind="note", message=f"The decklists were not kept: {error}"))
    return decks, findings


def _players(planner: Planner) -> list[str]:
    """Those of the sheet, spelled as their logs have them, or with no sheet those of the logs."""
    logged = {name.casefold(): name for token in planner.matches for name in planner.players_of(token)}
    paired = {logged.get(name.casefold(), name) for pairing in planner.pairings for name in pairing.players}
    return list({name.casefold(): name for name in sorted(paired or logged.values())}.values())


def _sheet_findings(planner: Planner, pseudonyms: Pseudonyms | None) -> Iterator[Finding]:
    sheets = planner.sheets
    reading = planner.reading
    if sheets is None:
        return
    warnings = sheets.warnings(reading)
    if reading:
        known = {name for token in planner.matches for name in planner.players_of(token)}
        warnings += misspellings(
            reading.pairings, known | {*sheets.roster.spellings.values()}, sheets.roster, pseudonyms
        )
        for pairing in (renamed(pairing, pseudonyms) for pairing in reading.pairings if pairing.fault):
            yield Finding(
                kind="dispute" if pairing.fault == "disputed" else "result",
                message=f"{sheets.pairings_name}: {pairing.place}: {pairing.complaint}.",
                ask=_both(pairing, "the true result") if pairing.fault == "disputed" else (),
            )
    for warning in warnings:
        yield Finding(kind="note", message=f"{warning}.")


def _both(pairing: Pairing, what: str) -> tuple[tuple[str, str], ...]:
    """Asks each of its players for something."""
    players = pairing.players
    return tuple(
        (one, f"{what} of round {pairing.round} against {other}") for one, other in (players, players[::-1]) if one
    )


def _decision(decision: Decision, pseudonyms: Pseudonyms | None) -> Finding:
    def called(log: Log) -> str:
        token = pseudonyms.token(log.token) if pseudonyms else log.token
        start = moment_of(log.start)
        return f"{token[:8]} of {start:%Y-%m-%d %H:%M}" if start else token[:8]

    reasons = {
        "is nearer in time to the round's other matches": decision.by_time,
        "has the reported result": decision.by_result,
    }
    why = " and ".join(reason for reason, holds in reasons.items() if holds) or "fits no better, so check it"
    pairing = renamed(decision.pairing, pseudonyms)
    return Finding(
        kind="choice",
        message=f"{pairing}: {1 + len(decision.passed_over)} logs fit. "
        f"Match {called(decision.chosen)} was chosen over {', '.join(map(called, decision.passed_over))}: it {why}.",
    )


def _results(meeting: Meeting, has_log: bool) -> Iterator[Finding]:
    pairing = meeting.pairing
    logged = meeting.logged
    players = pairing.players
    if pairing.score and logged and meeting.disagrees:
        read = f' (from "{pairing.said[0]}")' if pairing.score.either_way and pairing.said else ""
        message = (
            f"{pairing}: the sheet has {pairing.score.spelled(players)}{read}, but the log has"
            f" {logged.spelled(players)}."
        )
        yield Finding(kind="result", message=message, ask=_both(pairing, "the true result"))
    elif meeting.doubt:
        yield Finding(kind="note", message=f"{pairing}: {meeting.doubt}.")
    if not has_log and pairing.needs_a_log:
        yield Finding(
            kind="missing",
            message=f"{pairing}: there is no log.",
            ask=_both(pairing, "the log" if pairing.score else "the log and the result"),
        )
    elif meeting.match and logged and not logged.whole and logged.winner is None and DISPUTED not in meeting.match.tags:
        message = f"{pairing}: the log stops at {logged.spelled(players)}, before the match ends."
        yield Finding(kind="log", message=message, ask=_both(pairing, "the whole log"))
