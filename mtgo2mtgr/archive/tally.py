"""Adds outcomes up into the summary, and writes the JSON report."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..files import write_atomically
from ..version import VERSION
from .options import Outcome, Summary
from .pseudonyms import Pseudonyms


class Tally:
    def __init__(
        self, notify: Callable[[Outcome], None] | None, reporting: bool, pseudonyms: Pseudonyms | None
    ) -> None:
        self.summary = Summary()
        self._notify = notify
        self._pseudonyms = pseudonyms
        self._entries: list[dict[str, Any]] | None = [] if reporting else None
        self._unnamed: set[int] = set()
        self._fingerprints: dict[int, str] = {}

    def add(self, outcome: Outcome, notes: dict[str, Any] | None = None) -> None:
        summary = self.summary
        if outcome.status != "read":
            setattr(summary, outcome.status, getattr(summary, outcome.status) + 1)
        if notes and outcome.token:
            outcome.evidence, outcome.warnings, outcome.unmapped = (
                tuple(notes[k]) for k in ("evidence", "warnings", "unmapped")
            )
            summary.matches += 1
            summary.games += len(outcome.evidence)
            summary.unmapped += len(outcome.unmapped)
            summary.unknown_owner += not notes["owner_known"]
            for kind, count in notes["contradictions"].items():
                summary.contradictions[kind] = summary.contradictions.get(kind, 0) + count
            self._unnamed.update(notes["unnamed"])
            summary.unnamed_cards = len(self._unnamed)
            twin = self._fingerprints.setdefault(int(notes["fingerprint"], 16), outcome.token)
            if twin != outcome.token:
                summary.duplicates.append((twin, outcome.token))
                outcome.warnings += (
                    f"probably a duplicate of match {twin}: same players and narration; both are kept",
                )
        if self._entries is not None:
            self._entries += [self._entry(label, outcome) for label in outcome.inputs]
        if self._notify:
            self._notify(outcome)

    def _entry(self, label: str, outcome: Outcome) -> dict[str, Any]:
        return {
            "input": self._pseudonyms.label(label) if self._pseudonyms else label,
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
                entry["message"].replace(str(folder), "the output folder") if self._pseudonyms else entry["message"]
            )
        report = {"version": VERSION, "summary": asdict(self.summary), "inputs": self._entries}
        write_atomically(path, (json.dumps(report, indent=1) + "\n").encode())
