"""The list's results, reports and search, and a draft's page, in a real browser."""

import datetime as dt
import time

import pytest
from histories import POOL, draft_log, history, past
from league import games, log

import mtgo2mtgr


@pytest.fixture
def in_the_browsers_zone():
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change a process's time zone")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "Asia/Tokyo")
        time.tzset()
        yield
    time.tzset()


def score(record):
    return f"{record.won}–{record.lost}"


def cell(record):
    if record is None or not record.played:
        return ""
    if record.too_few:
        return f"{score(record)} too few"
    rate, low, high = (int(100 * share + 0.5) for share in (record.rate, *record.interval))
    return f"{score(record)} {rate}% ({low}–{high}%)"


def table_of(page, selector):
    while page.locator(f"{selector} button").count():
        page.locator(f"{selector} button").first.dispatch_event("click")
    rows = f"[...document.querySelectorAll('{selector} tr:not(:first-child)')]"
    return page.evaluate(rows + ".map((row) => [...row.children].map((cell) => cell.textContent))")


@pytest.mark.parametrize("size", ["desktop"], indirect=True)
def test_the_list_agrees_with_stats_in_every_figure(shared, show, tmp_path, in_the_browsers_zone):
    page = show([shared / "logs/history", shared / "logs/gamelog", shared / "logs/client"])
    found = mtgo2mtgr.statistics([tmp_path / "replays"])
    assert_same_records(page, found)
    assert_same_reports(page, found)


def assert_same_records(page, found):
    by = {kind: {group.name: group for group in groups} for kind, groups in found.by.items()}
    after_a_mulligan = [group.games for name, group in by["mulligans"].items() if name not in ("0", "Unknown")]
    assert page.locator("#tiles li span:not(.quiet)").all_inner_texts() == [
        *map(score, (found.matches, found.games, by["on"]["play"].games, by["on"]["draw"].games)),
        *map(score, (by["sideboard"]["before"].games, by["sideboard"]["after"].games, by["mulligans"]["0"].games)),
        f"{sum(each.won for each in after_a_mulligan)}–{sum(each.lost for each in after_a_mulligan)}",
    ]
    for kind in ("against", "deck", "format", "opponent"):
        listed = {name.removeprefix("≈"): (cells[0], cells[3]) for name, *cells in table_of(page, f"#by-{kind}")}
        assert listed == {name: (score(group.matches), score(group.games)) for name, group in by[kind].items()}
    months = {text[:7]: text.split()[-1] for text in page.locator("#chart title").all_text_contents()}
    assert months == {name: score(group.matches) for name, group in by["month"].items() if group.matches.played}


def assert_same_reports(page, found):
    reports = {name: report.rows for name, report in found.reports.items()}
    for name in reports:
        page.click(f"#report-{name} summary")
        page.wait_for_selector(f"#report-{name} p")
    own = [row for row in reports["cards"] if row["whose"] == "own"]
    assert table_of(page, "#report-cards") == [
        *([row["card"], cell(row["cast"]), cell(row["drawn"]), cell(row["opening_hand"])] for row in own),
        *([row["card"], cell(row["cast"])] for row in reports["cards"][len(own) :]),
    ]
    assert table_of(page, "#report-matchups") == [
        [f"{row['deck']} vs {row['against']}", cell(row["matches"]), cell(row["games"])] for row in reports["matchups"]
    ]
    assert [row[1] for row in table_of(page, "#report-hands")] == [cell(row["games"]) for row in reports["hands"]]
    assert [row[1] for row in table_of(page, "#report-sideboard")] == [cell(r["games"]) for r in reports["sideboard"]]
    assert [row[2] for row in table_of(page, "#report-clock")] == [
        "" if row["minutes"] is None else f"{row['minutes']:.1f}" for row in reports["clock"]
    ]
    assert [row[1].strip("≈") for row in table_of(page, "#report-runs")] == [
        score(r["record"]) for r in reports["runs"]
    ]


def results(page):
    return page.locator("#rows .result").all_inner_texts()


def test_a_result_with_no_replay_is_marked_and_its_month_is_the_rows(show, low_contrast):
    late = past(9, "Cy", (1, 2), start=dt.datetime(2026, 3, 31, 20))
    page = show([history([late]), log(1, games("Ada", "Bo", "00"))])
    assert results(page) == ["Lost 1–2", "Won 2–0"]
    assert page.locator("#rows a.result").count() == 1
    assert "2026-04-01" in page.inner_text("#rows li")
    assert "no replay" in page.inner_text("#rows li")
    assert page.locator("#chart title").all_text_contents()[-1].startswith("2026-04")
    assert "the 1 match with a replay" in page.inner_text("#basis")
    assert low_contrast() == []
    page.select_option("#outcome", "won")
    assert results(page) == ["Won 2–0"]


def test_a_search_for_a_card_says_who_cast_it_and_opens_that_moment(show):
    story = [games("Ada", "Bo", "0")[0], games("Bo", "Ada", "01", "Lim-Dûl's Vault")[1]]
    page = show([log(1, story), log(2, games("Ada", "Cy", "00"))])
    page.fill("#search", "lim-dul’s")
    assert page.inner_text("#rows .casts") == "Game 2: Bo played Lim-Dûl's Vault"
    assert len(results(page)) == 1
    page.click("#rows .result")
    page.wait_for_selector("#table[data-line]")
    assert page.inner_text("#games [aria-pressed=true]").startswith("Game 2")
    assert "Lim-Dûl's Vault" in page.inner_text("#caption")


def test_a_search_says_what_its_record_counts(show):
    logs = [log(1, games("Ada", "Moss", "00")), log(2, games("Ada", "Moss.Warden", "11", "Mossbridge Troll"))]
    page = show([*logs, log(3, games("Ada", "Cy", "00"))])
    page.fill("#search", "moss")
    assert page.locator("#meanings a").all_inner_texts() == ["Opponent: Moss (1–0)"]
    page.fill("#search", "mos")
    assert "count all of these together" in page.inner_text("#meanings")
    assert len(results(page)) == 2
    page.get_by_role("link", name="You cast: Mossbridge Troll (0–1)").click()
    page.wait_for_selector("#filters a")
    assert results(page) == ["Lost 0–2"]


def test_an_opponents_cards_are_a_decklist_to_copy(show):
    page = show([log(1, games("Bo", "Ada", "00")), log(2, games("Ada", "Cy", "00"))])
    page.locator("#rows").get_by_role("link", name="Bo").press("Enter")
    assert page.input_value("#their-list") == "1 Forest\n1 Grizzly Bears"


def test_coming_back_returns_to_the_row_though_a_panel_was_opened(show, size):
    page = show([log(number, games("Ada", f"Foe{number}", "00")) for number in range(24)])
    page.click("#report-cards summary")
    page.wait_for_selector("#report-cards table")
    row = page.locator("#rows .result").nth(18)
    row.scroll_into_view_if_needed()
    top = row.bounding_box()["y"]
    row.press("Enter")
    page.click("#back")
    assert row.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_a_drafts_page_shows_each_pack_with_its_pick(show, low_contrast):
    page = show([draft_log(), log(1, games("Ada", "Bo", "00"))])
    page.click("#report-drafts summary")
    page.click("#report-drafts a")
    assert page.inner_text("#pack .picked b") == POOL[0]
    assert page.inner_text("#pack").count("Came round again") == 2
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#pick") == "Pack 1, pick 2"
    assert page.locator("#pool li").count() == 2
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert low_contrast() == []
