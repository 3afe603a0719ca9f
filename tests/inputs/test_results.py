"""A result's cell, as organizers and their tools write it."""

import pytest
from league import read_sheet


def pairing(tmp_path, cells, headings="Result", players="Ada,Bo"):
    sheet = f"Round,Player 1,Player 2,{headings}\n1,{players},{cells}\n1,Di,Ed"
    return read_sheet(tmp_path, sheet).pairings[0]


def result_of(tmp_path, *arguments, **keywords):
    score = pairing(tmp_path, *arguments, **keywords).score
    return score.wins, score.draws, score.winner


@pytest.mark.parametrize(
    "text",
    ["2-1", "2–1", "2 : 1", "2-1-0", "'2-1", "1-Feb", "Feb-01", "02-Jan", "2/1/2026", "02.01.2026", "2/1/2000",
     "2026-02-01", "2026-02-01 00:00:00", "46054", "Ada won 2-1", "W 2-1", "Ada def. Bo 2-1", "Ada 2-1", "Ada 2-1 Bo",
     "Bo 1-2 Ada", '"Bo 1, Ada 2"', "Bo lost 1-2", "Bo lost to Ada 2-1", "2-1 (Ada)", "Ada beat Bo (2-1)", "I won 2-1",
     '"1-0,0-1,1-0"', "Player 1 wins 2-1", "ADA WON 2-1-0."],
)  # fmt: skip
def test_each_way_to_write_two_games_to_one_is_read(tmp_path, text):
    assert result_of(tmp_path, text) == ((2, 1), 0, 0)


@pytest.mark.parametrize(
    "text",
    ["Ada wins by forfeit", "Ada won 2-0 (no show)", "Bo forfeited the match", "Bo no-show", "Bo didn't show up",
     "Ada by forfeit", "Ada wins (Bo no show)", "forfeit by Bo", "Bo dropped", "Forfeit win", "2-0 (forfeit)",
     "Bo conceded to Ada", "0--1"],
)  # fmt: skip
def test_a_forfeit_has_a_winner_and_needs_no_log(tmp_path, text):
    found = pairing(tmp_path, text)
    assert found.score.winner == 0
    assert not found.needs_a_log


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("Result", "2-Jan", ((1, 2), 0, 1)), ("Result", "Bo won 2-1", ((1, 2), 0, 1)),
        ("Result", "1-1-1", ((1, 1), 1, None)), ("Result", "1/1/2001", ((1, 1), 1, None)),
        ("Result", "Feb-00", ((2, 0), 0, 0)), ("Result", "0-0-3 Draw", ((0, 0), 3, None)),
        ("Result", "ID", (None, 0, None)), ("Result", "L", (None, 0, 1)), ("Result", "B", (None, 0, 1)),
        ("Winner", "bo", (None, 0, 1)), ("Winner", "Bo (forfeit)", (None, 0, 1)), ("Winner", "draw", (None, 0, None)),
        ("Winner,Score", "Bo,2-0", ((0, 2), 0, 1)), ("Result,Score", "Loss,2-1", ((1, 2), 0, 1)),
        ("Games 1,Games 2", "1,2", ((1, 2), 0, 1)), ("Table,Wins,Losses,Draws", "1,1,0,1", ((1, 0), 1, 0)),
        ("Wins,Draws,Losses", "2,0,1", ((2, 1), 0, 0)), ("Pts,Wins,Losses", "3,2,1", ((2, 1), 0, 0)),
        ("Date,Record,Result", "2/1/2026,3-0,0-2", ((0, 2), 0, 1)),
    ],
)  # fmt: skip
def test_draws_losses_and_split_columns_are_read(tmp_path, headings, cells, expected):
    assert result_of(tmp_path, cells, headings) == expected


@pytest.mark.parametrize(
    "text", ["double forfeit", "Both no show", '"Ada forfeited the match, Bo forfeited the match"', "Double loss"]
)
def test_a_double_forfeit_earns_nobody_a_point(tmp_path, text):
    score = pairing(tmp_path, text).score
    assert score.points(0) == 0
    assert score.points(1) == 0


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        *(("Result", text) for text in (
            "soon", "forfeit", "Ada (no show)", "Ada 0-2", "Cy won 2-0", "7-1", '"Ada won, Bo won"', "2-1 draw",
            "2-0 or 2-1", "Ada did not win", "3",
        )),
        ("Winner", "Cy"), ("Winner,Loser", "Ada,Ada"), ("Winner,Wins,Losses", "Ada,0,2"), ("Wins,Losses", "two,1"),
    ],
)  # fmt: skip
def test_what_is_not_understood_is_never_guessed(tmp_path, headings, cells):
    found = pairing(tmp_path, cells, headings)
    assert found.score is None
    assert found.fault == "not understood"
    assert found.rows == (2,)


@pytest.mark.parametrize("text", ["", "-", "0-0", "Not reported", "TBD"])
def test_a_match_with_no_result_yet_is_no_fault(tmp_path, text):
    found = pairing(tmp_path, text)
    assert found.score is None
    assert found.fault is None


@pytest.mark.parametrize(
    ("players", "result"),
    [("Ada,", "2-0"), ("Ada,-", "2-0"), ("Ada,(Bye)", ""), ("Ada,", "Ada was assigned a bye"), ("** BYE **,Ada", ""),
     (",Ada", "0-2"), ("Ada,Ada", "BYE"), ("Ada,", "Ada was awarded a bye")],
)  # fmt: skip
def test_a_bye_is_a_win_with_no_opponent(tmp_path, players, result):
    found = pairing(tmp_path, result, players=players)
    assert found.players == ("Ada", "")
    assert found.score.wins == (2, 0)
    assert found.score.points(0) == 3


def test_a_player_alone_with_no_result_is_pointed_out(tmp_path):
    reading = read_sheet(tmp_path, "Round,Player 1,Player 2,Result\n1,Ada,Bo,2-0\n1,Cy,,")
    assert len(reading.pairings) == 1
    assert "row 3 has one player" in reading.warnings[0]


def test_a_player_may_be_called_like_a_word_of_results(tmp_path):
    assert result_of(tmp_path, "Winner lost to Draw 1-2", players="Draw,Winner") == ((2, 1), 0, 0)


def test_two_reports_count_once_or_are_a_dispute(tmp_path):
    rows = ["Round,Player,Opponent,Result", "1,Ada,Bo,2-1", "1,bo,ada,Loss", "2,Ada,Bo,2-1", "2,Bo,Ada,2-1"]
    agreed, disputed = read_sheet(tmp_path, "\n".join(rows)).pairings
    assert agreed.score.wins == (2, 1)
    assert disputed.score is None
    assert disputed.fault == "disputed"
    assert disputed.rows == (4, 5)
