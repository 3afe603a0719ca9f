"""Readings that are known to be wrong. Each is to pass, and lose its mark, when it is mended."""

import pytest
from stories import fight, tell

pytestmark = pytest.mark.xfail(strict=True, raises=AssertionError)


def test_milling_as_a_cost_is_caused_by_the_cost():
    game = tell("Ada casts [Millikin].\nAda activates an ability of [Rot Farm Skeleton] (Return this card...).")
    assert any("as mill by cost:" in line for line in game.lines)


def test_a_cost_that_names_lands_and_the_card_itself_takes_both():
    story = """Ada plays [Forest].\nAda plays [Island].\nAda casts [Sandstone Deadfall].\nBo casts [Grizzly Bears].
    Ada activates an ability of [Sandstone Deadfall] (Destroy target attacking creature.) targeting [Grizzly Bears]."""
    assert tell(story).names("battlefield") == []


def test_two_counters_on_a_creature_go_on_one_creature(tmp_path):
    (tmp_path / "cards.yaml").write_text("Opt: Put two +1/+1 counters on a creature you control.")
    game = tell("Ada casts [Grizzly Bears].\nAda casts [Gray Ogre].\nAda casts [Opt].", mappings=tmp_path)
    assert sorted(creature.pt for creature in game.state.zone("battlefield")) == ["2/2", "4/4"]


def test_damage_is_doubled():
    assert tell("Ada casts [Furnace of Rath].\nAda casts [Lightning Bolt] targeting Bo.").life("Bo") == 14


def test_a_copy_of_a_spell_resolves():
    assert (
        tell("Ada casts [Lightning Bolt] targeting Bo.\nAda casts [Twincast] targeting [Lightning Bolt].").life("Bo")
        == 14
    )


def test_domain_is_counted():
    assert tell("Ada plays [Mountain].\nAda casts [Tribal Flames] targeting Bo.").life("Bo") == 19


def test_a_leveler_starts_without_its_bands():
    assert fight(["Kabira Vindicator", "Grizzly Bears"], [], "Bo is being attacked by [Grizzly Bears]").life("Bo") == 18


def test_a_changeling_has_a_lords_bonus():
    assert (
        fight(["Goblin King", "Changeling Outcast"], [], "Bo is being attacked by [Changeling Outcast]").life("Bo")
        == 18
    )
