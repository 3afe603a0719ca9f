"""The commands of docs/organizers.md, from zips to a site."""

import csv
import re
import shlex
import zipfile
from pathlib import Path

import pytest
from archives import contents, token
from league import PLAYERS, league, send

import mtgo2mtgr

DOC = (Path(__file__).parents[2] / "docs/organizers.md").read_text("utf-8")
CONVERT, VALIDATE, STANDINGS, VIEW = (shlex.split(line)[1:] for line in re.findall(r"(?m)^mtgo2mtgr .*", DOC))


@pytest.fixture
def sent(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return league(tmp_path)


def games_of(number):
    [path] = [path for path in Path("league").rglob("*.mtgr") if token(number) in path.read_text("utf-8")]
    return mtgo2mtgr.load(path)


def test_from_zips_to_a_site(run, sent, tmp_path):
    first = run(*CONVERT, "--timezone", "UTC")
    assert first.exit_code == run(*CONVERT, "--timezone", "UTC").exit_code == 1
    shown = re.search(r"(?s)```text\n(No log .*?)```", DOC)[1]
    assert shown in first.stdout.replace("\\", "/")
    assert [(game.winner, game.tags.get("LOG_Disputed")) for game in games_of(0)] == [
        ("Mage_00", None), ("Mage_08", None), (None, "winner"),
    ]  # fmt: skip
    assert "LOG_MatchResult" not in games_of(0)[-1].tags
    assert games_of(1)[0].tags["LOG_Disputed"] == "plays"
    assert games_of(2)[-1].tags["LOG_MatchResult"] == "0-1"
    assert [game.winner for game in games_of(3)] == ["Mage_03", "Mage_11", "Mage_03"]
    assert games_of(16)[0].tags["Round"] == "3"
    assert len(contents(Path("league"))) == 22
    assert games_of(8)[0].tags["UTCTime"][:2] == "10"
    assert games_of(9)[0].tags["UTCTime"][:2] == "19"
    assert games_of(8)[0].tags["Player1Archetype"] == "Bear Force"
    assert run(*VALIDATE).exit_code == run(*VIEW).exit_code == 0
    assert Path("site/index.html").read_text("utf-8").count(">disputed<") == 2

    for number, player in ((0, "Mage_08"), (1, "Mage_09")):
        del sent[player][f"Match_GameLog_{token(number)}.dat"]
        send(tmp_path, player, sent[player])
    sheet = Path("pairings.csv")
    sheet.write_text(sheet.read_text().replace("Mage_02,Mage_10,2-1", "Mage_02,Mage_10,1-2"))
    assert run(*CONVERT).exit_code == 0
    assert [game.winner for game in games_of(0)] == ["Mage_00", "Mage_08", "Mage_00"]
    assert b"LOG_Disputed" not in b"".join(contents(Path("league")).values())

    rows = {row["player"]: row for row in csv.DictReader(run(*STANDINGS, "--to", "csv").stdout.splitlines())}
    assert [rows[f"Mage_{n:02}"]["points"] for n in (0, 2, 6, 7, 9, 14)] == ["9", "6", "7", "9", "0", "1"]
    assert rows["Mage_09"]["lost"] == "2"
    assert rows["Mage_07"]["gw"] == "0.7500"

    assert run(*VIEW).exit_code == 0
    pages = {path.name: path.read_text("utf-8") for path in Path("site").glob("*.html")}
    links = {link for page in pages.values() for link in re.findall(r'<a href="([^"#]+)', page)}
    assert len(links) == 22 + 16 + 3
    assert all(Path("site", link).exists() for link in links)
    [own] = [page for name, page in pages.items() if name.startswith("Player_mage_00")]
    assert all(text in own for text in ("Zoë &lt;Zero&gt;", "Bear Force", "4 Llanowar Elves", "Sideboard (15)"))
    with zipfile.ZipFile("site/replays.zip") as download:
        assert sorted(map(download.read, download.namelist())) == sorted(contents(Path("league")).values())


def test_a_stray_that_was_published_is_listed_and_goes_only_with_prune(run, sent):
    lax = [word for word in CONVERT if word != "--only-paired"]
    real = f"Match_GameLog_{token(16)}.dat"
    for player in PLAYERS:
        send(Path(), player, {name: data for name, data in sent[player].items() if name != real})
    run(*lax)
    assert games_of(40)[0].tags["Round"] == "3"
    assert games_of(41)[0].tags["Round"] == "?"
    send(Path(), "Mage_00", sent["Mage_00"])
    run(*lax)
    assert games_of(40)[0].tags["Round"] == "?"
    assert len(list(Path("league/Round unknown").iterdir())) == 2
    assert "2 replays with no log among these inputs (kept" in run(*CONVERT).stdout
    Path("entries/broken.zip").write_bytes(b"PK\3\4")
    assert "Nothing was pruned" in run(*CONVERT, "--prune").stdout
    Path("entries/broken.zip").unlink()
    assert len(contents(Path("league"))) == 24
    assert "(2 removed)" in run(*CONVERT, "--prune").stdout
    assert not Path("league/Round unknown").exists()


@pytest.mark.parametrize("where", ["convert", "view"])
def test_a_public_anonymous_site_has_no_name_and_no_list(run, sent, where):
    flags = {"convert": [], "view": []}
    flags[where] = ["--public", "--anonymize"]
    run(*CONVERT, *flags["convert"])
    run(*VIEW)
    assert run(*VIEW, *flags["view"]).exit_code == 0
    with zipfile.ZipFile("site/replays.zip") as download:
        replays = list(map(download.read, download.namelist()))
    everything = b"".join([*replays, *(path.name.encode() + path.read_bytes() for path in Path("site").glob("*.html"))])
    assert not re.search(rb"(?i)mage_\d|Zero&gt|Naturalize", everything)
    assert token(7).encode() not in everything
    assert len(list(Path("site").glob("Player_*"))) == 16
    assert Path("site/index.html").read_text("utf-8").count(">Replay</a>") == 22
    assert not any(map(mtgo2mtgr.validate, replays))
    if where == "convert":
        assert not re.search(r"(?i)mage_\d", Path("report.json").read_text())
