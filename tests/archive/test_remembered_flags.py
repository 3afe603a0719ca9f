"""An archive remembers flags, and a run says when it drops those of the last."""

import threading
import webbrowser

import pytest
from archives import contents, players_tree, tags_of, until, write_match

import mtgo2mtgr

FILE = "mtgo2mtgr-settings.yaml"


@pytest.fixture
def convert(run, tmp_path):
    def convert_match(number, *flags):
        result = run("convert", write_match(tmp_path / "in", number), "-o", tmp_path / "out", *flags)
        assert result.exit_code == 0, result.output
        return tags_of(tmp_path / "out", number), result.stderr

    return convert_match


def test_later_runs_take_the_flags_unless_told_otherwise(convert):
    convert(1, "--event", "no", "--format", "Modern", "--no-estimates", "--remember")
    tags, _ = convert(2)
    assert tags["Event"] == "no"
    assert tags["Format"] == "Modern"
    assert "LOG_Unknown" in tags
    tags, said = convert(3, "--event", "Open", "--without", "no-estimates")
    assert tags["Event"] == "Open"
    assert tags["Format"] == "Modern"
    assert "LOG_Unknown" not in tags
    assert "lacks" not in said
    assert convert(4, "--without", "all")[0]["Format"] == "?"
    convert(5, "--without", "event", "--remember")
    assert convert(6)[0]["Event"] == "?"
    assert convert(6)[0]["Format"] == "Modern"


def test_the_file_is_for_people_and_names_no_home_folder(convert, tmp_path, own_folders):
    (own_folders / "mine").mkdir()
    convert(
        1, "--mappings", own_folders / "mine", "--since", "2026-01-01", "--date", "2026-03-14", "--chat", "--remember"
    )
    lines = (tmp_path / "out" / FILE).read_text().splitlines()
    assert [line for line in lines if not line.startswith("#")] == [
        "mappings: ~/mine",
        "since: 2026-01-01",
        "chat: true",
    ]
    (tmp_path / "out" / FILE).write_text("event: Zoë's Cup\r\nround: 03\r\nchat: no\r\nformat:\r\n", "utf-16")
    tags, _ = convert(2)
    assert tags["Event"] == "Zoë's Cup"
    assert tags["Round"] == "03"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("evnt: Cup", ":1: evnt: unknown key"), ("since: soon", "expected a day"), ("timezone: Mars", "time zone")],
)
def test_a_wrong_line_is_named_and_nothing_is_converted(run, tmp_path, text, cause):
    (tmp_path / FILE).write_text(text)
    result = run("convert", write_match(tmp_path, 1), "-o", tmp_path)
    assert result.exit_code == 2
    assert contents(tmp_path) == {}
    assert FILE in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize("flags", [("--timezone", "Mars"), ("--anonymize", "--player", "Ada"), ("--dry-run", "--chat")])
def test_what_is_wrong_private_or_only_tried_is_not_remembered(run, tmp_path, flags):
    run("convert", write_match(tmp_path, 1), "-o", tmp_path, "--remember", *flags)
    assert not (tmp_path / FILE).exists()


def test_a_double_click_says_what_it_drops_and_keeps_what_is_remembered(run, own_folders, tmp_path, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda _: True)
    players_tree(own_folders / "Apps/2.0")
    run("convert", "--auto", "--mappings", tmp_path)
    assert f"lacks what the last one had: --mappings {tmp_path}." in run("start", stdin="n\n").stderr
    assert "lacks" not in run("start").stderr
    run("convert", "--auto", "--mappings", tmp_path, "--remember")
    result = run("start")
    assert "lacks" not in result.stderr
    assert "0 written" in result.stdout


def test_a_running_watcher_takes_up_edits_and_outlives_typos(tmp_path):
    sheet = tmp_path / "players.csv"
    sheet.write_text("Player,Deck\nAda,Bears\n")
    archive = tmp_path / "out"
    outcomes = []
    stop = threading.Event()
    mtgo2mtgr.remember_settings(archive, mtgo2mtgr.Options(players=sheet))
    write_match(tmp_path / "in", 1)
    keywords = {"interval": 0.02, "stop": stop, "on_outcome": outcomes.append}
    thread = threading.Thread(target=mtgo2mtgr.watch, args=([tmp_path / "in"], archive), kwargs=keywords)
    thread.start()
    try:
        until(lambda: contents(archive))
        sheet.write_text("Player,Time zone,Deck\nAda,Europe/Pariss,Elves\n")
        until(lambda: any("Pariss" in outcome.message for outcome in outcomes))
        write_match(tmp_path / "in", 2)
        until(lambda: len(contents(archive)) == 2)
        assert tags_of(archive, 2)["Player1Archetype"] == "Bears"
        sheet.write_text("Player,Time zone,Deck\nAda,Europe/Paris,Elves\n")
        until(lambda: all(b"Elves" in data for data in contents(archive).values()))
    finally:
        stop.set()
        thread.join()


@pytest.mark.parametrize("command", [["stats"], ["export", "-o", "-"], ["view", "-o", "site"]])
def test_the_commands_that_read_take_the_default_archive(run, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    missing = run(*command)
    assert missing.exit_code == 1
    assert "no archive in" in missing.stderr
    mtgo2mtgr.update_archive(write_match(tmp_path, 1), mtgo2mtgr.default_folder())
    assert run(*command).exit_code == 0
