"""Reading an organizer's sheet of pairings."""

import pytest
from archives import match_log, token, write_match
from league import read_sheet

import mtgo2mtgr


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
    assert [(p.round, *p.players) for p in read_sheet(tmp_path, data).pairings if all(p.players)] == [
        ("1", "Ada", "Bo"),
        ("2", "Bo", "Cy"),
    ]


def test_a_round_of_thousands_of_digits_is_no_traceback(tmp_path):
    data = b"Round,Player 1,Player 2\n1,Ada,Bo\n" + b"9" * 5000 + b",Bo,Cy"
    assert [pairing.players for pairing in read_sheet(tmp_path, data).pairings] == [("Ada", "Bo"), ("Bo", "Cy")]


@pytest.mark.parametrize(("data", "cause"), [(b"", "no pairings"), (b"PK\3\4", "save it as CSV"), (None, "no such")])
def test_unusable_pairings_stop_the_run_before_it_writes(run, tmp_path, data, cause):
    if data is not None:
        (tmp_path / "p.csv").write_bytes(data)
    result = run("convert", write_match(tmp_path, 1), "-o", tmp_path / "out", "--pairings", tmp_path / "p.csv")
    assert result.exit_code == 2
    assert "p.csv" in result.stderr
    assert cause in result.stderr
    assert not (tmp_path / "out").exists()


def test_players_who_meet_twice_get_their_rounds_in_order(tmp_path):
    (tmp_path / "p.csv").write_text("7,Bo,Ada\n2,Ada,Bo")
    matches = mtgo2mtgr.convert([match_log(5), match_log(1)], mtgo2mtgr.Options(pairings=tmp_path / "p.csv"))
    assert {match.token: match.games[0].tags["Round"] for match in matches} == {token(1): "2", token(5): "7"}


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
