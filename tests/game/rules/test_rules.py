"""The rules, played without a log."""

import pytest
from games import Game

from mtgo2mtgr.game.rules import questions
from mtgo2mtgr.game.state.events import ChangeLife

BEARS = "Grizzly Bears"


@pytest.fixture
def game():
    return Game()


def test_an_event_that_is_vetoed_does_not_happen(game):
    game.state.vetoes[ChangeLife] = lambda event: True
    game.cast(game.ada, "It deals 3 damage to any target.", game.bo)
    assert game.bo.life == 20
    assert not any(isinstance(event, ChangeLife) for event in game.state.events)


def test_a_listener_hears_of_an_event_once_it_has_happened(game):
    heard = []
    game.state.listeners[ChangeLife] = lambda event: heard.append((event.change, game.bo.life))
    game.cast(game.ada, "It deals 3 damage to any target.", game.bo)
    assert heard == [(-3, 17)]


def test_going_back_to_a_snapshot_takes_later_spells_off_the_stack(game):
    snapshot = game.state.snapshot()
    game.announce(game.ada, "It deals 3 damage to any target.", game.bo)
    assert game.state.objects_in("stack")
    snapshot.restore()
    assert not game.state.objects_in("stack")
    assert not game.state.stack


def test_lethal_damage_destroys_and_less_wears_off(game):
    bears = game.put(game.bo, BEARS)
    for _ in range(2):
        game.end_turn()
        game.cast(game.ada, "It deals 1 damage to any target.", bears)
    assert bears.zone == "battlefield"
    game.cast(game.ada, "It deals 1 damage to any target.", bears)
    assert bears.zone == "graveyard"


def test_a_size_is_its_base_then_bonuses_then_counters(game):
    land = game.put(game.ada, "Forest")
    game.put(game.ada, "Enchantment", "Creatures you control get +1/+1 and have trample.")
    game.cast(game.ada, "Target land becomes a 3/3 creature until end of turn. Put a +1/+1 counter on it.", land)
    game.cast(game.ada, "Target creature gets +2/+0 until end of turn.", land)
    assert land.status.types == "creature land"
    assert land.status.size == (7, 5)
    assert "trample" in land.traits
    game.end_turn()
    assert land.status.types == "land"
    assert land.status.size is None


def test_a_replacement_effect_changes_where_a_card_goes(game):
    game.put(
        game.ada, "Enchantment", "If a card would be put into an opponent's graveyard from anywhere, exile it instead."
    )
    bears = game.put(game.bo, BEARS)
    spell = game.cast(game.ada, "Destroy target creature.", bears)
    assert bears.zone == "exile"
    assert spell.zone == "graveyard"


def test_protection_prevents_damage(game):
    knight = game.put(game.bo, "Creature", "Protection from creatures", (1, 1))
    game.attack(game.put(game.ada, BEARS), knight)
    assert knight.zone == "battlefield"


def test_a_target_that_has_left_and_come_back_is_a_new_object(game):
    bears = game.put(game.bo, BEARS)
    game.announce(game.ada, "Destroy target creature.", bears)
    game.cast(game.bo, "Exile target creature, then return it to the battlefield.", bears)
    assert bears.zone == "battlefield"


def test_trample_assigns_what_is_left_to_the_player(game):
    game.attack(game.put(game.ada, "Creature", "Trample, lifelink", (5, 5)), game.put(game.bo, BEARS))
    assert game.ada.life == 25
    assert game.bo.life == 17


@pytest.mark.parametrize(("answer", "life", "tapped"), [(True, 18, False), (False, 20, True)])
def test_a_shock_land_asks(answer, life, tapped):
    game = Game({questions.PaysToUntap: lambda question: answer})
    assert game.put(game.ada, "Steam Vents").status.is_tapped == tapped
    assert game.ada.life == life


def test_a_sacrifice_asks_which():
    game = Game({questions.WhichObjects: lambda question: question.candidates[-1:]})
    creatures = [game.put(game.bo, BEARS) for _ in range(2)]
    game.cast(game.ada, "Each opponent sacrifices a creature.")
    assert [creature.zone for creature in creatures] == ["battlefield", "graveyard"]
