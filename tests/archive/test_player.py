"""A player's whole history: the commands of docs/players.md."""

import pytest
from archives import contents, players_tree, token

import mtgo2mtgr

APPS = "AppData/Local/Apps/2.0"


@pytest.mark.parametrize(
    "apps",
    [
        "Apps/2.0",
        f".wine/drive_c/users/ada/{APPS}",
        f"Library/Application Support/CrossOver/Bottles/MTGO/drive_c/users/crossover/{APPS}",
        f"Applications/Sikarugir/MTGO.app/Contents/SharedSupport/prefix/drive_c/users/ada/{APPS}",
        f"mnt/Users/Ada/{APPS}",
    ],
    ids=["Windows", "Wine", "CrossOver", "Sikarugir", "WSL"],
)
def test_find_lists_every_version(run, own_folders, apps):
    players_tree(own_folders / apps)
    counts = sorted(line.rsplit(": ", 1)[1] for line in run("find").stdout.splitlines())
    assert counts == ["1 client log", "4 game logs", "5 game logs", "6 game logs"]


@pytest.mark.parametrize("command", [["find"], ["convert", "--auto"], ["watch"]])
def test_without_mtgo_it_says_what_to_do(program, command):
    result = program(*command)
    assert result.returncode
    assert "on this machine" in result.stderr
    assert "Traceback" not in result.stderr


def test_auto_converts_everything_once_and_the_exact_replay_outlives_the_client_log(run, own_folders):
    client_log = players_tree(own_folders / "Apps/2.0")
    folder = mtgo2mtgr.default_folder()
    assert f"13 matches, 25 games in {folder}: 13 written." in run("convert", "--auto").stdout
    first = contents(folder)
    assert mtgo2mtgr.validate(folder / f"Match_{token(99)}.mtgr") == []
    assert all(b'[Perspective "Ada"]' in data for data in first.values())
    assert b'[LOG_Evidence "states"]' in first[f"Match_{token(99)}.mtgr"]
    assert "0 written, 13 unchanged" in run("convert", "--auto").stdout

    client_log.write_text("08:00:00 [INF] (Initialization|Client started)\n")
    assert run("convert", "--auto").exit_code == 0
    assert contents(folder) == first
    assert not list(folder.rglob("*.gz"))
    for path in folder.iterdir():
        path.unlink()
    assert run("convert", "--auto").exit_code == 0
    assert contents(folder) == first


def test_kept_lines_are_converted_again_with_new_options(run, own_folders, tmp_path):
    client_log = players_tree(own_folders / "Apps/2.0")
    run("convert", "--auto", "-o", tmp_path)
    client_log.unlink()
    run("convert", "--auto", "-o", tmp_path, "--chat")
    assert b'"have fun"' in contents(tmp_path)[f"Match_{token(99)}.mtgr"]


def test_a_dry_run_writes_nothing_anywhere(run, own_folders, tmp_path):
    players_tree(own_folders / "Apps/2.0")
    result = run("convert", "--auto", "-o", tmp_path / "out", "--dry-run")
    assert result.stdout.count("would write") == 13
    assert not (tmp_path / "out").exists()
    assert not (own_folders / "data").exists()
