"""Reviewing a match in a real browser: notes, corrections, marks, what a step tells, and sharing."""

import re

import pytest
from archives import token
from logwriter import game_log
from stories import opening

import mtgo2mtgr
from mtgo2mtgr import Options

EVERY_SIZE = pytest.mark.parametrize("size", ["phone", "tablet", "desktop"], indirect=True)
DESKTOP = pytest.mark.parametrize("size", ["desktop"], indirect=True)
BEARS = [f"[Grizzly Bears {number}]" for number in range(430, 436)]
LOG = game_log(
    opening()
    + "Ada plays [Forest 424].\nAda plays [Forest 425].\n"
    + "".join(f"Ada casts {bear}.\n" for bear in BEARS)
    + "Turn 1: Bo\nBo casts [Hill Giant 440].\nBo casts [Delver of Secrets 441].\nTurn 2: Ada\n"
    + f"Bo is being attacked by {', '.join(BEARS[:5])}, and {BEARS[5]}\n"
    + f"[Hill Giant 440] blocks {BEARS[0]}.\n[Delver of Secrets 441] blocks {BEARS[1]}.\n"
    + "Turn 2: Bo\nBo casts [Shock 450] targeting Ada.\nTurn 3: Ada\nBo has conceded from the game.\n",
    token(1),
)
NOTE = 'Pay {R} "now"; </script><b>x'


def press(page, size, selector):
    if size == "desktop":
        page.click(selector)
    else:
        page.tap(selector)


def go_to(page, words):
    page.evaluate(
        """(words) => {
          document.dispatchEvent(new KeyboardEvent("keydown", {key: "Home"}));
          for (let at = 0; at < 999 && !document.getElementById("play").textContent.includes(words); at++)
            document.getElementById("next").click();
        }""",
        words,
    )
    assert words in page.inner_text("#play")


def saved(page, size, selector, folder):
    with page.expect_download() as download:
        press(page, size, selector)
    folder.mkdir(exist_ok=True)
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


@EVERY_SIZE
@pytest.mark.parametrize("button", ["#save-notes", "#save-page"])
def test_a_note_is_written_saved_converted_and_stays_on_its_step(show, size, tmp_path, button):
    page = show(LOG)
    go_to(page, "casts Shock")
    press(page, size, "#tab-notes")
    page.locator("#note").press_sequentially("p")  # which outside the editor would start playing
    page.fill("#note", NOTE)
    page.select_option("#glyph", "2")
    page.fill("#author", "Cy")
    page.reload()
    page.wait_for_selector("#table[data-line]")
    press(page, size, "#tab-notes")
    assert page.input_value("#note") == NOTE
    assert "casts Shock" in page.inner_text("#play")
    sent = saved(page, size, button, tmp_path / "sent")
    assert sent.suffix == ".html" or mtgo2mtgr.validate(sent) == []
    assert mtgo2mtgr.update_archive(sent, tmp_path / "replays").annotated == 1
    page.evaluate("localStorage.clear()")
    page.goto("about:blank")

    page = show(LOG, estimates=False)
    press(page, size, "#tab-notes")
    press(page, size, "#note-list button")
    assert "casts Shock" in page.inner_text("#play")
    assert page.inner_text("#play .note") == f"? poor {NOTE}"
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@DESKTOP
def test_corrections_go_by_the_same_road(show, size, tmp_path):
    page = show(LOG)
    go_to(page, "Turn 3: Ada")
    page.click("#tab-notes")
    page.click("#notes summary")
    page.fill("#life-1", "15")
    page.fill("#archetype-2", 'Bo "B" Delver')
    mtgo2mtgr.update_archive(saved(page, size, "#save-notes", tmp_path / "sent"), tmp_path / "replays")
    [text] = [path.read_text("utf-8") for path in (tmp_path / "replays").glob("*.mtgr")]
    assert 'player "Ada" life 15' in text
    assert mtgo2mtgr.loads(text)[0].tags["Player2Archetype"] == 'Bo "B" Delver'


@EVERY_SIZE
def test_a_shared_moment_opens_from_another_folder(show, size, tmp_path):
    page = show(LOG)
    go_to(page, "Combat damage")
    sent = saved(page, size, "#copy", tmp_path / "a friend")
    assert str(tmp_path) not in sent.read_text("utf-8")
    page.goto(sent.as_uri())
    page.wait_for_selector("#table[data-line]")
    assert page.inner_text("#play").startswith("Combat damage")


@EVERY_SIZE
def test_a_step_tells_whom_an_attack_is_at_who_died_and_the_life_that_the_bar_shows(show):
    page = show(LOG)
    go_to(page, "attacks")
    assert page.inner_text("#play") == "Ada attacks Bo with 6 × Grizzly Bears"
    go_to(page, "Combat damage")
    deaths, life = page.locator("#play small").all_inner_texts()[:2]
    assert "Grizzly Bears" in deaths
    assert "Delver of Secrets" in deaths
    assert deaths.rstrip("!").endswith("die")
    assert life.startswith("≈Bo loses 8 life, to 12")
    assert page.inner_text("#far .life").startswith("≈12")
    assert "more result" in page.inner_text("#play")
    assert page.evaluate("play.scrollHeight <= play.clientHeight")


@DESKTOP
def test_without_estimates_no_number_on_the_board_is_a_fact(show, shared):
    page = show(next((shared / "logs/harder").glob("*e0ecf08e*")), estimates=False)
    unmarked = page.evaluate("""() => {
      const found = new Set();
      for (let game = 0; game < 3; game++) {
        document.querySelectorAll("#games button")[game].click();
        for (let at = 0; at <= Number(slider.max); at++, document.getElementById("next").click()) {
          const parts = document.querySelectorAll(".total, .row:not(.held) :is(.pt, .counters, .copies)");
          for (const part of parts) if (/\\d/.test(part.textContent) && !/^\\? |energy|poison/.test(part.textContent))
            found.add(part.textContent);
          if (document.querySelector(".row:not(.held) .card:not(.unsure)")) found.add("a card in a solid border");
          if (/life, to/.test(play.textContent)) found.add(play.textContent);
        }
      }
      return [...found];
    }""")
    assert unmarked == []
    assert "unknown board" in page.inner_text("#near .bar")


def page_of(tab, tmp_path, change):
    [match] = mtgo2mtgr.convert(LOG)
    (tmp_path / "m.mtgr").write_text(change(match.text), "utf-8")
    tab.goto(mtgo2mtgr.write_pages([tmp_path / "m.mtgr"], tmp_path / "m.html", options=Options()).as_uri())
    tab.wait_for_selector("#table[data-line]")
    return tab


def after(text, words, *lines):
    """With these lines after the last one that has the words."""
    rows = text.split("\n")
    at = max(at for at, row in enumerate(rows) if words in row)
    time, _, rest = rows[at].partition(" ")
    indent = rest[: len(rest) - len(rest.lstrip())]
    added = [f"- {indent}{line[1:]}" if line[0] == "-" else f"{time} {indent}{line}" for line in lines]
    return "\n".join(rows[: at + 1] + added + rows[at + 1 :])


@DESKTOP
@pytest.mark.filterwarnings("ignore")
def test_a_size_that_rests_on_an_estimate_stays_one_and_doubt_shows_everywhere(tab, tmp_path):
    def change(text):
        giant = next(row.split()[1] for row in text.split("\n") if '"Hill Giant" cast' in row)
        counters = [f'{giant} counters "+1/+1" 0 -> 5 by ? ; estimated', f'{giant} counters "+1/+1" 5 -> 10 by ?']
        text = after(
            text, '"Hill Giant" move stack', *counters, f"{giant} pt 3/3 -> 13/13 by ?", "-(", '-  "Bo" pass', "-)"
        )
        return re.sub(r'LOG_Doubtful ".*"', 'LOG_Doubtful "life:4 battlefield:4"', text)

    page = page_of(tab, tmp_path, change)
    go_to(page, "casts Hill Giant")
    assert page.inner_text("#far .pt") == "≈13/13"
    assert page.inner_text("#far .counters") == "≈10 +1/+1"
    assert "Bo pass" in page.inner_text("#play .variation")
    assert page.locator(".board").count() == 0
    go_to(page, "casts Shock")
    assert "doubtful board" in page.inner_text("#far .bar")
    assert "to 18!" in page.inner_text("#play")
    assert "From here on in doubt: life, battlefield" in page.inner_text("#story")
    assert page.locator("#chart rect.doubt").count() == 1


@pytest.mark.parametrize("size", ["phone", "tablet", "small tablet", "sideways"], indirect=True)
def test_by_touch_a_card_is_read_and_no_count_covers_the_life(show):
    page = show(LOG)
    go_to(page, "casts Delver")
    page.locator("#far .permanents .card").last.tap()
    preview = page.inner_text("#preview:visible")
    assert all(words in preview for words in ("Insectile Aberration", "What is understood", "cards update"))
    page.tap("#preview")
    assert page.locator("#preview:visible").count() == 0
    for side in ("#near", "#far"):
        life, counts = (page.locator(f"{side} {part}").bounding_box() for part in (".life", ".counts"))
        assert counts["x"] >= life["x"] + life["width"] or counts["y"] >= life["y"] + life["height"] - 1
