"""The built-in mapping files, and the user's own."""

import json

import pytest
from histories import net_string
from hypothesis import given
from hypothesis import strategies as st
from logwriter import game_log, sentence
from stories import Replay, convert, opening, play

import mtgo2mtgr
from mtgo2mtgr.mapping.examples import check_own_examples, example_problem
from mtgo2mtgr.mapping.facts import VERBS
from mtgo2mtgr.mapping.nodes import read_yaml
from mtgo2mtgr.mapping.sentences import SentenceReader
from mtgo2mtgr.mapping.tables import Mappings

MAPPINGS = Mappings()


@pytest.mark.parametrize("pattern", MAPPINGS.patterns, ids=lambda pattern: pattern.text[:50])
def test_each_pattern_has_an_example_that_gives_its_fact(pattern):
    assert pattern.example
    assert example_problem(pattern, MAPPINGS) is None


def test_every_known_sentence_is_mapped_and_converts(shared):
    lines = [json.loads(row)["line"] for row in (shared / "mtgo/sentences.jsonl").read_text("utf-8").splitlines()]
    before_the_text = game_log(opening("Wren", "Tobiah") + "HERE").removesuffix(net_string(sentence("HERE")))
    for line in lines:
        assert convert(before_the_text + net_string(line)).unmapped == (), line


def test_every_counter_of_mtgos_has_the_standards_name(shared):
    rows = [line.split("\t") for line in (shared / "mtgo/counters.tsv").read_text("utf-8").splitlines()[1:]]
    assert [MAPPINGS.counter(row[0]) for row in rows] == [row[2] for row in rows]


@pytest.mark.parametrize(
    ("name", "written"),
    [("Loyalty", "loyalty"), ("P1P1", "+1/+1"), ("PlusOnePlusOne", "+1/+1"), ("0/-1", "-0/-1"), ("Zest", "zest")],
)
def test_a_counter_gets_the_standards_name(name, written):
    assert MAPPINGS.counter(name) == written


def test_poison_is_written_as_poison():
    assert play("Ada puts two Poison counters on Bo.").has('"Bo" poison 0 -> 2')


def test_an_unknown_sentence_stays_in_its_place_and_is_counted():
    game = play('Ada plays [Forest].\nAda "hums" to [Forest].\nAda casts [Opt].')
    assert game.has('"Forest" play', r'LOG_unmapped "Ada \"hums\" to Forest."', '"Opt" cast')
    assert game.match.unmapped == ('Ada "hums" to Forest.',)


def test_a_users_files_lie_over_the_built_in_ones(tmp_path):
    (tmp_path / "messages.yaml").write_text('- pattern: "{player} lays {card}"\n  fact: play\n')
    (tmp_path / "counters.yaml").write_text("Zest: energy\n")
    game = play("Ada lays [Forest].\nAda puts a Zest counter on Ada.\nAda casts [Opt].", mappings=tmp_path)
    assert game.has('"Forest" play', '"Ada" counters "energy" 0 -> 1', '"Opt" cast')


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("counters", "Oil: oil\nZest: Zest\n", r"counters.yaml:2: Zest: .*lowercase"),
        ("causes", "cleanup: rule:tidy\n", r"causes.yaml:1: cleanup: 'rule:tidy' is not one of"),
        ("causes", "tidying: rule:sba\n", r"causes.yaml:1: tidying: unknown key"),
        ("messages", "- pattern: x\n  fact: dance\n", r"messages.yaml:2: fact: 'dance'"),
        ("messages", '- fact: play\n  pattern: "{who} lays"\n', r"messages.yaml:2: pattern: \{who\}"),
        ("messages", '- fact: play\n  pattern: "{player} lays"\n', r"messages.yaml:2: pattern: .*needs card"),
        ("messages", '- fact: ignored\n  pattern: "a [b"\n', r"messages.yaml:2: pattern: .*brackets"),
        ("messages", "- fact: ignored\n  pattern: x\n  example: y\n", r"messages.yaml:3: example: .*unmapped"),
        ("zones", "a: &x [1]\nb: *x\n", r"zones.yaml:2: b: .*aliases"),
        ("zones", "a: !!python/object/apply:os.getcwd []\n", r"zones.yaml:1: a: .*tags"),
        ("zones", "a: " + "[" * 9000, r"zones.yaml:1: .*(deeper|nesting depth)"),
        ("steps", "1: [\n", r"steps.yaml:\d: not valid YAML"),
        ("message", "", r"message.yaml: a mapping file is named one of"),
    ],
)
def test_an_error_names_the_file_line_and_key(tmp_path, name, text, message):
    (tmp_path / f"{name}.yaml").write_text(text)
    with pytest.raises(mtgo2mtgr.Error, match=message):
        mtgo2mtgr.convert([], mtgo2mtgr.Options(mappings=tmp_path))


@given(st.text("ab:-[]{}&*!,'\"? \n#|>", max_size=25))
def test_any_yaml_is_read_or_refused_with_its_line(tmp_path, text):
    (tmp_path / "x.yaml").write_text(text)
    try:
        assert read_yaml(tmp_path / "x.yaml").line >= 1
    except mtgo2mtgr.Error as error:
        assert "x.yaml:" in str(error)


@pytest.mark.parametrize(
    "players",
    [("Pat", "Pat2"), ("P", "PP"), ("-dash-", "dot.ted."), ("two words", 'say "hi"'), ("card", "the"),
     ("Shock", "Shock troop"), ("Turn", "a"), ("Zoë", "back\\slash")],
)  # fmt: skip
def test_odd_player_names_are_read_as_names(players):
    one, other = players
    story = f"""{one} casts [Shock] targeting {other}.\nTurn 1: {other}\n{other} draws a card.
        Watcher has started watching.\n{other} has conceded from the game."""
    game = Replay(convert(game_log(opening(one, other) + story)))
    assert game.game.players == players
    assert game.game.winner == one
    assert game.life(other) == 18
    assert game.match.unmapped == ()


def test_a_list_may_go_on_in_the_next_record():
    assert play("Ada mills [Opt], [Shock],\n[Island], and [Forest].").names("graveyard") == [
        "Forest", "Island", "Opt", "Shock",
    ]  # fmt: skip


@given(st.lists(st.sampled_from([*"Ada Bo casts targeting two cards . ( ) \x01 \n and".split(" "), "@[X@:2,3:@]"])))
def test_any_sentence_gives_known_facts(words):
    facts = SentenceReader(MAPPINGS, ("Ada", "Bo")).read([(0, " ".join(words))])
    assert {fact.verb for fact in facts} <= {*VERBS, "unmapped"}


@pytest.mark.parametrize(
    "pattern", ["{_}" * 8 + "!", "{_} " * 6 + "!", "{_}a" * 12 + "!", "[a]" * 30 + "a" * 30, "<a|aa>" * 30]
)
def test_a_pattern_that_could_run_for_ever_is_refused(tmp_path, pattern):
    (tmp_path / "messages.yaml").write_text(f'- pattern: "{pattern}"\n  fact: ignored')
    with pytest.raises(mtgo2mtgr.Error, match=r"messages.yaml:1: .*for ever"):
        Mappings(tmp_path)


def test_a_stub_of_the_first_release_still_loads(tmp_path):
    stub = '- pattern: "{player} pays {_}{count}{_}{_}U{_}{_}U{_} for {card}"\n  fact: ignored\n'
    stub += "  example: Ada pays 2UU for [Opt]."
    (tmp_path / "messages.yaml").write_text(stub)
    mappings = Mappings(tmp_path)
    check_own_examples(mappings)
    assert len(mappings.own_examples) == 1
