"""What MTGO logs that is no match, or no game: a replay that is opened, and a game that is restarted."""

import datetime as dt
import re

import pytest
from archives import contents, exact_match, outcomes_of
from logwriter import START, game_log, lines_of, sentence
from stories import convert, opening

import mtgo2mtgr
from mtgo2mtgr.readers import layouts
from mtgo2mtgr.readers.records import ticks_of

CLIENT = exact_match(1).client_log
OPTIONS = mtgo2mtgr.Options(timezone="UTC", date=dt.date(2026, 3, 14))


def snapshots_at(hour):
    lines = [line for line in CLIENT.splitlines(keepends=True) if b"Status Update" in line]
    return re.sub(rb"(?m)^19", hour, b"".join(lines))


def test_the_game_log_of_a_replay_is_skipped(tmp_path):
    records = [{"ticks": ticks_of(START), "sender": "Ada", "text": sentence(line)} for line in lines_of(opening())]
    [outcome] = outcomes_of(layouts.GameLog.build({"token": "912345678", "records": records}), tmp_path)
    assert outcome.status == "skipped"
    assert "showed a replay" in outcome.message


@pytest.mark.parametrize("hour", [b"19", b"21"])
@pytest.mark.parametrize("has_states", [True, False])
def test_snapshots_that_come_again_in_the_same_log_change_nothing(hour, has_states):
    log = CLIENT if has_states else re.sub(rb'.*"MetaMessage":\[\d+,\d+,0,0,44,18.*\n', b"", CLIENT)
    [plain] = mtgo2mtgr.convert(log, OPTIONS)
    [replayed] = mtgo2mtgr.convert(log + snapshots_at(hour), OPTIONS)
    assert replayed.text == plain.text


@pytest.mark.parametrize(
    "before",
    [
        b"",
        exact_match(2).client_log,
        b'08:00:00 [INF] (Twitch Info|Username: Ada Deck Used in Game ID: 1) [{"CatalogId":1}]\n',
    ],
    ids=["alone", "after another match", "with its deck"],
)
def test_snapshots_that_come_again_days_later_are_no_new_match(tmp_path, before):
    mtgo2mtgr.update_archive(CLIENT, tmp_path, OPTIONS)
    stored = contents(tmp_path)
    mtgo2mtgr.update_archive(before + snapshots_at(b"21"), tmp_path)
    assert stored.items() <= contents(tmp_path).items()
    has_another_match = b"MetaMessage" in before
    assert len(contents(tmp_path)) == (2 if has_another_match else 1)


def played(first, second, ending="", rolls=False):
    return opening(first, second, rolls) + f"{first} plays [Forest 424].\nTurn 1: {second}\n{ending}\n"


@pytest.mark.parametrize("says_who_wins", [True, False])
def test_a_restarted_game_counts_for_nobody(says_who_wins):
    def won(winner, score):
        if says_who_wins:
            return f"{winner} wins the game.\n{score}"
        return score

    story = (
        played("Ada", "Bo", rolls=True)
        + played("Ada", "Bo", won("Ada", "Ada leads the match 1-0"))
        + played("Bo", "Ada", won("Bo", "Match Tied 1-1"))
        + played("Ada", "Bo", won("Ada", "Ada wins the match 2-1"))
    )
    games = convert(game_log(story)).games
    assert [game.winner for game in games] == [None, "Ada", "Bo", "Ada"]
    assert games[-1].tags["LOG_MatchResult"] == "1-0"


def test_a_game_with_no_ending_that_the_score_counts_is_still_its_choosers_loss():
    story = played("Ada", "Bo", rolls=True) + played("Ada", "Bo", "Ada wins the game.\nMatch Tied 1-1")
    assert [game.winner for game in convert(game_log(story)).games] == ["Bo", "Ada"]
