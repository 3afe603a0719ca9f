"""The figures that docs/accuracy.md states, on real logs."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import accuracy
import pytest
from stories import Replay, convert, final_state

import mtgo2mtgr
from mtgo2mtgr import statements as s
from mtgo2mtgr.mapping.sentences import SentenceReader
from mtgo2mtgr.mapping.tables import built_in
from mtgo2mtgr.readers.gamelog import read_game_log


@pytest.fixture(scope="module")
def matches(shared):
    return {match.token: match for match in mtgo2mtgr.convert(shared / "logs/gamelog")}


def outline(match):
    """A match's turns, spells and lands in their order, and its winners."""
    kinds = (s.Turn, s.Cast, s.Play)
    named = [line.statement for game in match.games for line in game.lines if isinstance(line.statement, kinds)]
    return [each if isinstance(each, s.Turn) else each.object.name for each in named], [g.winner for g in match.games]


def test_the_ten_game_logs_have_every_winner_turn_spell_and_land(shared, matches):
    results = json.loads((shared / "logs/gamelog/results.json").read_text())
    assert {token: [game.winner for game in match.games] for token, match in matches.items()} == results
    assert all(mtgo2mtgr.validate(match.text.encode()) == [] and not match.unmapped for match in matches.values())
    counts = Counter(type(line.statement) for m in matches.values() for game in m.games for line in game.lines)
    assert counts[s.Turn] == 257
    assert counts[s.Cast] == 323
    assert counts[s.Play] == 200
    assert counts[s.Incomplete] == 1


def test_fewer_than_one_contradiction_in_two_games(matches):
    assert sum(sum(match.contradictions.values()) for match in matches.values()) < 10


def test_whoever_loses_without_conceding_is_dead(matches):
    games = [game for match in matches.values() for game in match.games]
    losers = []
    for game in games:
        if game.winner and game.tags.get("Termination") != "concession":
            losers += [player for player in final_state(game).players.values() if player.name != game.winner]
    assert all(loser.life <= 0 or loser.poison >= 10 for loser in losers)
    assert len(losers) == 4


def test_bare_names_give_the_same_games(shared, matches):
    for path in (shared / "logs/gamelog").glob("*.dat"):
        transcript = read_game_log(path.read_bytes())
        text = "\n".join(re.sub(r"@P|@\[|@:\d+,\d+:@\]", "", text) for _, text in transcript.records)
        match = convert(text.encode())
        assert outline(match) == outline(matches[transcript.token])
        assert match.unmapped == ()


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("text/plain-2020.txt", "00002020-0000-4000-8000-000000000002"),
        ("damaged/names-edited-by-hand.dat", "00002020-0000-4000-8000-000000000001"),
        ("damaged/nul-became-space.dat", "98d8d42e-ca88-4aa1-a251-a286eec2f745"),
        ("damaged/resaved-by-editor.txt", "5000a7d6-3880-472b-9a5e-b45618bdf8e7"),
    ],
)
def test_another_copy_of_a_match_gives_the_same_games(shared, matches, name, twin):
    match = convert(shared / "logs" / name)
    assert outline(match) == outline(matches[twin])
    assert bool(match.warnings) == name.startswith("damaged")


def test_the_text_logs_are_converted_or_skipped(shared):
    problems = []
    found = list(mtgo2mtgr.convert(shared / "logs/text", on_problem=problems.append))
    assert sorted(len(match.games) for match in found) == [1, 1, 2, 3, 3]
    assert all(mtgo2mtgr.validate(match.text.encode()) == [] and not match.unmapped for match in found)
    assert [problem.status for problem in problems] == ["skipped", "skipped"]


def test_the_history_adds_tags_and_two_records_add_what_they_agree_on(shared):
    tags = {
        m.token[:8]: m.games[-1].tags for m in mtgo2mtgr.convert([shared / "logs/gamelog", shared / "logs/history"])
    }
    expected = {"Format": "Pauper", "TimeControl": "1500", "Perspective": "quillmoth7", "MTGO_GameId": "932264218",
                "LOG_MatchResult": "0-1"}  # fmt: skip
    assert expected.items() <= tags["a1451571"].items()
    assert tags["006f2c04"]["LOG_MatchResult"] == "0-1"
    assert tags["02a681df"]["Format"] == "Pauper"
    assert "MTGO_MatchId" not in tags["02a681df"]


@pytest.fixture
def score(shared, tmp_path):
    def measure(match):
        (tmp_path / "game.mtgr").write_bytes(match.text.encode())
        command = [shared / "tools/score.py", shared / "logs/client/whole-game.truth.jsonl", tmp_path / "game.mtgr"]
        return json.loads(subprocess.run([sys.executable, *command], capture_output=True, check=True).stdout)

    return measure


@pytest.fixture(scope="module")
def whole_game(shared):
    return (shared / "logs/client/whole-game.log").read_bytes()


@pytest.fixture
def cards(shared, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MTGO2MTGR_CACHE", str(tmp_path_factory.getbasetemp() / "cards"))  # indexed once for all
    return shared / "cards/default-cards.jsonl.gz"


PERFECT = {"life": 1, "hand": 1, "library": 1, "life_error": 0, "battlefield": 1, "graveyard": 1}


@pytest.mark.parametrize("dropped", [rb"^$", rb"Game Play Status"])
def test_the_whole_game_is_exact(whole_game, cards, score, dropped):
    match = convert(b"\n".join(line for line in whole_game.split(b"\n") if not re.search(dropped, line)), cards=cards)
    assert score(match) == PERFECT | {"tapped": 1}
    without_mana = re.sub(r".* (?:add|pay) \{.*\n", "", match.text)
    assert not re.search(r"incomplete|; estimated| by \?", without_mana)


def test_the_whole_game_from_snapshots(whole_game, cards, score):
    match = convert(re.sub(rb'.*"MetaMessage":\[\d+,\d+,0,0,44,18.*\n', b"", whole_game), cards=cards)
    assert PERFECT.items() <= score(match).items()
    assert match.games[0].tags["LOG_Evidence"] == "snapshots"


def test_the_whole_game_from_narration(whole_game, score):
    assert PERFECT.items() <= score(convert(whole_game, narration_only=True)).items()


def test_the_second_half_of_the_whole_game(whole_game):
    game = Replay(convert(whole_game[len(whole_game) // 2 :]))
    assert game.lines[5].startswith("incomplete")
    assert game.game.winner == "IlkaTheHeron"
    assert game.state.turn == 21


def test_the_harder_logs_have_the_right_winners(shared):
    results = json.loads((shared / "logs/harder/results.json").read_text())
    found = {name: [game.winner for game in convert(shared / "logs/harder" / name).games] for name in results}
    assert found == results


def test_without_an_archive_a_history_alone_says_what_it_needs(shared, run):
    result = run("convert", shared / "logs/history", "--stdout")
    assert "671 matches" in result.stderr
    assert "Match_GameLog" in result.stderr


def test_a_real_match_as_text_is_a_duplicate(shared, tmp_path):
    logs = [shared / "logs/text/plain-2020.txt", shared / "logs/gamelog"]
    assert len(mtgo2mtgr.update_archive(logs, tmp_path).duplicates) == 1


def test_real_logs_whose_odd_bytes_were_all_replaced(shared, matches):
    for path in (shared / "logs/gamelog").glob("*.dat"):
        match = convert(path.read_bytes().decode("utf-8", "replace").encode())
        assert outline(match) == outline(matches[match.token])
        assert match.unmapped == ()


@pytest.mark.parametrize("share", [0.3, 0.55, 0.8])
def test_the_whole_game_cut_short_is_finished_from_its_game_log(shared, whole_game, score, tmp_path, share):
    for log in (whole_game[: int(len(whole_game) * share)], shared / "logs/client/whole-game.dat"):
        mtgo2mtgr.update_archive(log, tmp_path / "out")
    [path] = (tmp_path / "out").glob("*.mtgr")
    [game] = mtgo2mtgr.load(path)
    assert game.winner == "IlkaTheHeron"
    assert mtgo2mtgr.validate(path) == []
    assert int(game.tags["LOG_ObservedTurns"]) > 3
    assert score(mtgo2mtgr.Match(token="", players=game.players, text=path.read_text("utf-8")))["life"] == 1


def test_a_client_log_of_two_short_games_has_their_decks_and_mtgos_version(shared):
    games = convert(shared / "logs/client/two-short-games.log").games
    assert [(game.winner, type(game.lines[0].statement)) for game in games] == [("Yarrowe", s.Deck)] * 2
    assert games[0].tags["MTGO_Version"] == "3.4.155.4654"
    assert games[0].tags["TimeControl"] == "1500"


def test_every_attested_sentence_is_mapped(shared):
    reader = SentenceReader(built_in(), ("Wren", "Tobiah"))
    lines = [json.loads(row)["line"] for row in (shared / "mtgo/more-sentences.jsonl").read_text("utf-8").splitlines()]
    assert [line for line in lines if reader.read([(0, line)])[0].verb == "unmapped"] == []


@pytest.mark.parametrize("stories", ["stories.jsonl", "more-stories.jsonl"])
def test_the_small_stories_come_out_right(shared, stories):
    command = Path(sys.executable).with_name("mtgo2mtgr")
    tool = [sys.executable, shared / "tools/cases.py", command, shared / "cases" / stories]
    right, total = subprocess.run(tool, capture_output=True, text=True, check=False).stdout.split()[-2].split("/")
    assert right == total


@pytest.mark.parametrize(
    ("kind", "floors", "contradictions"),
    [
        ("constructed", {"life": 0.93, "hand": 0.955, "tapped": 0.93, "right_of_those": 0.97}, 0.8),
        ("limited", {"life": 0.94, "hand": 0.98, "tapped": 0.96, "right_of_those": 0.975}, 0.8),
    ],
)
def test_the_simulated_games_keep_their_scores(shared, kind, floors, contradictions):
    scores = accuracy.measure(accuracy.games_in(shared / "simulated" / kind))
    floors = floors | {"library": 0.965, "battlefield": 0.98, "graveyard": 0.96, "life_not_in_doubt": 0.7}
    assert {name: scores[name] for name, floor in floors.items() if scores[name] < floor} == {}
    assert scores["contradictions"] <= contradictions


def test_the_retold_games_keep_their_scores(shared):
    scores = accuracy.measure(accuracy.games_in(accuracy.RETOLD))
    floors = {"life": 0.97, "hand": 0.96, "library": 0.93, "battlefield": 0.99, "graveyard": 0.98}
    assert {name: scores[name] for name, floor in floors.items() if scores[name] < floor} == {}
