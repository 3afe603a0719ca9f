"""Cards that come out wrong unless every word of a sentence is read, and effects that last or replace others."""

import json

import pytest
from stories import fight, play

BEARS = "Grizzly Bears"
ATTACK = f"Bo is being attacked by [{BEARS}]\n"


def test_exiling_a_library_leaves_the_battlefield_alone():
    game = play(f"""
        Ada casts [{BEARS}].
        Ada casts [Leveler].
        Ada puts a triggered ability from [Leveler] onto the stack (When this creature enters, exile all cards from your library.).
        """)  # noqa: E501
    assert game.names("battlefield") == [BEARS, "Leveler"]
    assert len(game.names("exile")) == 53


def test_a_player_who_cannot_lose_plays_on_below_zero():
    game = play("""
        Ada casts [Platinum Angel].
        Ada loses 19 life.
        Turn 1: Bo
        Bo casts [Lightning Bolt] targeting Ada.
        Turn 2: Ada
        Ada plays [Forest].""")
    assert game.life("Ada") == -2
    assert "Platinum Angel" in game.names("battlefield")


def test_damage_that_cannot_be_prevented_goes_through_a_fog():
    assert fight([BEARS], [], f"{ATTACK}Bo casts [Fog].").life("Bo") == 20
    assert fight([BEARS], [], f"{ATTACK}Ada casts [Skullcrack] targeting Bo.\nBo casts [Fog].").life("Bo") == 15


def test_damage_from_a_chosen_colour_is_prevented():
    assert fight([BEARS], [], f"{ATTACK}Bo casts [Prismatic Strands].").life("Bo") == 20


def test_a_card_named_after_its_verb():
    game = fight([BEARS], [], f"{ATTACK}Bo casts [Exile] targeting [{BEARS}].")
    assert game.names("exile") == [BEARS]
    assert game.life("Bo") == 22


def test_no_life_is_gained_for_a_target_that_was_not_chosen():
    game = play("""
        Ada casts [Solitude].
        Ada puts a triggered ability from [Solitude] onto the stack (When this creature enters, exile up to one other target creature.).
        """)  # noqa: E501
    assert game.life("Ada") == 20
    assert game.life("Bo") == 20


def test_a_condition_on_the_target_is_checked():
    assert play("Bo plays [Swamp].\nAda casts [Pyroblast] targeting [Swamp].").names("battlefield") == ["Swamp"]


def test_a_replacement_adds_to_the_counters_that_are_put():
    game = play(f"""
        Ada casts [Hardened Scales].
        Ada casts [{BEARS}].
        Ada casts [Battlegrowth] targeting [{BEARS}].""")
    assert game.permanent(BEARS).pt == "4/4"


def test_an_emblem_outlasts_its_planeswalker():
    game = play(f"""
        Ada casts [{BEARS}].
        Ada casts [Gideon, Ally of Zendikar].
        Ada activates an ability of [Gideon, Ally of Zendikar] (You get an emblem with "Creatures you control get +1/+1.").
        """)  # noqa: E501
    assert game.names("graveyard") == ["Gideon, Ally of Zendikar"]
    assert game.permanent(BEARS).pt == "3/3"


def test_ward_costs_the_life_of_the_player_who_targets():
    game = play("""
        Bo casts [Sedgemoor Witch].
        Ada casts [Shock] targeting [Sedgemoor Witch].
        Bo puts a triggered ability from [Sedgemoor Witch] onto the stack (Ward).""")
    assert game.life("Ada") == 17
    assert game.life("Bo") == 20


def test_entering_is_replaced():
    game = play(f"""
        Bo casts [Containment Priest].
        Ada discards [{BEARS}].
        Ada casts [Zombify] targeting [{BEARS}].""")
    assert game.names("exile") == [BEARS]


def test_a_creature_with_undying_comes_back():
    game = play("""
        Ada casts [Young Wolf].
        Bo casts [Shock] targeting [Young Wolf].
        Ada puts a triggered ability from [Young Wolf] onto the stack (Undying).""")
    assert game.permanent("Young Wolf").pt == "2/2"


def test_a_discarded_card_is_not_the_cost_of_its_own_unearth():
    game = play("Ada discards [Dregscape Zombie].\nAda activates an ability of [Dregscape Zombie] (Unearth).")
    assert game.has('"Dregscape Zombie" move graveyard -> battlefield')
    assert game.names("graveyard") == []


def test_a_spell_swaps_all_creatures_with_those_in_the_graveyards():
    game = play(f"""
        Ada discards [{BEARS}].
        Bo casts [Hill Giant].
        Ada casts [Living Death].""")
    assert game.names("battlefield") == [BEARS]


def test_a_land_that_has_become_a_mountain_does_no_damage():
    game = play("""
        Ada casts [Blood Moon].
        Ada plays [Ancient Tomb].
        Ada casts [Shock] targeting Bo.""")
    assert game.life("Ada") == 20


def test_the_second_door_of_a_room_is_paid_for_and_then_works(tmp_path):
    door = {"type_line": "Enchantment — Room", "mana_cost": "{B}"}
    faces = [door | {"name": "Porch"}, door | {"name": "Gym", "oracle_text": "Creatures you control get +1/+1."}]
    cards = tmp_path / "cards.json"
    cards.write_text(json.dumps([{"name": "Porch // Gym", "layout": "split", "card_faces": faces}]))
    story = """
        Ada plays [Swamp].
        Ada plays [Swamp].
        Ada casts [Memnite].
        Ada casts [Porch].
        """
    locked = play(story, cards=cards)
    unlocked = play(story + "Ada unlocks the door to the [Gym] on the right.", cards=cards)
    assert locked.permanent("Memnite").pt == "1/1"
    assert unlocked.permanent("Memnite").pt == "2/2"
    assert not locked.has('"Swamp" tap', '"Swamp" tap')
    assert unlocked.has('"Swamp" tap', '"Swamp" tap')


@pytest.mark.parametrize("jailer", ["Journey to Nowhere", "Oblivion Ring"])
def test_the_exiled_card_comes_back_and_not_what_exiled_it(jailer):
    game = play(f"""
        Bo casts [{BEARS}].
        Ada casts [{jailer}].
        Ada puts a triggered ability from [{jailer}] onto the stack targeting [{BEARS}] (When this enchantment enters, exile...).
        Bo casts [Disenchant] targeting [{jailer}].
        Ada puts a triggered ability from [{jailer}] onto the stack (When this enchantment leaves the battlefield, return the exiled card to the battlefield under its ow...).
        """)  # noqa: E501
    assert game.names("battlefield") == [BEARS]


def test_simpler_text_may_have_several_paragraphs():
    game = play(f"Ada discards [{BEARS}].\nAda casts [Animate Dead] targeting [{BEARS}].")
    assert game.permanent(BEARS).pt == "1/2"


def test_a_token_from_a_granted_trigger_is_made_once():
    game = fight(
        [BEARS],
        [],
        f"""
        Ada casts [Launch the Fleet] targeting [{BEARS}].
        {ATTACK}
        Ada puts a triggered ability from [{BEARS}] onto the stack (Whenever this creature attacks, create a 1/1 white Soldier creature token that's tapped and attack...).
        Ada's [{BEARS}] creates a Soldier token.
        Ada puts [Soldier] token onto the battlefield attacking Bo""",  # noqa: E501
    )
    assert game.names("battlefield") == [BEARS, "Soldier"]
    assert game.life("Bo") == 17


def test_all_other_creatures_leaves_out_the_target():
    game = fight([BEARS, BEARS], [], f"Ada casts [Echoing Courage] targeting [{BEARS}].\n{ATTACK}")
    assert game.life("Bo") == 16
