import json

import mtgo2mtgr


def test_the_conformance_files_are_valid_and_come_back_byte_for_byte(shared):
    files = sorted((shared / "mtgr/conformance").glob("*.mtgr"))
    assert len(files) == 3
    for file in files:
        assert mtgo2mtgr.validate(file) == []
        assert mtgo2mtgr.dumps(mtgo2mtgr.load(file)).encode() == file.read_bytes()


def test_every_verdict_of_the_reference_validator(shared):
    folder = shared / "mtgr/conformance"
    rows = [json.loads(line) for line in (folder / "verdicts.jsonl").read_text(encoding="utf-8").splitlines()]
    disagreements = []
    for row in rows:
        lines = (folder / row["base"]).read_text(encoding="utf-8").split("\n")
        lines[row["line"] - 1 : row["line"]] = row["with"]
        first = [[problem.line, problem.check] for problem in mtgo2mtgr.validate("\n".join(lines).encode())[:1]]
        if first != ([row["first"]] if row["first"] else []):
            disagreements.append((row, first))
    assert len(rows) > 1000
    assert disagreements == []
