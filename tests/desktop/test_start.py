"""The double-click: as the command `start`, and with mtgo2mtgr.exe itself where MTGO2MTGR_EXE names one."""

import os
import subprocess
import sys
import tempfile
import time
import webbrowser

import pytest
from archives import card_data, exact_match, players_tree, token, until, upgrade, write_match

import mtgo2mtgr
from mtgo2mtgr.cli import early_list
from mtgo2mtgr.files import cache_folder


def test_it_converts_everything_opens_the_index_and_asks_once(own_folders, run, opened):
    players_tree(own_folders / "Apps" / "2.0")
    first = run("start", stdin="n\n")
    assert first.exit_code == 0
    assert "13 matches" in first.stdout
    assert "at each login?" in first.stdout
    assert opened[0].endswith("index.html")
    assert "login?" not in run("start").stdout
    assert not mtgo2mtgr.login_setting().on


def test_a_long_conversion_opens_the_list_of_its_newest_matches_first(own_folders, run, monkeypatch):
    def open_page(address):
        lists.append(next((cache_folder() / "pages").glob("*/index.html")))
        first_list.append(lists[0].read_text("utf-8"))
        return True

    lists = []
    first_list = []
    monkeypatch.setattr(webbrowser, "open", open_page)
    monkeypatch.setattr(early_list, "_FIRST_MATCHES", 2)
    monkeypatch.setattr(early_list, "_WORTH_IT", 5)
    players_tree(own_folders / "Apps" / "2.0")
    result = run("start", stdin="n\n")
    assert result.exit_code == 0
    assert "now has every match" in result.stdout
    assert len(lists) == 1
    assert '"toCome":{"matches":11,' in first_list[0]
    assert first_list[0].count('["Match_') == 2
    last_list = lists[0].read_text("utf-8")
    assert '"toCome"' not in last_list
    assert last_list.count('["Match_') == 13


def test_it_says_where_it_looked(own_folders, run):
    result = run("start")
    assert result.exit_code == 1
    assert str(own_folders / "Apps" / "2.0") in result.stderr


def test_dropped_logs_and_replays_are_shown(tmp_path, own_folders, run, opened):
    assert run("start", write_match(tmp_path, 1)).exit_code == 0
    replays = own_folders / "Documents" / "MTGO Replays"
    assert run("start", replays / f"Match_{token(1)}.mtgr").exit_code == run("start", replays).exit_code == 0
    assert [address.rpartition("/")[2] for address in opened[:2]] == [f"Match_{token(1)}.html"] * 2


@pytest.fixture
def exe(tmp_path, monkeypatch):
    """It uses the real Documents folder and registry, so it is for a throw-away Windows."""
    if "MTGO2MTGR_EXE" not in os.environ:
        pytest.skip("MTGO2MTGR_EXE names no built mtgo2mtgr.exe")
    (tmp_path / "browser.bat").write_text(f"@echo %1 > {tmp_path / 'opened.txt'}")
    monkeypatch.setenv("BROWSER", str(tmp_path / "browser.bat"))

    def invoke(*arguments, keys=""):
        command = [os.environ["MTGO2MTGR_EXE"], *map(str, arguments)]
        with tempfile.TemporaryFile("w+") as said:  # what Wine starts on the side would hold a pipe open
            status = subprocess.run(command, input=keys, stdout=said, stderr=said, text=True, check=False).returncode
            said.seek(0)
            return subprocess.CompletedProcess(command, status, said.read())

    yield invoke
    invoke("watch", "--at-login", "off")


def test_the_exe_keeps_its_window_open_when_there_is_no_mtgo(exe):
    result = exe(keys="\n")
    assert "Looked for MTGO" in result.stdout
    assert "Press Enter" in result.stdout


def test_the_exe_goes_from_nothing_to_an_index_and_its_watcher_outlives_an_upgrade(exe, tmp_path, own_folders):
    apps = own_folders / "Apps" / "2.0"
    players_tree(apps)
    card_data(apps / "Data/K1/K2/mtgo..tion_2/Data")
    result = exe(keys="y\n")
    assert result.returncode == 0, result.stdout
    assert "13 matches" in result.stdout
    assert "index.html" in (tmp_path / "opened.txt").read_text()
    until(lambda: "is running" in exe("status").stdout, 120)
    number = int(time.time())  # Documents may hold the matches of an earlier run
    upgrade(apps).write_bytes(exact_match(number).client_log)
    until(lambda: token(number) in exe("status").stdout, 120)
    assert "Last error: none" in exe("status").stdout
    assert exe("watch", "--at-login", "off").returncode == 0
    assert "not running" in exe("status").stdout


def test_the_exe_writes_what_the_package_does(exe, samples, tmp_path):
    assert exe("convert", samples, "-o", tmp_path / "out", "--timezone", "Asia/Tokyo").returncode == 0
    for match in mtgo2mtgr.convert(samples, mtgo2mtgr.Options(timezone="Asia/Tokyo")):
        assert (tmp_path / "out" / f"Match_{match.token}.mtgr").read_bytes() == match.text.encode()


def test_the_browser_starts_without_the_programs_dll_folder(tmp_path, run, monkeypatch):
    def open_page(_address):
        calls.append("browser")
        return True

    calls = []
    monkeypatch.setattr(sys, "_MEIPASS", "unpacked", raising=False)
    monkeypatch.setattr("mtgo2mtgr.windows._set_dll_folder", calls.append)
    monkeypatch.setattr(webbrowser, "open", open_page)
    run("start", write_match(tmp_path, 1))
    assert calls == [None, "browser", "unpacked"]
