"""`watch`, against a process that writes the logs as MTGO does."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from archives import card_data, contents, exact_match, match_log, players_tree, token, until, upgrade, watch_once

import mtgo2mtgr
from mtgo2mtgr.archive.client_log_tail import Tail
from mtgo2mtgr.windows import open_shared

WRITER = """
import sys, time
data = sys.stdin.buffer.read()
step = len(data) // 23
with open(sys.argv[1], "wb", buffering=0) as log:
    for at in range(0, len(data), step):
        log.write(data[at : at + step])
        time.sleep(0.01)
"""


def write_in_pieces(path, data):
    subprocess.run([sys.executable, "-c", WRITER, path], input=data, check=True)


@pytest.fixture
def watched(tmp_path):
    """Runs a watcher, and gives a function that reads a match's replay, which is empty until it is saved."""
    (tmp_path / "in").mkdir()
    stop = threading.Event()
    outcomes = []
    keywords = {"interval": 0.02, "stop": stop, "on_outcome": outcomes.append}
    thread = threading.Thread(target=mtgo2mtgr.watch, args=([tmp_path / "in"], tmp_path / "out"), kwargs=keywords)
    thread.start()
    yield lambda number: contents(tmp_path / "out").get(f"Match_{token(number)}.mtgr", b"")
    stop.set()
    thread.join()
    assert {outcome.status for outcome in outcomes} <= {"written", "unchanged"}


def test_each_match_is_saved_as_it_ends_and_outlives_the_overwrite(tmp_path, watched):
    for number in (1, 2):
        client, narration = exact_match(number)
        write_in_pieces(tmp_path / "in" / "mtgo.log", client)
        until(lambda number=number: b"concede" in watched(number))
    (tmp_path / "in" / "new version").mkdir()
    write_in_pieces(tmp_path / "in" / "new version" / "a.dat", narration)
    write_in_pieces(tmp_path / "in" / "new version" / "b.dat", match_log(3))
    until(lambda: watched(3).count(b"concede") == 2)
    for number in (1, 2):
        assert b'[LOG_Evidence "states"]' in watched(number)
        assert b"incomplete" not in watched(number)
    assert [kept.matches for kept in mtgo2mtgr.kept_evidence()] == [3]


def test_a_game_under_way_is_saved_when_the_client_starts_again(tmp_path, watched):
    client, _ = exact_match(1)
    write_in_pieces(tmp_path / "in" / "mtgo.log", client[: len(client) // 2])
    time.sleep(0.3)
    (tmp_path / "in" / "mtgo.log").write_bytes(exact_match(2).client_log)
    until(lambda: b'[Result "*"]' in watched(1) and watched(2))


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process on Windows")
def test_ctrl_c_stops_it_cleanly(tmp_path):
    (tmp_path / "mtgo.log").write_bytes(exact_match(1).client_log)
    command = [sys.executable, "-m", "mtgo2mtgr", "watch", tmp_path, "-o", tmp_path / "out"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline().endswith("1 game from states\n")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
        assert "Traceback" not in process.stderr.read()


@pytest.mark.parametrize("blocked", ["out", "data"])
@pytest.mark.parametrize("recovers", [True, False])
def test_a_failed_write_is_tried_again(tmp_path, own_folders, blocked, recovers):
    (tmp_path / "mtgo.log").write_bytes(exact_match(1).client_log)
    obstacle = own_folders / blocked
    obstacle.write_text("in the way")
    stop = threading.Event()
    outcomes = []
    with ThreadPoolExecutor() as pool:
        keywords = {"interval": 0.01, "stop": stop, "on_outcome": outcomes.append}
        watching = pool.submit(mtgo2mtgr.watch, [tmp_path], own_folders / "out", **keywords)
        try:
            until(lambda: outcomes)
            if recovers:
                obstacle.unlink()
                until(lambda: obstacle.is_dir() and any(obstacle.rglob("*.mtgr" if blocked == "out" else "*.sqlite")))
        finally:
            stop.set()
    assert [outcome.status for outcome in outcomes].count("failed") == 1
    summary = watching.result()
    assert summary.unwritten == summary.failed == (0 if recovers else 1)


def test_it_exits_with_1_if_a_write_never_worked(tmp_path, run, monkeypatch):
    (tmp_path / "mtgo.log").write_bytes(exact_match(1).client_log)
    monkeypatch.setattr(threading.Event, "wait", lambda *_: True)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    result = run("watch", tmp_path, "-o", tmp_path / "mtgo.log" / "out")
    assert result.exit_code == 1
    assert "1 file could not be saved" in result.stderr


def test_it_outlives_an_upgrade_of_mtgo(tmp_path, watched):
    apps = tmp_path / "Apps" / "2.0"
    players_tree(apps)
    card_data(apps / "Data/K1/K2/mtgo..tion_2/Data")
    apps = apps.parent.rename(tmp_path / "in" / "Apps") / "2.0"
    until(lambda: b"states" in watched(99) and all(map(watched, range(12))))
    upgrade(apps).write_bytes(exact_match(100).client_log)
    until(lambda: b"concede" in watched(100))


def test_a_rotation_in_mid_game_loses_nothing(tmp_path):
    lines = exact_match(1).client_log.splitlines(keepends=True)
    log = tmp_path / "mtgo.log"
    third = len(lines) // 3
    log.write_bytes(b"".join(lines[:third]))
    tail = Tail(str(log))
    tail.read()
    log.write_bytes(b"".join(lines[: 2 * third]))
    log.rename(tmp_path / "mtgo.log.1")
    log.write_bytes(b"".join(lines[2 * third :]))
    assert tail.read()
    log.write_bytes(b"".join(lines))
    whole = Tail(str(log))
    whole.read()
    assert tail.splitter.excerpts[1].data() == whole.splitter.excerpts[1].data()


def test_mtgo_can_rename_and_delete_a_log_that_is_being_read(tmp_path):
    log = tmp_path / "mtgo.log"
    log.write_bytes(b"text")
    with open_shared(str(log)) as stream:
        log.rename(tmp_path / "old.log").unlink()
        assert stream.read() == b"text"


def test_a_folder_whose_entries_cannot_be_examined_does_not_stop_it(tmp_path, monkeypatch):
    (tmp_path / "in" / "locked").mkdir(parents=True)
    (tmp_path / "in" / "a.dat").write_bytes(match_log(1))
    scandir = os.scandir

    def scan(folder):
        if not str(folder).endswith("locked"):
            return scandir(folder)
        entry = Mock(**{"is_dir.side_effect": PermissionError})
        return contextlib.nullcontext([entry])

    monkeypatch.setattr(os, "scandir", scan)
    assert watch_once([tmp_path / "in"], tmp_path / "out").written == 1
