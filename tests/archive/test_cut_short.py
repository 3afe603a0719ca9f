"""An exact game that was cut short gets its rest and its ending."""

import datetime as dt
from functools import partial

import pytest
from archives import contents, lose_evidence
from build_samples import Duel, client_game
from logwriter import pack_records
from stories import convert, final_state

import mtgo2mtgr

OPTIONS = mtgo2mtgr.Options(timezone="UTC", date=dt.date(2026, 3, 14))
LOG = client_game(Duel(("Ada", "Bo")))
GAME_LOG = pack_records(LOG.narration)
CUTS = range(20, len(LOG.lines) - 2, 9)


def part(start, stop=None):
    """Some of the client log's lines, after its first."""
    return "".join([LOG.lines[0], *LOG.lines[start:stop]]).encode()


@pytest.fixture(params=["evidence kept", "evidence lost"])
def stored(request):
    return partial(after_runs, request.param == "evidence lost")


def after_runs(evidence_is_lost, folder, *runs):
    """The game that an archive holds after these runs, with its final state and its file's bytes."""
    for inputs in runs:
        if evidence_is_lost:
            lose_evidence()
        assert mtgo2mtgr.update_archive(inputs, folder, OPTIONS).failed == 0
    [data] = contents(folder).values()
    assert mtgo2mtgr.validate(data) == []
    [game] = mtgo2mtgr.loads(data)
    return game, final_state(game), data


def assert_whole(game, state, data):
    assert game.winner == "Ada"
    assert state.turn == 5
    assert game.tags["Termination"] == "concession"
    assert sorted(card.name for card in state.zone("battlefield", "Ada")) == ["Mountain"] * 3 + ["Raging Goblin"]
    assert state.players["Bo"].life in (14, 15)
    assert b" main 20 " in data


@pytest.mark.parametrize("cut", CUTS)
@pytest.mark.parametrize("client_log_is_gone", [False, True])
def test_the_game_log_tells_the_rest(stored, tmp_path, cut, client_log_is_gone):
    first, _, _ = stored(tmp_path, part(1, cut))
    later = [GAME_LOG] if client_log_is_gone else [GAME_LOG, part(1, cut)]
    game, state, data = stored(tmp_path, later)
    assert_whole(game, state, data)
    assert data.count(b" cast from ") == 6
    assert b"incomplete" not in data
    if first.result == "*" and sum(isinstance(ln.statement, mtgo2mtgr.statements.Turn) for ln in first.lines) > 1:
        assert b'"Mountain" move library -> hand as draw by rule:opening-hand' in data
    assert stored(tmp_path, later, [GAME_LOG], part(1, cut))[2] == data


@pytest.mark.parametrize("cut", CUTS)
def test_the_parts_before_and_after_a_restart_are_joined(cut):
    whole = convert(LOG.data(), date=OPTIONS.date).text
    assert convert([part(cut), part(1, cut), part(1, cut - 9)], date=OPTIONS.date).text == whole


def test_saved_lines_are_joined_with_the_next_log(tmp_path):
    for log in (part(1, 100), part(100)):
        mtgo2mtgr.update_archive(log, tmp_path, OPTIONS, keep_client_logs=True)
    assert list(contents(tmp_path).values()) == [convert(LOG.data(), date=OPTIONS.date).text.encode()]


def test_narration_that_is_sent_again_on_reconnecting_counts_once():
    again = [line.replace(line[:8], LOG.lines[151][:8]) for line in LOG.lines[1:150] if ",0,0,3,17," in line]
    second = "".join([LOG.lines[0], *again, *LOG.lines[150:]]).encode()
    match = convert([part(1, 150), second])
    assert [game.winner for game in match.games] == ["Ada"]
    assert match.text.count(" cast from ") == 6


@pytest.mark.parametrize("cut", CUTS[4:-6:2])
@pytest.mark.parametrize("apart", [False, True])
def test_what_neither_part_has_is_narrated(stored, tmp_path, cut, apart):
    early = part(1, cut)
    late = part(cut + 40)
    runs = [[early], [late, GAME_LOG]] if apart else [[early, late, GAME_LOG]]
    game, state, data = stored(tmp_path, *runs)
    assert_whole(game, state, data)
    assert b"as draw by rule:opening-hand" in data
    assert data.count(b" play from ") == 5


@pytest.mark.parametrize("cut", CUTS[4:-2:3])
def test_a_later_part_alone_is_added_to_the_stored_one(stored, tmp_path, cut):
    game, state, data = stored(tmp_path, part(1, cut), part(cut))
    assert game.winner == "Ada"
    assert state.players["Bo"].life == 14
    assert b"rule:opening-hand" in data
