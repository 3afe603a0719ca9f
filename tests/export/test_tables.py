"""The tables that `export` writes, in each of its formats."""

import csv
import datetime as dt
import json
import os
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from archives import exact_match, match_log
from logwriter import game_log
from stories import opening, short_game

import mtgo2mtgr
from mtgo2mtgr.export.columns import COLUMNS


def export(tmp_path, logs, to="jsonl", **options):
    mtgo2mtgr.update_archive(logs, tmp_path / "replays", mtgo2mtgr.Options(timezone="UTC", **options))
    mtgo2mtgr.export_tables([tmp_path / "replays"], tmp_path, to=to)
    read = csv.DictReader if to == "csv" else lambda lines: map(json.loads, lines)
    return {name: list(read((tmp_path / f"{name}.{to}").read_text("utf-8").splitlines())) for name in COLUMNS}


def has(row, **values):
    return {name: row[name] for name in values} == values


def test_a_match_and_each_of_its_games_have_a_row(tmp_path):
    mulligan = """Bo mulligans to six cards.
        Bo puts a card on the bottom of their library and begins the game with six cards in hand."""
    second = short_game("Bo", "Ada", rolls=False).replace("Bo begins the game with seven cards in hand.", mulligan)
    tables = export(tmp_path, game_log(short_game() + second + opening(rolls=False)), event="Cup")
    assert has(*tables["matches"], date="2026-03-14", event="Cup", games=3, player1_wins=1, player2_wins=1, winner=None)
    assert has(tables["games"][1], first_player="Bo", player1_mulligans=0, player2_mulligans=1, turns=1, winner="Bo")
    assert [(game["termination"], game["complete"]) for game in tables["games"][1:]] == [
        ("concession", True),
        (None, False),
    ]


def test_turns_have_the_totals_and_events_have_their_causes(tmp_path):
    tables = export(tmp_path, exact_match(1).client_log)
    assert has(tables["turns"][-1], turn=5, player="Bo", life=15, lands=2, creatures=1, life_estimated=False)
    [shock] = [row for row in tables["events"] if has(row, verb="damage", card="Shock")]
    assert has(shock, target_card="Llanowar Elves", amount=2, turn=3, step="precombat-main", estimated=False)
    assert any(has(row, verb="life", old_value=19, new_value=16, cause="Lava Spike") for row in tables["events"])


@pytest.mark.parametrize(("estimates", "life", "marked"), [(True, "15", "true"), (False, "", "false")])
def test_an_estimate_is_marked_and_an_unknown_value_is_empty(tmp_path, estimates, life, marked):
    tables = export(tmp_path, exact_match(1).game_log, "csv", estimates=estimates)
    assert has(tables["turns"][-1], life=life, life_estimated=marked)


def test_names_stay_text_in_a_spreadsheet_and_numbers_stay_numbers(tmp_path):
    story = opening("-Ada", "=Bo") + "=Bo loses 23 life.\n-Ada wins the game."
    tables = export(tmp_path, game_log(story), "csv", event='@home, "late"')
    assert has(*tables["matches"], player1="'-Ada", player2="'=Bo", event='\'@home, "late"')
    assert any(has(row, player="'=Bo", new_value="-3") for row in tables["events"])


@pytest.mark.parametrize("to", ["csv", "jsonl"])
def test_the_tables_load_as_they_are(tmp_path, samples, to):
    for name, rows in export(tmp_path, samples, to).items():
        if not rows and to == "jsonl":  # which has no line of headings
            continue
        path = tmp_path / f"{name}.{to}"
        frame = pd.read_csv(path) if to == "csv" else pd.read_json(path, lines=True)
        assert list(frame.columns) == COLUMNS[name]
        assert len(frame) == len(rows)
        assert duckdb.sql(f"from '{path}'").shape == frame.shape
    number, flag = duckdb.sql(f"select new_value, estimated from '{tmp_path / 'events'}.{to}'").types
    assert str(number).endswith("INT")
    assert flag == "BOOLEAN"


def test_an_invalid_file_is_left_out_and_named(run, tmp_path):
    mtgo2mtgr.update_archive(match_log(1), tmp_path)
    (tmp_path / "bad.mtgr").write_text("[Mtgr")
    result = run("export", tmp_path, "-o", tmp_path / "tables")
    assert result.exit_code == 1
    assert "bad.mtgr:1: check" in result.stderr
    assert "games.csv (2 rows)" in result.stdout


def test_every_valid_conformance_file_exports_and_shows(shared, tmp_path):
    files = [path for path in (shared / "mtgr").rglob("*.mtgr") if not mtgo2mtgr.validate(path)]
    games = sum(len(mtgo2mtgr.load(path)) for path in files)
    assert mtgo2mtgr.export_tables(files, tmp_path)["games"] == games > 0
    assert mtgo2mtgr.write_pages(files, tmp_path) == tmp_path / "index.html"


def test_a_table_that_is_held_open_leaves_all_as_they_were(tmp_path, samples, monkeypatch):
    mtgo2mtgr.update_archive(samples, tmp_path / "replays")
    mtgo2mtgr.export_tables(sorted((tmp_path / "replays").glob("*.mtgr"))[:1], tmp_path / "out")
    before = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    rename = os.rename

    def as_with_excel(source, target):
        if Path(source).name == "turns.csv":
            raise PermissionError
        rename(source, target)

    monkeypatch.setattr(os, "rename", as_with_excel)
    with pytest.raises(mtgo2mtgr.Error, match=r"turns\.csv: locked"):
        mtgo2mtgr.export_tables([tmp_path / "replays"], tmp_path / "out")
    assert {path: path.read_bytes() for path in (tmp_path / "out").iterdir()} == before


def test_decks_cards_and_final_states_have_rows(tmp_path):
    tables = export(tmp_path / "exact", exact_match(1).client_log)
    assert any(has(row, player="Ada", board="main", card="Mountain", count=20, change=0) for row in tables["decks"])
    assert all(row["player"] == "Ada" for row in tables["events"] if row["verb"] == "main")
    cards = {row["card"]: row for row in tables["cards"]}
    assert has(cards["Shock"], player="Ada", types="instant", mana_value=1, seen=1, drawn=1, cast=1, first_turn=3)
    assert has(cards["Llanowar Elves"], player="Bo", drawn=None, cast=1)
    assert has(tables["finals"][1], player="Bo", life=14)
    assert has(tables["turns"][-1], player="Bo", life=15)
    assert {row["drawn"] for row in export(tmp_path / "told", exact_match(1).game_log)["cards"]} == {None}


def test_sideboarding_is_the_change_from_the_first_game(tmp_path):
    text = next(mtgo2mtgr.convert(exact_match(1).client_log)).text
    second = text.replace('[Game "1"]', '[Game "2"]').replace('main 20 "Mountain"', 'main 20 "Island"')
    (tmp_path / "a.mtgr").write_bytes(f"{text}\n{second}".encode())
    mtgo2mtgr.export_tables([tmp_path], tmp_path)
    changes = duckdb.sql(f"select game, card, count, change from '{tmp_path / 'decks.csv'}' where change != 0")
    assert changes.fetchall() == [(2, "Island", 20, 20), (2, "Mountain", 0, -20)]


def test_a_win_by_poison_has_that_termination(tmp_path):
    story = opening() + "Bo has 10 poison counters.\nAda wins the game."
    assert export(tmp_path, game_log(story))["games"][0]["termination"] == "poison"


def test_a_league_run_goes_on_after_mtgo_restarts(tmp_path):
    def session(number, joins):
        join = b"19:00:00 [INF] (DEFAULT|) Send Class: FlsLeagueUserJoinReqMessage\n" if joins else b""
        start = b"19:00:00 [INF] (Leagues|HandleFlsLeagueMatchStarted) LeagueId=9, MatchId=%d,\n" % number
        options = mtgo2mtgr.Options(date=dt.date(2026, 3, number))
        mtgo2mtgr.update_archive(
            join + start + exact_match(number, ("Ada", f"Foe{number}")).client_log, tmp_path / "replays", options
        )

    session(1, joins=True)
    session(2, joins=False)
    rows = sorted(export(tmp_path, [])["matches"], key=lambda row: row["date"])
    assert [(r["league_run"], r["league_match"], r["league_run_estimated"]) for r in rows] == [
        ("1", 1, False),
        ("1", 2, True),
    ]


def test_standard_output_and_parquet_have_the_same_rows_as_csv(run, tmp_path, samples):
    mtgo2mtgr.update_archive(samples, tmp_path)
    counts = mtgo2mtgr.export_tables([tmp_path], tmp_path)
    assert run("export", tmp_path, "-o", "-", "--table", "games").stdout == (tmp_path / "games.csv").read_text("utf-8")
    assert run("export", tmp_path, "-o", "-", "--table", "nothing").exit_code == 1
    for _ in range(2):
        assert mtgo2mtgr.export_tables([tmp_path], tmp_path, to="parquet") == counts
    assert {name: len(pd.read_parquet(tmp_path / f"{name}.parquet")) for name in COLUMNS} == counts


def test_workers_write_the_same_tables(tmp_path, monkeypatch):
    mtgo2mtgr.update_archive([match_log(number) for number in range(20)], tmp_path / "in")
    monkeypatch.setattr("mtgo2mtgr.export.batch._WORTH_A_WORKER", 1)
    for jobs in (1, 2):
        monkeypatch.setenv("MTGO2MTGR_CACHE", str(tmp_path / f"cache{jobs}"))
        mtgo2mtgr.export_tables([tmp_path / "in"], tmp_path / str(jobs), jobs=jobs)
        mtgo2mtgr.write_pages([tmp_path / "in"], tmp_path / str(jobs), jobs=jobs)
    one, two = ({path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} for name in "12")
    assert one == two
    assert len(one) == len(COLUMNS) + 21
