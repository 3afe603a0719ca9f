"""A match's page, in a real browser."""

import base64
import json
import re
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer, SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from archives import exact_match, match_log
from logwriter import game_log
from stories import opening, short_game

import mtgo2mtgr

EXACT, TOLD = exact_match(1)
FIGHT = (
    opening()
    + """Ada plays [Forest 424].
Ada casts [Grizzly Bears 425].
Ada casts [Rancor 426] targeting [Grizzly Bears 425].
Turn 1: Bo
Bo plays [Plains 428].
Bo casts [Raise the Alarm 429].
Bo's [Raise the Alarm 429] creates two Soldier Tokens.
Turn 2: Ada
Ada plays [Forest 434].
Bo is being attacked by [Grizzly Bears 425]
[Soldier Token 430] blocks [Grizzly Bears 425].
Bo has conceded from the game."""
)
WALK = """([read, key]) => {
  const seen = [], table = document.getElementById("table"), look = eval(read);
  const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  for (press("Home"); seen.at(-1)?.[0] !== table.dataset.line; press(key)) seen.push([table.dataset.line, look()]);
  return seen;
}"""
BOARD = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const ids = (selector) => all(selector).flatMap((card) => card.dataset.ids.split(" ").map(Number));
  const plain = (element) => element.textContent.replace(/[≈!]/g, "");
  const order = (one, other) => one - other;
  const counts = ":is(.life, .hand, .library, .graveyard, .exile) > span";
  return {
    totals: ["near", "far"].map((side) => all(`#${side} ${counts}`).map(plain).map(Number)),
    table: ids(":is(.permanents, .lands) .card").sort(order),
    tapped: ids(".side .tapped").sort(order),
    stack: ids("#stack .card"),
    sizes: all(".side :is(.permanents, .lands) .pt")
      .flatMap((pt) => pt.parentElement.dataset.ids.split(" ").map(() => plain(pt))).sort(),
  };
}"""
IN_SIGHT = """() => ({
  text: document.body.innerText,
  play: document.getElementById("play").textContent,
  held: document.querySelectorAll("#far .held button").length,
  next: document.getElementById("next").getBoundingClientRect().top,
  outside: [...document.querySelectorAll(".side .card, .total, .clock, #stack li:first-child")].filter((element) => {
    const { top, left, right, bottom } = element.getBoundingClientRect();
    return top < 0 || left < -1 || right > innerWidth + 1 || bottom > document.querySelector("footer").offsetTop + 1;
  }).map((element) => element.outerHTML),
})"""


def go_to(page, words):
    for _ in range(200):
        if words in page.inner_text("#play"):
            return page
        page.keyboard.press("ArrowRight")
    raise AssertionError(f"no step has: {words}")


def board_of(state, near):
    players = sorted(state.players.values(), key=lambda player: player.name != near)
    table = state.zone("battlefield")
    return {
        "totals": [
            [p.life, len(p.zones["hand"]), p.library, len(p.zones["graveyard"]), len(p.zones["exile"])] for p in players
        ],
        "table": sorted(obj.id for obj in (*table, *state.zone("command"))),
        "tapped": sorted(obj.id for obj in table if obj.tapped),
        "stack": [obj.id for obj in reversed(state.stack)],
        "sizes": sorted(obj.pt for obj in table if obj.pt),
    }


@pytest.mark.parametrize("size", ["desktop"])
def test_the_board_agrees_with_replay_at_every_turn_of_the_shared_logs(shared, tab, tmp_path):
    mtgo2mtgr.update_archive(shared / "logs", tmp_path)
    compared = 0
    for path in [*tmp_path.glob("*.mtgr"), *(shared / "mtgr/conformance").glob("*.mtgr")]:
        games = mtgo2mtgr.load(path)
        if len({game.tags["Match"] for game in games}) > 1:
            continue
        tab.goto(mtgo2mtgr.write_pages([path], tmp_path / f"{path.stem}.html").as_uri())
        for number, game in enumerate(games):
            key = "ArrowDown" if game.tags.get("LOG_Evidence") == "narration" else "ArrowRight"
            tab.locator("#games button").nth(number).click()
            shown = {int(line): board for line, board in tab.evaluate(WALK, [BOARD, key])}
            for line, state in mtgo2mtgr.replay(game):
                if line.number in shown:
                    board = shown.pop(line.number)
                    expected = board_of(state, games[0].tags["Perspective"])
                    if "LOG_Unknown" in game.tags:
                        del board["totals"], expected["totals"]
                    assert board == expected, (path.name, line)
                    compared += 1
            assert not shown
    assert compared > 1000


def test_cards_look_like_cards(show):
    page = go_to(show(game_log(FIGHT)), "attacks Bo with Grizzly Bears")
    bearer = page.locator("#near .permanents .slot")
    assert bearer.locator(".name").all_inner_texts() == ["Rancor", "Grizzly Bears"]
    assert bearer.locator(".pip").all_inner_texts() == ["G", "1", "G"]
    # The story's ids leave gaps that nothing explains, so its battlefield is in doubt.
    assert bearer.locator(".pt").inner_text() == "≈4/2!"
    assert page.inner_text("#near .lands .copies") == page.inner_text("#far .permanents .copies") == "×≈2!"
    assert page.locator("#lines line.attack").count() == 1
    assert go_to(page, "blocks").locator("#lines line.block").count() == 1


def test_a_step_is_a_play_with_its_costs_and_result(show):
    page = go_to(show(EXACT), "Ada casts Shock → Llanowar Elves")
    assert "Llanowar Elves dies" in page.inner_text("#play")
    assert page.inner_text("#moment").startswith("Turn 2: Ada")
    current = page.locator("#story [aria-current]")
    assert "Mountain taps" not in current.inner_text()
    current.locator("summary").click()
    assert "Mountain taps" in current.inner_text()
    assert re.fullmatch(r"\d+:\d\d", page.inner_text("#near .clock"))
    page.click("#tab-decks")
    assert "1 Llanowar Elves" in page.inner_text("#decks")
    assert "20 Mountain" in page.inner_text("#decks")


def test_a_trigger_with_no_target_is_part_of_its_spells_step(show):
    casts = """Ada casts [Monastery Swiftspear 425].
    Ada casts [Shock 426] targeting Bo.
    Ada puts a triggered ability from [Monastery Swiftspear 425] onto the stack (Prowess).
    Bo has conceded from the game."""
    page = go_to(show(game_log(opening() + casts.replace("Bo has", "Turn 1: Bo\nBo has"))), "casts Shock")
    assert "Swiftspear triggers" in page.inner_text("#play")
    assert "Bo loses 2 life" in page.inner_text("#play")


def test_a_real_long_game_fits_the_screen_and_gives_no_card_away_early(show, shared, size):
    page = show(shared / "logs/client/whole-game.log")
    steps = [step for _, step in page.evaluate(WALK, [IN_SIGHT, "ArrowRight"])]
    assert len(steps) < 120
    assert len({step["next"] for step in steps}) == 1
    assert [step["outside"] for step in steps if step["outside"] or step["held"]] == []
    for card in ("Orcish Bowmasters", "Subtlety", "Force of Negation", "Fatal Push"):
        assert f"casts {card}" in next(step["play"] for step in steps if card in step["text"])
    page.keyboard.press("Home")
    go_to(page, "Mystical Dispute → Subtlety")
    assert page.locator("#stack .name").all_inner_texts() == ["Mystical Dispute", "Subtlety", "Quantum Riddler"]
    assert page.inner_text("#stack small").startswith("Top")
    assert page.locator("#lines line.target").count() == 1
    assert "Unnamed card" in page.inner_text("#near .held")
    assert page.locator("#near .back").count() == 0


def test_sideboarding_is_shown(tab, tmp_path):
    text = next(mtgo2mtgr.convert(EXACT)).text
    second = text.replace('[Game "1"]', '[Game "2"]').replace('main 20 "Mountain"', 'main 20 "Island"')
    (tmp_path / "a.mtgr").write_bytes(f"{text}\n{second}".encode())
    tab.goto(mtgo2mtgr.write_pages([tmp_path / "a.mtgr"]).as_uri() + "#game=2")
    tab.click("#tab-decks")
    assert "Sideboarded\n+20 Island\n−20 Mountain" in tab.inner_text("#decks")


def test_autoplay_goes_on_until_the_timeline_is_clicked(show):
    page = show(EXACT)
    page.clock.install()
    page.keyboard.press("p")
    page.clock.run_for(3000)
    assert page.inner_text("#autoplay") == "Pause"
    assert int(page.input_value("#slider")) >= 2
    width = page.locator("#slider").bounding_box()["width"]
    page.click("#slider", position={"x": width - 2, "y": 10})
    assert "Bo concedes" in page.inner_text("#play")
    assert page.inner_text("#autoplay") == "Play"
    assert page.locator("#chart path").count() == 2


@pytest.mark.parametrize(
    ("log", "estimates", "life", "word"),
    [(EXACT, True, "14", "exact"), (TOLD, True, "≈15", "estimated"), (TOLD, False, "?", "estimated")],
    ids=["exact", "estimated", "unknown"],
)
def test_guesses_look_like_guesses(show, low_contrast, log, estimates, life, word):
    page = show(log, estimates=estimates)
    page.keyboard.press("End")
    assert page.inner_text("#far .life > span") == life
    assert page.text_content("#about").endswith(word)
    assert page.inner_text("#far .hand > span")[0] == life[0] or word == "exact"
    assert not re.search("states|narration", page.text_content("main, header, aside"))
    assert low_contrast() == []


def test_doubt_differs_from_an_estimate(tab, tmp_path):
    text = next(mtgo2mtgr.convert(TOLD)).text.replace("[LOG_Estimated", '[LOG_Doubtful "life:3"]\n[LOG_Estimated')
    (tmp_path / "a.mtgr").write_bytes(text.encode())
    tab.goto(mtgo2mtgr.write_pages([tmp_path / "a.mtgr"]).as_uri())
    assert tab.inner_text("#far .life > span") == "≈20"
    tab.keyboard.press("End")
    tab.click("#tab-legend")
    assert tab.inner_text("#far .life > span") == "≈15!"
    assert "Doubtful" in tab.inner_text("#legend")


@pytest.fixture
def web_host(tmp_path):
    """The address at which the test's pages are served."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "pages")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_on_a_web_host_a_moment_is_shared_as_a_link(show, tmp_path, web_host):
    page = show(match_log(1))
    page.goto(page.url.replace((tmp_path / "pages").as_uri(), web_host))
    page.get_by_role("button", name="Game 2").click()
    go_to(page, "plays Forest").reload()
    assert "plays Forest" in page.inner_text("#play")
    assert page.locator("a:visible[href*=html]").count() == 0
    page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text; }; 0")
    page.click("#copy")
    assert page.evaluate("copied") == page.url
    assert page.url.startswith(web_host)
    assert "#game=2&step=" in page.url


def test_the_download_is_the_replay_as_it_is_shown(show):
    page = show(EXACT, mtgo2mtgr.Options(public=True, anonymize=True))
    with page.expect_download() as download:
        page.click("#download")
    data = download.value.path().read_bytes()
    assert mtgo2mtgr.validate(data) == []
    assert b'"Ada"' not in data
    assert b" main " not in data
    assert "Ada" not in page.inner_text("body")
    assert page.locator("#near .held button").count() == 0


@pytest.fixture
def pictures():
    dot = base64.b64decode("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.add(self.path)
            if self.path != "/Shock":
                self.send_error(404)
                return
            self.send_response(200)
            self.end_headers()
            self.wfile.write(dot)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked = set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("images", [False, True])
def test_text_and_pictures_come_from_the_users_card_data(show, tmp_path, pictures, size, images):
    cards = [
        {
            "name": name,
            "oracle_text": "Zap for {R}.",
            "image_uris": {"normal": f"http://127.0.0.1:{pictures.server_port}/{name}"},
        }
        for name in ("Shock", "Mountain")
    ]
    (tmp_path / "cards.json").write_text(json.dumps(cards))
    page = go_to(show(EXACT, mtgo2mtgr.Options(cards=tmp_path / "cards.json"), images), "casts Shock")
    if images:
        page.wait_for_selector(".lands img", state="detached")
        page.locator("#resolved img").evaluate("(image) => image.decode()")
    if size == "phone":
        page.tap("#resolved .card")
    else:
        page.hover("#resolved .card")
    assert "Zap for" in page.inner_text("#preview")
    assert pictures.asked == ({"/Shock", "/Mountain"} if images else set())


def test_text_from_a_log_stays_text(show):
    name = "</script><img src=x onerror=f()>"
    page = show([game_log(short_game(land=name).replace("Turn 1", f"{name}@data@\nTurn 1"))], event=name)
    assert name in page.inner_text("#rows")
    page.click("#rows .result")
    page.wait_for_selector("#table[data-line]")
    page.keyboard.press("End")
    assert name in page.text_content("#near")
    assert page.locator("img").count() == 0


def test_view_opens_the_page_unless_it_is_told_where_to_write(run, tmp_path, opened):
    mtgo2mtgr.update_archive(match_log(1), tmp_path)
    [replay] = tmp_path.glob("*.mtgr")
    run("view", replay, "-o", tmp_path / "final.html")
    assert (tmp_path / "final.html").exists()
    assert not opened
    assert run("view", replay).stdout.strip().endswith(".html")
    assert len(opened) == 1
