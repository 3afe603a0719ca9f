"""A replay is made from all the evidence that its archive has seen, and from no other archive's."""

import datetime as dt
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from archives import (
    client_log_with_a_nameless_card,
    contents,
    exact_match,
    match_log,
    outcomes_of,
    players_tree,
    tags_of,
    token,
    watch_once,
    write_match,
)
from logwriter import catalog_id, game_log
from stories import opening, short_game

import mtgo2mtgr
from mtgo2mtgr import Options, update_archive

ODD_SENTENCE = "Ada hums a tune."


def kept_for(archive):
    [kept] = [kept for kept in mtgo2mtgr.kept_evidence() if kept.archive == archive and not kept.gone]
    return kept


@pytest.fixture
def mappings(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "messages.yaml").write_text(
        f'- pattern: "{{player}} hums a tune"\n  fact: ignored\n  example: {ODD_SENTENCE}\n  gives: {{player: Ada}}\n'
    )
    return folder


@pytest.mark.parametrize("inputs", ["the emptied folder", "another log", "none"])
def test_a_new_mapping_remakes_every_replay_after_the_logs_are_deleted(run, tmp_path, mappings, inputs):
    story = short_game().replace("Ada plays", f"{ODD_SENTENCE}\nAda plays")
    logs = tmp_path / "logs"
    logs.mkdir()
    (logs / "a.dat").write_bytes(game_log(story, token(1)))
    (logs / "b.txt").write_text(story.replace("Forest", "Island"))
    run("convert", logs, "-o", tmp_path / "out")
    assert [b"hums" in data for data in contents(tmp_path / "out").values()] == [True, True]
    for log in list(logs.iterdir()):
        log.unlink()
    given = {"the emptied folder": [logs], "another log": [write_match(tmp_path, 2)], "none": []}[inputs]
    result = run("convert", *given, "-o", tmp_path / "out", "--mappings", mappings)
    assert result.exit_code == 0
    assert b"hums" not in b"".join(contents(tmp_path / "out").values())
    assert len(contents(tmp_path / "out")) == (3 if inputs == "another log" else 2)


def test_a_text_keeps_its_token_when_a_mapping_reads_it_otherwise(tmp_path, mappings):
    (mappings / "messages.yaml").write_text(
        '- pattern: "{player} shuffles up"\n  fact: shuffle\n  example: Ada shuffles up.\n  gives: {player: Ada}\n'
    )
    text = f"Ada shuffles up.\n{short_game(rolls=False)}".encode()
    tokens = [next(mtgo2mtgr.convert(text, options)).token for options in (Options(), Options(mappings=mappings))]
    assert tokens[0] != tokens[1]
    update_archive(text, tmp_path / "out")
    update_archive(text, tmp_path / "out", Options(mappings=mappings))
    assert list(contents(tmp_path / "out")) == [f"Match_{tokens[0]}.mtgr"]


def test_a_runs_flags_speak_only_of_its_own_logs(tmp_path):
    first = Options(event="Cup", round="1", timezone="Asia/Tokyo", player="Bo", public=True)
    update_archive(exact_match(1, ("Ada", "Bo")).game_log, tmp_path, first, name="Round 1/{player1}")
    before = mtgo2mtgr.load(tmp_path / "Round 1/Ada.mtgr")[0].tags
    second = Options(event="Open", round="2", timezone="UTC", estimates=False)
    summary = update_archive(match_log(2, "Cy"), tmp_path, second, name="Round 2/{player1}")
    assert summary.written == 2
    assert summary.remade == 1
    assert list(contents(tmp_path)) == ["Round 1/Ada.mtgr", "Round 2/Cy.mtgr"]
    tags = mtgo2mtgr.load(tmp_path / "Round 1/Ada.mtgr")[0].tags
    lasting = ("Event", "Round", "UTCTime", "Perspective", "LOG_Public")
    assert [tags[name] for name in lasting] == [before[name] for name in lasting]
    assert "LOG_Unknown" in tags


def test_an_anonymized_match_never_comes_back_under_its_names(tmp_path):
    update_archive(match_log(1, "Secret"), tmp_path, Options(anonymize=True))
    update_archive(match_log(2), tmp_path)
    update_archive([], tmp_path)
    assert len(contents(tmp_path)) == 2
    assert b"Secret" not in b"".join(contents(tmp_path).values())


def test_the_history_outlasts_its_file_whichever_comes_first(shared, tmp_path):
    logs = shared / "logs/gamelog"
    history = shared / "logs/history"
    update_archive([logs, history], tmp_path / "together")
    update_archive(logs, tmp_path / "later")
    update_archive(history, tmp_path / "later")
    update_archive([history, match_log(1)], tmp_path / "earlier")
    update_archive(logs, tmp_path / "earlier", prune=True)
    assert contents(tmp_path / "together") == contents(tmp_path / "later") == contents(tmp_path / "earlier")
    assert b"MTGO_MatchId" in b"".join(contents(tmp_path / "later").values())


def test_card_names_outlast_the_card_data(tmp_path):
    client = client_log_with_a_nameless_card(1)
    card = {"name": "Unseen Card", "layout": "normal", "type_line": "Sorcery", "mtgo_id": catalog_id("Unseen Card")}
    cards = tmp_path / "cards.json"
    cards.write_text(json.dumps([card]))
    assert "Unseen Card" not in next(mtgo2mtgr.convert(client)).text
    update_archive(client, tmp_path / "out", Options(cards=cards))
    update_archive([], tmp_path / "out", Options(event="Cup"))
    [data] = contents(tmp_path / "out").values()
    assert b"Cup" in data
    assert b'"Unseen Card"' in data


def test_evidence_belongs_to_one_archive(own_folders, tmp_path, run):
    players_tree(own_folders / "Apps/2.0")
    run("convert", "--auto")
    write_match(tmp_path / "entries", 500, "Cy", "Di")
    watch_once([tmp_path / "entries"], tmp_path / "league", Options(event="X"))
    assert list(contents(tmp_path / "league")) == [f"Match_{token(500)}.mtgr"]
    assert kept_for(tmp_path / "league").matches == 1
    assert kept_for(mtgo2mtgr.default_folder()).matches == 13
    assert sorted(path.name for path in (tmp_path / "league").glob(".*")) == [".mtgo2mtgr-id", ".mtgo2mtgr-index"]


def test_evidence_follows_an_archive_that_is_moved_and_parts_with_a_copy(tmp_path):
    update_archive([match_log(1), match_log(2)], tmp_path / "first")
    moved = (tmp_path / "first").rename(tmp_path / "moved")
    assert update_archive([], moved, Options(event="Cup")).written == 2
    copy = shutil.copytree(moved, tmp_path / "copy")
    assert update_archive(match_log(1), copy, prune=True).pruned == 1
    assert kept_for(moved).matches == 2
    assert kept_for(copy).matches == 1
    assert update_archive([], moved, Options(event="Open")).written == 2


def test_a_new_archive_in_a_deleted_ones_place_starts_empty(tmp_path, run):
    update_archive(match_log(1), tmp_path / "out")
    shutil.rmtree(tmp_path / "out")
    update_archive(match_log(2), tmp_path / "out")
    update_archive([], tmp_path / "out")
    assert list(contents(tmp_path / "out")) == [f"Match_{token(2)}.mtgr"]
    [gone] = [kept for kept in mtgo2mtgr.kept_evidence() if kept.gone]
    said = run("status").stdout
    assert "no longer there: 1 match, 0.1 MB" in said
    assert f"delete {gone.folder}" in said


def test_the_default_archive_comes_back_whole_after_it_is_deleted(own_folders, run):
    players_tree(own_folders / "Apps/2.0")
    run("convert", "--auto")
    before = contents(mtgo2mtgr.default_folder())
    shutil.rmtree(mtgo2mtgr.default_folder())
    for log in [*own_folders.rglob(f"*{token(3)}.dat"), *own_folders.rglob("mtgo.log")]:
        log.unlink()
    run("convert", "--auto")
    assert contents(mtgo2mtgr.default_folder()) == before


def test_a_replay_that_the_user_deleted_comes_back_only_on_request(tmp_path):
    update_archive(match_log(1), tmp_path)
    (tmp_path / f"Match_{token(1)}.mtgr").unlink()
    update_archive(match_log(2), tmp_path)
    assert len(contents(tmp_path)) == 1
    update_archive([], tmp_path)
    assert len(contents(tmp_path)) == 2


def test_prune_forgets_the_evidence_with_the_replay(tmp_path):
    update_archive([match_log(1, "Forgotten"), match_log(2)], tmp_path)
    assert update_archive(match_log(2), tmp_path, prune=True).pruned == 1
    update_archive([], tmp_path)
    [database] = kept_for(tmp_path).folder.glob("*.sqlite")
    assert len(contents(tmp_path)) == 1
    assert b"Forgotten" not in database.read_bytes()
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("SELECT count(*) FROM contents").fetchone() == (1,)


def test_prune_spares_a_replay_that_only_its_date_leaves_out(tmp_path):
    logs = [*exact_match(1), match_log(24 * 30)]
    update_archive(logs, tmp_path)
    summary = update_archive(logs, tmp_path, Options(since=dt.date(2026, 4, 1)), prune=True)
    assert summary.skipped == 1
    assert summary.pruned == 0
    assert len(contents(tmp_path)) == 2


def test_a_match_that_is_left_out_is_not_kept(tmp_path):
    update_archive([match_log(1), match_log(24 * 30)], tmp_path, Options(since=dt.date(2026, 4, 1)))
    update_archive([], tmp_path)
    assert len(contents(tmp_path)) == 1


def test_a_log_that_grows_or_moves_is_kept_once(tmp_path):
    write_match(tmp_path / "a", 1, games=1)
    update_archive(tmp_path / "a", tmp_path / "out")
    write_match(tmp_path / "a", 1)
    update_archive(tmp_path / "a", tmp_path / "out")
    update_archive((tmp_path / "a").rename(tmp_path / "b"), tmp_path / "out")
    with closing(sqlite3.connect(kept_for(tmp_path / "out").folder / "evidence.sqlite")) as db:
        assert [db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in ("copies", "contents")] == [1, 1]


def test_a_usual_game_log_takes_under_10_kb(shared, tmp_path):
    update_archive(match_log(1), tmp_path / "empty")
    logs = [shared / "logs/gamelog", *(shared / "logs/harder").glob("*.dat")]
    matches = update_archive(logs, tmp_path / "real").matches
    assert matches > 5
    assert (kept_for(tmp_path / "real").size - kept_for(tmp_path / "empty").size) / matches < 10_000


@pytest.mark.parametrize("damage", ["the file", "a copy"])
def test_damaged_evidence_never_thins_a_replay(tmp_path, damage):
    client, narration = exact_match(1)
    update_archive(client, tmp_path)
    database = kept_for(tmp_path).folder / "evidence.sqlite"
    if damage == "the file":
        database.write_bytes(b"junk" * 500)
    else:
        with closing(sqlite3.connect(database)) as db, db:
            db.execute("UPDATE contents SET data = x'00'")
    outcomes = []
    summary = update_archive(narration, tmp_path, on_outcome=outcomes.append)
    said = [finding.message for finding in summary.findings] + list(outcomes[0].warnings)
    assert tags_of(tmp_path, 1)["LOG_Evidence"] == "states"
    assert "damaged" in " ".join(said)


def test_lines_are_kept_while_the_archive_is_out_of_reach(tmp_path):
    update_archive(match_log(1), tmp_path / "drive/out")
    (tmp_path / "drive").rename(tmp_path / "unplugged")
    (tmp_path / "drive").write_text("in the way")
    log = tmp_path / "mtgo.log"
    log.write_bytes(exact_match(2).client_log)
    assert watch_once([log], tmp_path / "drive/out").unwritten == 1
    log.unlink()
    (tmp_path / "drive").unlink()
    (tmp_path / "unplugged").rename(tmp_path / "drive")
    update_archive(match_log(1), tmp_path / "drive/out")
    assert tags_of(tmp_path / "drive/out", 2)["LOG_Evidence"] == "states"


@pytest.mark.parametrize("remains", [b"", bytes(900), "the start"])
@pytest.mark.parametrize("has_index", [True, False])
@pytest.mark.parametrize("name", [None, "{player1}"])
def test_a_replay_that_a_power_cut_emptied_is_made_again(tmp_path, remains, has_index, name):
    update_archive(match_log(1), tmp_path, name=name)
    [(file, data)] = contents(tmp_path).items()
    (tmp_path / file).write_bytes(data[:600] if remains == "the start" else remains)
    if not has_index:
        (tmp_path / ".mtgo2mtgr-index").unlink()
    update_archive(match_log(2, "Cy", "Di"), tmp_path)
    assert contents(tmp_path)[file] == data
    assert len(contents(tmp_path)) == 2


def test_force_leaves_an_edited_replay_that_is_not_among_the_inputs(tmp_path):
    update_archive(match_log(1), tmp_path)
    path = tmp_path / f"Match_{token(1)}.mtgr"
    edited = path.read_bytes().replace(b" concede", b" concede ; too soon")
    path.write_bytes(edited)
    assert [outcome.token for outcome in outcomes_of(match_log(2), tmp_path, force=True)] == [token(2)]
    assert path.read_bytes() == edited


def test_a_log_that_is_moved_into_its_senders_folder_takes_their_zone(tmp_path):
    sheet = tmp_path / "players.csv"
    sheet.write_text("Player,Time zone\nAda,Asia/Tokyo\nBo,UTC\n")
    options = Options(players=sheet, timezone="UTC")
    log = write_match(tmp_path / "entries", 0)
    update_archive(tmp_path / "entries", tmp_path / "out", options)
    assert tags_of(tmp_path / "out", 0)["UTCTime"] == "19:30:00"
    (tmp_path / "entries/Ada").mkdir()
    log.rename(tmp_path / "entries/Ada" / log.name)
    update_archive(tmp_path / "entries", tmp_path / "out", options)
    assert tags_of(tmp_path / "out", 0)["UTCTime"] == "10:30:00"
    shutil.rmtree(tmp_path / "entries")
    update_archive(game_log(opening("Cy", "Di")), tmp_path / "out", Options(estimates=False))
    assert tags_of(tmp_path / "out", 0)["UTCTime"] == "10:30:00"
