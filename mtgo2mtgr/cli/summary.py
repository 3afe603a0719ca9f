"""Words for what a conversion did."""

from collections.abc import Iterator

import mtgo2mtgr

from .console import aligned, complain, count

_MOST_FILES = 10


def print_outcome(outcome: "mtgo2mtgr.Outcome", quiet: bool) -> None:
    name = outcome.inputs[0].replace("<bytes>", "standard input")
    if outcome.status == "failed" or outcome.refused or (outcome.message and not quiet):
        complain(f"{name}: {_severity(outcome)}: {outcome.message}")
    if not quiet:
        for warning in outcome.warnings:
            complain(f"{name}: warning: {warning}")


def _severity(outcome: "mtgo2mtgr.Outcome") -> str:
    if outcome.status == "failed":
        return "error"
    return "warning" if outcome.refused else outcome.status


def summary_lines(summary: "mtgo2mtgr.Summary", folder: str, dry_run: bool) -> Iterator[str]:
    yield from summary.columns_read
    yield _first_line(summary, folder, dry_run)
    yield from _what_else_was_done(summary)
    if summary.matches:
        yield from _what_is_missing(summary)


def _first_line(summary: "mtgo2mtgr.Summary", folder: str, dry_run: bool) -> str:
    written = "to write" if dry_run else "written"
    parts = [f"{summary.written:,} {written}"]
    others = {
        "unchanged": summary.unchanged,
        "left alone": summary.kept,
        "skipped": summary.skipped,
        "failed": summary.failed,
    }
    parts += [f"{number:,} {word}" for word, number in others.items() if number]
    matches = count(summary.matches, "match", "matches")
    return f"{matches}, {count(summary.games, 'game')} in {folder}: {', '.join(parts)}."


def _what_else_was_done(summary: "mtgo2mtgr.Summary") -> Iterator[str]:
    if summary.results:
        yield f"{count(summary.results, 'result')} from MTGO's history, with or without a log."
    if summary.annotated:
        yield f"The notes and corrections of {count(summary.annotated, 'match', 'matches')} are kept."
    if summary.drafts:
        yield f"{count(summary.drafts, 'draft')}."
    if summary.remade:
        yield f"{count(summary.remade, 'replay')} not among these inputs made again from the evidence that is kept."
    if summary.mended:
        yield f"{count(summary.mended, 'replay')} of an earlier release made valid."
    if summary.for_mymtgo:
        yield f"{count(summary.for_mymtgo, 'exact replay')} copied for MyMTGO."


def _what_is_missing(summary: "mtgo2mtgr.Summary") -> Iterator[str]:
    yield f"{count(summary.unmapped, 'unmapped sentence')}."
    if summary.unmapped:
        yield "'mtgo2mtgr unmapped' lists those sentences, ready for --mappings."
    if summary.unnamed_cards:
        cards = count(summary.unnamed_cards, "card")
        yield f"No name was found for {cards}: run 'mtgo2mtgr cards update' (or give --cards), then convert again."
    if summary.unknown_owner:
        matches = count(summary.unknown_owner, "match", "matches")
        yield f"Nothing tells whose log it is in {matches}, so Perspective is Player1; --player NAME sets it."
    if summary.duplicates:
        yield f"{count(len(summary.duplicates), 'probable duplicate')}: same players and plays, both kept."
    for round_, one, other in summary.pairings_without_log:
        yield f"No log for round {round_}: {one} vs {other}"
    for token, one, other in summary.logs_without_pairing:
        yield f"No pairing for {one} vs {other} (match {token})"


def lines_without_log(summary: "mtgo2mtgr.Summary", pruning: bool) -> Iterator[str]:
    if files := summary.without_log:
        fate = f"{summary.pruned:,} removed" if pruning else "kept; --prune removes them"
        yield f"{count(len(files), 'replay')} with no log among these inputs ({fate}):"
        yield from (f"  {file}" for file in files[:_MOST_FILES])
        if len(files) > _MOST_FILES:
            yield f"  and {len(files) - _MOST_FILES:,} more, which --report lists"


def finding_lines(findings: "list[mtgo2mtgr.Finding]") -> Iterator[str]:
    """The missing logs are in the summary already."""
    unsettled = [finding.message for finding in findings if finding.unsettled]
    others = [finding.message for finding in findings if not finding.unsettled and finding.kind != "missing"]
    asks: dict[str, list[str]] = {}
    for player, what in (ask for finding in findings for ask in finding.ask):
        asks.setdefault(player.casefold(), [player]).append(what)
    sections = {
        "Settle before you publish:": unsettled,
        "Good to know:": others,
        "Whom to ask for what:": list(
            aligned([player, "; ".join(wanted)] for _, (player, *wanted) in sorted(asks.items()))
        ),
    }
    for heading, lines in sections.items():
        if lines:
            yield ""
            yield heading
        for line in lines:
            first, *rest = line.split("\n")
            yield f"  {first}"
            yield from (f"    {each}" for each in rest)
