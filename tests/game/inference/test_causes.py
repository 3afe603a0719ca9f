"""A change that the log states without its cause is written with one."""

import re

from stories import Replay, convert, fight, play


def unexplained(game):
    return [line for line in game.lines if " by ?" in line]


def test_poison_comes_from_combat_damage():
    game = fight(["Glistener Elf"], [], "Bo is being attacked by [Glistener Elf]\nBo has 1 poison counter.")
    assert game.state.players["Bo"].poison == 1
    assert game.life("Bo") == 20
    assert unexplained(game) == []


def test_a_permanent_that_is_named_by_its_other_face_has_transformed_itself():
    story = """
        Ada casts [Delver of Secrets 424].
        Turn 1: Bo
        Turn 2: Ada
        Bo is being attacked by [Insectile Aberration 424]"""
    game = play(story)
    assert game.life("Bo") == 17
    assert unexplained(game) == []
    assert any(re.search(r" transform by #\d+", line) for line in game.lines)


def test_a_discard_at_the_end_of_a_turn_is_for_the_size_of_the_hand():
    game = play("Turn 1: Bo\nBo discards [Opt].")
    assert game.has("cleanup", "#8 identify", '"Opt" move hand -> graveyard as discard by rule:cleanup')


def test_a_discard_before_an_ability_is_its_cost():
    story = """
        Ada casts [Wild Mongrel].
        Ada discards [Opt].
        Ada activates an ability of [Wild Mongrel] (This creature gets +1/+1 and becomes the color of your choice until end of turn.)."""  # noqa: E501
    assert play(story).has('"Opt" move hand -> graveyard as discard by cost:')


def test_a_creature_returns_from_the_graveyard_by_its_own_trigger():
    story = """Ada casts [Shock] targeting [Kitchen Finks].
        Bo puts a triggered ability from [Kitchen Finks] onto the stack (Persist)."""
    game = fight([], ["Kitchen Finks"], story)
    assert game.permanent("Kitchen Finks").pt == "2/1"
    assert unexplained(game) == []


def games_of(shared, name):
    [path] = (shared / "logs/harder").glob(f"*{name}*")
    match = convert(path)
    return [Replay(match, number) for number in range(len(match.games))]


def test_a_block_that_is_taken_back_is_not_written(shared):
    game = games_of(shared, "e0ecf08e")[2]
    blocks = [line for line in game.lines if " block " in line]
    assert blocks == ['"Murktide Regent" block "Brazen Borrower // Petty Theft"']


def test_tokens_that_are_made_and_then_put_into_the_attack_are_made_once(shared):
    lines = [line for game in games_of(shared, "bot-2018-a") for line in game.lines]
    triggers = sum('triggered of "Hanweir Garrison"' in line for line in lines)
    assert sum(line.startswith('new token "Human"') for line in lines) == 2 * triggers > 0


def test_a_land_that_triggers_as_it_is_found_comes_from_the_search():
    game = play("""
        Ada casts [Primeval Titan 424].
        Ada puts a triggered ability from [Primeval Titan 424] onto the stack (Whenever this creature enters or attacks, you may search your library for up to two land cards, pu...).
        Ada puts a triggered ability from [Field of the Dead 427] onto the stack (Whenever this land or another land you control enters, if you control seven or more lands with diff...).
        """)  # noqa: E501
    assert game.names("battlefield") == ["?", "Field of the Dead", "Primeval Titan"]
    assert not any("by ?" in line for line in game.lines)


def test_a_scry_that_is_told_after_the_first_turn_begins_is_the_mulligans():
    game = play("Ada scrys 1 (1 top, 0 bottom).")
    assert any(line.endswith('look "Ada" by rule:mulligan') for line in game.lines)
