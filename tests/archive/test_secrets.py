"""Nothing private gets out, and a rerun never changes what a file shows unasked."""

import json
import re

import pytest
from archives import contents, exact_match, lose_evidence, match_log, token, write_match

import mtgo2mtgr


@pytest.fixture
def rerun(run, tmp_path):
    (tmp_path / "mtgo.log").write_bytes(exact_match(1).client_log)
    (tmp_path / "game.dat").write_bytes(exact_match(1).game_log)

    def convert_with(flags, log="mtgo.log"):
        result = run("convert", tmp_path / log, "-o", tmp_path / "out", "-q", *flags.split())
        return result.exit_code, result.stderr, contents(tmp_path / "out")

    return convert_with


@pytest.mark.parametrize(
    ("first", "second", "what"),
    [("", "--public", "hand and deck"), ("--chat", "", "chat"), ("--public", "", "hand and deck"),
     ("--public", "--public --chat", "chat")],
)  # fmt: skip
def test_flags_that_change_what_is_shown_need_force(rerun, first, second, what):
    *_, before = rerun(first)
    status, message, after = rerun(second)
    assert status == 1
    assert after == before
    assert "warning" in message
    assert f"the {what} " in message
    status, _, after = rerun(f"{second} --force")
    assert status == 0
    assert after != before
    assert rerun(second) == (0, "", after)


def test_a_public_narration_does_not_gain_a_hand_later(rerun):
    rerun("--public", "game.dat")
    assert rerun("--event Cup", "game.dat")[0] == 0
    assert rerun("")[0] == 1


def test_a_hand_that_cannot_be_taken_out_is_reported_even_with_force(rerun):
    *_, before = rerun("")
    lose_evidence()
    status, message, after = rerun("--public --force", "game.dat")
    assert status == 1
    assert after == before
    assert "shows the hand" in message


def test_the_index_keeps_no_deleted_match_and_no_path(tmp_path):
    logs = [write_match(tmp_path / "Jane Doe", 1), write_match(tmp_path / "other", 1, "Bo", "Ada", games=1)]
    mtgo2mtgr.update_archive(match_log(2, "Zed"), tmp_path / "out", name="{player1}")
    (tmp_path / "out/Zed.mtgr").unlink()
    for _ in range(2):
        outcomes = []
        mtgo2mtgr.update_archive(logs, tmp_path / "out", mtgo2mtgr.Options(public=True), on_outcome=outcomes.append)
        assert "Jane Doe" in outcomes[0].warnings[0]
    assert not re.search(f"Zed|Jane|{token(2)}".encode(), (tmp_path / "out/.mtgo2mtgr-index").read_bytes())


def test_the_report_names_a_dropped_flag_without_its_value(tmp_path):
    for options in ({"player": "Jane_Doe"}, {}):
        hiding = mtgo2mtgr.Options(anonymize=True, **options)
        mtgo2mtgr.update_archive(match_log(1, "Jane_Doe"), tmp_path, hiding, report=tmp_path / "report.json")
    assert json.loads((tmp_path / "report.json").read_text())["summary"]["dropped_flags"] == ["--player"]


@pytest.mark.parametrize("flag", ["public", "anonymize"])
def test_the_tables_name_no_folder_of_the_users(tmp_path, flag):
    archive = tmp_path / "Jane Doe"
    mtgo2mtgr.update_archive(match_log(1), archive, mtgo2mtgr.Options(**{flag: True}), name="Final/game")
    for given, expected in ((archive, "Final/game.mtgr"), (archive / "Final/game.mtgr", "game.mtgr")):
        mtgo2mtgr.export_tables([given], tmp_path, to="jsonl")
        assert json.loads((tmp_path / "matches.jsonl").read_text())["file"] == expected
