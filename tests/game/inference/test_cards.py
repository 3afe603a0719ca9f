"""Kinds of card, each in a short log."""

import pytest
from stories import fight, play


def test_milling_as_a_cost_is_caused_by_the_cost():
    game = play("Ada casts [Millikin].\nAda activates an ability of [Rot Farm Skeleton] (Return this card...).")
    assert any("as mill by cost:" in line for line in game.lines)


def test_a_cost_that_names_lands_and_the_card_itself_takes_both():
    story = """
        Ada plays [Forest].
        Ada plays [Island].
        Ada casts [Sandstone Deadfall].
        Bo casts [Grizzly Bears].
        Ada activates an ability of [Sandstone Deadfall] (Destroy target attacking creature.) targeting [Grizzly Bears]."""  # noqa: E501
    assert play(story).names("battlefield") == []


def test_two_counters_on_a_creature_go_on_one_creature(tmp_path):
    (tmp_path / "cards.yaml").write_text("Opt: Put two +1/+1 counters on a creature you control.")
    game = play("Ada casts [Grizzly Bears].\nAda casts [Gray Ogre].\nAda casts [Opt].", mappings=tmp_path)
    assert sorted(creature.pt for creature in game.state.zone("battlefield")) == ["2/2", "4/4"]


def test_damage_is_doubled():
    assert play("Ada casts [Furnace of Rath].\nAda casts [Lightning Bolt] targeting Bo.").life("Bo") == 14


def test_a_copy_of_a_spell_resolves():
    game = play("Ada casts [Lightning Bolt] targeting Bo.\nAda casts [Twincast] targeting [Lightning Bolt].")
    assert game.life("Bo") == 14


def test_domain_is_counted():
    assert play("Ada plays [Mountain].\nAda casts [Tribal Flames] targeting Bo.").life("Bo") == 19


def test_a_leveler_starts_without_its_bands():
    assert fight(["Kabira Vindicator", "Grizzly Bears"], [], "Bo is being attacked by [Grizzly Bears]").life("Bo") == 18


def test_a_changeling_has_a_lords_bonus():
    game = fight(["Goblin King", "Changeling Outcast"], [], "Bo is being attacked by [Changeling Outcast]")
    assert game.life("Bo") == 18


@pytest.mark.parametrize(
    ("story", "lives"),
    [
        ("Ada casts [Sulfuric Vortex].\nAda casts [Leyline of Punishment].\n"
         "Ada casts [Lightning Helix] targeting Bo.", (20, 17)),
        ("Ada casts [Rhox Faithmender].\nAda casts [Lightning Helix] targeting Bo.", (26, 17)),
        ("Ada casts [Torbran, Thane of Red Fell].\nAda casts [Shock] targeting Bo.\n"
         "Ada casts [Shock] targeting Ada.", (18, 16)),
        ("Bo casts [Mending Hands] targeting Bo.\nAda casts [Lava Axe] targeting Bo.", (20, 19)),
        ("Ada casts [Opt].\nAda casts [Opt].\nAda casts [Grapeshot] targeting Bo.\n"
         "Ada puts a triggered ability from [Grapeshot] onto the stack (2 spells cast before Grapeshot"
         " this turn.).", (20, 17)),
        ("Ada casts [Pyromatics] with Replicate {1R} (Replicated 3 times) targeting Bo.\n"
         "Ada puts a triggered ability from [Pyromatics] onto the stack (Replicate {1R}).", (20, 16)),
        ("Ada casts [Mana Crypt].\nAda puts a triggered ability from [Mana Crypt] onto the stack "
         "(At the beginning of your "
         "upkeep, flip a coin. If you lose the flip, this artifact deals 3 damage to you.).\nAda lost"
         " the flip.", (17, 20)),
        ("Ada casts [Hill Giant].\nAda casts [Fling] targeting Bo.", (20, 17)),
        ("Ada casts [Warstorm Surge].\nAda casts [Craw Wurm].\n"
         "Ada puts a triggered ability from [Warstorm Surge] onto the stack "
         "(Whenever a creature you control enters, it deals damage equal to its power to any target.)"
         " targeting Bo.", (20, 14)),
        ("Ada casts [Shock] targeting Bo.\n[Shock] deals 2 damage to Bo.", (20, 18)),
        ("Ada plays [Arid Mesa].\nAda paid 1 life.\nAda activates an ability of [Arid Mesa] (Search "
         "your library...).", (19, 20)),
    ],
)  # fmt: skip
def test_each_kind_of_card_changes_life_as_it_says(story, lives):
    game = play(story)
    assert (game.life("Ada"), game.life("Bo")) == lives


@pytest.mark.parametrize(
    ("ada", "story", "life"),
    [
        (["Doran, the Siege Tower"], "Bo is being attacked by [Doran, the Siege Tower]", 15),
        (["Grizzly Bears", "Paladin Class"], "Ada's [Paladin Class] becomes level 2.\n"
         "Bo is being attacked by [Grizzly Bears]", 17),
        (["Craw Wurm"], "Bo casts [Frogify] targeting [Craw Wurm].\nBo is being attacked by [Craw Wurm]", 19),
        (["Baneslayer Angel"], "Bo casts [Turn to Frog] targeting [Baneslayer Angel].\n"
         "Bo is being attacked by [Baneslayer Angel]", 19),
        (["Grizzly Bears"], "Ada's [Cut In] creates a Royal attached to [Grizzly Bears].\n"
         "Bo is being attacked by [Grizzly Bears]", 17),
        ([], "Ada casts [Phyrexian Fleshgorger] with Prototype.\nBo is being attacked by [Phyrexian Fleshgorger]", 17),
        (["Grizzly Bears"], "Bo is being attacked by [Grizzly Bears]\n"
         "Ada puts [Hill Giant] onto the battlefield attacking Bo", 15),
    ],
)  # fmt: skip
def test_an_attack_deals_what_the_cards_make_of_it(ada, story, life):
    assert fight(ada, [], story).life("Bo") == life


def test_a_creature_without_abilities_has_no_lifelink():
    story = "Bo casts [Turn to Frog] targeting [Baneslayer Angel].\nBo is being attacked by [Baneslayer Angel]"
    assert fight(["Baneslayer Angel"], [], story).life("Ada") == 20


def test_a_delayed_trigger_takes_what_its_source_made():
    story = """Bo is being attacked by [Voice of Victory]
    Ada puts a triggered ability from [Voice of Victory] onto the stack (Mobilize 2).
    Ada's [Voice of Victory] creates two Warrior Tokens.
    Ada puts a triggered ability from [Voice of Victory] onto the stack """
    story += "(Sacrifice them at the beginning of the next end step.)."
    game = fight(["Voice of Victory"], [], story)
    assert game.life("Bo") == 17
    assert game.names("battlefield") == ["Voice of Victory"]


def test_an_unearthed_creature_is_the_card_that_died():
    story = """Bo casts [Shock] targeting [Dregscape Zombie].
    Ada activates an ability of [Dregscape Zombie] (Unearth for {B}).
    Bo is being attacked by [Dregscape Zombie]
    Ada puts a triggered ability from [Dregscape Zombie] onto the stack (Exile the unearthed creature.)."""
    game = fight(["Dregscape Zombie"], [], story)
    assert game.life("Bo") == 18
    assert game.names("exile") == ["Dregscape Zombie"]
    assert game.names("battlefield") == []


def test_a_search_finds_as_many_as_were_sacrificed():
    story = """
        Ada plays [Forest].
        Ada plays [Island].
        Ada casts [Scapeshift].
        Ada sacrifices [Forest].
        Ada sacrifices [Island]."""
    assert play(story).names("battlefield") == ["?", "?"]


def test_a_failed_search_finds_nothing():
    assert play("Ada casts [Rampant Growth].\nAda fails to find a basic land card.").names("battlefield") == []


def test_delve_pays_what_the_lands_cannot():
    game = play("Ada plays [Swamp].\n" + "Ada discards [Opt].\n" * 3 + "Ada casts [Murktide Regent].")
    assert game.names("exile") == ["Opt"] * 3
    assert game.state.zone("battlefield")[-1].pt == "6/6"


def test_a_pitched_card_comes_from_the_hand():
    story = """
        Ada casts [Grizzly Bears].
        Bo exiles [Counterspell] with with [Disrupting Shoal]'s ability.
        Bo casts [Disrupting Shoal] targeting [Grizzly Bears]. (X is 2)."""
    assert any('"Counterspell" move hand -> exile' in line for line in play(story).lines)


def test_a_spell_is_never_put_onto_the_battlefield():
    game = play("Ada activates an ability of [Forest] (Something.) targeting [Opt].\n[Shock] transformed.")
    assert game.names("battlefield") == ["Forest"]


def test_there_is_no_fifth_copy():
    game = play("Ada discards [Opt].\n" * 4 + "Ada casts [Opt] from exile.")
    assert sum(obj.name == "Opt" for obj in game.state.objects.values()) == 4


@pytest.mark.parametrize(
    ("story", "life"),
    [
        ("Ada paid 2 life.\nAda casts [Gitaxian Probe] targeting Bo.", 18),
        ("Ada plays [Steam Vents].\nAda paid 2 life.\nAda casts [Opt].", 18),
        ("Ada casts [Toxic Deluge]. (X is 3)\nAda paid 3 life.", 17),
    ],
)
def test_life_that_the_log_says_was_paid_is_paid_once(story, life):
    assert play(story).life("Ada") == life


def test_a_clone_of_ones_own_creature_is_no_third_card():
    game = fight(["Serra Angel", "Clone"], [], "Bo is being attacked by [Serra Angel] and [Serra Angel]")
    assert game.life("Bo") == 12
    assert game.names("battlefield") == ["Serra Angel"] * 2


def test_an_aura_can_make_a_creature_of_an_artifact():
    game = play("Ada casts [Darksteel Ingot].\nAda casts [Ensoul Artifact] targeting [Darksteel Ingot].")
    assert game.state.zone("battlefield")[0].pt == "5/5"


def test_a_card_that_is_turned_face_up_unnamed_is_the_one_that_is_named_later():
    story = "Ada casts a card face down.\nAda turns face-down creature #1 face up.\n"
    game = fight([], [], story + "Bo is being attacked by [Exalted Angel]")
    assert game.life("Bo") == 16
    assert game.names("battlefield") == ["Exalted Angel"]


def test_protection_from_everything_lasts_until_the_players_next_turn():
    story = """
        Ada casts [The One Ring].
        Ada puts a triggered ability from [The One Ring] onto the stack.
        Turn 1: Bo
        Bo casts [Flame Rift].
        Turn 2: Ada
        Ada casts [Flame Rift]."""
    game = play(story.replace("stack.", "stack (When The One Ring enters, if you cast it, you gain...)."))
    assert game.life("Ada") == 16
    assert game.life("Bo") == 12


def test_a_quotation_that_is_cut_short_tells_two_triggers_that_start_alike():
    quoted = "When this creature enters, if {G}{G} was spent to cast it, search your library for a land card, rev..."
    game = play(f"Ada casts [Vibrance].\nAda puts a triggered ability from [Vibrance] onto the stack ({quoted}).")
    assert game.life("Ada") == 22


def test_a_spell_whose_target_has_gained_hexproof_does_nothing():
    story = "Bo casts [Lightning Helix] targeting [Craw Wurm].\nAda casts [Ranger's Guile] targeting [Craw Wurm]."
    assert fight(["Craw Wurm"], [], story).life("Bo") == 20


def test_exploring_that_gives_no_counter_has_found_a_land():
    story = (
        "Ada casts [Merfolk Branchwalker].\nAda puts a triggered ability from [Merfolk Branchwalker] onto the stack "
    )
    story += "(When this creature enters, it explores.)."
    counter = "\nAda puts a +1/+1 counter on [Merfolk Branchwalker]."
    modern = "\nTurn 1: Bo\nBo draws a card."
    hands = [len(play(story + told + modern).state.zone("hand", "Ada")) for told in ("", counter)]
    assert hands == [7, 6]


def test_convoke_taps_creatures_for_what_the_lands_cannot_pay():
    game = fight(["Memnite"] * 4, [], "Ada plays [Plains].\nAda casts [Conclave Tribunal].")
    assert sum('"Memnite" tap by cost:' in line for line in game.lines) == 3
