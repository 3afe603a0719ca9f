"""How many games a log holds, and who won them."""

import re

import pytest
from logwriter import game_log, lines_of
from stories import Replay, convert, opening, short_game

import mtgo2mtgr


def winners(data):
    return [game.winner for game in convert(data).games]


@pytest.mark.parametrize(
    "ending", ["Bo has conceded from the game.\nWinner: Bo", "Winner: Bo\nBo has conceded from the game."]
)
def test_a_concession_outranks_a_bot(ending):
    match = convert(f"{opening()}{ending}\nGame 1 Completed.\nMatch Winner: Bo: 1-0".encode())
    assert match.games[0].winner == "Ada"
    assert match.games[0].tags.get("LOG_MatchResult") is None
    assert "a bot names another winner" in match.warnings[0]


@pytest.mark.parametrize("claim", ["Ada has conceded from the game.", "Winner: Bo", "Bo wins the game."])
@pytest.mark.parametrize(
    ("clock", "chat"), [("", "Bo: "), ("", "[CHAT] Bo: "), ("8:02 PM: ", "Bo: "), ("[20:02:00] ", "[CHAT] Bo: ")]
)
def test_a_second_line_of_chat_never_decides_a_game(clock, chat, claim):
    lines = [clock + line for line in lines_of(short_game())]
    lines[9:9] = [f"{clock}{chat}look", claim]
    assert winners("\n".join(lines).encode()) == ["Ada"]


def test_a_concession_may_follow_chat():
    assert winners(short_game().replace("Bo has", "Bo: gg\nBo has").encode()) == ["Ada"]


def test_a_loss_before_the_first_turn_is_a_game():
    text = b"== Game 1 (5) ==\nBo joined the game.\nBo has lost the game due to inaction.\nWinner: Ada"
    assert winners(text) == ["Ada"]


def test_a_watched_match_with_no_turn_is_a_game():
    story = """Cy has started watching.\nAda casts [Opt 590].\nBo activates an ability of [Mind Stone 5] (Draw.).
    Bo has run out of time and has lost the match.\nAda wins the match 2-1"""
    game = Replay(convert(game_log(story)))
    assert game.has('"Opt" cast', '"Bo" lose by source:clock')
    assert game.tags["LOG_MatchResult"] == "1-0"


@pytest.mark.parametrize(
    "garbled", ["Tobiah rolled", "Wrenna rolled", "Tobiah joined", "Turn 1: Wrenna", "Wrenna chooses"]
)
def test_one_garbled_name_makes_no_game_of_three(garbled):
    story = short_game("Wrenna", "Tobiah")
    match = convert(game_log(story.replace(garbled, garbled.replace("Tobiah", "Tob?ah").replace("nna", "nxa"))))
    assert match.text == convert(game_log(story)).text
    assert "garbled" in match.warnings[0]


def test_a_third_player_with_a_similar_name_is_still_a_third():
    problems = []
    story = "Mage_3 rolled a 2.\nMage_3 joined the game.\n" + short_game("Mage_1", "Mage_2")
    assert not list(mtgo2mtgr.convert(game_log(story), on_problem=problems.append))
    assert "three" in problems[0].message


MATCH = lines_of(short_game() + short_game("Bo", "Ada", rolls=False) + short_game(rolls=False))


@pytest.mark.parametrize("at", range(9, 24))
def test_a_score_out_of_order_makes_no_extra_game(at):
    match = convert(game_log("\n".join([*MATCH[:at], "Ada leads the match 1-0", *MATCH[at:]])))
    assert [(game.winner, game.tags["Termination"]) for game in match.games] == [
        (name, "concession") for name in ("Ada", "Bo", "Ada")
    ]
    assert match.text.count(" play from ") == 3


def test_a_score_at_the_start_of_a_log_gives_the_games_number():
    [game] = convert(game_log("Ada leads the match 1-0\n" + short_game(rolls=False))).games
    assert game.tags["Game"] == "2"
    assert game.winner == "Ada"


@pytest.mark.parametrize("as_text", [False, True])
def test_each_of_a_thousand_tokens_attacks(as_text):
    tokens = [f"[Goblin Token {500 + number}]" for number in range(1000)]
    story = f"""{opening()}Ada casts [Dragon Fodder 424].\nAda's [Dragon Fodder 424] creates 1000 Goblin Tokens.
    Bo is being attacked by {", ".join(tokens[:-1])}, and {tokens[-1]}\nAda wins the game."""
    match = convert(re.sub(r"\[(\D+) \d+\]", r"\1", story).encode() if as_text else game_log(story))
    assert match.text.count('"Goblin" attack "Bo"') == 1000


@pytest.mark.parametrize("start", ["Ada plays [Forest 424].\nBo has conceded from the game.\n", ""])
def test_a_log_that_starts_in_a_games_last_turn_keeps_the_next_game_apart(start):
    match = convert(game_log(f"{start}Ada wins the game.\n" + short_game("Bo", "Ada", rolls=False)))
    assert [game.winner for game in match.games] == ["Ada", "Bo"]
