"""The evergreen keywords, in the cases that a log can show. Ada attacks."""

import pytest
from stories import fight, play

BEARS = "Grizzly Bears"  # 2/2
GIANT = "Hill Giant"  # 3/3
WURM = "Craw Wurm"  # 6/4


def attack(attacker, *blockers):
    return f"Bo is being attacked by [{attacker}]\n" + "".join(f"[{b}] blocks [{attacker}].\n" for b in blockers)


@pytest.mark.parametrize(
    ("attacker", "blockers", "trick", "dead", "lives"),
    [
        (GIANT, [], "", [], (20, 17)),
        (GIANT, [BEARS], "", [BEARS], (20, 20)),
        # Evasion gained after the block changes nothing.
        (BEARS, [GIANT], f"Ada casts [Jump] targeting [{BEARS}].", [BEARS], (20, 20)),
        # Lifelink counts all the damage, also to something indestructible.
        (GIANT, ["Rhox War Monk"], "", [GIANT], (20, 23)),
        ("Darksteel Myr", ["Child of Night"], "", [], (20, 22)),
        # Deathtouch needs at least one damage, and does not beat indestructible.
        (WURM, ["Typhoid Rats"], "", [WURM, "Typhoid Rats"], (20, 20)),
        ("Giant Scorpion", ["Llanowar Elves"], "Bo casts [Shrink] targeting [Giant Scorpion].", [], (20, 20)),
        ("Typhoid Rats", ["Darksteel Myr"], "", [], (20, 20)),
        # First and double strike.
        ("White Knight", [BEARS], "", [BEARS], (20, 20)),
        ("Durkwood Boars", ["White Knight", BEARS], "", ["Durkwood Boars", BEARS, "White Knight"], (20, 20)),
        ("Boros Swiftblade", [], "", [], (20, 18)),
        ("Boros Swiftblade", ["Wall of Stone"], "", [], (20, 20)),
        (GIANT, ["Youthful Knight"], "Bo casts [Double Cleave] targeting [Youthful Knight].",
         [GIANT, "Youthful Knight"], (20, 20)),
        # Protection prevents the damage.
        (GIANT, ["Silver Knight"], "", [], (20, 20)),
        # A regenerated blocker leaves combat, so it does not strike back.
        ("Youthful Knight", ["Drudge Skeletons"],
         "Bo activates an ability of [Drudge Skeletons] (Regenerate this creature.)", [], (20, 20)),
        # Trample.
        ("Colossal Dreadmaw", [BEARS, "Llanowar Elves"], "", [BEARS, "Llanowar Elves"], (20, 17)),
        (BEARS, ["Colossal Dreadmaw"], "", [BEARS], (20, 20)),
        ("Colossal Dreadmaw", ["Wall of Stone", "Wall of Wood"],
         "Ada casts [Serpent's Gift] targeting [Colossal Dreadmaw].", ["Wall of Stone", "Wall of Wood"], (20, 16)),
        ("Colossal Dreadmaw", ["Darksteel Myr"], "Ada casts [Double Cleave] targeting [Colossal Dreadmaw].",
         [], (20, 9)),
        ("Colossal Dreadmaw", ["Vodalian Zombie"], "Ada casts [Double Cleave] targeting [Colossal Dreadmaw].",
         [], (20, 12)),
    ],
)  # fmt: skip
def test_keywords_decide_who_dies_and_who_is_hurt(attacker, blockers, trick, dead, lives):
    game = fight([attacker], blockers, attack(attacker, *blockers) + trick)
    assert [name for name in game.names("graveyard") if name in (attacker, *blockers)] == sorted(dead)
    assert (game.life("Ada"), game.life("Bo")) == lives


def test_first_strike_is_a_second_damage_step():
    game = fight(["Boros Swiftblade"], [], attack("Boros Swiftblade"))
    assert game.has("combat-damage", '"Bo" life 20 -> 19', "combat-damage", '"Bo" life 19 -> 18', "end-of-combat")


def test_double_strike_that_the_ids_put_after_damage_adds_nothing():
    story = "Bo is being attacked by [Raging Goblin 424]\nAda casts [Double Cleave 426] targeting [Raging Goblin 424]."
    assert play("Ada casts [Raging Goblin 424].\n" + story).life("Bo") == 19


def test_lifelink_is_at_the_same_moment_as_the_damage():
    story = "Bo loses 17 life.\nBo is being attacked by [Durkwood Boars] and [Hill Giant]\n"
    game = fight(["Durkwood Boars", GIANT], ["Rhox War Monk"], story + "[Rhox War Monk] blocks [Durkwood Boars].")
    assert game.life("Bo") == 3
    assert game.match.contradictions == {}


def test_a_trampler_counts_what_another_attacker_assigns():
    story = (
        f"Bo is being attacked by [War Mammoth] and [{GIANT}]\n[Foriysian Brigade] blocks [War Mammoth] and [{GIANT}]."
    )
    assert fight(["War Mammoth", GIANT], ["Foriysian Brigade"], story).life("Bo") == 18


def test_damage_to_a_planeswalker_does_not_trample_on():
    game = fight(
        ["Colossal Dreadmaw"], ["Jace Beleren"], "Bo's [Jace Beleren] is being attacked by [Colossal Dreadmaw]"
    )
    assert game.life("Bo") == 20
    assert game.names("graveyard") == ["Jace Beleren"]


def test_an_attacker_with_vigilance_stays_untapped():
    game = fight(["Serra Angel", BEARS], [], f"Bo is being attacked by [Serra Angel] and [{BEARS}]")
    assert game.permanent("Serra Angel").tapped is False
    assert game.permanent(BEARS).tapped is True


def test_infect_and_toxic_give_poison():
    story = "Bo is being attacked by [Glistener Elf], [Plague Stinger], and [Bloated Contaminator]\n"
    game = fight(
        ["Glistener Elf", "Plague Stinger", "Bloated Contaminator"],
        ["Wall of Wood"],
        story + "[Wall of Wood] blocks [Glistener Elf].",
    )
    assert game.life("Bo") == 16
    assert game.state.players["Bo"].poison == 2
    assert game.permanent("Wall of Wood").pt == "-1/2"


def test_a_creature_with_flash_is_cast_during_the_attack_and_blocks():
    game = fight([BEARS], [], attack(BEARS) + f"Bo casts [Ashcoat Bear].\n[Ashcoat Bear] blocks [{BEARS}].")
    assert game.has("declare-attackers", '"Ashcoat Bear" cast', "declare-blockers", "combat-damage")
    assert game.names("graveyard") == ["Ashcoat Bear", BEARS]


def test_a_defender_that_is_put_into_the_attack_deals_its_damage():
    trigger = "(Whenever this creature attacks, return target creature card from your graveyard to the batt...)"
    story = (
        f"Ada puts a triggered ability from [Yore-Tiller Nephilim] onto the stack {trigger} targeting [Ogre Sentry]."
    )
    game = fight(["Yore-Tiller Nephilim"], [], "Ada discards [Ogre Sentry].\n" + attack("Yore-Tiller Nephilim") + story)
    assert game.life("Bo") == 15


def test_a_stolen_creature_attacks_and_goes_back_and_its_equipment_stays_its_owners():
    story = f"""
        Turn 2: Bo
        Bo activates an ability of [Bonesplitter] (Equip {{1}}) targeting [{BEARS}].
        Turn 3: Ada
        Ada casts [Threaten] targeting [{BEARS}].
        {attack(BEARS)}"""
    game = fight([], [BEARS, "Bonesplitter"], story)
    assert game.life("Bo") == 16
    assert game.names("battlefield", "Bo") == ["Bonesplitter", BEARS]
    assert not game.has('"Bonesplitter" control')


def test_an_aura_whose_target_is_gone_never_enters():
    story = f"Ada casts [Holy Strength] targeting [{BEARS}].\nBo casts [Murder] targeting [{BEARS}]."
    assert fight([BEARS], [], story).names("graveyard", "Ada") == [BEARS, "Holy Strength"]


def test_equipment_outlives_its_bearer_and_an_aura_does_not():
    story = f"""
        Ada activates an ability of [Bonesplitter] (Equip {{1}}) targeting [{BEARS}].
        Ada casts [Holy Strength] targeting [{BEARS}].
        Turn 2: Bo
        Bo casts [Murder] targeting [{BEARS}]."""
    game = fight([BEARS, "Bonesplitter"], [], story)
    assert game.has(f'"{BEARS}" pt 2/2 -> 4/2', f'"{BEARS}" pt 4/2 -> 5/4', '"Bonesplitter" unattach by rule:sba')
    assert game.names("battlefield") == ["Bonesplitter"]
    assert game.names("graveyard", "Ada") == [BEARS, "Holy Strength"]


@pytest.mark.parametrize(
    ("story", "aura"),
    [
        ("Ada plays [Mutavault].\nAda activates an ability of [Mutavault] (This land becomes a 2/2 creature with all "
         "creature types until end of turn.)\nAda casts [Holy Strength] targeting [Mutavault].", "Holy Strength"),
        (f"Ada casts [Faith Unbroken] targeting [{BEARS}].\nTurn 2: Bo\nBo casts [Threaten] targeting [{BEARS}].",
         "Faith Unbroken"),
        (f"Ada casts [Flight] targeting [{BEARS}].\nAda casts [Gods Willing] targeting [{BEARS}].\nAda chooses blue.",
         "Flight"),
        (f"Ada casts [Dragon Mantle] targeting [{BEARS}].\nBo casts [Murder] targeting [{BEARS}].\n"
         "Ada's [Dragon Mantle] is removed from the stack because it has no legal targets.", "Dragon Mantle"),
    ],
)  # fmt: skip
def test_an_aura_without_a_legal_host_goes_to_the_graveyard(story, aura):
    assert aura in fight([BEARS], [], story).names("graveyard")


@pytest.mark.parametrize("trick", ["Ranger's Guile", "Gods Willing"])
@pytest.mark.parametrize("spell", ["Doom Blade", "Pacifism"])
def test_hexproof_or_protection_in_response_makes_a_spell_fizzle(spell, trick):
    story = f"""
        Ada casts [{spell}] targeting [{BEARS}].
        Bo casts [{trick}] targeting [{BEARS}].
        Ada's [{spell}] is removed from the stack because it has no legal targets."""
    game = fight([], [BEARS], story)
    assert game.has(f'"{trick}" resolve', f'"{spell}" fizzle', f'"{spell}" move stack -> graveyard by rule:fizzle')
    assert game.names("battlefield") == [BEARS]


def test_hexproof_afterwards_leaves_an_aura_on():
    story = f"""
        Ada casts [Pacifism] targeting [{BEARS}].
        Turn 2: Bo
        Bo casts [Ranger's Guile] targeting [{BEARS}]."""
    game = fight([], [BEARS], story)
    assert game.permanent("Pacifism").attached == game.permanent(BEARS).id


SHIELD = "Bo activates an ability of [Drudge Skeletons] (Regenerate this creature.)"


@pytest.mark.parametrize(
    ("creature", "story", "zone"),
    [
        ("Silver Knight", "Ada casts [Pyroclasm].", "battlefield"),
        ("Silver Knight", "Ada casts [Day of Judgment].", "graveyard"),
        ("Darksteel Myr", "Ada casts [Naturalize] targeting [Darksteel Myr].", "battlefield"),
        ("Darksteel Myr", "Ada casts [Annihilating Fire] targeting [Darksteel Myr].", "battlefield"),
        ("Darksteel Myr", "Ada casts [Disfigure] targeting [Darksteel Myr].", "graveyard"),
        (BEARS, f"Ada casts [Doom Blade] targeting [{BEARS}].\nBo casts [Mending Touch] targeting [{BEARS}].",
         "battlefield"),
        ("Drudge Skeletons", f"Ada casts [Lightning Bolt] targeting [Drudge Skeletons].\n{SHIELD}", "battlefield"),
        ("Drudge Skeletons", f"Ada casts [Swords to Plowshares] targeting [Drudge Skeletons].\n{SHIELD}", "exile"),
        ("Drudge Skeletons", f"Ada casts [Terminate] targeting [Drudge Skeletons].\n{SHIELD}", "graveyard"),
    ],
)  # fmt: skip
def test_protection_indestructible_and_regeneration_against_spells(creature, story, zone):
    assert creature in fight([], [creature], story).names(zone)


@pytest.mark.parametrize(
    ("mine", "theirs", "dead", "life"),
    [
        ("Rhox War Monk", BEARS, [BEARS], 23),
        (GIANT, "Typhoid Rats", [GIANT, "Typhoid Rats"], 20),
        ("White Knight", "Goblin Piker", ["Goblin Piker", "White Knight"], 20),
        ("Colossal Dreadmaw", BEARS, [BEARS], 20),
    ],
)
@pytest.mark.parametrize("narrated", [False, True])
def test_a_fight_is_no_combat(mine, theirs, dead, life, narrated):
    story = f"Ada casts [Prey Upon] targeting [{mine}] and [{theirs}].\n"
    if narrated:
        story += f"[{mine}] and [{theirs}] fight."
    game = fight([mine], [theirs], story)
    assert game.names("graveyard") == sorted([*dead, "Prey Upon"])
    assert game.life("Ada") == life
    assert game.life("Bo") == 20


def test_a_creature_that_deals_a_spells_damage_uses_its_own_keywords():
    game = fight(["Sedge Scorpion"], [WURM], f"Ada casts [Fall of the Hammer] targeting [Sedge Scorpion] and [{WURM}].")
    assert game.names("battlefield") == ["Sedge Scorpion"]
    game = fight(["Child of Night"], [], "Ada casts [Soul's Fire] targeting [Child of Night] and Bo.")
    assert game.life("Ada") == 22
    assert game.life("Bo") == 18
