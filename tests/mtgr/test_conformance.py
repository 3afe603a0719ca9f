"""The validator agrees with the standard's own, on the files that it accepts and rejects."""

import json

import pytest

import mtgo2mtgr


def test_the_conformance_files_are_valid_and_come_back_byte_for_byte(shared):
    files = sorted((shared / "mtgr/conformance").glob("*.mtgr"))
    assert len(files) == 3
    for file in files:
        assert mtgo2mtgr.validate(file) == []
        assert mtgo2mtgr.dumps(mtgo2mtgr.load(file)).encode() == file.read_bytes()


@pytest.mark.parametrize(
    ("name", "first"),
    [("no-deck", (14, 1)), ("life-first-after-keyframe", (19, 10)), ("extension-after-last-incomplete", (21, 16))],
)
def test_the_files_that_the_reference_rejects_are_rejected(shared, name, first):
    assert [(p.line, p.check) for p in mtgo2mtgr.validate(shared / f"mtgr/rejected/{name}.mtgr")] == [first]


@pytest.mark.parametrize(
    ("verdicts", "count"),
    [("conformance/verdicts.jsonl", 1294), ("rejected/verdicts.jsonl", 60), ("rejected/more-verdicts.jsonl", 9)],
)
def test_every_verdict_of_the_reference_validator_is_ours_too(shared, verdicts, count):
    folder = shared / "mtgr/conformance"
    rows = [json.loads(line) for line in (shared / "mtgr" / verdicts).read_text(encoding="utf-8").splitlines()]
    disagreements = []
    for row in rows:
        lines = (folder / row["base"]).read_text(encoding="utf-8").split("\n")
        lines[row["line"] - 1 : row["line"]] = row["with"]
        first = [[problem.line, problem.check] for problem in mtgo2mtgr.validate("\n".join(lines).encode())[:1]]
        if first != ([row["first"]] if row["first"] else []):
            disagreements.append((row, first))
    assert len(rows) == count
    assert disagreements == []
