"""A tournament's archive: the commands of docs/organizers.md."""

import json
import re

import pytest
from archives import contents, event, match_log, token, write_match

import mtgo2mtgr

LAYOUT = "{event}/Round {round}/{player1} vs {player2}"


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("event")
    event(folder)
    return folder


def publish(run, entries, output, *more):
    flags = ["--event", "Spring Open", "--format", "Modern", "--pairings", entries / "pairings.csv", "--name", LAYOUT]
    return run("convert", entries / "entries", "-o", output, *flags, "--report", output / "report.json", "-j1", *more)


def test_a_64_player_event_is_filed_by_round_and_says_what_is_missing(run, entries, tmp_path):
    result = publish(run, entries, tmp_path)
    assert result.exit_code == 0
    assert "96 matches, 192 games" in result.stdout
    assert re.findall(r"No .*", result.stdout) == [
        "No log for round 1: MAGE_32X vs Mage_00x",
        f"No pairing for Mage_05x vs Visitor (match {token(500)})",
    ]
    folders = {folder.name: len(list(folder.iterdir())) for folder in (tmp_path / "Spring Open").iterdir()}
    assert folders == {"Round 1": 31, "Round 2": 32, "Round 3": 32, "Round unknown": 1}
    games = mtgo2mtgr.load(tmp_path / "Spring Open/Round 2/Mage_03x vs Mage_36x.mtgr")
    assert [game.winner for game in games] == ["Mage_03x", "Mage_03x"]
    assert {(game.tags["Round"], game.tags["Format"]) for game in games} == {("2", "Modern")}
    assert not any(b"incomplete" in data for data in contents(tmp_path).values())
    assert run("validate", tmp_path).exit_code == 0
    inputs = json.loads((tmp_path / "report.json").read_text())["inputs"]
    assert len(inputs) > 150
    assert all((tmp_path / entry["output"]).exists() for entry in inputs)
    assert "0 written, 96 unchanged" in publish(run, entries, tmp_path).stdout


def test_no_real_name_or_token_remains(run, entries, tmp_path):
    publish(run, entries, tmp_path, "--anonymize")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    everything = b"".join(str(path.relative_to(tmp_path)).encode() + path.read_bytes() for path in files).lower()
    assert not re.search(rb"mage_|visitor", everything)
    assert token(7).encode() not in everything
    players = {name for path in tmp_path.rglob("*.mtgr") for name in re.findall(r"Player-\w+", path.name)}
    assert len(players) == 65
    assert run("validate", tmp_path).exit_code == 0


def test_names_suit_windows_and_never_collide(tmp_path):
    logs = [match_log(n, name) for n, name in enumerate(["Con", "ada", "ADA", "../x", "a:b?"])]
    options = mtgo2mtgr.Options(event="E" * 300 + ".")
    for _ in range(2):
        summary = mtgo2mtgr.update_archive(logs, tmp_path, options, name="{event}/{player1}")
    names = [name.split("/")[1].lower() for name in contents(tmp_path)]
    assert summary.unchanged == len(set(names)) == 5
    assert {"_con.mtgr", "a_b_.mtgr", "ada.mtgr"} <= set(names)
    assert max(len(str(path)) for path in tmp_path.rglob("*")) < 260


def test_a_new_layout_moves_the_files(tmp_path):
    for name in (None, "{year}/{player1}", "{date} {player2}"):
        mtgo2mtgr.update_archive(match_log(1), tmp_path, mtgo2mtgr.Options(timezone="UTC"), name=name)
    assert [path.name for path in tmp_path.glob("[!.]*")] == ["2026-03-14 Bo.mtgr"]


@pytest.mark.parametrize("name", ["../{token}", "/{token}", "C:{token}", "{nope}", "{token.__class__}", ""])
def test_a_template_cannot_leave_the_folder(run, tmp_path, name):
    assert run("convert", write_match(tmp_path, 1), "-o", tmp_path / "out", "--name", name).exit_code == 2
