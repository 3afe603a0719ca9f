"""One file a match, and nothing lost."""

import contextlib
import datetime as dt
import errno
import os
import re
import sqlite3
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple
from unittest.mock import Mock

import pytest
from archives import contents, double_or_die, exact_match, lose_evidence, match_log, outcomes_of, token, write_match
from logwriter import game_log
from stories import short_game

import mtgo2mtgr
from mtgo2mtgr import Options, update_archive
from mtgo2mtgr.match import pipeline
from mtgo2mtgr.workers import in_workers

INDEX = ".mtgo2mtgr-index"
HIDDEN_FILES = 2  # the index and the id


class Stored(NamedTuple):
    """What a run says of its one match, and where that replay is."""

    outcome: mtgo2mtgr.Outcome
    path: Path


@pytest.fixture(params=["with the index", "index deleted", "index damaged", "evidence lost"])
def again(request, tmp_path):
    """Runs on one archive. No rule may depend on the index, nor on the evidence being kept."""

    def update(inputs, *options, **keywords):
        index = tmp_path / "out" / INDEX
        if request.param == "index deleted":
            index.unlink(missing_ok=True)
        elif request.param == "index damaged" and index.exists():
            index.write_bytes(b"junk" * 500)
        elif request.param == "evidence lost":
            lose_evidence()
        [outcome] = outcomes_of(inputs, tmp_path / "out", *options, **keywords)
        [path] = (tmp_path / "out").rglob("*.mtgr")
        return Stored(outcome, path)

    return update


def test_a_match_that_grows_is_rewritten_and_never_shrinks(again):
    again(match_log(1, games=1))
    assert again(match_log(1)).outcome.status == "written"
    for shorter in (match_log(1, games=1), match_log(1)[:-150]):
        outcome, path = again(shorter)
        assert outcome.status == "unchanged"
        assert [game.result for game in mtgo2mtgr.load(path)] == ["1-0", "1-0"]


def test_thinner_evidence_never_replaces_a_game(again):
    client, narration = exact_match(1)
    again(narration)
    exact = again([client, narration]).path.read_bytes()
    for options in (Options(), Options(narration_only=True)):
        outcome, path = again(narration, options, force=True)
        assert outcome.evidence == ("states",)
        assert path.read_bytes() == exact


def test_an_exact_game_stays_while_the_match_grows(again):
    client, narration = exact_match(1)
    again(client)
    later = game_log(short_game(rolls=False), token(1), dt.datetime(2026, 3, 14, 21))
    outcome, path = again(narration + later[later.index(token(1).encode(), 40) + 36 :])
    assert outcome.evidence == ("states", "narration")
    assert mtgo2mtgr.validate(path) == []


def test_a_known_date_is_never_replaced_by_an_estimate(again):
    client, _ = exact_match(1)
    again(client, Options(date=dt.date(2020, 2, 2)))
    [game] = mtgo2mtgr.load(again(client, Options(event="Cup")).path)
    assert game.tags["Date"] == "2020.02.02"
    assert game.tags["Event"] == "Cup"
    assert game.tags.get("LOG_Estimated") is None


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [(b" concede", b" concede ; too soon", "has been edited"), (b'"mtgo2mtgr ', b'"other ', "another program")],
)
def test_only_force_replaces_what_someone_else_wrote(again, old, new, why):
    path = again(match_log(1, games=1)).path
    edited = path.read_bytes().replace(old, new)
    path.write_bytes(edited)
    outcome, _ = again(match_log(1))
    assert outcome.status == "kept"
    assert path.read_bytes() == edited
    assert why in outcome.message
    assert again(match_log(1), force=True).outcome.status == "written"


def test_a_file_that_was_moved_is_updated_where_it_is(again):
    path = again(match_log(1, games=1)).path
    path.rename(path.with_name("my final.mtgr"))
    assert again(match_log(1)).path.name == "my final.mtgr"


def test_the_fullest_of_copies_that_agree_wins_and_disagreement_is_reported(tmp_path):
    [agreed] = outcomes_of([match_log(1, games=1), match_log(1)], tmp_path / "a")
    [disputed] = outcomes_of([match_log(1, "Bo", "Ada", games=1), match_log(1)], tmp_path / "b")
    assert len(agreed.evidence) == 2
    assert b"LOG_Disputed" in b"".join(contents(tmp_path / "b").values())
    assert not agreed.warnings
    assert "disagree" in disputed.warnings[0]


def test_two_tokens_for_one_match_are_both_kept(tmp_path):
    logs = [game_log(short_game(), token(number)) for number in (1, 2)]
    for _ in range(2):
        assert len(update_archive(logs, tmp_path).duplicates) == 1
    assert len(contents(tmp_path)) == 2


@pytest.mark.parametrize("hostile", ["../../x", "C:\\x", "a/b", "con", "", "x" * 100])
def test_a_token_cannot_steer_a_path(tmp_path, hostile):
    assert update_archive(game_log(short_game(), hostile), tmp_path / "a" / "b").written == 1
    [path] = tmp_path.rglob("*.mtgr")
    assert path.parent == tmp_path / "a" / "b"
    assert path.name.startswith("Match_")


def test_a_rerun_converts_only_what_would_change(tmp_path, monkeypatch):
    convert_match = Mock(wraps=pipeline.convert_match)
    monkeypatch.setattr(pipeline, "convert_match", convert_match)

    def work(**options):
        """How many matches a run converts."""
        convert_match.reset_mock()
        update_archive(tmp_path / "in", tmp_path / "out", Options(mappings=tmp_path, player="Ada", **options))
        return convert_match.call_count

    for number in range(3):
        write_match(tmp_path / "in", number, games=1)
    assert work() == 3
    assert work() == 0
    write_match(tmp_path / "in", 1)
    next((tmp_path / "out").glob(f"*{token(2)}*")).unlink()
    assert work() == 2
    assert work(estimates=False) == 3
    assert work() == 3
    (tmp_path / "counters.yaml").write_text("Odd: odd")
    assert work() == 3
    monkeypatch.setattr("mtgo2mtgr.settings.context.program_digest", lambda: b"a later version")
    assert work() == 3
    (tmp_path / "cards.json").write_text('[{"name": "New", "layout": "normal", "type_line": "Land", "mtgo_id": 9}]')
    assert work(cards=tmp_path / "cards.json") == 3
    assert work(cards=tmp_path / "cards.json") == 0


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [("fsync", OSError(errno.ENOSPC, "No space"), "disk is full"), ("replace", PermissionError(13, "In use"), "open")],
)
def test_a_failed_write_leaves_the_old_file_and_the_next_run_finishes(tmp_path, monkeypatch, call, error, cause):
    def fail(*_):
        raise error

    update_archive(match_log(1, games=1), tmp_path)
    before = contents(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        patch.setattr(time, "sleep", lambda _: None)
        [outcome] = outcomes_of(match_log(1), tmp_path)
    assert outcome.status == "failed"
    assert cause in outcome.message
    assert contents(tmp_path) == before
    assert len(list(tmp_path.iterdir())) == 1 + HIDDEN_FILES
    assert update_archive(match_log(1), tmp_path).written == 1


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """A folder of 150 logs, and the replays that one undisturbed run makes of them."""
    folder = tmp_path_factory.mktemp("many")
    for number in range(150):
        write_match(folder / "in", number, "Ada", f"Foe{number}")
    update_archive(folder / "in", folder / "out")
    return folder / "in", contents(folder / "out")


def start(logs, folder):
    return subprocess.Popen([sys.executable, "-m", "mtgo2mtgr", "convert", logs, "-o", folder, "-q", "-j2"])


def test_a_kill_leaves_whole_files_and_the_next_run_finishes(many, tmp_path):
    logs, expected = many
    process = start(logs, tmp_path)
    while process.poll() is None and not any(tmp_path.glob("*.mtgr")):
        time.sleep(0.002)
    process.kill()
    process.wait()
    assert contents(tmp_path).items() <= expected.items()
    assert start(logs, tmp_path).wait() == 0
    assert contents(tmp_path) == expected
    assert len(list(tmp_path.iterdir())) == len(expected) + HIDDEN_FILES


def test_two_runs_of_two_jobs_give_the_bytes_of_one(many, tmp_path):
    logs, expected = many
    assert [process.wait() for process in [start(logs, tmp_path), start(logs, tmp_path)]] == [0, 0]
    assert contents(tmp_path) == expected


def test_a_workers_death_costs_only_the_task_that_kills_it():
    results = list(in_workers(double_or_die, [[n, n + 1] for n in range(0, 12, 2)], None, count=2))
    assert results == [(number, None if number == 5 else 2 * number) for number in range(12)]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_force_never_puts_narration_in_place_of_an_edited_exact_replay(again, line_end):
    client, narration = exact_match(1)
    path = again(client).path
    edited = path.read_bytes().replace(b" concede", b" concede ; phew").replace(b"\n", line_end)
    path.write_bytes(edited)
    lose_evidence()
    assert again(narration, force=True).outcome.status == "kept"
    assert path.read_bytes() == edited
    assert again(client, force=True).outcome.status == "written"


@pytest.mark.parametrize(
    "damage",
    ["notes = '{'", "notes = '[]'", "notes = NULL", "notes = '[1,2,3,4,5,6,7]'", "notes = x'ff'", "token = 7",
     "token = 'other'", "path = NULL", "notes = replace(notes, '[]', '[{}]')"],
)  # fmt: skip
def test_a_damaged_row_of_the_index_is_dropped(tmp_path, damage):
    update_archive(match_log(1), tmp_path)
    with contextlib.closing(sqlite3.connect(tmp_path / INDEX)) as db, db:
        db.execute(f"UPDATE matches_2 SET {damage}")
    assert [update_archive(match_log(1), tmp_path).unchanged for _ in range(2)] == [1, 1]


def test_what_a_kill_left_is_gone_after_the_next_run(tmp_path):
    update_archive(match_log(1), tmp_path)
    for name in (f"{INDEX}-journal", "0a.mtgo2mtgr-tmp"):
        (tmp_path / name).write_bytes(b"")
    update_archive(match_log(1), tmp_path)
    assert len(list(tmp_path.iterdir())) == 1 + HIDDEN_FILES


def test_a_file_under_another_matchs_name_is_not_overwritten(tmp_path):
    update_archive(match_log(1), tmp_path)
    (tmp_path / f"Match_{token(1)}.mtgr").rename(tmp_path / f"Match_{token(2)}.mtgr")
    for _ in range(2):
        update_archive([match_log(2, "Cy")], tmp_path)
    assert sorted(mtgo2mtgr.load(path)[0].players[0] for path in tmp_path.glob("*.mtgr")) == ["Ada", "Cy"]


def test_a_report_replaces_only_a_report(run, tmp_path):
    log = write_match(tmp_path, 1)
    result = run("convert", log, "-o", tmp_path / "out", "--report", log)
    assert result.exit_code == 2
    assert log.read_bytes() == match_log(1)
    assert "did not write" in result.stderr
    assert [run("convert", log, "-o", tmp_path, "--report", tmp_path / "r").exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("options", [Options(), Options(anonymize=True)])
def test_a_text_that_grew_replaces_its_earlier_replay(tmp_path, options):
    first = short_game()
    whole = (first + short_game("Bo", "Ada", rolls=False)).encode()
    for text in (first.partition("Bo has")[0].encode(), first.encode(), whole):
        update_archive(text, tmp_path / "grown", options)
    assert update_archive([first.encode(), whole], tmp_path / "together", options).matches == 1
    assert contents(tmp_path / "grown") == contents(tmp_path / "together")


def test_the_same_match_as_text_and_as_a_game_log_is_a_duplicate(tmp_path):
    text = re.sub(r"\[(\w+) \d+\]", r"\1", short_game()).encode()
    assert len(update_archive([text, game_log(short_game()), match_log(2, "Cy")], tmp_path).duplicates) == 1


def test_the_newest_matches_are_converted_first(tmp_path):
    outcomes = []
    mtgo2mtgr.update_archive([match_log(2), match_log(3), match_log(1)], tmp_path, on_outcome=outcomes.append)
    assert [outcome.token for outcome in outcomes] == [token(3), token(2), token(1)]
