"""Games from the client log."""

import datetime as dt
import os
import re

import pytest
from build_samples import Duel, client_game
from logwriter import TOKEN, pack_records
from stories import Replay, convert

import mtgo2mtgr
from mtgo2mtgr.readers.records import DAY

STATE = re.compile(r'"MetaMessage":\[\d+,\d+,0,0,44,18,')
DATE = dt.date(2026, 3, 14)


def new_log(**keywords):
    return client_game(Duel(("Ada", "Bo"), **keywords))


LOG = new_log()


def without(test, lines=LOG.lines):
    return "".join(line for line in lines if not test(line)).encode()


def is_snapshot(line):
    return "Game Play Status" in line


def test_a_client_log_gives_an_exact_game():
    game = Replay(convert(LOG.data(), date=DATE))
    assert game.has('deck "Ada"', 'main 20 "Mountain"', '"Mountain" tap by cost:', '"Bo" priority clock', "stack",
                    '"Shock" damage "Llanowar Elves" 2', '"Llanowar Elves" move battlefield -> graveyard as destroy by '
                    'rule:sba', '"Bo" life 19 -> 16 by #', '"Bo" life 16 -> 15 by rule:combat-damage')  # fmt: skip
    assert not re.search(r"estimated|incomplete|by \?", game.match.text, re.IGNORECASE)
    assert game.names("hand", "Ada") == ["Lava Spike", "Mountain"]
    assert set(game.names("hand", "Bo")) == {"?"}
    expected = {"LOG_Evidence": "states", "Event": "Modern League", "Format": "Modern", "Perspective": "Ada",
                "TimeControl": "1500", "MTGO_GameId": "800001", "Date": "2026.03.14",
                "UTCTime": "19:30:03"}  # fmt: skip
    assert expected.items() <= game.tags.items()


def test_frames_alone_give_the_same_game():
    assert convert(without(is_snapshot)).text == convert(LOG.data()).text


def broken(line, nth=6):
    """One state frame has a byte of its checksum changed."""
    if line is not [each for each in LOG.lines if STATE.search(each)][nth * 3]:
        return line
    head, *numbers = line.rsplit(",", 12)
    return ",".join([head, str(int(numbers[0]) ^ 1), *numbers[1:]])


UNKNOWN = [re.sub(r"(?<=,44,18,)103", "104", line) for line in LOG.lines]


@pytest.mark.parametrize(
    ("data", "evidence", "warning"),
    [
        (without(STATE.search), "snapshots", "lacks state frames"),
        ("".join(UNKNOWN).encode(), "snapshots", "unknown fingerprint"),
        (without(is_snapshot, UNKNOWN), "narration", "falls back to its narration"),
        ("".join(map(broken, LOG.lines)).encode(), "snapshots", "checksum"),
        (without(is_snapshot, [broken(line, 3) for line in LOG.lines]), "narration", "checksum"),
    ],
    ids=["no frames", "new layout", "new layout and no snapshots", "checksum", "checksum and no snapshots"],
)
def test_it_degrades_and_says_so(data, evidence, warning):
    game = Replay(convert(data))
    life = 15 if evidence == "narration" else 14  # narration cannot tell that the last attack connected
    assert game.tags["LOG_Evidence"] == evidence
    assert game.game.winner == "Ada"
    assert game.life("Bo") == life
    assert game.names("graveyard", "Bo") == ["Grizzly Bears", "Llanowar Elves"]
    assert warning in game.match.warnings[0]
    assert not game.has("incomplete")


def test_snapshots_alone_convert():
    game = Replay(convert(without(lambda line: "MetaMessage" in line)))
    assert game.match.token == TOKEN
    assert game.life("Bo") == 14
    assert game.state.turn == 5


def test_any_line_may_be_cut_short():
    for at in range(3, len(LOG.lines) - 8, 5):
        lines = [*LOG.lines[:at], LOG.lines[at][: len(LOG.lines[at]) * 2 // 3] + "\n", *LOG.lines[at + 1 :]]
        game = Replay(convert("".join(lines).encode()))
        assert game.game.winner == "Ada"
        assert game.life("Bo") == 14
        assert len(game.names("battlefield")) == 6


def test_a_log_that_starts_in_mid_game_is_incomplete_and_has_its_winner():
    game = Replay(convert("".join(LOG.lines[len(LOG.lines) // 2 :]).encode()))
    assert game.lines[5].startswith("incomplete")
    assert game.game.winner == "Ada"
    assert game.state.turn == 5


def mulligan_log():
    """Bo keeps six cards, and the log has no sentence for either player's keeping."""
    log = Duel(("Ada", "Bo"))
    log.say("Ada rolled a 6.", "Bo rolled a 3.", "Ada chooses to play first.")
    log.show()
    for _ in range(7):
        log.new("Mountain", "hand", 0, "library")
        log.new("", "hand", 1, "library")
    log.show()
    log.new("", "library", 1, "hand")
    log.turn(0, None)
    log.play("Mountain")
    return log


@pytest.mark.parametrize("is_dropped", [is_snapshot, STATE.search, lambda line: "MetaMessage" in line])
def test_players_keep_though_no_sentence_says_so(is_dropped):
    game = Replay(convert(without(is_dropped, mulligan_log().lines)))
    assert game.has('"Ada" keep', '"Bo" mulligan', '"Bo" shuffle', '"Bo" keep', "turn 1")
    assert len(game.names("hand", "Bo")) == 6
    assert game.state.players["Bo"].library == 54
    assert "by ?" not in game.match.text.partition(" turn 1 ")[0]
    assert not game.has('"Ada" mulligan')


def test_nobody_keeps_in_a_game_that_never_began():
    log = mulligan_log()
    first_turn = next(at for at, line in enumerate(log.lines) if line.startswith("19:30:12"))
    assert " keep" not in convert("".join(log.lines[:first_turn]).encode()).text


def test_a_tap_that_was_undone_is_not_written():
    log = new_log()
    del log.lines[-6:]
    land = [obj for obj in log.objects.values() if obj.name == "Mountain" and obj.zone == "battlefield"][-1]
    for paying in (True, False):
        land.more["tapped"] = 1
        log.show(paying=paying)
        del land.more["tapped"]
        log.show()
    assert convert(log.data()).text.count(" tap by") == convert(LOG.data()).text.count(" tap by")


def test_interleaved_matches_across_midnight_are_dated_from_the_files_time(tmp_path):
    logs = [new_log(start=dt.datetime(2026, 3, 14, 23, 59, n), token=f"t{n}", match=n, game=n) for n in (1, 2)]
    entries = [re.findall(r"(?s)\d\d:\d\d:\d\d \[.*?(?=\d\d:\d\d:\d\d \[|\Z)", log.data().decode()) for log in logs]
    (tmp_path / "x").write_text("".join(entry for pair in zip(*entries, strict=True) for entry in pair))
    os.utime(tmp_path / "x", (0, dt.datetime(2026, 3, 15, 8, tzinfo=dt.UTC).timestamp()))
    games = [match.games[0] for match in mtgo2mtgr.convert(tmp_path / "x", mtgo2mtgr.Options(timezone="UTC"))]
    assert [(g.tags["Date"], g.tags["LOG_Estimated"], g.winner) for g in games] == [("2026.03.14", "date", "Ada")] * 2


def two_games():
    second = new_log(game=800_002, start=LOG.now + dt.timedelta(minutes=1))
    return second, pack_records([(time - 5 * DAY, text) for time, text in LOG.narration + second.narration])


def test_a_client_log_and_its_game_log_make_one_match():
    second, game_log = two_games()
    games = convert([game_log, second.data()]).games
    assert [(g.tags["LOG_Evidence"], g.tags["Date"]) for g in games] == [
        ("narration", "2026.03.09"),
        ("states", "2026.03.09"),
    ]
    assert "LOG_Estimated" not in games[1].tags


@pytest.mark.parametrize(("part", "life"), [(slice(130), 15), (slice(130, None), 14)], ids=["cut short", "starts late"])
def test_the_game_log_supplies_what_the_client_log_lacks(part, life):
    game = Replay(convert([pack_records(LOG.narration), "".join(LOG.lines[part]).encode()]))
    assert game.game.winner == "Ada"
    assert game.life("Bo") == life
    assert sum(" cast from " in line for line in game.lines) == 6
    assert int(game.tags["LOG_ObservedTurns"]) > 0


def test_chat_is_never_narration():
    log = new_log()
    del log.lines[-6:]
    log.say("@PAda has conceded from the game.", speaker=100)
    log.show()
    assert "conceded" not in convert(log.data()).text
    match = convert(log.data(), chat=True)
    assert 'MTGO_chat "Ada" "@PAda has conceded from the game."' in match.text
    assert match.games[0].result == "*"


def test_public_leaves_out_the_hand_and_the_deck():
    game = Replay(convert(LOG.data(), public=True))
    assert game.names("hand", "Ada") == ["?", "?"]
    assert game.lines[0] == 'deck "Ada" unknown'
    assert game.tags["LOG_Evidence"] == "states"


def test_narration_only_takes_nothing_from_states_or_decks():
    alone = Replay(convert(pack_records(LOG.narration)))
    assert Replay(convert(LOG.data(), narration_only=True)).lines == alone.lines


def test_life_that_changes_before_anything_else_is_the_starting_life():
    log = Duel(("Ada", "Bo"))
    log.say("Ada rolled a 6.", "Bo rolled a 3.")
    log.lines = [line for line in log.lines if "MetaMessage" not in line]
    log.show()
    log.life[1] = 25
    log.show()
    game = Replay(convert(log.data()))
    assert game.lines[3:5] == ['player "Ada" life 20 poison 0 library 60', 'player "Bo" life 25 poison 0 library 60']


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_a_client_log_in_utf_16_gives_the_same_replay(encoding):
    assert convert(LOG.data().decode().encode(encoding)).text == convert(LOG.data()).text
