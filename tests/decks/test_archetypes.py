"""Guessing a match's format and archetypes from the cards that were played."""

import datetime as dt

import pytest
from archives import contents, token
from build_metagame import measure, read_lists
from logwriter import game_log
from stories import opening

import mtgo2mtgr

ENERGY = "Guide of Souls; Ocelot Pride; Ajani, Nacatl Pariah; Goblin Bombardment; Galvanic Discharge".split("; ")
TITAN = "Amulet of Vigor; Primeval Titan; Summoner's Pact; Spelunking; Arboreal Grazer".split("; ")
JUND = "Tarmogoyf; Bloodbraid Elf; Dark Confidant; Huntmaster of the Fells; Maelstrom Pulse".split("; ")


def played(own, theirs, year=2026):
    plays = [("Ada", card) for card in own] + [("Bo", card) for card in theirs]
    casts = [f"{who} casts [{card} {430 + 2 * at}].\n" for at, (who, card) in enumerate(plays)]
    return game_log(opening() + "".join(casts) + "Bo has conceded from the game.", token(1), dt.datetime(year, 8, 9))


def guessed(log, **options):
    """The format, both archetypes, and which of them are marked as estimates."""
    tags = next(mtgo2mtgr.convert(log, mtgo2mtgr.Options(**options))).games[0].tags
    marks = [word for word in tags.get("LOG_Estimated", "").split() if word in ("format", "archetype")]
    return tags["Format"], tags.get("Player1Archetype"), tags.get("Player2Archetype"), *marks


def test_format_and_archetypes_are_named_and_marked():
    log = played(ENERGY, TITAN)
    assert guessed(log) == ("Modern", "Boros Energy", "Amulet Titan", "format", "archetype")
    assert guessed(log, format="Modern") == ("Modern", "Boros Energy", "Amulet Titan", "archetype")
    assert guessed(log, estimates=False) == ("?", None, None)
    assert guessed(log, format="Cube") == ("Cube", None, None)


def test_a_deck_that_fits_nothing_or_another_year_gets_no_name():
    assert guessed(played(ENERGY, JUND), format="Modern")[1:3] == ("Boros Energy", None)
    assert guessed(played(ENERGY, TITAN, 2020))[1:3] == (None, None)


def test_users_add_and_rename_archetypes(tmp_path):
    (tmp_path / "archetypes.yaml").write_text(
        "Cats: {was: Boros Energy}\nOld Jund: {cards: [tarmogoyf, Dark Confidant]}"
    )
    assert guessed(played(ENERGY, JUND), format="Modern", mappings=tmp_path)[1:3] == ("Cats", "Old Jund")
    (tmp_path / "archetypes.yaml").write_text("Cats: {format: Modern}")
    with pytest.raises(mtgo2mtgr.Error, match=r"archetypes\.yaml:1"):
        guessed(played(ENERGY, JUND), mappings=tmp_path)


def test_a_format_that_was_told_outlasts_a_later_guess(tmp_path):
    for options in (mtgo2mtgr.Options(format="Freeform"), None):
        mtgo2mtgr.update_archive(played(ENERGY, TITAN), tmp_path, options)
    [data] = contents(tmp_path).values()
    assert b'[Format "Freeform"]' in data
    assert b"rchetype" not in data
    assert b" format" not in data


def test_cards_of_one_set_are_limited():
    cards = "Chapel Geist; Darkthicket Wolf; Stitched Drake; Brimstone Volley; Voiceless Spirit; Festerhide Boar"
    [match] = mtgo2mtgr.convert(played(cards.split("; ")[:3], cards.split("; ")[3:]))
    assert match.games[0].tags["Format"] == "Limited"
    assert "life 20 poison 0 library 40" in match.text


def test_later_decks_are_named_from_twelve_cards(shared):
    found = measure(list(read_lists(shared / "decks/decklists.jsonl.gz")), "2026-07-01")
    assert found["format"] >= 0.95
    assert found["right"] >= 0.9
    assert found["wrong"] < 0.04


def test_no_old_deck_gets_a_name_of_today(shared):
    logs = [shared / "logs" / folder for folder in ("gamelog", "harder", "text")]
    tags = [match.games[0].tags for match in mtgo2mtgr.convert(logs)]
    old = [each for each in tags if each["Date"] == "?" or each["Date"] < "2022"]
    assert len(old) > 10
    assert not any("Archetype" in name for each in old for name in each)
