"""Each kind of miss that simulated games have shown, as a small story."""

import pytest
from stories import fight, play

BEARS = "Grizzly Bears"
ATTACK = f"Bo is being attacked by [{BEARS}]\n"


def trigger(player, card, text):
    return f"{player} puts a triggered ability from [{card}] onto the stack ({text}).\n"


def test_a_pitched_card_comes_from_the_hand_though_its_namesake_is_in_the_graveyard():
    game = play("""
        Bo casts [Opt].
        Ada casts [Shock] targeting Bo.
        Bo exiles [Opt] with with [Force of Will]'s ability.
        Bo casts [Force of Will] by paying 1 life and exiling a blue card from your hand targeting [Shock].
        Bo counters [Shock] with [Force of Will].""")
    assert game.names("graveyard", "Bo") == ["Force of Will", "Opt"]
    assert game.names("exile") == ["Opt"]


def test_a_card_with_madness_that_pays_a_cost_leaves_the_hand_once():
    game = play(f"""
        Ada exiles [Fiery Temper 412] with with [Tormenting Voice 411]'s ability.
        Ada discards [Fiery Temper 412].
        Ada casts [Tormenting Voice 430].
        {trigger("Ada", "Fiery Temper 431", "Madness")}""")
    assert not any("by ?" in line for line in game.lines)
    assert game.state.players["Ada"].library == 53


def test_a_stated_discard_happens_though_the_card_is_exiled_instead():
    game = play("""
        Ada casts [Rest in Peace 430].
        Ada casts [Mind Rot 431] targeting Bo.
        Bo discards [Forest 420].
        Bo discards [Shock 421].""")
    assert game.names("exile", "Bo") == ["Forest", "Shock"]


def test_a_target_that_is_sacrificed_for_the_cost_is_no_second_card():
    game = play("""
        Ada plays [Wasteland 430].
        Ada activates an ability of [Wasteland 430] (Destroy target nonbasic land.) targeting [Wasteland 432].""")
    assert game.names("graveyard") == ["Wasteland"]
    assert game.state.players["Ada"].library == 53


def test_a_draw_shows_that_a_mana_ability_was_used():
    game = play("Ada casts [Chromatic Sphere 430].\nAda draws a card with [Chromatic Sphere 430]'s ability.")
    assert game.names("graveyard") == ["Chromatic Sphere"]


def test_dash_does_not_bring_back_a_creature_that_has_died():
    game = play(f"""
        Ada casts [Mardu Scout 430] for its dash cost.
        Bo casts [Shock 431] targeting [Mardu Scout 430].
        {trigger("Ada", "Mardu Scout 430", "Dash")}""")
    assert game.names("graveyard", "Ada") == ["Mardu Scout"]


@pytest.mark.parametrize("is_exploited", [True, False])
def test_the_reward_for_exploiting_shows_whether_a_creature_was_sacrificed(is_exploited):
    story = f"Ada casts [{BEARS} 430].\nAda casts [Silumgar Butcher 431].\n"
    story += trigger("Ada", "Silumgar Butcher 431", "Exploit")
    if is_exploited:
        story += trigger("Ada", "Silumgar Butcher 431", "When this creature exploits a creature, target creature gets")
    assert play(story).names("graveyard") == ([BEARS] if is_exploited else [])


def test_a_creature_vanishes_with_its_last_time_counter():
    vanishing = trigger("Ada", "Soultether Golem", "Vanishing")
    removal = "Ada removes a time counter from [Soultether Golem].\n"
    assert fight(["Soultether Golem"], [], vanishing + removal + vanishing).names("graveyard") == ["Soultether Golem"]


def test_a_trigger_for_casting_or_dying_does_not_show_that_its_source_lives():
    game = play(f"""
        Ada casts [Eldrazi Repurposer 430].
        Turn 1: Bo
        Bo casts [Murder 432] targeting [Eldrazi Repurposer 430].
        {trigger("Ada", "Eldrazi Repurposer 430", "When you cast this spell and when this creature dies, create a...")}
        """)
    assert game.names("graveyard", "Ada") == ["Eldrazi Repurposer"]
    assert not game.match.contradictions.get("an estimate had to be forced")


def test_an_aura_knows_the_creature_that_has_died_under_it():
    story = "Ada casts [Death Watch] targeting [Hill Giant].\nAda casts [Murder] targeting [Hill Giant].\n"
    text = "When enchanted creature dies, its controller loses life equal to its power and you gain life equ..."
    game = fight([], ["Hill Giant"], story + trigger("Ada", "Death Watch", text))
    assert game.life("Ada") == 23
    assert game.life("Bo") == 17


def test_one_card_of_each_type_is_kept():
    game = play(f"""
        Ada casts [Atraxa, Grand Unifier].
        {trigger("Ada", "Atraxa, Grand Unifier", "When Atraxa enters, reveal the top ten cards of your library. For each card type, you may...")}
        Ada reveals 10 cards with [Atraxa, Grand Unifier]'s ability: {", ".join(["[Shock]"] * 5 + ["[Forest]"] * 4)}, and [Duress].
        """)  # noqa: E501
    assert [name for name in game.names("hand", "Ada") if name != "?"] == ["Duress", "Forest", "Shock"]


def test_a_target_that_is_named_once_serves_an_effect_that_is_repeated():
    assert fight([BEARS], [], f"{ATTACK}Ada casts [Bounty of Might] targeting [{BEARS}].").life("Bo") == 9


def test_mana_for_other_spells_does_not_spare_a_shock_land():
    game = play(f"""
        Ada plays [Mishra's Workshop].
        Turn 1: Bo
        Turn 2: Ada
        Ada plays [Steam Vents].
        Ada casts [Shock] targeting Bo.
        Turn 2: Bo
        Turn 3: Ada
        Ada plays [Stomping Ground].
        Ada casts [{BEARS}].""")
    assert game.life("Ada") == 16


def test_a_creature_that_phases_out_deals_no_damage_and_outlives_a_wrath():
    slip = f"Ada casts [Slip Out the Back] targeting [{BEARS}].\n"
    assert fight([BEARS], [], ATTACK + slip).life("Bo") == 20
    assert fight([BEARS], [], slip + "Ada casts [Wrath of God].").names("battlefield") == [BEARS]


def test_a_copy_for_one_turn_has_the_other_size_and_then_its_own():
    text = "This artifact becomes a copy of target artifact, creature, enchantment, or land until end of turn."
    story = f"Ada activates an ability of [Mirage Mirror] ({text}) targeting [Hill Giant].\n"
    game = fight(["Mirage Mirror"], ["Hill Giant"], story + "Bo is being attacked by [Mirage Mirror]")
    assert game.life("Bo") == 17
    assert game.permanent("Mirage Mirror").pt is None


def test_the_ring_is_an_emblem_and_its_bearers_blocker_is_sacrificed():
    game = play(f"""
        Ada casts [{BEARS} 430].
        Ada is tempted by the Ring. [{BEARS} 430] becomes their Ring-bearer.
        Turn 1: Bo
        Bo casts [Wall of Wood 433].
        Turn 2: Ada
        Bo is being attacked by [{BEARS} 430]
        [Wall of Wood 433] blocks [{BEARS} 430].
        {trigger("Ada", "The Ring 431", "That creature's controller sacrifices it at end of combat.")}""")
    assert game.has('new emblem "The Ring"')
    assert game.names("battlefield") == [BEARS]
    assert game.names("graveyard") == ["Wall of Wood"]


def test_a_card_is_likelier_to_come_from_a_full_hand_than_from_exile():
    impulse = f"Ada casts [Reckless Impulse].\nAda casts [{BEARS}].\n"
    assert len(play(impulse).names("exile")) == 2
    emptied = "".join(f"Ada discards [{BEARS}].\n" for _ in range(5))
    assert len(play(emptied + impulse).names("exile")) == 1


def test_a_land_that_is_played_only_after_cards_were_exiled_is_one_of_them():
    assert len(play("Ada casts [Reckless Impulse].\nAda plays [Mountain].").names("exile")) == 1


def test_a_pain_land_is_kept_for_the_colour_that_a_later_spell_needs():
    game = play("""
        Ada plays [Shivan Reef].
        Turn 1: Bo
        Turn 2: Ada
        Ada plays [Wastes].
        Ada casts [Bonesplitter].
        Ada casts [Opt].""")
    assert game.life("Ada") == 19


def test_persist_gives_its_counter_in_a_log_that_states_other_counters():
    game = play(f"""
        Ada casts [{BEARS}].
        Ada puts a -1/-1 counter on [{BEARS}].
        Ada casts [Safehold Elite].
        Bo casts [Shock] targeting [Safehold Elite].
        {trigger("Ada", "Safehold Elite", "Persist")}""")
    assert game.permanent("Safehold Elite").pt == "1/1"


def test_a_creature_that_watches_itself_or_another_enter_is_that_creature():
    text = "Whenever this creature or another creature you control enters, that creature gets +2/+2 until end of turn."
    game = play("Ada casts [Ambuscade Shaman].\n" + trigger("Ada", "Ambuscade Shaman", text))
    assert game.has('"Ambuscade Shaman" pt 2/2 -> 4/4')


def test_an_exerted_creature_gets_its_bonus():
    text = "You may exert this creature as it attacks. When you do, it gets +1/+0 and gains first strike until end..."
    story = "Bo is being attacked by [Rhet-Crop Spearmaster]\n" + trigger("Ada", "Rhet-Crop Spearmaster", text)
    assert fight(["Rhet-Crop Spearmaster"], [], story).life("Bo") == 16


def test_a_sacrificed_source_deals_damage_by_the_counters_that_it_had():
    text = "This artifact deals damage equal to the number of time counters on it to each creature and each player."
    story = f"Ada puts two time counters on [Time Bomb].\nAda activates an ability of [Time Bomb] ({text})."
    assert fight(["Time Bomb"], ["Hill Giant"], story).life("Bo") == 18


def test_an_unblocked_attacker_deals_its_damage_before_its_player_takes_it_back():
    story = f"{ATTACK}Ada casts [Unsummon] targeting [{BEARS}]."
    assert fight([BEARS], [], story).life("Bo") == 18


def test_them_is_the_player_who_has_drawn():
    text = "Whenever an opponent draws a card, this creature deals 1 damage to them."
    story = f"""
        Turn 2: Bo
        Bo draws a card.
        {trigger("Ada", "Razorkin Needlehead", text)}"""
    assert fight(["Razorkin Needlehead"], [], story).life("Bo") == 19


def test_that_player_is_still_the_one_who_was_hit_after_the_source_is_sacrificed():
    text = "Whenever this creature deals combat damage to a player, you may sacrifice it. If you do, this creat..."
    story = f"Bo is being attacked by [Furnace Scamp]\n{trigger('Ada', 'Furnace Scamp', text)}"
    game = fight(["Furnace Scamp"], [], story + "Ada sacrifices [Furnace Scamp].")
    assert game.life("Ada") == 20
    assert game.life("Bo") == 16


def test_vanishing_with_no_number_adds_no_counter():
    story = """
        Ada plays [Island].
        Ada casts [Tidewalker].
        Turn 2: Bo"""
    assert any("Tidewalker" in line and "pt 1/1" in line for line in fight([], [], story).lines)


@pytest.mark.parametrize(("target", "life"), [("Bo", 15), ("Ada", 19)])
def test_a_crime_is_aiming_at_an_opponent(target, life):
    story = f"Ada casts [Shock] targeting {target}.\nBo is being attacked by [Slickshot Vault-Buster]"
    assert fight(["Slickshot Vault-Buster"], [], story).life("Bo") == life


def test_a_static_ability_starts_and_ends_with_the_turn_and_each_emblem_counts():
    kaito = "Kaito, Bane of Nightmares"
    emblem = f'Ada activates an ability of [{kaito}] (You get an emblem with "Ninjas you control get +1/+1.").\n'
    game = fight(
        [kaito],
        [],
        f"{emblem}Turn 2: Bo\nTurn 3: Ada\n{emblem}Bo is being attacked by [{kaito}]\nTurn 3: Bo\nBo plays [Forest].",
    )
    assert game.life("Bo") == 15
    assert sum("types creature planeswalker -> planeswalker" in line for line in game.lines) == 3


def test_its_controller_is_the_dealers_and_not_the_player_who_was_hit():
    text = "Whenever a Sliver deals damage, its controller gains that much life."
    story = f"Bo is being attacked by [Essence Sliver]\n{trigger('Ada', 'Essence Sliver', text)}"
    game = fight(["Essence Sliver"], [], story)
    assert game.life("Ada") == 23
    assert game.life("Bo") == 17


def test_a_multikicker_with_no_count_was_paid_once():
    text = "When this creature enters, you gain 2 life for each time it was kicked."
    game = play(f"Ada casts [Lightkeeper of Emeria] with kicker.\n{trigger('Ada', 'Lightkeeper of Emeria', text)}")
    assert game.life("Ada") == 22
