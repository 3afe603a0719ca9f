"""For each kind of check, a later sentence makes the search change an earlier guess."""

import accuracy
import pytest
from logwriter import game_log
from stories import Replay, opening

import mtgo2mtgr
from mtgo2mtgr.game.inference import estimator

FETCH = "(Search your library for a Plains or Island card, put it onto the battlefield, then shuffle.)."


@pytest.fixture
def both(monkeypatch):
    """Convert a story twice: as its first guesses have it, and as the search does."""

    def convert(story):
        log = game_log(opening() + story)
        with monkeypatch.context() as patch:
            patch.setattr(estimator, "REPLAYS", 0)
            [guessed] = mtgo2mtgr.convert(log)
        [searched] = mtgo2mtgr.convert(log)
        assert mtgo2mtgr.validate(guessed.text.encode()) == mtgo2mtgr.validate(searched.text.encode()) == []
        assert searched.contradictions == {}
        return Replay(guessed), Replay(searched)

    return convert


def test_mana_that_had_to_be_there_shows_that_a_shock_land_was_paid_for(both):
    guessed, searched = both("Ada plays [Steam Vents].\nTurn 1: Bo\nAda casts [Shock] targeting Bo.\nTurn 2: Ada")
    assert guessed.life("Ada") == 20
    assert searched.life("Ada") == 18


def test_a_colour_that_had_to_be_there_shows_which_land_was_fetched(both):
    guessed, searched = both(f"""
        Ada plays [Flooded Strand].
        Ada activates an ability of [Flooded Strand] {FETCH}
        Ada casts [Shock] targeting Bo.
        Turn 1: Bo
        Turn 2: Ada""")
    assert guessed.life("Ada") == 19
    assert searched.life("Ada") == 17  # no basic land that it finds gives red


def test_ids_that_were_used_show_that_lands_were_sacrificed(both):
    turns = (f"Ada plays [Mountain {424 + 3 * n}].\nTurn {n + 1}: Bo\nTurn {n + 2}: Ada\n" for n in range(6))
    guessed, searched = both(
        "".join(turns) + "Ada casts [Fireblast 442] targeting Bo.\nAda plays [Forest 446].\nTurn 7: Bo"
    )
    assert guessed.match.contradictions == {"an id gap is not explained": 1}
    assert guessed.names("graveyard") == ["Fireblast"]
    assert searched.names("graveyard") == ["Fireblast", "Mountain", "Mountain"]


def test_a_trigger_that_does_not_fire_shows_that_a_creature_survived(both):
    guessed, searched = both("""
        Ada plays [Plains 424].
        Ada casts [Doomed Traveler 425].
        Turn 1: Bo
        Bo plays [Mountain 427].
        Bo casts [Blaze 428] targeting [Doomed Traveler 425].
        Turn 2: Ada""")
    assert guessed.names("graveyard", "Ada") == ["Doomed Traveler"]
    assert searched.names("graveyard", "Ada") == []


def test_an_upkeep_without_its_trigger_shows_that_a_permanent_has_gone(both):
    guessed, searched = both("""
        Ada casts [Dark Confidant].
        Ada casts [Memnite].
        Turn 1: Bo
        Bo plays [Swamp].
        Bo casts [Innocent Blood].
        Turn 2: Ada
        Turn 2: Bo""")
    assert guessed.names("graveyard", "Ada") == ["Memnite"]
    assert searched.names("graveyard", "Ada") == ["Dark Confidant"]


def test_a_revealed_hand_shows_that_no_land_was_put_into_play(both):
    guessed, searched = both("""
        Ada plays [Forest].
        Ada casts [Arboreal Grazer].
        Ada puts a triggered ability from [Arboreal Grazer] onto the stack (When this creature enters, you may put a land card from your hand onto the battlefield tapped.).
        Turn 1: Bo
        Bo plays [Island].
        Bo casts [Peek] targeting Ada.
        Ada reveals their hand to [Peek], containing [Opt], [Opt], [Opt], [Shock], and [Shock].
        Turn 2: Ada""")  # noqa: E501
    assert guessed.match.contradictions == {"a revealed hand has another size": 1}
    assert len(guessed.names("battlefield", "Ada")) == 3
    assert len(searched.names("battlefield", "Ada")) == 2


def test_a_player_who_plays_on_shows_that_they_did_not_pay(both):
    guessed, searched = both("""
        Ada plays [Island].
        Ada casts [Gitaxian Probe] targeting Bo.
        Ada loses 15 life.
        Turn 1: Bo
        Bo plays [Mountain].
        Bo casts [Lightning Bolt] targeting Ada.
        Turn 2: Ada
        Ada plays [Island].""")
    assert guessed.match.contradictions == {"a player at 0 life plays on": 1}
    assert searched.life("Ada") == 2


def test_a_loser_who_must_be_dead_shows_that_they_paid(both):
    guessed, searched = both("""
        Ada plays [Steam Vents].
        Ada loses 15 life.
        Turn 1: Bo
        Bo plays [Mountain].
        Bo casts [Lightning Bolt] targeting Ada.
        Bo wins the game.""")
    assert guessed.life("Ada") == 2
    assert searched.life("Ada") == 0


def test_a_permanent_that_acts_shows_that_another_was_sacrificed(both):
    guessed, searched = both("""
        Ada casts [Memnite].
        Ada casts [Memnite].
        Ada casts [Ornithopter].
        Turn 1: Bo
        Bo plays [Swamp].
        Bo casts [Innocent Blood].
        Turn 2: Ada
        Bo is being attacked by [Memnite] and [Memnite]
        Turn 2: Bo""")
    assert guessed.names("graveyard", "Ada") != ["Ornithopter"]
    assert searched.names("graveyard", "Ada") == ["Ornithopter"]


def test_the_search_improves_the_scores(shared, monkeypatch):
    games = list(accuracy.games_in(shared / "simulated/constructed"))[:25]
    searched = accuracy.measure(games)
    monkeypatch.setattr(estimator, "REPLAYS", 0)
    guessed = accuracy.measure(games)
    assert searched["life"] > guessed["life"] + 0.05
    assert searched["contradictions"] < guessed["contradictions"]
