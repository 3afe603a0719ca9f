"""The mana abilities and the unseen looks that a client log's views imply."""

import pytest
from build_samples import Duel
from stories import Replay, convert

import mtgo2mtgr


def table(*names):
    """It is Bo's turn, and Bo has had these permanents since Ada's."""
    log = Duel(("Ada", "Bo"))
    log.say("Ada rolled a 6.", "Bo rolled a 3.", "Ada chooses to play first.")
    for _ in range(7):
        log.new("Mountain", "hand", 0, "library")
        log.new("", "hand", 1, "library")
    log.show()
    log.say("Ada begins the game with seven cards in hand.", "Bo begins the game with seven cards in hand.")
    log.turn(0, None)
    permanents = [log.new(name, "battlefield", 1, "library") for name in names]
    log.say(*(f"Bo reveals [{name} {oid}]." for name, oid in zip(names, permanents, strict=True)))  # this names them
    log.show()
    log.turn(1, "")
    return log, permanents


def replay_of(log, **options):
    """It must be valid also when the checks of mana are not waived."""
    game = Replay(convert(log.data(), **options))
    assert mtgo2mtgr.validate(game.match.text.replace('[Partial "mana ', '[Partial "').encode()) == []
    return game


def mana_lines(game):
    """What Bo adds and pays, with a question mark on each estimate."""
    lines = [line.split(" by ")[0] + ("?" if line.endswith("estimated") else "") for line in game.lines]
    return [line.removeprefix('"Bo" ') for line in lines if line.startswith(('"Bo" add', '"Bo" pay'))]


@pytest.mark.parametrize(
    ("sources", "spell", "expected"),
    [
        (["Steam Vents", "Mountain"], "Counterspell", ["add {U}?", "add {R}", "pay {U}{R}?"]),
        (["Steam Vents", "Island"], "Counterspell", ["add {U}", "add {U}", "pay {U}{U}"]),
        (["Steam Vents", "Plains"], "Lightning Helix", ["add {R}", "add {W}", "pay {W}{R}"]),
        (["Forest", "Steam Vents"], "Grizzly Bears", ["add {G}", "add {U}?", "pay {U}{G}?"]),
        (["Llanowar Elves", "Forest"], "Grizzly Bears", ["add {G}", "add {G}", "pay {G}{G}"]),
        (["Forest", "Sol Ring"], "Cultivate", ["add {G}", "add {C}{C}", "pay {G}{C}{C}"]),
        (["Swamp", "Izzet Signet"], "Izzet Charm", ["add {B}", "pay {B}", "add {U}{R}?", "pay {U}{R}"]),
        (["Steam Vents", "Steam Vents"], "Izzet Charm", ["add {U}?", "add {R}?", "pay {U}{R}"]),
    ],
    ids=[
        "impossible",
        "both needed",
        "by elimination",
        "generic",
        "creature",
        "two mana",
        "signet",
        "either way round",
    ],
)
def test_a_colour_is_marked_unless_the_cost_settles_it(sources, spell, expected):
    log, permanents = table(*sources)
    log.cast(1, spell, permanents)
    assert mana_lines(replay_of(log)) == expected


def test_mana_abilities_come_before_the_spell():
    log, permanents = table("Mountain")
    log.cast(1, "Shock", permanents, 0)
    game = replay_of(log)
    assert game.has("new ability #17 mana of", '"Mountain" tap by cost:#17', '"Bo" add {R} by #17', '"Shock" cast')
    assert "mana" not in game.tags.get("LOG_Estimated", "")


def test_without_estimates_only_the_certain_colours_are_written():
    log, permanents = table("Forest", "Steam Vents")
    log.cast(1, "Grizzly Bears", permanents)
    assert mana_lines(replay_of(log, estimates=False)) == ["add {G}", "pay {G}"]
    assert "mana" in replay_of(log).tags["LOG_Estimated"].split()


def test_other_permanents_change_what_a_land_gives():
    log, (grave, _) = table("Watery Grave", "Blood Moon")
    log.cast(1, "Shock", [grave], 0)
    assert mana_lines(replay_of(log)) == ["add {R}", "pay {R}"]


def test_a_pain_land_costs_life_for_its_colour():
    log, permanents = table("Shivan Reef")
    log.life[1] -= 1
    log.cast(1, "Shock", permanents, 0)
    assert replay_of(log).has('"Bo" add {R} by #17', '"Bo" life 20 -> 19 by #17', '"Shock" cast')


def test_a_source_that_is_sacrificed_gives_its_mana():
    log, (petal,) = table("Lotus Petal")
    log.move(petal, "graveyard")
    log.cast(1, "Shock", [], 0)
    game = replay_of(log)
    assert game.has('"Lotus Petal" move battlefield -> graveyard as sacrifice by cost:#17', '"Bo" add {R} by #17')


def test_a_creature_that_convokes_makes_no_mana():
    log, permanents = table("Llanowar Elves", "Forest", "Forest")
    log.cast(1, "Chord of Calling", permanents)
    game = replay_of(log)
    assert mana_lines(game) == ["add {G}", "add {G}", "pay {G}{G}"]
    assert game.has('"Chord of Calling" cast', '"Llanowar Elves" tap by cost:')


def test_mana_may_be_paid_as_a_spell_resolves():
    log, (mountain, *others) = table("Mountain", "Forest", "Forest", "Forest")
    shock = log.cast(1, "Shock", [mountain], 0)
    leak = log.new("Mana Leak", "stack", 0, "library", first_target=shock)
    log.say(f"Ada casts [Mana Leak {leak}] targeting [Shock {shock}].")
    log.show(1)
    for land in others:
        log.objects[land].more["tapped"] = 1
    log.resolve(leak, "graveyard")
    assert replay_of(log).has('"Mana Leak" resolve', '"Bo" pay {G}{G}{G} by cost:', '"Mana Leak" move stack')


def test_the_opponent_scries_before_drawing():
    log, lands = table("Island")
    spell = log.cast(1, "Preordain", lands)
    log.say("Bo scrys 2 (1 top, 1 bottom).", "Bo draws a card with [Preordain].")
    log.new("", "hand", 1, "library")
    log.resolve(spell, "graveyard")
    looks = ['#18 look "Bo"', '#19 look "Bo"', "#18 move library -> library bottom", "#19 move library -> hand as draw"]
    assert replay_of(log).has(*looks)


def test_the_opponent_scries_after_drawing():
    log, lands = table("Island")
    spell = log.cast(1, "Serum Visions", lands)
    log.say("Bo draws a card with [Serum Visions].", "Bo scrys 2 (2 top, 0 bottom).")
    log.new("", "hand", 1, "library")
    log.resolve(spell, "graveyard")
    assert replay_of(log).has("#18 move library -> hand as draw", '#19 look "Bo"', '#20 look "Bo"')
