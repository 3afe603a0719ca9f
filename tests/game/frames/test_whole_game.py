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


def test_a_cost_that_mtgo_lowers(text):
    assert re.findall(r'"([^"]+)" cost (\S+) -> (\S+)', text) == [("Mystical Dispute", "{2}{U}", "{U}")]


def test_mana_is_written_where_one_colour_fits(text):
    assert re.search(
        r'"Undercity Sewers" tap by (cost:#\d+)\n.*"Field of Ruin" tap .*\n.*\n.*\n.* pay \{B\}\{C\} by \1', text
    )


def test_damage_for_energy_is_what_was_paid(text):
    assert re.search(r'"energy" 3 -> 2 .*\n.*"Galvanic Discharge" damage #\d+ "Wan Shi Tong, Librarian" 1 ', text)


def test_nobody_passes_within_a_resolution(text):
    resolutions = re.findall(r"(?s)(#\d+) resolve\n(.*?)\1 cease", text)
    assert resolutions and not any(" pass\n" in lines for _, lines in resolutions)


def test_a_dead_token_ceases_in_the_same_step(text):
    assert re.search(r'"Orc Army" move battlefield -> graveyard .*\n.*"Orc Army" cease', text)
