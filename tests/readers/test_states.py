"""Reading the client log's state frames and their deltas."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from logwriter import properties, state_update

from mtgo2mtgr.readers import clientlog, layouts, states
from mtgo2mtgr.readers.frames import read_excerpt, read_snapshot

keys = st.integers(1, 0xFFFFFF)
plain = st.integers(-(2**31), 2**31 - 1) | st.text(st.characters(codec="latin-1"), max_size=9)
lists = st.recursive(st.dictionaries(keys, plain, max_size=4), lambda inner: st.dictionaries(keys, inner, max_size=2))
pair = st.tuples(st.integers(-99, 999), st.integers(-99, 999))
tables = st.tuples(pair, pair, st.integers(0, 1), st.lists(lists, max_size=4))


def build_state(life, hand, active, objects):
    zeros = [0] * 14
    players = {"life": [*life, *zeros], "hand": [*hand, *zeros], "library": [0] * 16, "graveyard": [0] * 16}
    payloads = [(states.PLAYERS, layouts.Players.build(players | {"active": active}))]
    for each in objects:
        payloads.append((states.OBJECT, layouts.Object.build({"previous_zone": -1, "properties": properties(each)})))
    return layouts.State.build([{"type": kind, "payload": payload} for kind, payload in payloads])


@given(st.lists(st.tuples(tables, st.integers(0, 1)), min_size=1, max_size=5))
def test_states_come_back_through_each_seats_chain_of_deltas(sequence):
    decoder = states.StateDecoder()
    bases = {}
    for (life, hand, active, objects), seat in sequence:
        state = build_state(life, hand, active, objects)
        read = decoder.decode(state_update(state, bases.get(seat), seat, 1 + len(objects), [90, 80]))
        bases[seat] = state
        assert read.life == life
        assert read.hand == hand
        assert read.active == active
        assert read.priority == seat
        assert read.clocks == (90, 80)
        assert [each.properties for each in read.objects] == objects


def test_a_mana_pool_comes_back():
    mana = [{"serial": serial, "amount": 1, "color": 8, "properties": properties({5: serial})} for serial in (3, 4)]
    state = build_state((20, 20), (7, 7), 0, [])
    state += layouts.State.build([{"type": states.POOL, "payload": layouts.Pool.build({"seat": 1, "mana": mana})}])
    read = states.StateDecoder().decode(state_update(state, None, 0, 2, [90, 80]))
    assert read.mana == [(1, 3, 8, {5: 3}), (1, 4, 8, {5: 4})]


def packed(instruction):
    """An instruction of a delta, in the shortest of its declared forms."""
    short_literal, long_literal, short_copy, far_copy, long_copy = layouts.Delta.subcon.subcons
    count = instruction["count"]
    if "literal" in instruction:
        form = short_literal if count < 128 else long_literal
    elif count < 128 and abs(instruction["skip"]) < 128:
        form = short_copy
    elif count < 256:
        form = far_copy
    else:
        form = long_copy
    return form.build(instruction)


@given(st.lists(st.binary(min_size=1, max_size=200) | st.tuples(st.integers(0, 700), st.integers(1, 300)), max_size=6))
def test_deltas_equal_the_declared_instructions(parts):
    base = bytes(range(250)) * 4
    expected = b""
    instructions = []
    position = 0
    for part in parts:
        if isinstance(part, bytes):
            instructions.append({"count": len(part), "literal": part})
            expected += part
        else:
            instructions.append({"count": part[1], "skip": part[0] - position})
            position = sum(part)
            expected += base[part[0] : position]
    delta = b"".join(map(packed, instructions))
    assert [each.count for each in layouts.Delta.parse(delta)] == [each["count"] for each in instructions]
    assert states.apply_delta(base, delta, len(expected)) == expected


@given(st.binary(max_size=200))
def test_the_checksum_is_that_of_every_byte(data):
    total = 826366246
    for byte in data:
        total = (total * 2 + byte) % 2**32
    assert states.checksum(data) == total


def test_a_body_may_come_in_pieces():
    state = build_state((20, 17), (7, 7), 0, [])
    whole = layouts.StateUpdate.parse(state_update(state, None, 0, 1, [1, 1]))
    decoder = states.StateDecoder()
    assert decoder.decode(layouts.StateUpdate.build({**whole, "body": state[:99], "flags": states.FIRST_PIECE})) is None
    last = decoder.decode(layouts.StateUpdate.build({**whole, "body": state[99:], "flags": states.LAST_PIECE}))
    assert last.life == (20, 17)


def test_a_delta_stops_at_the_size_that_its_frame_declares():
    bomb = b"\0\xff\x7f\0\0" + b"\0\xff\x7f\x01\x80" * 100_000
    assert len(states.apply_delta(bytes(0x7FFF), bomb, 100_000)) < 140_000


def test_nesting_is_limited():
    with pytest.raises(states.BadFrameError, match="nests"):
        states.read_properties(b"\1\0\0\x08" * 5000, 0)


@given(st.binary(max_size=150))
def test_noise_is_never_taken_for_a_state(noise):
    try:
        assert states.StateDecoder().decode(noise) is None
    except states.BadFrameError as error:
        assert str(error)
    assert read_snapshot(noise) is None


@given(st.binary(max_size=40))
def test_a_garbled_frame_costs_a_warning(noise):
    line = b'10:00:00 [INF] (x) {"MatchToken":"t","MatchID":1,"GameID":2,"MetaMessage":[' + noise.replace(b"\n", b"")
    assert "left out" in read_excerpt(clientlog.gzipped(line)).warnings[0]


def test_an_overlong_line_loses_only_itself(monkeypatch):
    monkeypatch.setattr("mtgo2mtgr.limits.LINE_BYTES", 8)
    assert list(clientlog.lines_of(io.BytesIO(b"a\n" + b"x" * 30 + b"\nb\n"))) == [b"a\n", b"x" * 8, b"b\n"]
