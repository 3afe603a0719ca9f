"""Reading narration that people have pasted or saved as text."""

import datetime as dt
import json
import re
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stories import Replay, convert, opening

import mtgo2mtgr
from mtgo2mtgr.inputs import texts
from mtgo2mtgr.readers.textlog import read_text_log

TEXT = """8:02 PM: Ada rolled a 3.
8:02 PM: Bo rolled a 1.
8:02 PM: Ada chooses to play first.
8:02 PM: Turn 1: Ada
8:02 PM: Ada plays Island.
8:03 PM: Ada casts Lórien Revealed.
8:03 PM: Ada draws three cards with Lórien Revealed.
8:04 PM: Bo has conceded from the game.
"""


@pytest.mark.parametrize(
    "variant",
    [
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\0\n", 1).encode(),
        TEXT.replace("\n", "  \n\n").encode(),
        ("Round 3 [Legacy]: my best game\n\n" + TEXT).encode(),
        re.sub(r"8(:\d\d) PM", r"20\1", TEXT).encode(),
        re.sub(r"8(:\d\d) PM:", r"[20\1:00]", TEXT).encode(),
        TEXT.replace(" PM", "\u202fpm").encode(),
        TEXT.encode().decode("cp1252").encode(),
        TEXT.encode().decode("latin-1").encode().decode("latin-1").encode(),
        TEXT.replace("casts Lórien ", "casts Lórien\n").replace("cards with", "cards\nwith").encode(),
    ],
)
def test_the_same_text_saved_another_way_gives_the_same_file(variant):
    assert convert(variant).text == convert(TEXT.encode()).text


@pytest.mark.parametrize(
    "clock",
    ["오후 8:0M: ", "20 h 0M: ", "8:0M PM:", "20.0M: ", "20:0M Uhr: ", "下午8:0M: ", "8:0M p. m.: ", "8:0M μ.μ.: ",
     "20:0M:", "2026-03-14 20:0M:00 ",
     "3/14/2026 8:0M:00 PM: ", "14.03.2026 20:0M: ", "[2026-03-14T20:0M:00] ", "20時0M分: ",
     "Sat, Mar 14, 2026 8:0M PM: ", "2026. 3. 14. 오후 8:0M: ", "14 mars 2026 20 h 0M : ", "\u200f8:0M م: "],
)  # fmt: skip
def test_any_locales_clock_gives_the_same_file(clock):
    text = re.sub(r"8:0(\d) PM: ", lambda found: clock.replace("0M", "0" + found[1]), TEXT)
    date = dt.date(2026, 3, 14)
    assert convert(text.encode(), date=date).text == convert(TEXT.encode(), date=date).text


def test_a_date_with_no_time_gives_the_same_match():
    assert convert(re.sub(r"8:0\d PM", "14/03/2026", TEXT).encode()).token == convert(TEXT.encode()).token


def test_an_abilitys_text_may_run_over_several_lines():
    trigger = "Ada puts a triggered ability from [Charming Prince] onto the stack (Choose\n** Scry 2.\n** ...)."
    match = convert(f"{opening()}Ada casts [Charming Prince].\n{trigger}\nTurn 1: Bo".encode())
    assert match.unmapped == ()
    assert match.text.count(" triggered of ") == 1


def test_a_text_of_many_matches_is_read_once(monkeypatch):
    reader = Mock(wraps=read_text_log)
    monkeypatch.setattr(texts, "read_text_log", reader)
    assert len(list(mtgo2mtgr.convert("".join(TEXT.replace("Bo", f"Foe{n}") for n in range(20)).encode()))) == 20
    assert reader.call_count == 2  # its start, and then all of it


def test_time_runs_on_across_midnight():
    text = TEXT.replace("8:02 PM", "11:59 PM").replace("8:03 PM", "12:00 AM").replace("8:04 PM", "12:01 AM")
    assert '\n2:00     "Bo" concede\n' in convert(text.encode()).text


def test_bare_names_with_commas_and_the_word_and():
    cards = ["Thalia, Guardian of Thraben", "Wrenn and Six", 'Kongming, "Sleeping Dragon"', "Turn // Burn", "_____"]
    story = "\n".join(f"Ada casts {name}." for name in cards) + "\nTurn 1: Bo\nTurn 2: Ada\n"
    game = Replay(convert((opening() + story + f"Bo is being attacked by {cards[0]} and {cards[2]}.").encode()))
    assert game.has(*[f"{json.dumps(name)} cast" for name in cards])
    assert sum(" attack " in line for line in game.lines) == 2
    assert game.match.unmapped == ()


def test_a_player_whose_name_begins_a_cards():
    story = opening("Goblin", "Mountain") + "Goblin plays Mountain.\nGoblin casts Goblin Guide.\n"
    game = Replay(convert((story + "Mountain is being attacked by Goblin Guide.").encode()))
    assert game.has('"Mountain" play', '"Goblin Guide" cast', '"Goblin Guide" attack "Mountain"')


def test_copies_are_told_apart_without_ids():
    story = "Ada casts Grizzly Bears.\n" * 2 + "Turn 1: Bo\nBo casts Shock targeting Grizzly Bears.\nTurn 2: Ada\n"
    game = Replay(convert((opening() + story + "Bo is being attacked by Grizzly Bears.\nTurn 2: Bo").encode()))
    assert game.names("battlefield") == ["Grizzly Bears"]
    assert game.names("graveyard", "Ada") == ["Grizzly Bears"]
    assert game.match.contradictions == {}


def test_a_bots_own_lines_and_chat_are_no_narration():
    text = """A title\n== Game 2 (55) ==\n[Time] 1700000000\n[10:00:00] Ada chooses to play first.
[10:00:01] Turn 1: Ada\n[10:00:02] [CHAT] Bo: Ada has conceded from the game.\nAda has conceded from the game.
[10:00:03] Ada plays [Island].\n[10:00:04] Turn 1: Bo\nWinner: Ada\nGame 2 Completed."""
    game = Replay(convert(text.encode()))
    assert game.game.winner == "Ada"
    assert game.tags["Game"] == "2"
    assert game.tags["UTCTime"] == "22:13:20"
    assert "MTGO_chat" not in game.match.text
    assert 'MTGO_chat "Bo" "Ada has conceded from the game. Ada has' in convert(text.encode(), chat=True).text


def test_a_text_that_starts_in_mid_game_is_incomplete():
    game = Replay(convert(b"Ada casts Shock targeting Gray Ogre.\nTurn 5: Bo\nBo plays Swamp.\nTurn 6: Ada\n"))
    assert game.has("pregame", "keyframe", "incomplete", 'turn 9 "Ada"', '"Shock" cast', 'turn 10 "Bo"', "incomplete")
    assert game.tags["Result"] == "*"
    assert game.tags["LOG_Unknown"] == "life library"


def test_one_text_may_hold_two_matches():
    matches = mtgo2mtgr.convert((TEXT + TEXT.replace("Bo", "Cy")).encode())
    assert sorted(match.players for match in matches) == [("Ada", "Bo"), ("Ada", "Cy")]


@given(st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
def test_no_control_character_comes_out_of_any_text(data):
    assert not any(re.search("[\0-\x1f\x7f]", text) for _, text in read_text_log(data).lines)
