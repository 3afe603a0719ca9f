"""An event's site gives nobody away, and `view` is not silent about what is wrong."""

import re
import zipfile

import pytest
from league import games, log

from mtgo2mtgr.decks.anonymous_names import nameless


@pytest.fixture
def cup(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "logs").mkdir()
    for number, players in enumerate([("yara_k", "Bo"), ("Cy", "Dimitri"), ("yara_k", "Cy")]):
        (tmp_path / f"logs/{number}.dat").write_bytes(log(number, games(*players, "00")))
    sheet = "Round,Player 1,Player 2,Result\n1,yara_k,Bo,2-0\n1,Cy,Dimitri,2-0\nFinal,yara_k,Cy,2-0\n"
    (tmp_path / "p.csv").write_text(sheet)
    (tmp_path / "n.csv").write_text(
        "Player,Name to show,Deck\nyara_k,Ash Birch,Yara's Birch Tron\nBo,,\nCy,,\nDimitri,,"
    )
    return tmp_path


SHEETS = "--pairings", "p.csv", "--players", "n.csv"


def everything_in(folder):
    texts = [path.name + path.read_text("utf-8") for path in folder.glob("*.htm*")]
    with zipfile.ZipFile(folder / "replays.zip") as download:
        return "\n".join(texts + [name + download.read(name).decode() for name in download.namelist()])


@pytest.mark.parametrize(
    ("deck", "shown"),
    [("Yara's Tron", "Tron"), ("Ash’s Mono-Red Burn", "Mono Red Burn"), ("burn_guy special", "special"),
     ("Death's Shadow", "Death's Shadow"), ("UB Bear Force", "UB Bear Force"), ("Zbigniew", ""), ("Burn", "Burn")],
)  # fmt: skip
def test_a_decks_name_keeps_only_the_words_of_magic(deck, shown):
    assert nameless(deck, ["burn_guy"]) == shown


@pytest.mark.parametrize("where", ["convert", "view"])
def test_a_deck_does_not_name_its_owner(cup, run, where):
    flags = {"convert": [], "view": []}
    flags[where] = ["--anonymize"]
    run("convert", "logs", "-o", "out", *SHEETS, *flags["convert"])
    assert run("view", "out", "-o", "site", *SHEETS, *flags["view"]).exit_code == 0
    published = everything_in(cup / "site")
    assert '[Player1Archetype "Tron"]' in published
    assert not re.search(r"(?i)\byara|\bbirch\b", published)


def test_an_anonymized_site_removes_earlier_pages_with_real_names(cup, run):
    run("convert", "logs", "-o", "out", *SHEETS)
    run("view", "out", "-o", "site/spring.html", *SHEETS)
    result = run("view", "out", "-o", "site/autumn.html", "--anonymize")
    assert "should not be published with it" in result.stderr
    assert (cup / "site/spring.html").exists()
    result = run("view", "out", "-o", "site", "--anonymize", *SHEETS)
    assert "were removed" in result.stderr
    assert (cup / "site/autumn.html").exists()
    assert not re.search(r"(?i)\byara|dimitri", everything_in(cup / "site"))


@pytest.mark.parametrize("command", [("view", "-o", "site"), ("standings",)])
@pytest.mark.parametrize("key_exists", [True, False])
def test_the_wrong_key_publishes_no_standings(cup, run, command, key_exists):
    run("convert", "logs", "-o", "out", *SHEETS, "--anonymize", "--key", "right.key")
    if key_exists:
        (cup / "wrong.key").write_text("another")
    result = run(*command, "out", *SHEETS, "--key", "wrong.key")
    assert result.exit_code == 1
    assert "give the --key that they were made with" in result.stderr
    assert not (cup / "site/index.html").exists()
    assert (cup / "wrong.key").exists() == key_exists


@pytest.mark.parametrize(
    ("flags", "row", "exit_code", "words"),
    [
        (SHEETS, "2,Dimitry,Bo,2-0", 0, "row 5 of the pairings: Dimitry may be a misspelling of Dimitri"),
        (SHEETS, "2,Dimitri,Bo,later", 1, 'p.csv: row 5: Round 2, Dimitri vs Bo: the result "later" is not understood'),
        (SHEETS, "1,Bo,yara_k,2-1", 1, "p.csv: rows 2 and 5: Round 1, yara_k vs Bo: the reports differ"),
        ((*SHEETS, "--decklists", "lists"), "", 1, "lists: no such folder"),
        (SHEETS[2:], "", 0, "--players shows only on an event's site"),
    ],
)
def test_view_says_what_is_wrong(cup, run, flags, row, exit_code, words):
    run("convert", "logs", "-o", "out", *SHEETS)
    with (cup / "p.csv").open("a") as sheet:
        sheet.write(row)
    result = run("view", "out", "-o", "site", *flags)
    assert result.exit_code == exit_code
    assert words in result.stderr


def test_the_site_has_the_champion_and_names_its_downloads(cup, run):
    run("convert", "logs", "-o", "out", *SHEETS)
    assert run("view", "out", "-o", "site", *SHEETS).stderr.count("\n") == 2  # what was read of each sheet
    assert re.search(r"Champion: <a [^>]*>Ash Birch<", (cup / "site/index.html").read_text("utf-8"))
    with zipfile.ZipFile(cup / "site/replays.zip") as download:
        assert download.namelist() == [
            "Final - yara_k vs Cy.mtgr", "Round 1 - Cy vs Dimitri.mtgr", "Round 1 - yara_k vs Bo.mtgr",
        ]  # fmt: skip
