"""Which column of an organizer's sheet is taken for what."""

import pytest
from archives import match_log
from league import read_sheet

import mtgo2mtgr
from mtgo2mtgr import Options
from mtgo2mtgr.inputs.event.sheets import open_sheets
from mtgo2mtgr.settings.context import Context


def matches(reading):
    return [(each.round, *each.players, each.score and each.score.wins) for each in reading.pairings]


@pytest.mark.parametrize(
    "sheet",
    [
        "id,playera,playera_wins,playerb,playerb_wins,timing,round\n9,Ada,1,Bo,2,1,3",
        "Timestamp,Week,Your MTGO name,Opponent's MTGO name,Your wins,Your losses\n3/8/2026,Week 3,Ada,Bo,1,2",
        "Timestamp,Which week?,Your name,Your MTGO username,Opponent,Games you won,Games you lost\n1,3,A L,Ada,Bo,1,2",
        "RoundNumber,TableNumber,Player1,Player1Decklist,Player2,Result\n3,1,Ada,Tron,Bo,Bo won 2-1-0",
        "Round,Player,Wins,Player,Wins\nRd. 3,Ada,1,Bo,2",
        "Round,Player 1,Score,Pts,Player 2,Score,Pts\n3,Ada,1,0,Bo,2,3",
        "Round,Player 2,Games 2,Player 1,Games 1\n3,Bo,2,Ada,1",
        "Round 3\nPlayer 1,Player 2,Result\nAda,Bo,1-2",
        "Round,Lefty,Righty,Result\n3,Ada,Bo,1-2",
        "3,Ada,1,Bo,2",
        "Kierros,Pelaaja,Vastustaja,Tulos\n3,Ada,Bo,1-2",
    ],
)
def test_the_headings_say_what_a_column_is(tmp_path, sheet):
    assert matches(read_sheet(tmp_path, sheet)) == [("3", "Ada", "Bo", (1, 2))]


def test_a_sheet_may_name_winners_and_losers(tmp_path):
    reading = read_sheet(tmp_path, "Round,Winner,Loser,Score\n1,Ada,Bo,2-1\n2,Ada,Cy,1-1")
    assert matches(reading) == [("1", "Ada", "Bo", (2, 1)), ("2", "Ada", "Cy", (1, 1))]


def test_a_winner_is_never_the_round(tmp_path):
    reading = read_sheet(tmp_path, "Winner,Player 1,Player 2\nAda,Ada,Bo")
    assert reading.pairings[0].round == "?"
    assert "no column of rounds" in reading.columns


@pytest.mark.parametrize(
    ("sheet", "named", "settling"),
    [
        ("Round,Week,Player 1,Player 2,Result\n1,3,Ada,Bo,1-2", '"Round" or "Week"', ["round=week"]),
        ("Evening,Player 1,Player 2,Result\n3,Ada,Bo,1-2", '"Evening"', ["round=Evening"]),
        ("Round,Player 1,Player 2,How it went\n3,Ada,Bo,1-2", '"How it went"', ["result=How it went"]),
        ("Round,Player 1,Player 2,X,Y\n3,Ada,Bo,1,2", '"X" or "Y"', ["wins1=X", "wins2=#5"]),
        ("Round,Us,They,Judge,Result\n3,Ada,Bo,Cy,1-2", '"Us" or "They" or "Judge"', ["player1=Us", "player2=They"]),
    ],
)  # fmt: skip
def test_a_sheet_that_could_mean_two_things_is_refused_until_column_settles_it(tmp_path, sheet, named, settling):
    with pytest.raises(mtgo2mtgr.Error, match=f"p.csv: {named} could be .*--column"):
        read_sheet(tmp_path, sheet)
    assert matches(read_sheet(tmp_path, sheet, column=tuple(settling))) == [("3", "Ada", "Bo", (1, 2))]


@pytest.mark.parametrize(("typed", "cause"), [("round", "JOB=HEADING"), ("round=Day", "The headings are: Round, P1")])
def test_a_mistyped_column_is_refused_with_help(tmp_path, typed, cause):
    with pytest.raises(mtgo2mtgr.Error, match=cause):
        read_sheet(tmp_path, "Round,P1,P2\n1,Ada,Bo", column=(typed,))


def test_ones_own_mappings_add_headings(tmp_path):
    (tmp_path / "sheets.yaml").write_text("pairings:\n  round:\n    surely: [evening]")
    assert read_sheet(tmp_path, "Evening,P1,P2\n3,Ada,Bo", mappings=tmp_path).pairings[0].round == "3"


def test_convert_says_what_was_read_and_remembers_what_it_was_told(tmp_path, run):
    (tmp_path / "log.dat").write_bytes(match_log(1))
    (tmp_path / "p.csv").write_text("Round,Week,Player 1,Player 2\n1,3,Ada,Bo")
    common = "convert", tmp_path / "log.dat", "-o", tmp_path / "out"
    flags = "--pairings", tmp_path / "p.csv", "--column", "round=Week", "--swiss-rounds", "0", "--remember"
    for result in (run(*common, *flags), run(*common)):
        assert 'round from "Week"; players from "Player 1" and "Player 2"; no column of results.' in result.stdout
    assert "swiss-rounds: 0" in (tmp_path / "out/mtgo2mtgr-settings.yaml").read_text()


def roster(tmp_path, text):
    (tmp_path / "n.csv").write_text(text, "utf-8")
    return open_sheets(Context(Options(players=tmp_path / "n.csv"))).roster


@pytest.mark.parametrize(
    ("sheet", "shown"),
    [
        ("Full name,Player,Name to show\nAda Lovelace,ada,Ada L.", "Ada L."),
        ("Player,Paid in full\nada,yes", ""),
        ("Discord username,MTGO username,Name\nada#1,ada,Ada L.", "Ada L."),
        ("Timestamp,Email Address,Full name,What is your MTGO name?\n1,a@b,Ada L.,ada", "Ada L."),
        ("Player\nada", ""),
    ],
)
def test_the_sheet_of_players_gives_the_name_to_show(tmp_path, sheet, shown):
    assert {name: each.shown for name, each in roster(tmp_path, sheet).entrants.items()} == {"ada": shown}


@pytest.mark.parametrize("typed", ["europe/paris", "EUROPE/PARIS", "Paris", "Europe / Paris"])
def test_a_time_zone_is_known_however_it_is_typed(tmp_path, typed):
    assert roster(tmp_path, f"Player,Time zone\nada,{typed}").entrants["ada"].zone.casefold() == "europe/paris"


def test_a_pairing_may_use_the_name_to_show_unless_two_have_it(tmp_path):
    roster(tmp_path, "Player,Name to show\nada_1,Zoë\nbo_2,Sam\ncy_3,Sam")
    reading = read_sheet(tmp_path, "1,zoe,bo_2,Sam lost 1-2", players=tmp_path / "n.csv")
    assert matches(reading) == [("1", "ada_1", "bo_2", (2, 1))]
    with pytest.raises(mtgo2mtgr.Error, match="row 1: Sam is both bo_2 and cy_3"):
        read_sheet(tmp_path, "1,Zoë,Sam,2-0", players=tmp_path / "n.csv")
