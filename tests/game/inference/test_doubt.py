"""What is marked as in doubt, and what the ending shows."""

import csv

from logwriter import game_log
from stories import Replay, convert, opening, play

import mtgo2mtgr


def ending(story):
    return Replay(convert(game_log(opening() + story)))


def test_a_game_of_cards_that_are_read_has_no_doubt():
    story = """
        Ada plays [Mountain].
        Ada casts [Memnite].
        Ada casts [Shock] targeting Bo."""
    assert "LOG_Doubtful" not in play(story).tags


def test_an_unknown_amount_puts_life_in_doubt_from_the_next_turn(tmp_path):
    match = convert(game_log(opening() + "Turn 1: Bo\nBo casts [Blaze] targeting Ada.\nTurn 2: Ada"))
    assert match.games[0].tags["LOG_Doubtful"].startswith("life:3")
    (tmp_path / "a.mtgr").write_bytes(match.text.encode())
    mtgo2mtgr.export_tables([tmp_path / "a.mtgr"], tmp_path)
    with (tmp_path / "turns.csv").open(encoding="utf-8-sig") as table:
        assert {row["turn"] for row in csv.DictReader(table) if "life" in row["doubtful"]} == {"3"}


def test_an_unknown_amount_is_what_killed_the_loser():
    game = ending("Ada casts [Blaze] targeting Bo.\nAda wins the game.")
    assert game.life("Bo") == 0
    assert game.tags["Termination"] == "life total"


def test_an_unknown_amount_does_not_kill_a_player_who_concedes():
    assert ending("Ada casts [Blaze] targeting Bo.\nBo has conceded from the game.").life("Bo") == 20


def test_leaving_after_lethal_damage_is_an_estimated_loss():
    game = ending("Ada casts [Blaze] targeting Bo.(X is 20.)\nBo has left the game.")
    assert game.tags["Result"] == "1-0"
    assert "result" in game.tags["LOG_Estimated"].split()


def test_leaving_alive_decides_nothing():
    game = ending("Ada casts [Blaze] targeting Bo.(X is 19.)\nBo has left the game.")
    assert game.tags["Result"] == "*"
    assert "result" not in game.tags["LOG_Estimated"].split()
