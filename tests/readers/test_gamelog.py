"""Reading MTGO's binary game logs, whole or damaged."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from logwriter import START, TOKEN, game_log, pack_records
from stories import convert, short_game

from mtgo2mtgr import Error
from mtgo2mtgr.readers import layouts
from mtgo2mtgr.readers.gamelog import read_game_log
from mtgo2mtgr.readers.history import read_history
from mtgo2mtgr.readers.records import TICKS_MASK, ticks_of
from mtgo2mtgr.readers.sniff import sniff

NOW = ticks_of(START)
records = st.lists(
    st.tuples(st.integers(NOW, NOW + 10**12).map(lambda t: t | 1 << 63), st.text(min_size=1, max_size=200)), max_size=6
)


@given(records)
def test_the_fast_reader_equals_the_declared_layout(written):
    data = pack_records(written)
    declared = layouts.GameLog.parse(data)
    transcript = read_game_log(data)
    assert transcript.token == declared.token
    assert transcript.warnings == []
    assert transcript.records == [(record.ticks & TICKS_MASK, record.text) for record in declared.records]


def test_a_file_cut_anywhere_yields_every_whole_record():
    written = [(NOW + n, "word " * 20 * n + "é") for n in range(3)]
    data = pack_records(written)
    for size in range(len(pack_records([])), len(data)):
        whole = sum(len(pack_records(written[: count + 1])) <= size for count in range(3))
        assert read_game_log(data[:size]).records == written[:whole]


@given(st.binary(max_size=300))
def test_noise_after_the_header_is_read_or_refused(noise):
    try:
        assert read_game_log(pack_records([]) + noise).token == TOKEN
    except Error as error:
        assert "limit" in str(error)


def saved_by_an_editor(data):
    return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in data.replace(b"\0", b" ")).encode()


@pytest.mark.parametrize(
    "damage", [lambda data: data.replace(b"\0", b" "), saved_by_an_editor, lambda data: data.replace(b"Bo", b"Bonny")]
)
def test_a_damaged_log_is_recovered_with_a_warning(damage):
    match = convert(damage(game_log(short_game(land="Lórien Glade"))))
    assert [game.winner for game in match.games] == ["Ada"]
    assert '"Lórien Glade" play' in match.text
    assert "recovered" in match.warnings[0]


def test_a_record_with_a_sender_is_chat_and_never_narration():
    rows = [{"ticks": NOW, "sender": "Bo", "text": "@PBo wins the game."}, {"ticks": NOW, "text": "hello"}]
    assert read_game_log(layouts.GameLog.build({"token": TOKEN, "records": rows})).records == [(NOW, "hello")]


def test_a_length_field_cannot_eat_memory():
    with pytest.raises(Error, match="limit"):
        read_game_log(pack_records([]) + NOW.to_bytes(8, "little") + b"\0\xff\xff\xff\xff\x07abc")


def test_a_history_cannot_claim_two_billion_items():
    count = (2**31 - 1).to_bytes(4, "little")
    with pytest.raises(Error, match="damaged"):
        read_history(b"\0\1\0\0\0\xff\xff\xff\xff\1\0\0\0\0\0\0\0\x10\1\0\0\0" + count + b"\x0e" + count + b"\x0b")


def test_kinds_are_told_by_content(samples):
    kinds = {path.suffix: sniff(path.read_bytes()[:2048]) for path in samples.iterdir()}
    assert kinds == {".dat": "game log", ".log": "client log", ".txt": "text"}
    assert sniff(layouts.GameLog.build({"token": TOKEN, "kind": 3, "records": []})) == "chat log"
    assert sniff(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\1\0\x08\x06" + bytes(range(256))) == "other"


LONG = short_game().replace(
    "Turn 1", f"Ada activates an ability of [Lórien Revealed 9] ({'Draw a card. ' * 9}).\nTurn 1"
)


def sentences(data):
    return [text for _, text in read_game_log(data).records]


@pytest.mark.parametrize("other", [TOKEN.replace("0a1b", "ffff"), TOKEN[:20], TOKEN + "-copy", "X" * 36])
@pytest.mark.parametrize("edited", [0, 1], ids=["the first", "the second"])
def test_a_header_whose_two_tokens_differ_is_read_with_a_warning(other, edited):
    before, between, after = game_log(LONG).split(TOKEN.encode())
    tokens = [TOKEN.encode(), TOKEN.encode()]
    tokens[edited] = other.encode()
    data = before + tokens[0] + between + tokens[1] + after
    assert sentences(data) == sentences(game_log(LONG))
    assert "differ" in read_game_log(data).warnings[0]


@pytest.mark.parametrize("nul", [b"\0", b" "])
@pytest.mark.parametrize("pace", [1, 4, 7, 31])
def test_a_log_whose_odd_bytes_were_all_replaced_loses_only_its_times(nul, pace):
    data = game_log(LONG, pace=pace).replace(b"\0", nul).decode("utf-8", "replace").encode()
    assert sentences(data) == sentences(game_log(LONG))
    match = convert(data)
    assert match.games[0].tags["Date"] == "?"
    assert match.token == TOKEN
    assert "UTF-8" in match.warnings[0]


def test_garbled_names_in_a_game_log_are_mended():
    story = short_game("Zoë", land="Lórien Revealed")
    assert convert(game_log(story.encode().decode("cp1252"))).text.count("Ã") == 0
