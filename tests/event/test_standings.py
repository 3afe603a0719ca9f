"""An event's ranking and its tiebreakers."""

import json
import re

import pytest

import mtgo2mtgr


def ranked(tmp_path, rows):
    (tmp_path / "p.csv").write_text("\n".join(rows))
    return mtgo2mtgr.standings([tmp_path], mtgo2mtgr.Options(pairings=tmp_path / "p.csv"))


def test_points_and_tiebreakers_equal_mtgos_own(shared, tmp_path):
    text = (shared / "logs/client/two-short-games.log").read_text("latin-1")
    messages = re.findall(r"FlsTournamentRoundResultMessage.*Message: (\{.*\})", text)
    assert len(messages) == 2
    for theirs in (json.loads(message)["Results"] for message in messages):
        rows = [
            f"{met['Round']},P{player['LoginID']},P{met['LoginID']},{met['Win']}-{met['Loss']}-{met['Draw']}"
            for player in theirs
            for met in player["OpponentResults"]
        ]
        ours = {standing.player: standing for standing in ranked(tmp_path, rows)}
        found = [ours[f"P{player['LoginID']}"] for player in theirs]
        for player, standing in zip(theirs, found, strict=True):
            shares = [float(player[f"{kind}WinPercentage"]) for kind in ("OpponentMatch", "Game", "OpponentGame")]
            shares[1] = max(shares[1], 1 / 3)  # MTGO shows a player's own share without the floor
            assert standing.points == player["Points"]
            assert [standing.omw, standing.gw, standing.ogw] == pytest.approx(shares, abs=1e-4)
        worth = [(each.points, each.omw, each.gw) for each in found]
        assert worth == sorted(worth, reverse=True)


def test_a_bye_has_no_opponent_and_a_drop_counts_the_rounds_played(tmp_path):
    found = ranked(tmp_path, ["1,Ada,Bo,2-0", "1,Cy,bye,", "2,Cy,Ada,1-1-1", "2,Bo,dropped,"])
    assert [(s.player, s.points, round(s.omw, 3), round(s.gw, 3)) for s in found] == [
        ("Cy", 4, 0.667, 0.667), ("Ada", 4, 0.5, 0.667), ("Bo", 0, 0.667, 0.333),
    ]  # fmt: skip


def test_names_stay_text_in_csv(tmp_path, run):
    (tmp_path / "p.csv").write_text("1,=Ada,Bo,2-0")
    lines = run("standings", tmp_path, "--pairings", tmp_path / "p.csv", "--to", "csv").stdout.splitlines()
    assert lines[:2] == ["rank,player,points,omw,gw,ogw,won,lost,drawn", "1,'=Ada,3,0.3333,1.0000,0.3333,1,0,0"]


def test_a_result_is_from_player_1s_side_wherever_that_column_is(tmp_path):
    assert ranked(tmp_path, ["Result,Player 2,Player 1,Round", "2-0,Bo,Ada,1"])[0].player == "Ada"
    assert ranked(tmp_path, ["Round,Player 2,Games 2,Player 1,Games 1", "1,Bo,0,Ada,2"])[0].player == "Ada"


def test_a_title_above_the_players_and_a_date_that_no_log_bears_out(tmp_path, run):
    (tmp_path / "p.csv").write_text("1,Ada,Bo,1-Feb")
    (tmp_path / "n.csv").write_text("Our players;;\n\nName;MTGO name;Deck\nAda L.;ada;Elves")
    result = run("standings", tmp_path, "--pairings", tmp_path / "p.csv", "--players", tmp_path / "n.csv")
    assert "1     Ada L." in result.stdout
    assert "was read as 2-1 (Ada won); check it" in result.stderr
