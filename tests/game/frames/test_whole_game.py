"""What the frames of a real game settle."""

import re

import pytest

import mtgo2mtgr


@pytest.fixture(scope="module")
def text(shared):
    [match] = mtgo2mtgr.convert((shared / "logs/client/whole-game.log").read_bytes())
    return match.text


def test_each_delayed_trigger_comes_from_an_effect_that_then_ends(text):
    effects = re.findall(r"new effect (#\d+)", text)
    assert len(effects) == 3
    assert re.findall(r"in stack from (#\d+)\n\S+ +\1 cease", text) == effects


def test_life_for_a_shock_land_is_a_choice_of_that_land(text):
    assert len(re.findall(r'(#\d+) "[^"]+" choose option "pay 2 life"\n.* life .* by \1\n', text)) == 4


def test_a_cost_that_mtgo_lowers_is_written(text):
    assert re.findall(r'"([^"]+)" cost (\S+) -> (\S+)', text) == [("Mystical Dispute", "{2}{U}", "{U}")]


def test_every_land_that_taps_has_a_mana_ability_and_all_its_mana_is_spent(text):
    abilities = re.findall(r"new ability (#\d+) mana of .*\n.* tap by cost:\1\n.* add \{.\} by \1\b", text)
    assert len(abilities) == text.count(" add {") == 51
    assert sum(mana.count("{") for mana in re.findall(r" pay (\S+)", text)) == 51


def test_mana_for_a_generic_cost_is_a_guess_only_if_its_land_has_two_colours(text):
    assert re.search(r'"Phelia, Exuberant Shepherd" cast .*\n.* pay \{W\}\{.\} by cost:#\d+ ; estimated\n', text)
    assert re.search(r'"Orcish Bowmasters" cast .*\n.* pay \{B\}\{C\} by cost:#\d+\n', text)


def test_the_opponent_looks_at_what_they_surveil(text):
    kept, binned = re.findall(r'new hidden (#\d+) .* top 1\n.*\1 look "orenmarsh_2" .*\n.*\n(.*)', text)
    assert "move" not in kept[1]
    assert f'{binned[0]} "Orcish Bowmasters" move library -> graveyard' in binned[1]


def test_damage_for_energy_is_what_was_paid(text):
    assert re.search(r'"energy" 3 -> 2 .*\n.*"Galvanic Discharge" damage #\d+ "Wan Shi Tong, Librarian" 1 ', text)


def test_nobody_passes_within_a_resolution(text):
    resolutions = re.findall(r"(?s)(#\d+) resolve\n(.*?)\1 cease", text)
    assert resolutions
    assert not any(" pass\n" in lines for _, lines in resolutions)


def test_a_dead_token_ceases_in_the_same_step(text):
    assert re.search(r'"Orc Army" move battlefield -> graveyard .*\n.*"Orc Army" cease', text)
