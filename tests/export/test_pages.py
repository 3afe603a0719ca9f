"""The pages, in a real browser."""

import pytest
from archives import exact_match, match_log
from logwriter import game_log
from playwright.sync_api import sync_playwright
from stories import short_game

import mtgo2mtgr


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    page, trouble = browser.new_context(offline=True).new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request.url))

    def open_page(logs, **options):
        mtgo2mtgr.update_archive(logs, tmp_path, mtgo2mtgr.Options(timezone="UTC", **options))
        replays = [tmp_path] if isinstance(logs, list) else list(tmp_path.glob("*.mtgr"))
        page.goto(mtgo2mtgr.write_pages(replays, tmp_path / "pages").as_uri())
        return page

    yield open_page
    page.close()
    assert trouble == []


def test_stepping_through_a_game(show):
    page = show(exact_match(1)[0])
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    assert page.inner_text("#moment").startswith("Turn 3")
    page.get_by_text("Ada casts Shock").click()
    assert "Shock" in page.inner_text("#stack") and "Llanowar Elves" in page.inner_text("#far .permanents")
    page.click("#previous")
    assert page.inner_text("#stack") == "" and "Shock" in page.inner_text("#near .hand")
    page.keyboard.press("End")
    assert page.inner_text("#far .life") == "14 life" and "Llanowar Elves" in page.inner_text("#far .graveyard")
    assert (page.locator("#chart path").count(), page.locator(".estimated").count()) == (2, 0)


@pytest.mark.parametrize(("estimates", "life"), [(True, "≈15 life"), (False, "? life")])
def test_estimates_are_marked(show, estimates, life):
    page = show(exact_match(1)[1], estimates=estimates)
    page.keyboard.press("End")
    assert page.inner_text("#far .life") == life and bool(page.locator("li.estimated").count()) == estimates


def test_the_index_sorts_searches_and_links(show):
    page = show([match_log(1, "Cy"), match_log(30, "Ada"), match_log(60, "Di")])
    assert page.locator("#rows a").all_inner_texts() == ["Di vs Bo", "Ada vs Bo", "Cy vs Bo"]
    page.get_by_role("button", name="Players").click()
    assert page.locator("#rows a").all_inner_texts() == ["Ada vs Bo", "Cy vs Bo", "Di vs Bo"]
    page.fill("#search", "cy")
    page.locator("#rows a").click()
    page.wait_for_selector("#events [aria-current]")
    page.get_by_role("button", name="Game 2: Cy won").click()
    assert page.inner_text("#title") == "Cy vs Bo"


def test_text_from_a_log_stays_text(show):
    name = "</script><img src=x onerror=f()>"
    page = show([game_log(short_game(land=name).replace("Turn 1", f"{name}@data@\nTurn 1"))], event=name)
    assert name in page.inner_text("#rows")
    page.locator("#rows a").click()
    page.wait_for_selector("#events [aria-current]")
    page.keyboard.press("End")
    assert name in page.inner_text("#near") and page.locator("img").count() == 0


def test_view_opens_the_page_unless_it_is_told_where_to_write(run, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    mtgo2mtgr.update_archive(match_log(1), tmp_path)
    [replay] = tmp_path.glob("*.mtgr")
    run("view", replay, "-o", tmp_path / "final.html")
    assert (tmp_path / "final.html").exists() and not opened
    assert run("view", replay).stdout.strip().endswith(".html") and len(opened) == 1
