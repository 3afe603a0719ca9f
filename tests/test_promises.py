"""A program that was written against a release still works, and what a release stored still opens."""

import datetime as dt
import json
import shutil
from pathlib import Path

import pytest
from archives import contents
from surface import surface

import mtgo2mtgr
from mtgo2mtgr import Options

FIXTURES = Path(__file__).with_name("fixtures")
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
    assert (summary.written, summary.kept, contents(release / "archive").keys()) == (3, 0, before.keys())


def test_the_key_and_the_saved_lines_still_serve(release, monkeypatch):
    monkeypatch.setenv("MTGO2MTGR_DATA", str(release / "data"))
    public = release / "public"
    [name] = contents(public)
    assert mtgo2mtgr.update_archive([], public, Options(anonymize=True), keep_client_logs=True).refused == 1
    summary = mtgo2mtgr.update_archive([], public, Options(anonymize=True, public=True), keep_client_logs=True)
    assert (summary.written, list(contents(public))) == (1, [name])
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
