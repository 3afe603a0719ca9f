"""A program that was written against a release still works, and what a release stored still opens."""

import datetime as dt
import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from archives import contents, match_log
from surface import surface

import mtgo2mtgr
from mtgo2mtgr import Options
from mtgo2mtgr.cli.watch import watch
from mtgo2mtgr.desktop import entries

FIXTURES = Path(__file__).with_name("fixtures")
EXACT = "Match_5a3b1e00-0000-4000-8000-000000000002.mtgr"
AS_THEN = Options(timezone="UTC", date=dt.date(2026, 3, 14))


@pytest.fixture(params=["0.1.0", "0.2.0"])
def release(request, tmp_path):
    """What a release made of sample_logs: `archive`, `public` (also anonymized), and its `data` folder."""
    return shutil.copytree(FIXTURES / request.param, tmp_path / request.param)


def test_no_name_argument_flag_or_column_is_gone(release):
    now = surface()
    for name, promised in json.loads((release / "surface.json").read_text(encoding="utf-8")).items():
        assert set(promised) <= set(now[name]), name
        if name.islower() and callable(getattr(mtgo2mtgr, name, None)):
            assert now[name][: len(promised)] == promised


def test_the_same_logs_update_the_same_files(release, samples):
    before = contents(release / "archive")
    summary = mtgo2mtgr.update_archive(samples, release / "archive", AS_THEN)
    assert summary.written == 3
    assert summary.kept == 0
    assert contents(release / "archive").keys() == before.keys()


def test_the_key_and_the_saved_lines_still_serve(release, monkeypatch):
    monkeypatch.setenv("MTGO2MTGR_DATA", str(release / "data"))
    public = release / "public"
    [name] = contents(public)
    assert mtgo2mtgr.update_archive([], public, Options(anonymize=True), keep_client_logs=True).refused == 1
    summary = mtgo2mtgr.update_archive([], public, Options(anonymize=True, public=True), keep_client_logs=True)
    assert summary.written == 1
    assert list(contents(public)) == [name]
    assert b'"states"' in contents(public)[name]


def test_replays_whose_logs_are_gone_are_kept_and_read(release, tmp_path):
    archive = release / "archive"
    mtgo2mtgr.update_archive([], archive)
    replays = sorted(archive.glob("*.mtgr"))
    assert [mtgo2mtgr.validate(replay) for replay in replays] == [[], [], []]
    mtgo2mtgr.export_tables([archive], tmp_path / "tables")
    mtgo2mtgr.write_pages([archive], tmp_path / "pages")
    assert len((tmp_path / "tables/games.csv").read_text(encoding="utf-8-sig").splitlines()) == 1 + 5
    assert len(list((tmp_path / "pages").rglob("*.html"))) > len(replays)


def test_saved_lines_go_to_the_archives_that_hold_their_matches_and_to_the_default_one(release, monkeypatch, tmp_path):
    monkeypatch.setenv("MTGO2MTGR_DATA", str(release / "data"))
    archives = [release / "archive", mtgo2mtgr.default_folder(), tmp_path / "league"]
    for archive in archives:
        mtgo2mtgr.update_archive(match_log(1), archive)
    assert [len(contents(archive)) for archive in archives] == [4, 2, 1]
    shutil.rmtree(release / "data/client-logs")
    for archive in archives[:2]:
        mtgo2mtgr.update_archive([], archive, Options(chat=True))
        assert b"MTGO_chat" in contents(archive)[EXACT]


def test_saved_lines_of_a_pruned_match_do_not_come_back(release, monkeypatch):
    monkeypatch.setenv("MTGO2MTGR_DATA", str(release / "data"))
    archive = shutil.copytree(release / "archive", mtgo2mtgr.default_folder())
    assert mtgo2mtgr.update_archive(match_log(1), archive, prune=True).pruned == 3
    mtgo2mtgr.update_archive([], archive, keep_client_logs=True)
    assert len(contents(archive)) == 1


def test_the_decklists_of_020_are_still_shown(tmp_path):
    archive = shutil.copytree(FIXTURES / "0.2.0/archive", tmp_path / "archive")
    sheet = tmp_path / "p.csv"
    sheet.write_text("Round,Player 1,Player 2\n1,ember_fox,Moss.Warden\n")
    mtgo2mtgr.update_archive([], archive, Options(pairings=sheet))
    mtgo2mtgr.write_pages([archive], tmp_path / "site", options=Options(pairings=sheet))
    [page] = (tmp_path / "site").glob("Player_ember_fox*")
    assert "4 Goblin Guide" in page.read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="the entry is the one for Linux")
def test_the_login_entry_of_020_still_starts_the_watcher(monkeypatch, tmp_path):
    monkeypatch.setenv("MTGO2MTGR_DATA", str(shutil.copytree(FIXTURES / "0.2.0/data", tmp_path / "data")))
    shutil.copytree(FIXTURES / "0.2.0/autostart", entries._file().parent)
    setting = mtgo2mtgr.login_setting()
    assert setting.on is True
    assert setting.outdated is True
    assert setting.arguments == ("--player", "ember_fox", "--mymtgo")
    command = shlex.split(entries._file().read_text().partition("Exec=")[2].splitlines()[0])
    given = watch.make_context("watch", command[command.index("watch") + 1 :]).params
    assert given["output"] == setting.folder
    assert given["player"] == "ember_fox"
    assert given["mymtgo"] is True
