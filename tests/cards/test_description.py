"""What `cards show` says of a card."""

import pytest

import mtgo2mtgr
from mtgo2mtgr.cards import description, effects

ABSTRACT = {"Effect", "PlayerEffect", "Measured", "Return", "Static"}


def test_every_effect_has_words():
    kinds = [kind for kind in vars(effects).values() if isinstance(kind, type) and issubclass(kind, effects.Effect)]
    assert [kind for kind in kinds if kind not in description._WORDS and kind.__name__ not in ABSTRACT] == []


def test_a_card_is_shown_however_it_is_typed(run):
    result = run("cards", "show", "lightning", "helix")
    assert "deal 3 damage to target" in result.stdout
    assert "you: gain 3 life" in result.stdout


def test_what_is_not_understood_is_said():
    assert "not understood: it may change" in mtgo2mtgr.describe_card("Balance")


def test_a_printed_name_is_its_card():
    assert mtgo2mtgr.describe_card("Leyline Weaver").startswith("Spider Manifestation")


def test_an_unknown_name_is_refused():
    with pytest.raises(mtgo2mtgr.Error, match="no card has that name"):
        mtgo2mtgr.describe_card("Blightning Helix")
