"""The records, filters and intervals of `stats`."""

import datetime as dt
import json
from unittest.mock import Mock

import duckdb
import pytest
from archives import match_log
from league import games, log

import mtgo2mtgr
from mtgo2mtgr.export import batch


@pytest.fixture
def archive(tmp_path):
    logs = [
        log(1, games("Ada", "Bo", "010", "Shock")), log(2, games("Bo", "Ada", "00")),
        log(3, games("Ada", "Cy", "00"), days=40), log(4, games("Cy", "Ada", "1")),
    ]  # fmt: skip
    mtgo2mtgr.update_archive(logs, tmp_path / "replays")
    return tmp_path / "replays"


@pytest.mark.parametrize(
    ("only", "matches", "games_"),
    [
        ({}, (2, 1), (5, 3)), ({"opponent": "bo"}, (1, 1), (2, 3)), ({"card": "shock"}, (1, 0), (2, 1)),
        ({"on": "draw"}, (0, 1), (1, 2)), ({"sideboard": "before"}, (2, 1), (3, 1)), ({"mulligans": 1}, (0, 0), (0, 0)),
        ({"month": "2026-04"}, (1, 0), (2, 0)), ({"until": dt.date(2026, 3, 20)}, (1, 1), (3, 3)),
        ({"deck": "other r"}, (1, 0), (2, 1)), ({"against": "Other G"}, (0, 1), (1, 2)),
    ],
)  # fmt: skip
def test_each_filter_counts_only_what_fits_it(archive, only, matches, games_):
    found = mtgo2mtgr.statistics([archive], mtgo2mtgr.Selection(**only))
    assert (found.matches.won, found.matches.lost) == matches
    assert (found.games.won, found.games.lost) == games_


def test_a_win_rate_has_wilsons_interval():
    assert mtgo2mtgr.Record(8, 2).interval == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert mtgo2mtgr.Record().interval is None


def test_the_command_flags_a_guessed_owner_and_suggests_a_name(run, archive):
    assert "owner is a guess in 4 matches" in run("stats", archive).stdout
    assert "guess in" not in run("stats", archive, "--player", "ada").stdout
    missed = run("stats", archive, "--player", "Adda")
    assert missed.exit_code == 1
    assert "nearest name is Ada" in missed.stderr
    found = json.loads(run("stats", archive, "--json").stdout)
    assert {"won": 2, "lost": 1, "drawn": 0}.items() <= found["matches"].items()
    assert found["games"]["rate"] == 5 / 8


def test_only_what_has_changed_is_read_again(archive, tmp_path, monkeypatch, own_folders):
    def everything():
        """After all three commands: how many matches there are, and how many times a replay was read."""
        read_text.reset_mock()
        mtgo2mtgr.export_tables([archive], tmp_path / "tables")
        mtgo2mtgr.write_pages([archive], tmp_path / "site")
        return mtgo2mtgr.statistics([archive]).matches.played, read_text.call_count

    read_text = Mock(wraps=batch.read_text)
    monkeypatch.setattr(batch, "read_text", read_text)
    assert everything() == (3, 12)
    assert everything() == (3, 0)
    mtgo2mtgr.update_archive(match_log(5), archive)
    next((tmp_path / "site").glob("Match_*")).unlink()
    assert everything() == (4, 4)
    assert len(list((tmp_path / "site").iterdir())) == 6
    for cache in (own_folders / "cache" / "derived").iterdir():
        cache.write_bytes(b"damaged" * 999)
    assert everything() == (4, 15)


def test_the_statistics_agree_with_a_count_of_the_tables(shared, tmp_path):
    mtgo2mtgr.update_archive([shared / "logs" / name for name in ("gamelog", "history", "harder", "retold")], tmp_path)
    mtgo2mtgr.export_tables([tmp_path], tmp_path, to="parquet")
    found = mtgo2mtgr.statistics([tmp_path])
    results, games_ = (f"'{tmp_path / name}.parquet'" for name in ("results", "games"))
    matches = f"'{tmp_path / 'matches'}.parquet'"
    by_format = duckdb.sql(
        f"select coalesce(format, 'Unknown'), count_if(result = 'won'), count_if(result = 'lost') from {results} "
        "where result is not null and in_record group by all"
    )
    ours = {(group.name, group.matches.won, group.matches.lost) for group in found.by["format"] if group.matches.played}
    assert set(by_format.fetchall()) == ours
    assert len(ours) > 1
    by_play = duckdb.sql(
        "select case when first_player = owner then 'play' when first_player != owner then 'draw' else 'Unknown' end, "
        f"count_if(g.winner = owner), count_if(g.winner != owner) from {games_} g join {matches} using"
        f" (match_id) where in_record group by all"
    )
    assert set(by_play.fetchall()) == {(group.name, group.games.won, group.games.lost) for group in found.by["on"]}
