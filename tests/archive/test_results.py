"""Every record of MTGO's history counts, with or without a log."""

import datetime as dt
import json

import pytest
from archives import exported, lose_evidence, match_log
from histories import history, past
from logwriter import START

import mtgo2mtgr
from mtgo2mtgr import Options, Selection, statistics, update_archive

RECORDS = [past(1, "Bo"), past(2, "Cy", (1, 2)), past(3, "Bo", (2, 1))]
FILE = "mtgo2mtgr-results.json"


def score(found):
    return found.matches.won, found.matches.lost, found.games.won, found.games.lost


def test_a_history_alone_makes_an_archive(tmp_path):
    assert update_archive(history(RECORDS), tmp_path).results == 3
    found = statistics([tmp_path])
    assert found.player == "Ada"
    assert score(found) == (2, 1, 5, 3)
    assert found.with_replay == 0
    assert found.without_replay == 3
    assert found.by["deck"] == found.by["on"] == []
    assert found.latest[0]["file"] is None
    assert [row["result"] for row in exported(tmp_path, "results")] == ["won", "lost", "won"]
    assert exported(tmp_path, "matches") == []
    assert not list(tmp_path.rglob("*.mtgr"))
    assert "private" not in (tmp_path / FILE).read_text()
    assert mtgo2mtgr.write_pages([tmp_path]).exists()


@pytest.mark.parametrize("evidence_is_lost", [False, True])
def test_a_record_stays_after_mtgo_drops_it(tmp_path, evidence_is_lost):
    update_archive(history(RECORDS[:2]), tmp_path)
    if evidence_is_lost:
        lose_evidence()
    else:
        (tmp_path / FILE).unlink()
    assert update_archive(history(RECORDS[2:]), tmp_path).results == 3


@pytest.mark.parametrize("options", [Options(), Options(anonymize=True), Options(timezone="Asia/Kolkata")])
def test_a_match_with_a_log_counts_once(tmp_path, options):
    update_archive([history(RECORDS), match_log(1)], tmp_path, options)
    found = statistics([tmp_path])
    assert score(found) == (2, 1, 5, 3)
    assert found.with_replay == 1
    assert found.without_replay == 2
    assert [row["has_replay"] for row in exported(tmp_path, "results")] == [True, False, False]


def test_a_match_counts_once_though_its_replay_was_made_without_the_history_in_another_zone(tmp_path):
    update_archive(match_log(1), tmp_path, Options(timezone="America/Chicago"))
    lose_evidence()
    update_archive(history(RECORDS), tmp_path, Options(timezone="UTC"))
    assert score(statistics([tmp_path])) == (2, 1, 5, 3)


def test_of_two_records_just_before_a_log_one_is_its_own(tmp_path):
    abandoned = past(9, "Bo", (0, 1), start=START + dt.timedelta(hours=1, minutes=-2))
    update_archive([history([abandoned, RECORDS[0]]), match_log(1)], tmp_path)
    assert score(statistics([tmp_path])) == (1, 1, 2, 1)


def test_anonymized_results_have_no_name_or_id_and_stay_so(tmp_path):
    update_archive(history(RECORDS), tmp_path, Options(anonymize=True))
    summary = update_archive(history(RECORDS), tmp_path)
    assert "use a new output folder" in summary.findings[0].message
    assert not any(f'"{word}"' in (tmp_path / FILE).read_text() for word in ("Ada", "Bo", "5001"))


def test_an_anonymized_site_hides_the_results_too(tmp_path):
    update_archive([history(RECORDS), match_log(1)], tmp_path / "out")
    page = mtgo2mtgr.write_pages([tmp_path / "out"], tmp_path / "site", options=Options(anonymize=True))
    data = json.loads(page.read_text("utf-8").partition('type="application/json">')[2].partition("</script>")[0])
    assert len(data["rows"]) == 3
    assert not {"Ada", "Bo", "Cy"} & set(data["words"])


def test_an_events_archive_takes_no_players_history(tmp_path):
    update_archive([history(RECORDS), match_log(1)], tmp_path, Options(event="Cup"))
    assert not (tmp_path / FILE).exists()


def test_a_damaged_file_of_results_is_named_and_kept(tmp_path, run):
    update_archive([history(RECORDS), match_log(1)], tmp_path)
    damaged = (tmp_path / FILE).read_bytes()[:99]
    (tmp_path / FILE).write_bytes(damaged)
    result = run("stats", tmp_path)
    assert result.exit_code == 1
    assert f"{FILE}: the file is damaged" in result.stderr
    assert "1-0" in result.stdout
    assert update_archive(history(RECORDS), tmp_path).failed == 1
    assert (tmp_path / FILE).read_bytes() == damaged


def test_league_runs_from_the_history_are_estimates(tmp_path):
    trophy = [past(number, f"Foe{number}", league=True) for number in range(5)]
    dropped = [past(5, "Bo", (0, 2), league=True), past(6, "Cy", league=True), past(7, "Di")]
    again = [past(8, "Bo", league=True), past(900, "Eve", league=True)]
    update_archive(history(trophy + dropped + again), tmp_path)
    found = statistics([tmp_path])
    runs = found.reports["runs"].rows[::-1]
    assert [(run["record"].won, run["record"].lost, run["trophy"]) for run in runs] == [
        (5, 0, True), (1, 1, False), (1, 0, False), (1, 0, False),
    ]  # fmt: skip
    assert all(run["estimated"] for run in runs)
    assert found.trophies == 1
    assert found.trophies_estimated == 1
    [against_cy] = statistics([tmp_path], Selection(opponent="cy")).reports["runs"].rows
    assert [match["opponent"] for match in against_cy["matches"]] == ["Bo", "Cy"]


def test_the_real_history_has_225_matches_won(shared, tmp_path, run):
    assert run("convert", shared / "logs/history", shared / "logs/gamelog", "-o", tmp_path).exit_code == 0
    found = json.loads(run("stats", tmp_path, "--json").stdout)
    assert found["matches"]["won"] == 225
    assert found["with_replay"] == 5
    assert found["without_replay"] == 666
    assert statistics([tmp_path], Selection(opponent="Fokusu51")).last_seen["Lembas"] <= 4
    assert max(row["seen"] for row in exported(tmp_path, "cards") if row["card"] == "Lembas") <= 4
