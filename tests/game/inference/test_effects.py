"""What cards do that the log leaves out."""

import pytest
from stories import fight, play

BEARS = "Grizzly Bears"
LANDFALL = """Ada plays [Forest].
    Ada puts a triggered ability from [Omnath, Locus of Creation] onto the stack (Whenever a land you control ent...).
"""
FETCH = "(Search your library for a Mountain or Plains card, put it onto the battlefield, then shuffle.)"


def test_a_spell_resolves_with_estimated_effects():
    game = play("Ada casts [Lightning Helix] targeting Bo.")
    start = game.lines.index('"Lightning Helix" cast from hand')
    assert game.lines[start + 1 : start + 7] == [
        '"Lightning Helix" target "Bo"',
        '"Lightning Helix" resolve',
        '"Lightning Helix" damage "Bo" 3 by #1 ; estimated',
        '"Bo" life 20 -> 17 by #1 ; estimated',
        '"Ada" life 20 -> 23 by #1 ; estimated',
        '"Lightning Helix" move stack -> graveyard by rule:resolve',
    ]


@pytest.mark.parametrize(
    ("story", "lives"),
    [
        ("Ada casts [Thoughtseize] targeting Bo.\nBo discards [Opt].", (18, 20)),
        ("Ada casts [Blaze] targeting Bo.(X is 4.)", (20, 16)),
        ("Ada casts [Burst Lightning] with kicker targeting Bo.", (20, 16)),
        ("Ada casts [Doomsday].", (10, 20)),
        ("Ada plays [Multiversal Passage].\nAda casts [Opt].", (18, 20)),
        (f"Bo casts [{BEARS}].\nAda plays [Mountain].\nAda casts [Searing Blaze] targeting Bo and [{BEARS}].",
         (20, 17)),
        ("Ada plays [Mutavault].\nAda casts [Price of Progress].", (18, 20)),
        ("Bo plays [Mutavault].\nAda casts [Molten Rain] targeting [Mutavault].", (20, 18)),
        ("Bo plays [Forest].\nAda casts [Molten Rain] targeting [Forest].", (20, 20)),
        ("Ada discards [Opt].\nAda casts [Grab the Prize].", (20, 18)),
        ("Ada discards [Forest].\nAda casts [Grab the Prize].", (20, 20)),
        ("Ada casts [Omnath, Locus of Creation].\n" + LANDFALL * 2, (24, 20)),
        ("Ada casts [Omnath, Locus of Creation].\n" + LANDFALL * 4, (24, 16)),
        ("Ada casts [Gitaxian Probe] targeting Bo.", (18, 20)),
        ("Ada casts [Night's Whisper].\nAda draws two cards with [Night's Whisper].", (18, 20)),
        ("Ada casts [Healing Salve] choosing \"Target player gains 3 life.\" targeting Ada.\nAda gains 3 life.",
         (23, 20)),
        ("Ada plays [Ancient Tomb].\nAda casts [Mind Stone].", (18, 20)),
        ("Ada plays [Shivan Reef].\nAda casts [Opt].", (19, 20)),
        ("Ada plays [Shivan Reef].\nAda casts [Bonesplitter].", (20, 20)),
        ("Ada discards [Street Wraith].\nAda cycles [Street Wraith].", (18, 20)),
        ("Ada casts [Opt].\nAda casts [Grapeshot] targeting Bo.\n"
         "Ada puts a triggered ability from [Grapeshot] onto the stack (Storm).", (20, 18)),
        ("Ada casts [Opt].\nBo casts [Force of Will] by paying 1 life and exiling a blue card from your hand "
         "targeting [Opt].", (20, 19)),
    ],
)  # fmt: skip
def test_life_changes_that_the_log_leaves_out_are_worked_out(story, lives):
    game = play(story)
    assert (game.life("Ada"), game.life("Bo")) == lives


def test_a_shock_land_comes_in_untapped_only_if_its_mana_is_needed():
    assert play("Ada plays [Steam Vents].\nAda casts [Opt].").life("Ada") == 18
    assert play("Ada plays [Steam Vents].\nTurn 1: Bo\nAda casts [Opt].").life("Ada") == 18
    game = play("Ada plays [Steam Vents].")
    assert game.life("Ada") == 20
    assert game.permanent("Steam Vents").tapped is True


def test_a_fetched_land_is_named_by_the_id_that_it_must_have_had():
    story = f"""
        Ada plays [Arid Mesa 424].
        Ada activates an ability of [Arid Mesa 424] {FETCH}
        Ada casts [Shock 428] targeting Bo.
        Turn 1: Bo
        Bo casts [Stone Rain 431] targeting [Sacred Foundry 427]."""
    game = play(story)
    assert game.has('"Ada" life 20 -> 19', '"Arid Mesa" move battlefield -> graveyard as sacrifice by cost:',
                    '"Ada" search library', '"Sacred Foundry" move library -> battlefield', '"Ada" life 19 -> 17',
                    '"Ada" shuffle')  # fmt: skip
    assert game.state.players["Ada"].library == 52


def test_a_fetched_land_that_is_named_only_later_has_that_name_from_the_start():
    story = f"""
        Ada plays [Arid Mesa 424].
        Ada activates an ability of [Arid Mesa 424] {FETCH}
        Turn 1: Bo
        Bo casts [Armageddon 429].
        Turn 2: Ada
        Ada casts [Life from the Loam 433] targeting [Plains 430]."""
    assert play(story).has('"Plains" move library -> battlefield', '"Plains" move battlefield -> graveyard as destroy')


def test_removal_exiles_its_target_and_a_sweeper_kills_the_small():
    story = "Ada casts [Swords to Plowshares] targeting [Hill Giant].\nAda casts [Pyroclasm]."
    game = fight([BEARS, "Craw Wurm"], ["Hill Giant", "Llanowar Elves"], story)
    assert game.names("battlefield") == ["Craw Wurm"]
    assert game.names("exile") == ["Hill Giant"]
    assert game.life("Bo") == 23


def test_an_evoked_creature_does_its_work_and_is_sacrificed():
    story = f"""Ada exiles [Ephemerate] with with [Solitude]'s ability.
        Ada casts [Solitude] by exiling a white card from your hand with evoke.
        Ada puts a triggered ability from [Solitude] onto the stack (Evoke).
        Ada puts a triggered ability from [Solitude] onto the stack (When this creature enters, exile up to one other target creature. That creature's contr...) targeting [{BEARS}]."""  # noqa: E501
    game = fight([], [BEARS], story)
    assert game.names("exile") == ["Ephemerate", BEARS]
    assert game.names("graveyard") == ["Solitude"]
    assert game.life("Bo") == 22
    assert len(game.names("hand", "Ada")) == 6


def test_delve_and_flashback_exile_cards_from_the_graveyard():
    story = """
        Ada mills [Opt], [Island], and [Firebolt].
        Ada exiles [Opt] and [Island] with with [Murktide Regent].
        Ada casts [Murktide Regent].
        Ada casts [Firebolt] with Flashback {4R} from the graveyard targeting Bo."""
    game = play(story)
    assert game.names("exile") == ["Firebolt", "Island", "Opt"]
    assert game.permanent("Murktide Regent").pt == "4/4"


def test_a_clue_is_sacrificed_and_ceases_and_a_treasure_goes_when_an_id_says_so():
    story = """
        Ada casts [Strike It Rich 424].
        Ada's [Strike It Rich 424] creates a Treasure Token.
        Ada casts [Thraben Inspector 428].
        Ada puts a triggered ability from [Thraben Inspector 428] onto the stack (When this creature enters, in...).
        Ada's [Thraben Inspector 428] creates a Clue Token.
        Ada activates an ability of [Clue Token 431] (Draw a card.)"""
    game = play(story)
    assert game.has('"Treasure" move battlefield -> graveyard as sacrifice', '"Clue" cease by rule:sba')
    assert game.names("battlefield") == ["Thraben Inspector"]
    assert game.match.contradictions == {}


def test_a_size_follows_what_it_depends_on():
    game = play("Ada mills [Opt] and [Island].\nAda casts [Tarmogoyf].\nAda casts [Glorious Anthem].\n"
                "Ada loses 10 life.\n"
                "Ada casts [Death's Shadow].\nAda casts [Walking Ballista].(X is 2.)")  # fmt: skip
    assert [game.permanent(name).pt for name in ("Tarmogoyf", "Death's Shadow", "Walking Ballista")] == [
        "3/4",
        "4/4",
        "3/3",
    ]


def test_planeswalkers_die_by_the_legend_rule_and_at_zero_loyalty():
    story = """
        Ada casts [Jace Beleren].
        Ada casts [Jace Beleren].
        Ada casts [Lightning Bolt] targeting [Jace Beleren]."""
    assert play(story).names("graveyard") == ["Jace Beleren", "Jace Beleren", "Lightning Bolt"]


def test_a_saga_ends_after_its_last_chapter():
    game = play("""
        Ada casts [History of Benalia].
        Turn 1: Bo
        Turn 2: Ada
        Turn 2: Bo
        Turn 3: Ada""")
    assert game.has('"History of Benalia" counters "lore" 2 -> 3 by rule:lore')
    assert game.names("graveyard") == ["History of Benalia"]


def test_what_is_exiled_until_its_jailer_leaves_comes_back():
    trigger = "(When this enchantment enters, exile target nonland permanent an opponent controls until this en...)"
    story = f"""
        Ada casts [Banishing Light].
        Ada puts a triggered ability from [Banishing Light] onto the stack {trigger} targeting [{BEARS}].
        Turn 2: Bo
        Bo casts [Disenchant] targeting [Banishing Light]."""
    game = fight([], [BEARS], story)
    assert game.has(f'"{BEARS}" move battlefield -> exile with #', f'"{BEARS}" move exile -> battlefield')


def test_hidden_cards_keep_hands_and_libraries_right():
    story = """
        Ada casts [Brainstorm].
        Ada draws three cards with [Brainstorm].
        Ada casts [Impulse].
        Turn 1: Bo
        Turn 2: Ada"""
    game = play(story)
    assert len(game.names("hand", "Ada")) == 8
    assert game.state.players["Ada"].library == 50


def test_a_creature_that_attacks_later_did_not_die():
    story = f"""
        Ada casts [{BEARS} 424].
        Turn 1: Bo
        Bo casts [Shock 426] targeting [{BEARS} 424].
        Turn 2: Ada
        """
    game = play(story + f"Bo is being attacked by [{BEARS} 424]")
    assert not game.has(f'"{BEARS}" move battlefield')
    assert game.match.contradictions == {"an estimate had to be forced": 1}


def test_a_card_that_returns_with_a_new_id_died_in_the_turn_of_that_id():
    story = f"""
        Ada casts [{BEARS} 424].
        Turn 1: Bo
        Bo plays [Swamp 427].
        Turn 2: Ada
        Turn 2: Bo
        Turn 3: Ada
        Ada casts [Raise Dead 431] targeting [{BEARS} 426]."""
    assert play(story).has("turn 2", f'"{BEARS}" move battlefield -> graveyard by ? ; estimated', "turn 3")


def test_an_earlier_guess_is_revised_rather_than_a_player_left_playing_at_zero():
    game = play(
        """
        Ada plays [Steam Vents].
        Ada casts [Opt].
        Ada loses 18 life.
        Turn 1: Bo
        Turn 2: Ada
        Ada plays [Island]."""
    )
    assert game.life("Ada") == 2
    assert game.match.contradictions == {}
    assert game.has('"Steam Vents" tap by')


def test_damage_stands_when_its_victim_plays_on_and_the_life_that_saved_them_has_no_cause():
    game = play("""
        Bo loses 18 life.
        Ada casts [Lava Spike] targeting Bo.
        Turn 1: Bo
        Bo plays [Island].""")
    assert game.life("Bo") == 1
    assert game.match.contradictions == {"a player at 0 life plays on": 1}
    assert game.has('"Lava Spike" damage "Bo" 3', '"Bo" life 2 -> 4 by ?', '"Bo" life 4 -> 1')


def test_no_estimates_writes_only_what_the_log_states_or_forces():
    story = f"""
        Ada casts [{BEARS}].
        Turn 1: Bo
        Bo casts [Shock] targeting [{BEARS}].
        Bo casts [Lava Spike] targeting Ada."""
    game = play(story, estimates=False)
    assert "estimated" not in game.match.text.lower()
    assert game.life("Ada") == 20
    assert game.names("battlefield") == [BEARS]
    assert game.tags["LOG_Unknown"] == "life hand library battlefield graveyard"


def test_an_anthem_reaches_every_creature_of_a_crowded_battlefield():
    game = play("Ada casts [Glorious Anthem].\n" + "Ada casts [Memnite].\n" * 200)
    assert {card.pt for card in game.state.zone("battlefield")} == {None, "2/2"}


def test_a_graveyard_goes_to_the_bottom_of_the_library():
    game = play("""
        Bo mills [Opt] and [Island].
        Ada casts [Endurance].
        Ada puts a triggered ability from [Endurance] onto the stack (When Endurance enters, up t...) targeting Bo.""")
    assert game.names("graveyard") == []
    assert game.state.players["Bo"].library == 53


def test_the_dead_and_the_living_change_places():
    game = fight([BEARS], ["Memnite"], "Ada mills [Street Wraith].\nAda casts [Living End].")
    assert game.names("battlefield") == ["Street Wraith"]


def test_damage_that_exiles_what_it_kills():
    assert fight([], [BEARS], "Ada casts [Anger of the Gods].").names("exile") == [BEARS]


@pytest.mark.parametrize(
    ("name", "life"), [("Kaito, Bane of Nightmares", 17), ("Heart of Kiran", 16), ("Mutavault", 18)]
)
def test_what_attacks_without_being_seen_to_become_a_creature_has_its_own_size(name, life):
    assert fight([name], [], f"Bo is being attacked by [{name}]").life("Bo") == life
