"""What the search relies on: only events change a game, and a turn that is played again comes out the same."""

import pytest
from known_games import RETOLD, games_in, search_of

from mtgo2mtgr.cards.effects import Stake
from mtgo2mtgr.game.inference import priors
from mtgo2mtgr.game.inference.reader import Reader
from mtgo2mtgr.game.state.game import GameState


@pytest.fixture
def some_games(shared):
    return [*list(games_in(shared / "simulated"))[::12], *list(games_in(RETOLD))[::6]]


def test_nothing_changes_a_game_between_two_events(some_games, monkeypatch):
    apply = GameState.apply
    play = Reader.play
    after_last_event = []

    def play_a_turn(reader, place, revisions):
        after_last_event.clear()  # the search may have restored a snapshot
        return play(reader, place, revisions)

    def watch(game, event):
        if after_last_event and len(game.events) > 0:
            assert game.snapshot() == after_last_event[0], event
        has_happened = apply(game, event)
        after_last_event[:] = [game.snapshot()]
        return has_happened

    monkeypatch.setattr(GameState, "apply", watch)
    monkeypatch.setattr(Reader, "play", play_a_turn)
    for known in some_games:
        search_of(known, with_truth=False)
    assert after_last_event


def test_a_turn_that_is_played_again_from_a_snapshot_comes_out_the_same(some_games):
    for known in some_games:
        _, search = search_of(known)
        for place in range(len(search.turns) - 1, 0, -1):
            first = search.turns[place]
            search.turns[place - 1].end.restore()
            again = search.game.play(place, search.revisions)
            assert again.totals == first.totals
            assert again.cost() == first.cost()
            assert list(map(type, again.events)) == list(map(type, first.events))


def test_the_priors_have_a_chance_for_every_situation_and_risks_for_every_value():
    fitted = priors.embedded()
    assert fitted.chances.keys() == set(priors.Situation)
    assert fitted.risks.keys() == set(Stake)
    assert all(0 < chance < 1 for chance in fitted.chances.values())
