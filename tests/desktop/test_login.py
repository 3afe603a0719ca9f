"""The resident watcher, and its start at login."""

import plistlib
import subprocess
import sys
import threading

import pytest
from archives import exact_match, token, until, write_match

import mtgo2mtgr
from mtgo2mtgr.desktop import entries, login, resident


@pytest.fixture
def stopped_afterwards():
    yield
    mtgo2mtgr.set_at_login(None)


def test_it_starts_now_with_its_flags_and_stops_when_turned_off(tmp_path, run, monkeypatch, stopped_afterwards):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(entries, "_LONGEST_RUN_VALUE", 1000)
    write_match(tmp_path / "in", 1)
    assert run("watch", "in", "-o", "out", "--event", "Cash $$ Open", "--at-login", "on").exit_code == 0
    until(lambda: f"Match_{token(1)}" in run("status").stdout)
    assert '[Event "Cash $$ Open"]' in (tmp_path / "out" / f"Match_{token(1)}.mtgr").read_text()
    assert "is running" in run("status").stdout
    assert "login: on --event" in run("status").stdout
    assert run("watch", "--at-login", "off").exit_code == 0
    assert "not running" in run("status").stdout
    assert not entries.exists()


def test_a_flag_that_is_given_twice_and_a_zero_are_kept_as_typed(tmp_path, run, monkeypatch, stopped_afterwards):
    monkeypatch.setattr(login, "_start", lambda command: None)
    monkeypatch.setattr(entries, "_LONGEST_RUN_VALUE", 1000)
    sheet = tmp_path / "rounds.csv"
    sheet.write_text("Week,Home,Away\n1,Ada,Bo\n")
    flags = ["--pairings", str(sheet), "--column=round=Week", "--column=player1=Home", "--swiss-rounds", "0"]
    assert run("watch", "-o", tmp_path / "out", *flags, "--at-login", "on").exit_code == 0
    assert list(mtgo2mtgr.login_setting().arguments) == flags


@pytest.mark.parametrize("next_choice", [None, "out"], ids=["off", "on again"])
def test_a_watcher_that_is_still_starting_heeds_the_next_choice(tmp_path, monkeypatch, stopped_afterwards, next_choice):
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(login, "_start", commands.append)
    monkeypatch.setattr(entries, "_LONGEST_RUN_VALUE", 1000)
    write_match(tmp_path / "in", 1)
    mtgo2mtgr.set_at_login("out", [str(tmp_path / "in")])
    mtgo2mtgr.set_at_login(next_choice)
    assert subprocess.run(commands[0], capture_output=True, timeout=120, check=False).returncode == 0
    assert not list(tmp_path.rglob("*.mtgr"))


@pytest.mark.parametrize("wrong", [("--timezone", "Mars"), ("--name", "{nothing}"), ("no-such-folder",)])
def test_wrong_flags_are_told_while_there_is_a_window(run, wrong):
    assert run("watch", *wrong, "--at-login", "on").exit_code == 2
    assert not entries.exists()


def test_each_systems_entry_keeps_its_arguments_whole():
    command = ["/my apps/python", "watch", "--event", 'Cash $$ "100%"']
    assert plistlib.loads(entries.launch_agent(command))["ProgramArguments"] == command
    assert rb'Exec="/my apps/python" watch --event "Cash \\$\\$ \\"100%%\\""' in entries.desktop_entry(command)


@pytest.fixture
def watcher(tmp_path):
    (tmp_path / "in").mkdir()
    stop = threading.Event()
    thread = threading.Thread(
        target=mtgo2mtgr.run_watcher, args=([tmp_path / "in"], tmp_path / "out"), kwargs={"stop": stop}
    )
    thread.start()
    until(lambda: any(status.running for status in mtgo2mtgr.watcher_status()))
    yield lambda: mtgo2mtgr.watcher_status()[0]
    stop.set()
    thread.join()


def test_an_archive_has_one_watcher(tmp_path, watcher, program):
    second = program("watch", tmp_path / "in", "-o", tmp_path / "out")
    assert second.returncode
    assert "already running" in second.stderr


def test_the_pages_and_the_status_follow_each_match(tmp_path, watcher, own_folders):
    (tmp_path / "in" / "mtgo.log").write_bytes(exact_match(1).client_log)
    (tmp_path / "in" / "Match_GameLog_x.dat").write_bytes(b"rubbish")
    until(lambda: watcher().last_error and any((own_folders / "cache").rglob(f"Match_{token(1)}.html")))
    assert "from states" in watcher().last_match
    assert "Match_GameLog_x.dat" in watcher().last_error


def test_the_log_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(resident, "_LOG_BYTES", 1000)
    for number in range(40):
        (tmp_path / f"Match_GameLog_{number}.dat").write_bytes(b"rubbish")
    stop = threading.Event()
    stop.set()
    assert mtgo2mtgr.run_watcher([tmp_path], tmp_path / "out", stop=stop).failed == 40
    log = mtgo2mtgr.watcher_status()[0].log
    assert 1000 < sum(path.stat().st_size for path in log.parent.glob("*.log*")) < 2400


def test_a_killed_watcher_is_not_running(tmp_path):
    command = [sys.executable, "-m", "mtgo2mtgr", "watch", "-q", tmp_path, "-o", tmp_path / "out"]
    with subprocess.Popen(command) as process:
        until(lambda: any(status.running for status in mtgo2mtgr.watcher_status()))
        process.kill()
    until(lambda: not mtgo2mtgr.watcher_status()[0].running)


def switch_off_in_the_system():
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, entries.APPROVED_KEY) as key:
            winreg.SetValueEx(key, "mtgo2mtgr", 0, winreg.REG_BINARY, b"\3" + bytes(11))
    else:
        entries._file().write_bytes(entries._file().read_bytes() + b"Hidden=true\n")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS keeps its switch where no program may read it")
def test_status_sees_an_entry_that_the_system_has_switched_off(run, tmp_path, monkeypatch, stopped_afterwards):
    monkeypatch.setattr(login, "_start", lambda _: None)
    monkeypatch.setattr(entries, "_LONGEST_RUN_VALUE", 1000)
    mtgo2mtgr.set_at_login(tmp_path)
    switch_off_in_the_system()
    assert not mtgo2mtgr.login_setting().on
    assert "Start at login: turned off in" in run("status").stdout
    mtgo2mtgr.set_at_login(tmp_path)
    assert mtgo2mtgr.login_setting().on


def test_remembered_flags_stay_out_of_the_login_entry(run, tmp_path, monkeypatch, stopped_afterwards):
    monkeypatch.setattr(login, "_start", lambda _: None)
    monkeypatch.setattr(entries, "_LONGEST_RUN_VALUE", 1000)
    assert run("watch", "-o", tmp_path, "--chat", "--remember", "--at-login", "on").exit_code == 0
    assert mtgo2mtgr.login_setting().arguments == ()
    assert "chat" in (tmp_path / "mtgo2mtgr-settings.yaml").read_text()


def test_a_watcher_whose_unpacked_files_are_deleted_says_so_and_starts_again(tmp_path, monkeypatch):
    unpacked = tmp_path / "unpacked"
    unpacked.mkdir()
    (unpacked / "cards.gz").write_bytes(b"cards")
    restarts = []
    monkeypatch.setattr(sys, "_MEIPASS", str(unpacked), raising=False)
    monkeypatch.setattr(resident, "_CHECK_FILES_EVERY", 1)
    monkeypatch.setattr(subprocess, "call", lambda command, env: restarts.append(env["PYINSTALLER_RESET_ENVIRONMENT"]))
    write_match(tmp_path / "in", 1)
    mtgo2mtgr.run_watcher([tmp_path / "in"], tmp_path / "out", on_outcome=lambda _: (unpacked / "cards.gz").unlink())
    assert restarts == ["1"]
    assert "unpacked files were deleted" in mtgo2mtgr.watcher_status()[0].last_error
