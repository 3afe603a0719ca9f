"""Adds outcomes up into the summary, and writes the JSON report."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..files import refuse_foreign, write_atomically
from ..inputs.jobs import Planner
from ..settings.pseudonyms import Pseudonyms
from ..settings.results import Finding, Outcome, Summary
from ..version import VERSION
from .index import Notes

_A_REPORT = re.compile(rb'\{\s+"version": "[^"]+",\s+"summary": \{\s+"matches"')


def check_report(path: Path) -> None:
    refuse_foreign(path, _A_REPORT)


class Tally:
    """The outcomes of a run so far."""

    def __init__(
        self, notify: Callable[[Outcome], None] | None, reporting: bool, pseudonyms: Pseudonyms | None
    ) -> None:
        self.summary = Summary()
        self._notify = notify
        self.pseudonyms = pseudonyms
        self._entries: list[dict[str, Any]] | None = [] if reporting else None
        self._unnamed: set[int] = set()
        self._fingerprints: dict[int, str] = {}
        self.unwritten: set[str] = set()
        """What could not be saved, and has not been since."""

    def add(self, outcome: Outcome, notes: Notes | None = None) -> None:
        if outcome.status != "read":
            setattr(self.summary, outcome.status, getattr(self.summary, outcome.status) + 1)
        self.summary.remade += outcome.remade
        self.summary.refused += outcome.refused
        if notes and outcome.token:
            self._add_notes(outcome, outcome.token, notes)
        if self._entries is not None:
            self._entries += [self._entry(label, outcome) for label in outcome.inputs]
        if self._notify:
            self._notify(outcome)

    def _add_notes(self, outcome: Outcome, token: str, notes: Notes) -> None:
        summary = self.summary
        outcome.evidence = tuple(notes.evidence)
        outcome.warnings = tuple(notes.warnings)
        outcome.unmapped = tuple(notes.unmapped)
        summary.matches += 1
        summary.games += len(notes.evidence)
        summary.unmapped += len(notes.unmapped)
        summary.unknown_owner += not notes.owner_known
        for kind, count in notes.contradictions.items():
            summary.contradictions[kind] = summary.contradictions.get(kind, 0) + count
        self._unnamed.update(notes.unnamed)
        summary.unnamed_cards = len(self._unnamed)
        twin = self._fingerprints.setdefault(int(notes.fingerprint, 16), token)
        if twin != token:
            summary.duplicates.append((twin, token))
            outcome.warnings += (f"probably a duplicate of match {twin}: same players and plays; both are kept",)

    def remark(self, message: str) -> None:
        self.find(Finding(kind="note", message=message))

    def find(self, finding: Finding) -> None:
        if finding not in self.summary.findings:
            self.summary.findings.append(finding)

    def failed_to_save(self, what: str, inputs: tuple[str, ...], message: str) -> None:
        """However often the same thing is tried, it counts and is told once."""
        if what not in self.unwritten:
            self.unwritten.add(what)
            self.summary.unwritten += 1
            self.add(Outcome(inputs=inputs, status="failed", message=message))

    def saved(self, what: str) -> None:
        if what in self.unwritten:
            self.unwritten.remove(what)
            self.summary.unwritten -= 1
            self.summary.failed -= 1

    def found_logs_of(self, files: list[str]) -> None:
        """These replays seemed to have none, and have turned out to be of a text among the inputs."""
        if files:
            self.summary.without_log = [file for file in self.summary.without_log if file not in files]

    def note_pairings(self, planner: Planner) -> None:
        name, token_of = (self.pseudonyms.name, self.pseudonyms.token) if self.pseudonyms else (str, str)
        self.summary.columns_read = planner.sheets.columns_read(planner.reading) if planner.sheets else []
        self.summary.pairings_without_log = [
            (p.round, name(min(p.players)), name(max(p.players))) for p in planner.unplayed
        ]
        self.summary.logs_without_pairing = [
            (token_of(token), name(players[0]), name(players[1])) for token, players in planner.unpaired.items()
        ]

    def _entry(self, label: str, outcome: Outcome) -> dict[str, Any]:
        return {
            "input": self.pseudonyms.label(label) if self.pseudonyms else label,
            "outcome": outcome.status,
            "message": outcome.message,
            "match": outcome.token,
            "output": outcome.output,
            "evidence": outcome.evidence,
            "warnings": outcome.warnings,
            "unmapped": outcome.unmapped,
        }

    def write_report(self, path: Path, folder: Path) -> None:
        for entry in self._entries or ():
            if entry["output"]:  # the folder's own path may hold a name
                entry["output"] = Path(entry["output"]).relative_to(folder).as_posix()
            entry["message"] = (
                entry["message"].replace(str(folder), "the output folder") if self.pseudonyms else entry["message"]
            )
        summary = asdict(self.summary)
        summary["dropped_flags"] = [typed.split()[0] for typed in self.summary.dropped_flags]  # a value may be a name
        report = {"version": VERSION, "summary": summary, "inputs": self._entries}
        check_report(path)
        write_atomically(path, (json.dumps(report, indent=1) + "\n").encode())
