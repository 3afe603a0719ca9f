"""A log that is cut short or scrambled gives a valid replay or a refusal."""

import random

import pytest
from damaging import damage
from fuzz import fault_in, try_a_document
from fuzz_documents import TRIALS, Originals
from hypothesis import given, settings
from hypothesis import strategies as st
from logwriter import game_log
from stories import convert, opening

pytestmark = pytest.mark.fuzz


@pytest.mark.parametrize("pattern", ["*.dat", "*.log", "*.txt"])
@settings(max_examples=40)
@given(st.floats(0, 1))
def test_any_prefix_gives_a_valid_file_or_a_refusal(samples, pattern, share):
    data = next(samples.glob(pattern)).read_bytes()
    assert fault_in(data[: int(len(data) * share)], data, random.Random(share)) is None


@pytest.mark.parametrize("pattern", ["*.dat", "*.log", "*.txt"])
@given(st.integers(0, 2**32))
def test_sentences_dropped_doubled_or_swapped_give_a_valid_file_or_a_refusal(samples, pattern, seed):
    chance = random.Random(seed)
    data = next(samples.glob(pattern)).read_bytes()
    assert fault_in(damage(data, chance), data, chance) is None


def test_a_combo_turn_gives_a_file_that_grows_in_step():
    def size(count):
        loop = """Ada activates an ability of [Elf Fountain 424] (You gain 1 life. Create a 1/1 Elf creature token.)
            Ada's [Elf Fountain 424] creates an Elf Token.\n"""
        match = convert(game_log(opening() + "Ada casts [Elf Fountain 424].\n" + loop * count + "Turn 1: Bo"))
        assert f'player "Ada" life {20 + count} ' in match.text
        return len(match.text)

    assert size(2000) < 11.5 * size(200)


@given(st.integers(0, 2**32))
def test_a_damaged_replay_is_shown_or_refused(samples, seed):
    chance = random.Random(seed)
    data = convert(samples / "mtgo.log").text.encode()
    assert fault_in(damage(data, chance), data, chance) is None


@pytest.mark.parametrize("whole", [0, 1], ids=["only read", "used"])
@pytest.mark.parametrize("kind", TRIALS)
def test_a_mistyped_document_is_used_or_refused(kind, whole):
    results = [try_a_document(kind, Originals(), random.Random(seed), whole) for seed in range(8)]
    assert [result.fault for result in results if result.fault] == []
    assert any("refused" not in result.kind for result in results), "every one was refused, so little was tried"
