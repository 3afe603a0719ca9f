"""What rules text is taken to mean, and what becomes of text that is not understood."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from mtgo2mtgr.cards import effects as fx
from mtgo2mtgr.cards.database.card_codec import pack, unpack
from mtgo2mtgr.cards.description import describe
from mtgo2mtgr.cards.model import Card, Face
from mtgo2mtgr.cards.oracle.faces import with_text

READINGS = yaml.safe_load(Path(__file__).with_name("readings.yaml").read_text(encoding="utf-8"))


def spell(text, name="Zap"):
    return with_text(Face(name, "Sorcery"), text)


def permanent(text):
    return with_text(Face("Zap", "Creature"), text)


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind in READINGS for text in READINGS[kind]])
def test_text_is_read_as_it_is_meant(kind, text):
    face = with_text(Face("Zap", kind), text)
    _, *lines = describe(Card("Zap", "normal", (face,))).split("\n")
    assert [line.strip() for line in lines] == READINGS[kind][text]
    assert face.all_unread() == []


@pytest.mark.parametrize(
    ("read", "text", "stake"),
    [
        (spell, "Swap hands with a friend.", fx.Stake.HAND),
        (spell, "You gain life equal to the number of hats in the room.", fx.Stake.LIFE),
        (spell, "Destroy each creature with a hat.", fx.Stake.BATTLEFIELD),
        (spell, "If it is raining, you lose 2 life.", fx.Stake.LIFE),
        (spell, "Target creature phases in.", fx.Stake.BATTLEFIELD),
        (spell, "Each player chooses a land they control. Destroy the rest.", fx.Stake.BATTLEFIELD),
        (permanent, "Graveyards are on fire.", fx.Stake.GRAVEYARD),
        (permanent, "When this creature sings a song about your life.", fx.Stake.LIFE),
        (permanent, "Juggling 2", fx.Stake.LIFE),
        (permanent, "{T}, Juggle your library: Draw a card.", fx.Stake.LIBRARY),
        (permanent, "This creature can't block creatures with hats and gets +1/+1 while juggling.", fx.Stake.LIFE),
    ],
)
def test_what_is_not_understood_is_unread_with_what_it_may_touch(read, text, stake):
    [unread] = read(text).all_unread()
    assert stake in unread.stakes


def test_a_sentence_is_taken_whole_or_not_at_all():
    face = spell("You gain 2 life. Destroy target land and juggle your library. You lose 1 life.")
    assert [type(effect) for effect in face.spell.effects] == [fx.GainLife, fx.LoseLife]
    assert [unread.text for unread in face.all_unread()] == ["Destroy target land and juggle your library"]


def test_a_card_whose_name_is_a_verb_keeps_the_verb():
    assert [type(effect) for effect in spell("Exile target Elf.", name="Exile").spell.effects] == [fx.Exile]


def test_a_game_of_known_cards_does_not_load_the_parser():
    program = """
import sys
sys.path[:0] = ["scripts", "tests"]
from stories import play
play("Ada casts [Death's Shadow].\\nAda casts [Thraben Inspector].\\n"
     "Ada puts a triggered ability from [Thraben Inspector] onto the stack (When this creature enters, investigate.).")
print("lark" in sys.modules)
"""
    root = Path(__file__).parents[3]
    assert subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True).stdout.strip() == b"False"


def test_a_cost_with_only_spaces_before_it_is_no_keyword():
    assert permanent("Trample,   {2}").unread


WORDS = "destroy exile target each two x creature deals damage to gets +1/+1 when , . : — if unless you may".split()


@given(
    st.lists(st.sampled_from([*WORDS, "\n", "{T}", "•", '"', "("])).map(" ".join), st.sampled_from([spell, permanent])
)
def test_any_rules_text_compiles_and_survives_packing(text, compiled):
    packed = pack(compiled(text))
    assert pack(unpack(packed)) == packed
