"""The list of matches and an event's pages, in a real browser."""

import time

from league import games, league, log

import mtgo2mtgr

LOGS = [
    log(1, games("Ada", "Bo", "010", "Shock")), log(2, games("Bo", "Ada", "00"), days=1),
    log(3, games("Ada", "Cy", "00"), days=40),
]  # fmt: skip


def results(page):
    return page.locator("#rows .result").all_inner_texts()


def test_results_are_from_the_owners_side_and_statistics_follow_the_search(show, low_contrast):
    page = show(LOGS)
    assert results(page) == ["Won 2–0", "Lost 0–2", "Won 2–1"]
    assert page.inner_text("#rows .when") == "2026-04-24 04:33"
    assert "67%\n2–1" in page.inner_text("#tiles li")
    assert page.locator("#chart a").count() == 2
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert low_contrast() == []
    for words, expected in (("shock", ["Won 2–1"]), ("cy", ["Won 2–0"]), ("bo shock", ["Won 2–1"])):
        page.fill("#search", words)
        assert results(page) == expected
        assert "100%\n1–0" in page.inner_text("#tiles li")


def test_a_match_between_others_is_listed_apart_from_the_record(show):
    page = show([*LOGS, log(4, games("Di", "Eve", "11"), days=50)])
    first = page.inner_text("#rows li")
    assert all(text in first for text in ("Score 0–2", "Di vs Eve", "not in the record"))
    assert page.inner_text("#owner") == "Ada's matches"
    assert "67%\n2–1" in page.inner_text("#tiles li")


def test_a_matchup_and_an_opponent_lead_to_their_matches(show, size):
    page = show(LOGS)
    if size == "phone":
        page.click("#records summary")
    page.locator("#by-against").get_by_role("link", name="Other G").click()
    page.wait_for_selector("#filters a")
    assert results(page) == ["Lost 0–2"]
    page.locator("#rows").get_by_role("link", name="Bo").press("Enter")
    assert page.locator("#rival:visible").inner_text().startswith("1–1 against Bo")
    assert "They last played ≈Other G (Grizzly Bears)" in page.inner_text("#rival")


def test_back_and_all_matches_return_to_the_same_list(show):
    page = show([log(number, games("Ada", f"Foe{number}", "00")) for number in range(40)])
    page.fill("#search", "foe")
    page.select_option("#order", "opponent")
    for way_back in (page.go_back, lambda: page.click("#back")):
        page.locator("#rows .result").nth(30).scroll_into_view_if_needed()
        scrolled = page.evaluate("scrollY")
        page.locator("#rows .result").nth(30).press("Enter")
        assert page.inner_text("#title") == "Ada vs Foe30"
        page.keyboard.press("ArrowRight")
        way_back()
        assert page.input_value("#search") == "foe"
        assert page.input_value("#order") == "opponent"
        assert page.evaluate("scrollY") == scrolled > 0


def test_an_events_pages_lead_to_one_another(tab, tmp_path, low_contrast):
    league(tmp_path)
    options = mtgo2mtgr.Options(pairings=tmp_path / "pairings.csv", players=tmp_path / "players.csv", event="Cup")
    mtgo2mtgr.update_archive(tmp_path / "entries", tmp_path / "out", options)
    tab.goto(mtgo2mtgr.write_pages([tmp_path / "out"], options=options).as_uri())
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert low_contrast() == []
    tab.get_by_role("link", name="Zoë <Zero>").first.click()
    tab.get_by_role("link", name="Replay").first.click()
    assert "copies of this log disagree" in tab.locator("#disputed:visible").inner_text()
    tab.click("#back")
    assert tab.locator("h1:has-text('Zoë')").inner_text() == "Zoë <Zero>"


def test_an_events_list_takes_no_side_and_finds_names_and_rounds(tab, tmp_path, low_contrast):
    league(tmp_path)
    options = mtgo2mtgr.Options(pairings=tmp_path / "pairings.csv", players=tmp_path / "players.csv")
    mtgo2mtgr.update_archive(tmp_path / "entries", tmp_path / "out", options)
    tab.goto(mtgo2mtgr.write_pages([tmp_path / "out"], options=options).as_uri())
    off_screen = "[...document.querySelectorAll('a.replay')].some(a => a.getBoundingClientRect().right > innerWidth)"
    assert not tab.evaluate(off_screen)
    tab.get_by_role("link", name="Search the matches").click()
    assert not tab.evaluate(off_screen)
    assert low_contrast() == []
    assert "Won" not in tab.inner_text("main")
    for typed, count in (("round 3", 7), ("bear force", 4), ("zoe round 2", 1)):
        tab.fill("#search", typed)
        assert tab.locator(".matches > li:visible").count() == count
    tab.locator("a.replay:visible").click()
    assert tab.get_attribute("#download", "download") == "Round 2 - Mage_00 vs Mage_09.mtgr"
    tab.click("#back")
    assert tab.input_value("#search") == "zoe round 2"


def test_a_list_that_is_not_complete_says_so_and_fills_up(tab, tmp_path):
    replays = tmp_path / "replays"
    mtgo2mtgr.update_archive(LOGS[1:], replays)
    tab.clock.install()
    tab.goto(mtgo2mtgr.write_pages([replays], tmp_path / "pages", to_come=1).as_uri())
    assert "1 older match" in tab.inner_text("#to-come")
    assert len(results(tab)) == 2
    tab.fill("#search", "bo")
    mtgo2mtgr.update_archive(LOGS, replays)
    mtgo2mtgr.write_pages([replays], tmp_path / "pages")
    with tab.expect_event("load"):
        tab.clock.fast_forward(11_000)
    assert tab.is_hidden("#to-come")
    assert tab.input_value("#search") == "bo"
    assert "of 3 matches" in tab.inner_text("#count")


def test_a_list_whose_conversion_has_stopped_says_so(tab, tmp_path):
    mtgo2mtgr.update_archive(LOGS, tmp_path / "replays")
    tab.clock.install(time=time.time() + 3600)
    tab.goto(mtgo2mtgr.write_pages([tmp_path / "replays"], tmp_path / "pages", to_come=9).as_uri())
    assert "converting has stopped" in tab.inner_text("#to-come")
