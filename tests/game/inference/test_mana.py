"""What each spell cost, and what paid for it."""

import pytest
from stories import play


def with_lands(lands, story):
    """Ada has played one of these in each of her turns, and her next turn has begun."""
    turns = (f"Ada plays [{land}].\nTurn {n}: Bo\nTurn {n + 1}: Ada\n" for n, land in enumerate(lands, 1))
    return play("".join(turns) + story)


def tapped(game, player="Ada"):
    return sorted(obj.name for obj in game.state.zone("battlefield", player) if obj.tapped)


def test_the_lands_of_the_right_colours_are_tapped_as_estimates():
    game = with_lands(["Island", "Forest", "Mountain"], "Ada casts [Shock] targeting Bo.")
    assert tapped(game) == ["Mountain"]
    assert all(line.endswith("; estimated") for line in game.lines if " tap by cost:" in line)


def test_a_land_is_kept_for_a_later_spell_that_needs_its_colour():
    game = with_lands(["Mountain", "Forest", "Island"], "Ada casts [Grizzly Bears].\nAda casts [Shock] targeting Bo.")
    assert game.has('"Grizzly Bears" cast', '"Island" tap', '"Shock" cast', '"Mountain" tap')


@pytest.mark.parametrize(("spell", "life"), [("Sol Ring", 20), ("Opt", 19)])
def test_a_pain_land_hurts_only_for_a_colour(spell, life):
    assert with_lands(["Shivan Reef"], f"Ada casts [{spell}].").life("Ada") == life


def test_ancient_tomb_hurts_when_its_mana_is_needed():
    assert with_lands(["Ancient Tomb"], "Ada casts [Mind Stone].").life("Ada") == 18


def test_urborg_lets_a_pain_land_give_black_for_nothing():
    game = with_lands(["Caves of Koilos", "Urborg, Tomb of Yawgmoth"], "Ada casts [Black Knight].")
    assert game.life("Ada") == 20
    assert len(tapped(game)) == 2


def test_under_blood_moon_a_shock_land_enters_untapped_for_nothing():
    story = """
        Ada casts [Blood Moon].
        Ada plays [Breeding Pool].
        Ada casts [Shock] targeting Bo."""
    game = with_lands(["Mountain"] * 3, story)
    assert game.life("Ada") == 20
    assert len(tapped(game)) == 4


def test_affinity_makes_a_spell_cheaper():
    story = "Ada casts [Memnite].\n" * 3 + "Ada casts [Frogmite]."
    assert tapped(with_lands(["Island"] * 4, story)) == ["Island"]


def test_domain_makes_a_spell_cheaper():
    lands = ["Plains", "Island", "Swamp", "Mountain", "Forest"]
    assert len(tapped(with_lands(lands, "Ada casts [Scion of Draco]."))) == 2


def test_a_tax_makes_a_spell_dearer():
    story = "Ada casts [Thalia, Guardian of Thraben].\nAda casts [Shock] targeting Bo."
    assert len(tapped(with_lands(["Plains", "Plains", "Mountain", "Mountain", "Mountain"], story))) == 4


def test_x_is_paid_for():
    assert len(tapped(with_lands(["Mountain"] * 5, "Ada casts [Blaze] targeting Bo.(X is 3.)"))) == 4


def test_a_ritual_pays_for_the_next_spell():
    game = with_lands(["Swamp", "Swamp"], "Ada casts [Dark Ritual].\nAda casts [Hypnotic Specter].")
    assert tapped(game) == ["Swamp"]


def test_a_rock_pays_at_once_and_a_creature_does_not():
    story = """
        Ada casts [Llanowar Elves].
        Ada casts [Sol Ring].
        Ada casts [Mind Stone]."""
    assert tapped(with_lands(["Forest", "Forest"], story)) == ["Forest", "Forest", "Sol Ring"]


@pytest.mark.parametrize(("lands", "left"), [(["Mountain"], []), (["Mountain", "Mountain"], ["Lotus Petal"])])
def test_a_source_is_sacrificed_only_when_it_is_needed(lands, left):
    game = with_lands(lands, "Ada casts [Lotus Petal].\nAda casts [Goblin Piker].")
    assert [name for name in game.names("battlefield") if name == "Lotus Petal"] == left


@pytest.mark.parametrize(("lands", "life"), [(["Island"], 16), (["Swamp"] * 3, 20)])
def test_phyrexian_symbols_cost_life_when_there_is_no_mana_for_them(lands, life):
    assert with_lands(lands, "Ada casts [Memnite].\nAda casts [Dismember] targeting [Memnite].").life("Ada") == life


@pytest.mark.parametrize(("swamps", "life"), [(1, 16), (4, 20)])
def test_a_cost_that_the_sentence_does_not_name_is_paid_when_the_mana_is_not_there(swamps, life):
    story = "Ada casts [Memnite].\nAda casts [Snuff Out] targeting [Memnite]."
    assert with_lands(["Swamp"] * swamps, story).life("Ada") == life
