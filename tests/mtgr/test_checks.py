"""Each of the format's checks finds its problem."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mtgo2mtgr
from mtgo2mtgr import statements as s

FILE = """[Mtgr "0.3.0"]
[Event "?"]
[Site "MTGO"]
[Date "?"]
[Round "-"]
[Player1 "Ada"]
[Player2 "Bo"]
[Result "1-0"]
[Format "?"]
[Match "m"]
[Game "1"]
[Perspective "Ada"]

0:00 deck "Ada" unknown
0:00 pregame
0:00   keyframe
0:00     player "Ada" life 20 poison 0 library 2
0:00     player "Bo" life 20 poison 0 library 2
0:00   new card #1 "Opt" owner "Ada" in hand
0:00   new card #2 "Bog" owner "Ada" in battlefield types land
0:01 turn 1 "Ada"
0:01   upkeep
{}0:09     "Bo" concede
1-0
"""
CAST = '#1 "Opt" cast from hand'


def file_with(*statements):
    return FILE.format("".join(f"0:02     {statement}\n" for statement in statements))


@pytest.mark.parametrize(
    ("check", "statements"),
    [
        (1, ['"Ada" sings']),
        (1, ['"Cy" pass']),
        (1, ['#2 "Bog" counters "Time" 0 -> 1 by ?']),
        (3, ["#9 resolve"]),
        (3, ['#1 "Opt" untracked', CAST]),
        (4, ['#1 "Shock" cast from hand']),
        (5, ['#2 "Bog" tap']),
        (6, [CAST, '"Ada" priority', "  stack", '    #1 "Opt" controller "Bo"']),
        (8, ['#1 "Opt" resolve']),
        (9, ['#1 "Opt" cast from exile']),
        (10, ['"Bo" life 19 -> 18 by ?']),
        (11, ['"Ada" pay {U} by ?']),
        (12, ['#2 "Bog" untap by ?']),
        (13, ['new hidden #3 owner "Bo" in library top 1', 'new hidden #4 owner "Bo" in library',
              "#4 move library -> hand as draw by ?"]),
        (14, [CAST, '"Ada" priority']),
        (15, ['#1 "Opt" identify "Opt"']),
        (16, ['"Bo" concede']),
        (17, ['#2 "Bog" tap by ? replacement #h1']),
        (18, ['new token #3 "Elf" owner "Bo" in battlefield types creature by ?']),
        (19, ['#1 "Opt" move hand -> library top 3 by ?']),
    ],
)  # fmt: skip
def test_each_check_finds_its_problem(check, statements):
    assert [problem.check for problem in mtgo2mtgr.validate(file_with(*statements).encode())][:1] == [check]


def test_a_keyframe_must_agree_with_the_replay_unless_the_game_is_incomplete():
    keyframe = '0:05 turn 2 "Bo"\n0:05   keyframe\n0:05     #1 "Opt" hand "Ada"\n0:05   upkeep\n'
    assert [(p.line, p.check) for p in mtgo2mtgr.validate(FILE.format(keyframe).encode())] == [(24, 7)]
    assert mtgo2mtgr.validate(FILE.format('0:04     incomplete "gap"\n' + keyframe).encode()) == []


@pytest.mark.parametrize(
    ("damage", "line", "check"),
    [
        (lambda data: b"\xef\xbb\xbf" + data, 1, 1),
        (lambda data: data.replace(b"\n", b"\r\n"), 1, 1),
        (lambda data: data[:-1], 24, 1),
        (lambda data: data + b"\n", 25, 1),
        (lambda data: data.replace(b"Opt", b"\xff"), 19, 1),
        (lambda data: data[:-4] + b"0-1\n", 24, 2),
        (lambda data: b"", 1, 1),
    ],
)
def test_wrong_bytes_or_layout_are_found_on_their_line(damage, line, check):
    first = mtgo2mtgr.validate(damage(file_with().encode()))[0]
    assert first.line == line
    assert first.check == check


def test_statements_are_typed():
    [game] = mtgo2mtgr.loads(file_with('#2 "Bog" move battlefield -> exile with #1 by cost:#1 $2 {hm} ; estimated'))
    line = game.lines[-2]
    assert line.statement == s.Move(mtgo2mtgr.Ref(2, "Bog"), "battlefield", "exile", None, None, 1)
    assert line.cause == mtgo2mtgr.Cause("cost", 1)
    assert line.glyphs == (2,)
    assert line.comment == "hm"
    assert line.estimated is True


def test_load_names_the_place_of_a_parse_problem():
    with pytest.raises(mtgo2mtgr.Error, match=r":23: check 1: "):
        mtgo2mtgr.load(io.BytesIO(file_with("nonsense").encode()))


@given(st.text(st.characters(codec="ascii", min_codepoint=32, max_codepoint=126) | st.just("\n")))
def test_any_text_survives_a_string(text):
    [game] = mtgo2mtgr.loads(file_with('#1 "Opt" choose name "x"'))
    game.lines[-2].statement.choice.value = text
    assert mtgo2mtgr.loads(mtgo2mtgr.dumps([game])) == [game]


WORDS = 'new card hidden #1 #2 #3 "Opt" "Ada" move hand -> library top 2 by ? cease ( ) stack keyframe pt 1/1'.split()


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join), max_size=4), st.binary(max_size=3))
def test_any_input_gets_sorted_problems_and_what_parses_is_written_back(statements, noise):
    data = file_with(*statements).encode() + noise
    problems = mtgo2mtgr.validate(data)
    assert problems == sorted(problems)
    if not any(problem.check in (1, 17) for problem in problems):
        assert mtgo2mtgr.dumps(mtgo2mtgr.loads(data)).encode() == data
