"""What the first release stored opens whole."""

import re
import zipfile
import zlib

import pytest
from archives import contents, match_log, watch_once
from stories import final_state

import mtgo2mtgr
from mtgo2mtgr.mtgr.seal import seal, unseal


def without_mends(data):
    return re.sub(rb"0:00 deck .* unknown\n|\[LOG_Checksum .*\n", b"", data)


def test_old_files_are_read_with_a_warning(first_release, run, tmp_path):
    archive = first_release / "archive"
    assert run("validate", archive).exit_code == 1
    for command in ("view", "export"):
        result = run(command, archive, "-o", tmp_path / command)
        assert result.exit_code == 0
        assert result.stderr.count("warning: ") == 2
        assert result.stderr.count("deck line") == 2
    with pytest.warns(UserWarning, match="deck line"):
        games = mtgo2mtgr.load(min(archive.glob("*.mtgr")))
    assert len(games) == 3
    assert all(final_state(game).turn > 3 for game in games)


@pytest.mark.parametrize("name", ["archive", "public"])
def test_the_next_run_mends_files_whose_logs_are_gone(first_release, run, name):
    archive = first_release / name
    before = contents(archive)
    result = run("convert", "-", "-o", archive, stdin=match_log(1))
    assert "of an earlier release made valid" in result.stdout
    assert run("validate", archive).exit_code == 0
    after = contents(archive)
    assert all(without_mends(after[file]) == without_mends(data) for file, data in before.items())
    assert mtgo2mtgr.update_archive([], archive).mended == 0
    assert contents(archive) == after


def test_watch_mends_too_and_a_dry_run_does_not(first_release, tmp_path):
    archive = first_release / "archive"
    assert mtgo2mtgr.update_archive([], archive, dry_run=True).mended == 0
    (tmp_path / "empty").mkdir()
    assert watch_once([tmp_path / "empty"], archive).mended == 2


def test_an_edited_file_is_not_mended(first_release):
    path = min((first_release / "archive").glob("*.mtgr"))
    edited = path.read_bytes().replace(b" keep\n", b" keep ; risky\n")
    path.write_bytes(edited)
    assert mtgo2mtgr.update_archive([], path.parent).mended == 1
    assert path.read_bytes() == edited


def test_every_fault_of_the_first_release_is_mended(tmp_path):
    [match] = mtgo2mtgr.convert(match_log(1, games=1)[:-150])
    old = re.sub(r"0:00 deck .*\n", "", match.text).replace("\n*\n", '\n9:00     LOG_unmapped "Hm."\n*\n')
    old = old.replace("library 60\n0:00   ", 'library 60\n0:00   "Bo" life 20 -> 20 by ?\n0:00   ', 2)
    old = old.replace('\n0:00   "Bo" life 20 -> 20 by ?\n0:00     player', "\n0:00     player")
    blank = re.sub(r'Checksum "\w+"', 'Checksum "00000000"', old)
    path = tmp_path / "a.mtgr"
    path.write_bytes(blank.replace('"00000000"', f'"{zlib.crc32(blank.encode()):08x}"').encode())
    assert {problem.check for problem in mtgo2mtgr.validate(path)} == {1, 10, 16}
    mtgo2mtgr.update_archive([], tmp_path)
    assert mtgo2mtgr.validate(path) == []
    assert b"Hm." in path.read_bytes()


def test_the_site_of_an_unmended_archive_offers_valid_replays(first_release, tmp_path):
    sheet = tmp_path / "p.csv"
    sheet.write_text("Round,Player 1,Player 2\n1,ember_fox,Moss.Warden\n")
    options = mtgo2mtgr.Options(pairings=sheet)
    mtgo2mtgr.write_pages([first_release / "archive"], tmp_path / "site", options=options, on_warning=lambda _: None)
    with zipfile.ZipFile(tmp_path / "site/replays.zip") as download:
        assert [mtgo2mtgr.validate(download.read(name)) for name in download.namelist()] == [[], [], []]


@pytest.mark.parametrize("is_there_twice", [False, True])
def test_a_text_whose_token_has_changed_is_held_once(first_release, samples, is_there_twice):
    archive = first_release / "archive"
    [text] = samples.glob("*.txt")
    [match] = mtgo2mtgr.convert(text)
    path = archive / f"Match_{match.token}.mtgr"
    games = unseal(path.read_bytes())
    for game in games:
        game.tags["Match"] = "0123abcd-0123-0123-0123-0123456789ab"
    (archive / "Match_0123abcd-0123-0123-0123-0123456789ab.mtgr").write_bytes(seal(games))
    if not is_there_twice:
        path.unlink()
    assert len(mtgo2mtgr.update_archive(text, archive).without_log) == 2
    assert len(contents(archive)) == 3
    assert path.exists()
