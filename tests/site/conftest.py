"""A real browser for the tests of the pages."""

import pytest
from playwright.sync_api import sync_playwright

import mtgo2mtgr

SIZES = {"desktop": {"width": 1366, "height": 650}, "phone": {"width": 375, "height": 667}}
MORE_SIZES = {
    "tablet": {"width": 820, "height": 1180},
    "small tablet": {"width": 768, "height": 1024},
    "sideways": {"width": 844, "height": 390},
}


@pytest.fixture(scope="session")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(params=SIZES)
def size(request):
    return request.param


@pytest.fixture
def tab(browser, size):
    """It fails the test on a script's error, or on a request that leaves this machine's own files and servers."""
    context = browser.new_context(
        viewport=(SIZES | MORE_SIZES)[size], has_touch=size != "desktop", timezone_id="Asia/Tokyo"
    )
    page = context.new_page()
    errors = []
    addresses = []
    page.set_default_timeout(20_000)
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: addresses.append(request.url))
    yield page
    context.close()
    own = ("file:", "blob:", "data:", "http://127.0.0.1:")
    assert errors == []
    assert [address for address in addresses if not address.startswith(own)] == []


@pytest.fixture
def show(tab, tmp_path):
    """Opens the page of one log, or the index of a list of them."""

    def open_page(logs, view=None, images=False, **options):
        mtgo2mtgr.update_archive(logs, tmp_path / "replays", mtgo2mtgr.Options(timezone="UTC", **options))
        replays = [tmp_path / "replays"] if isinstance(logs, list) else list((tmp_path / "replays").glob("*.mtgr"))
        tab.goto(mtgo2mtgr.write_pages(replays, tmp_path / "pages", options=view, images=images).as_uri())
        tab.wait_for_selector("#rows li, #table[data-line]")
        return tab

    return open_page


@pytest.fixture
def low_contrast(tab):
    """The texts in sight whose contrast with the nearest plain background is under WCAG AA, in light and dark."""
    script = """() => {
      const light = (color) => color.match(/[\\d.]+/g).slice(0, 3).map((v) => v / 255)
        .map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
        .reduce((sum, v, at) => sum + v * [0.2126, 0.7152, 0.0722][at], 0.05);
      const behind = (e) => {
        const { backgroundImage, backgroundColor } = getComputedStyle(e);
        if (backgroundImage !== "none") return backgroundImage.match(/rgb\\([^)]*\\)/g);
        return backgroundColor.startsWith("rgba") ? behind(e.parentElement) : [backgroundColor];
      };
      const texts = [...document.querySelectorAll("body *:not(script, svg *)")].filter(
        (e) => e.checkVisibility() && [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim()));
      return texts.filter((e) => behind(e).map((color) => light(color) / light(getComputedStyle(e).color))
        .some((ratio) => Math.max(ratio, 1 / ratio) < 4.5)).map((e) => e.outerHTML);
    }"""

    def find():
        found = []
        for scheme in ("light", "dark"):
            tab.emulate_media(color_scheme=scheme)
            found += tab.evaluate(script)
        return found

    return find
