"""A tournament's archive: the commands of docs/organizers.md."""

import json
import re

import pytest
from archives import contents, event, exact_match, match_log, token, write_match
from logwriter import game_log
from stories import short_game

import mtgo2mtgr
from mtgo2mtgr.inputs.pairings import Sheet

LAYOUT = "{event}/Round {round}/{player1} vs {player2}"


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("event")
    event(folder)
    return folder


def publish(run, entries, output, *more):
    flags = ["--event", "Spring Open", "--format", "Modern", "--pairings", entries / "pairings.csv", "--name", LAYOUT]
    return run("convert", entries / "entries", "-o", output, *flags, "--report", output / "report.json", "-j1", *more)


def test_a_64_player_event(run, entries, tmp_path):
    result = publish(run, entries, tmp_path)
    assert result.exit_code == 0 and "96 matches, 192 games" in result.stdout
    assert re.findall(r"No .*", result.stdout) == [
        "No log for round 1: MAGE_32X vs Mage_00x",
        f"No pairing for Mage_05x vs Visitor (match {token(500)})",
    ]
    folders = {folder.name: len(list(folder.iterdir())) for folder in (tmp_path / "Spring Open").iterdir()}
    assert folders == {"Round 1": 31, "Round 2": 32, "Round 3": 32, "Round unknown": 1}
    games = mtgo2mtgr.load(tmp_path / "Spring Open/Round 2/Mage_03x vs Mage_36x.mtgr")
    assert [(game.tags["Round"], game.tags["Format"], game.winner) for game in games] == [
        ("2", "Modern", "Mage_03x")
    ] * 2
    assert not any(b"incomplete" in data for data in contents(tmp_path).values())
    assert run("validate", tmp_path).exit_code == 0
    inputs = json.loads((tmp_path / "report.json").read_text())["inputs"]
    assert len(inputs) > 150 and all((tmp_path / entry["output"]).exists() for entry in inputs)
    assert "0 written, 96 unchanged" in publish(run, entries, tmp_path).stdout


def test_no_real_name_or_token_remains(run, entries, tmp_path):
    publish(run, entries, tmp_path, "--anonymize")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    everything = b"".join(str(path.relative_to(tmp_path)).encode() + path.read_bytes() for path in files).lower()
    assert not re.search(rb"mage_|visitor", everything) and token(7).encode() not in everything
    players = {name for path in tmp_path.rglob("*.mtgr") for name in re.findall(r"Player-\w+", path.name)}
    assert len(players) == 65 and run("validate", tmp_path).exit_code == 0


def test_anonymizing_drops_chat_ids_and_names_in_unknown_sentences(tmp_path):
    odd = game_log(short_game("Alder", "Birch").replace("Turn 1", "Alder winks at BIRCH and Cedar.\nTurn 1"))
    watched = b"19:30 Cedar has started watching.\n"
    for inputs in (exact_match(3, ("Alder", "Birch"))[0], odd, watched + short_game("Alder", "Birch").encode()):
        [match] = mtgo2mtgr.convert(inputs, mtgo2mtgr.Options(anonymize=True, chat=True))
        assert not re.search(r"(?i)alder|birch|cedar|have fun|MTGO_(Game|Match)Id", match.text + repr(match))


def test_pseudonyms_depend_on_a_key_that_stays_outside(run, tmp_path):
    def players(key):
        return next(mtgo2mtgr.convert(match_log(1), mtgo2mtgr.Options(anonymize=True, key=tmp_path / key))).players

    assert players("a") == players("a") != players("b")
    result = run("convert", write_match(tmp_path, 1), "-o", tmp_path, "--anonymize", "--key", tmp_path / "a")
    assert result.exit_code == 2 and "would be published" in result.stderr


@pytest.mark.parametrize(
    "data",
    [
        b"1,Ada,Bo\n2,Bo,Cy\n",
        "Runde;Spieler A;Spieler B\r\n1;Ada;Bo\r\n2;Bo;Cy\r\n2;Ada;BYE\r\n;;\r\n".encode("utf-8-sig"),
        "Table\tPlayer\tResult\tOpponent\tRound\n1\tBo\t2-0\tCy\tRound 2\n1\tAda\t2-1\tBo\tR1".encode("utf-16"),
        b'Spring Open,,\nround,player1,player2\n1.0," Ada ","Bo"\n02,Bo,Cy',
    ],
)
def test_pairings_as_spreadsheets_save_them(tmp_path, data):
    (tmp_path / "p.csv").write_bytes(data)
    assert [(p.round, *p.players) for p in Sheet(tmp_path / "p.csv").pairings()] == [
        ("1", "Ada", "Bo"),
        ("2", "Bo", "Cy"),
    ]


@pytest.mark.parametrize(("data", "cause"), [(b"", "no pairings"), (b"PK\3\4", "save it as CSV"), (None, "no such")])
def test_unusable_pairings_stop_the_run_before_it_writes(run, tmp_path, data, cause):
    if data is not None:
        (tmp_path / "p.csv").write_bytes(data)
    result = run("convert", write_match(tmp_path, 1), "-o", tmp_path / "out", "--pairings", tmp_path / "p.csv")
    assert result.exit_code == 2 and "p.csv" in result.stderr and cause in result.stderr
    assert not (tmp_path / "out").exists()


def test_players_who_meet_twice_get_their_rounds_in_order(tmp_path):
    (tmp_path / "p.csv").write_text("7,Bo,Ada\n2,Ada,Bo")
    matches = mtgo2mtgr.convert([match_log(5), match_log(1)], mtgo2mtgr.Options(pairings=tmp_path / "p.csv"))
    assert {match.token: match.games[0].tags["Round"] for match in matches} == {token(1): "2", token(5): "7"}


def test_names_suit_windows_and_never_collide(tmp_path):
    logs = [match_log(n, name) for n, name in enumerate(["Con", "ada", "ADA", "../x", "a:b?"])]
    options = mtgo2mtgr.Options(event="E" * 300 + ".")
    for _ in range(2):
        summary = mtgo2mtgr.update_archive(logs, tmp_path, options, name="{event}/{player1}")
    names = [name.split("/")[1].lower() for name in contents(tmp_path)]
    assert summary.unchanged == len(set(names)) == 5 and {"_con.mtgr", "a_b_.mtgr", "ada.mtgr"} <= set(names)
    assert max(len(str(path)) for path in tmp_path.rglob("*")) < 260


def test_a_new_layout_moves_the_files(tmp_path):
    for name in (None, "{year}/{player1}", "{date} {player2}"):
        mtgo2mtgr.update_archive(match_log(1), tmp_path, mtgo2mtgr.Options(timezone="UTC"), name=name)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".mtgo2mtgr-index", "2026-03-14 Bo.mtgr"]


@pytest.mark.parametrize("name", ["../{token}", "/{token}", "C:{token}", "{nope}", "{token.__class__}", ""])
def test_a_template_cannot_leave_the_folder(run, tmp_path, name):
    assert run("convert", write_match(tmp_path, 1), "-o", tmp_path / "out", "--name", name).exit_code == 2


@pytest.mark.parametrize(
    ("sheet", "rounds"),
    [
        ("Event Name,Round,Player 1,Player 2\nCup,1,Ada,Bo\nCup,2,Bo,Cy", ["1", "2"]),
        ("Round,Player 1,Player 1 Games,Player 2,Player 2 Games\n1,Ada,2,Bo,0\n2,Bo,2,Cy,1", ["1", "2"]),
        ("Round,Player 1,Player 1 MTGO,Player 2,Player 2 MTGO\n1,A L,Ada,B D,Bo\n2,B D,Bo,C T,Cy", ["1", "2"]),
        ("Date,Round,Winner,Home,Away\nMay,1,Ada,Ada,Bo\nMay,Final,Bo,Bo,Cy", ["1", "Final"]),
        ("Semifinal,Ada,Bo\nFinal,Bo,Cy", ["Semifinal", "Final"]),
        ("Tisch;Runde;Heim;Gast\n7;1;Ada;Bo\n9;2;Bo;Cy", ["1", "2"]),
        ("Home,Away\nAda,Bo\nBo,Cy", ["?", "?"]),
    ],
)
def test_the_player_columns_are_those_with_the_logs_names(tmp_path, sheet, rounds):
    (tmp_path / "p.csv").write_text(sheet)
    options = mtgo2mtgr.Options(pairings=tmp_path / "p.csv")
    summary = mtgo2mtgr.update_archive([match_log(1), match_log(2, "Bo", "Cy")], tmp_path, options)
    assert summary.pairings_without_log == summary.logs_without_pairing == []
    assert [mtgo2mtgr.load(tmp_path / f"Match_{token(n)}.mtgr")[0].tags["Round"] for n in (1, 2)] == rounds
