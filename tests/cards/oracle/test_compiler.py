"""Rules text to effects."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mtgo2mtgr.cards import effects as fx
from mtgo2mtgr.cards.database.packing import pack, unpack
from mtgo2mtgr.cards.model import Face
from mtgo2mtgr.cards.oracle.faces import with_text
from mtgo2mtgr.cards.terms import ANY_TARGET, CardType, Count, Filter, Not, Relation, Trait, Who, Zone


def spell(text):
    return with_text(Face("Zap", "Sorcery"), text)


def permanent(text):
    return with_text(Face("Zap", "Creature"), text)


def only(*terms):
    return Filter(terms)


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("Zap deals 2 damage to any target and you gain 2 life.",
         [fx.Damage(2, who=Who.TARGET, what=ANY_TARGET), fx.GainLife(2, who=Who.YOU)]),
        ("Destroy all nonartifact creatures.",
         [fx.Destroy(who=Who.EACH, what=only(Not(CardType("artifact")), CardType("creature")))]),
        ("Each opponent sacrifices two lands.", [fx.Sacrifice(who=Who.OPPONENT, what=only(CardType("land")), count=2)]),
        ("Target Elf gets +1/+3 and gains reach until end of turn.",
         [fx.Pump(1, 3, ("reach",), who=Who.TARGET, what=only(Trait("elf")))]),
        ("You lose 1 life for each Swamp you control.",
         [fx.LoseLife(Count(Zone.BATTLEFIELD, only(Trait("swamp"), Relation.YOURS)), who=Who.YOU)]),
        ("Search your library for a Gate card, put it onto the battlefield tapped, then shuffle.",
         [fx.Search(1, Zone.BATTLEFIELD, tapped=True, who=Who.YOU, what=only(Trait("gate")))]),
    ],
)  # fmt: skip
def test_templates(text, effects):
    face = spell(text)
    assert (list(face.spell.effects), face.all_unread()) == (effects, [])


@pytest.mark.parametrize(
    ("face", "stake"),
    [
        (spell("Swap hands with a friend."), fx.Stake.HAND),
        (spell("Draw a card and juggle your library."), fx.Stake.LIBRARY),
        (spell("You gain life equal to the number of hats in the room."), fx.Stake.LIFE),
        (spell("Destroy each creature with a hat."), fx.Stake.BATTLEFIELD),
        (permanent("Graveyards are on fire."), fx.Stake.GRAVEYARD),
        (permanent("{T}, Juggle your library: Draw a card."), fx.Stake.LIBRARY),
    ],
)
def test_what_is_not_understood_is_unread_with_what_it_may_touch(face, stake):
    [unread] = face.all_unread()
    assert stake in unread.stakes


WORDS = "destroy exile target each two x creature deals damage to gets +1/+1 when , . : — if unless you may".split()


@given(
    st.lists(st.sampled_from([*WORDS, "\n", "{T}", "•", '"', "("])).map(" ".join), st.sampled_from([spell, permanent])
)
def test_any_rules_text_compiles_and_survives_packing(text, compiled):
    packed = pack(compiled(text))
    assert pack(unpack(packed)) == packed
