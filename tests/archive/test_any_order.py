"""The same copies give the same replay, however they are spread over runs."""

import datetime as dt
import itertools
import shutil
import tempfile
from pathlib import Path

import pytest
from archives import contents, exact_match, lose_evidence, token
from hypothesis import given, settings
from hypothesis import strategies as st
from league import games, log
from logwriter import pack_records

import mtgo2mtgr
from mtgo2mtgr import Options, update_archive
from mtgo2mtgr.readers.gamelog import read_game_log

OPTIONS = Options(timezone="UTC", date=dt.date(2026, 3, 14))
RECORDS = read_game_log(log(1, games("Ada", "Bo", "010"))).records
CLIENT, NARRATION = exact_match(1)
HONEST = log(1, games("Ada", "Bo", "00"))
FALSE = log(1, games("Ada", "Bo", "011"))


def stretches(items, pack):
    """Any stretch of a log's records or lines, often from its start, as a file."""
    bounds = st.tuples(st.sampled_from([0, 0, *range(0, len(items), 3)]), st.integers(1, len(items) + 20))
    return bounds.map(lambda cut: pack(items[cut[0] : cut[0] + cut[1]]))


CUT_GAME_LOGS = stretches(RECORDS, lambda records: pack_records(records, token(1)))
CUT_CLIENT_LOGS = stretches(CLIENT.splitlines(keepends=True), b"".join)
CUT_NARRATION = stretches(read_game_log(NARRATION).records, lambda records: pack_records(records, token(1)))


@st.composite
def runs_of(draw, copies):
    """Some copies, and the same in another order, some of them twice, a few to a run."""
    some = draw(st.lists(copies, min_size=2, max_size=4))
    order = draw(st.permutations(some + draw(st.lists(st.sampled_from(some), max_size=2))))
    breaks = sorted(draw(st.sets(st.integers(1, len(order) - 1), min_size=1)))
    return some, [order[start:stop] for start, stop in itertools.pairwise([0, *breaks, len(order)])]


def after(runs, folder):
    """Each run has a folder of its own, which is deleted once it has been converted."""
    for number, copies in enumerate(runs):
        logs = folder / f"logs {number}"
        logs.mkdir(parents=True)
        for place, data in enumerate(copies):
            (logs / f"{place}.log").write_bytes(data)
        update_archive(logs, folder / "out", OPTIONS)
        shutil.rmtree(logs)
    return contents(folder / "out")


@settings(max_examples=80)
@given(runs_of(CUT_GAME_LOGS | st.sampled_from([HONEST, FALSE])) | runs_of(CUT_CLIENT_LOGS | CUT_NARRATION))
def test_cut_overlapping_and_repeated_copies_give_one_replay_in_any_order(copies_and_runs):
    copies, runs = copies_and_runs
    with tempfile.TemporaryDirectory() as folder:
        at_once = after([copies], Path(folder, "at once"))
        assert after(runs, Path(folder, "in turn")) == at_once
    assert all(mtgo2mtgr.validate(data) == [] for data in at_once.values())


@pytest.mark.parametrize(
    ("client_parts", "narrated"),
    [([(0, 130)], (24, 33)), ([(280, 355)], (0, 14)), ([(0, 192)], (17, 33)), ([(0, 78), (246, 355)], (0, 18))],
    ids=["the client log first", "the game log first", "a small overlap", "the game log stops in a gap"],
)
def test_parts_of_one_game_from_both_logs_are_one_game(tmp_path, client_parts, narrated):
    for start, stop in client_parts:
        update_archive(b"".join(CLIENT.splitlines(keepends=True)[start:stop]), tmp_path, OPTIONS)
    update_archive(pack_records(read_game_log(NARRATION).records[slice(*narrated)], token(1)), tmp_path, OPTIONS)
    assert winners(tmp_path) == [("1", "Ada")]


@pytest.mark.parametrize("cuts", [[(6, 35), (12, 18), (1, 23), (0, 15)], [(17, 18), (22, 26), (0, 35), (14, 19)]])
def test_scraps_of_one_file_invent_no_game(tmp_path, cuts):
    update_archive([pack_records(RECORDS[start:stop], token(1)) for start, stop in cuts], tmp_path)
    assert winners(tmp_path) == [("1", "Ada"), ("2", "Bo"), ("3", "Ada")]


@settings(max_examples=60)
@given(st.lists(CUT_GAME_LOGS, min_size=2, max_size=4))
def test_honest_copies_neither_dispute_nor_add_a_game(copies):
    with tempfile.TemporaryDirectory() as folder:
        summary = update_archive(copies, folder, OPTIONS)
        games_told = [game for data in contents(Path(folder)).values() for game in mtgo2mtgr.loads(data)]
    assert [finding for finding in summary.findings if finding.kind == "dispute"] == []
    assert len(games_told) <= 3


@pytest.mark.parametrize(
    ("log_name", "cuts", "expected"),
    [
        ("024d0c30", [(0, 40), (0, 50), (136, 147), (175, 259)], [("1", None), ("2", "pVantol")]),
        ("024d0c30", [(0, 80), (207, 259)], [("1", "Quix"), ("2", "pVantol")]),
        ("5000a7d6", [(15, 55), (179, 217)], [("1", None), ("2", "TutomukUvoFasi36")]),
        ("a1d480c5", [(0, 80), (215, 329)], [("1", None), ("3", "quillmoth7")]),
    ],
    ids=["no score", "a winner that only the next game shows", "a scrap before the end", "a missing game"],
)
def test_parts_with_no_sentence_in_common_keep_their_order(shared, tmp_path, log_name, cuts, expected):
    [path] = (shared / "logs").rglob(f"*{log_name}*.dat")
    whole = read_game_log(path.read_bytes())
    parts = [pack_records(whole.records[start:stop], whole.token) for start, stop in cuts]
    summary = update_archive(parts, tmp_path, OPTIONS)
    assert summary.findings == []
    assert winners(tmp_path) == expected


def test_a_game_that_is_added_after_the_matchs_end_is_disputed(tmp_path):
    for story in ("00", "001"):
        update_archive(log(1, games("Ada", "Bo", story)), tmp_path)
    assert winners(tmp_path) == [("1", "Ada"), ("2", "Ada"), ("3", None)]


def winners(archive):
    [data] = contents(archive).values()
    assert mtgo2mtgr.validate(data) == []
    return [(game.tags["Game"], game.winner) for game in mtgo2mtgr.loads(data)]


@pytest.mark.parametrize("evidence_is_lost", [False, True])
@pytest.mark.parametrize("game", [2, 3])
@pytest.mark.parametrize("skipped", [0, 30])
@pytest.mark.parametrize("whole_is_first", [True, False])
def test_a_copy_that_starts_in_a_later_game_is_not_taken_for_the_first(
    shared, tmp_path, evidence_is_lost, game, skipped, whole_is_first
):
    [path] = (shared / "logs/harder").glob("*024d0c30*")
    whole = read_game_log(path.read_bytes())
    joins = [at for at, (_, text) in enumerate(whole.records) if "joined the game" in text][::2]
    late = pack_records(whole.records[joins[game - 1] + skipped :], whole.token)
    update_archive(path, tmp_path / "whole", OPTIONS)
    copies = [path, late] if whole_is_first else [late, path]
    for copy in copies:
        update_archive(copy, tmp_path / "out", OPTIONS)
        if evidence_is_lost:
            lose_evidence()
    assert winners(tmp_path / "out") == winners(tmp_path / "whole")
    assert len(winners(tmp_path / "out")) == 3


@pytest.mark.parametrize("first_part_is_stored", [True, False])
def test_parts_with_no_game_in_common_are_put_in_order_without_their_evidence(shared, tmp_path, first_part_is_stored):
    [path] = (shared / "logs/harder").glob("*024d0c30*")
    whole = read_game_log(path.read_bytes())
    cut = [at for at, (_, text) in enumerate(whole.records) if "joined the game" in text][4]
    parts = [pack_records(records, whole.token) for records in (whole.records[:cut], whole.records[cut:])]
    if not first_part_is_stored:
        parts.reverse()
    for part in parts:
        lose_evidence()
        update_archive(part, tmp_path / "out", OPTIONS)
    update_archive(path, tmp_path / "whole", OPTIONS)
    assert winners(tmp_path / "out") == winners(tmp_path / "whole")


@pytest.fixture
def entries(tmp_path):
    for player, data in (("Ada", HONEST), ("Bo", FALSE)):
        (tmp_path / player).mkdir()
        (tmp_path / player / "Match_GameLog_1.dat").write_bytes(data)
    return tmp_path


DISPUTED = [("1", "Ada"), ("2", None), ("3", None)]
SETTLED = [("1", "Ada"), ("2", "Ada")]


@pytest.mark.parametrize("order", [("Ada", "Bo"), ("Bo", "Ada")])
def test_copies_dispute_across_runs_until_the_false_ones_folder_comes_without_it(entries, run, order):
    archive = entries / "out"
    assert [run("convert", entries / player, "-o", archive).exit_code for player in order] == [0, 1]
    (entries / "Bo/Match_GameLog_1.dat").unlink()
    assert run("convert", entries / "Ada", "-o", archive).exit_code == 1
    assert winners(archive) == DISPUTED
    result = run("convert", entries / "Bo", "-o", archive)
    assert result.exit_code == 0
    assert "withdrawn" in result.stderr
    assert winners(archive) == SETTLED
    run("convert", "-o", archive, "--no-estimates")
    assert winners(archive) == SETTLED


def test_a_false_copy_that_is_replaced_takes_its_third_game_along(entries):
    update_archive(entries / "Bo", entries / "out")
    (entries / "Bo/Match_GameLog_1.dat").write_bytes(HONEST)
    update_archive(entries / "Bo", entries / "out")
    assert winners(entries / "out") == SETTLED


def test_a_copy_that_cannot_be_read_is_not_withdrawn(entries):
    update_archive(entries, entries / "out")
    (entries / "Bo/Match_GameLog_1.dat").write_bytes(b"")
    assert update_archive(entries, entries / "out").failed == 1
    assert winners(entries / "out") == DISPUTED


def test_prune_withdraws_a_false_copy_whose_folder_is_gone(entries):
    update_archive([entries / "Ada", entries / "Bo"], entries / "out")
    shutil.rmtree(entries / "Bo")
    update_archive(entries / "Ada", entries / "out", prune=True)
    assert winners(entries / "out") == SETTLED


def test_a_copy_that_has_merely_gone_is_still_evidence(tmp_path):
    logs = tmp_path / "logs"
    logs.mkdir()
    (logs / "whole.dat").write_bytes(HONEST)
    (logs / "short.dat").write_bytes(HONEST[: len(HONEST) // 3])
    update_archive(logs, tmp_path / "out")
    (logs / "whole.dat").unlink()
    update_archive(logs, tmp_path / "out", Options(event="Cup"))
    assert winners(tmp_path / "out") == SETTLED
