"""Notes and corrections are kept in the archive, and outlast every new replay."""

import json

import pytest
from archives import exact_match, lose_evidence, token
from logwriter import game_log
from stories import opening

import mtgo2mtgr
from mtgo2mtgr import Options, correct, update_archive
from mtgo2mtgr import statements as s

LOG = game_log(
    opening()
    + """Ada plays [Steam Vents 424].
Turn 1: Bo
Bo plays [Mountain 426].
Bo casts [Shock 427] targeting Ada.
Turn 2: Ada
Ada plays [Island 430].
Ada casts [Opt 431].
Ada casts [Opt 434].
Turn 2: Bo
Bo has conceded from the game.
""",
    token(1),
)


@pytest.fixture
def replay(tmp_path):
    update_archive(LOG, tmp_path / "out")
    return tmp_path / f"out/Match_{token(1)}.mtgr"


def annotate(replay, text, author="Cy", glyphs=(2,)):
    """A copy beside the archive, with a note on the last spell."""
    [game] = mtgo2mtgr.load(replay)
    line = [line for line in game.lines if isinstance(line.statement, s.Cast)][-1]
    line.comment = text
    line.glyphs = glyphs
    game.tags["Annotator"] = author
    sent = replay.parent.parent / f"{author}.mtgr"
    mtgo2mtgr.dump([game], sent)
    return sent


def notes(replay):
    """Each note on a spell: which spell it is, counted from 0, its comment and its glyphs."""
    assert mtgo2mtgr.validate(replay) == []
    casts = [line for line in mtgo2mtgr.load(replay)[0].lines if isinstance(line.statement, s.Cast)]
    return [(place, line.comment, line.glyphs) for place, line in enumerate(casts) if line.comment or line.glyphs]


def lives(replay, player="Ada"):
    """A player's life in the last four keyframes."""
    entries = [line.statement for line in mtgo2mtgr.load(replay)[0].lines if isinstance(line.statement, s.PlayerEntry)]
    return [entry.life for entry in entries if entry.player == player][-4:]


@pytest.mark.parametrize("evidence_is_lost", [False, True])
def test_a_note_stays_on_its_event_when_the_replay_is_made_again(replay, evidence_is_lost):
    sent = annotate(replay, 'Hold up "it"; <b>wait')
    if evidence_is_lost:
        lose_evidence()
    assert update_archive(sent, replay.parent).annotated == 1
    assert notes(replay) == [(2, 'Hold up "it"; <b>wait', (2,))]
    assert mtgo2mtgr.load(replay)[0].tags["Annotator"] == "Cy"
    update_archive(LOG, replay.parent, Options(estimates=False))
    assert notes(replay) == [(2, 'Hold up "it"; <b>wait', (2,))]
    assert update_archive(LOG, replay.parent, Options(estimates=False)).unchanged == 1


def test_two_readers_notes_are_joined_and_an_empty_one_is_taken_away(replay):
    first = annotate(replay, "Too soon")
    second = annotate(replay, "Fine", "Di", (1,))
    for sent in (first, second, second):
        update_archive(sent, replay.parent)
    assert notes(replay) == [(2, "Too soon | Di: Fine", (1,))]
    update_archive(annotate(replay, "", glyphs=()), replay.parent)
    assert notes(replay) == []
    assert "Annotator" not in replay.read_text()


def test_a_variation_is_kept(replay):
    rows = replay.read_text().split("\n")
    at = next(at for at, row in enumerate(rows) if '"Shock" cast' in row)
    variation = ["-     (", '-       "Bo" pass', "-     )"]
    sent = replay.parent.parent / "v.mtgr"
    sent.write_text("\n".join(rows[: at + 1] + variation + rows[at + 1 :]))
    update_archive(sent, replay.parent)
    assert "\n".join(variation) in replay.read_text()
    assert mtgo2mtgr.validate(replay) == []


@pytest.mark.parametrize("options", [Options(public=True), Options(anonymize=True)])
def test_notes_are_not_for_others(replay, tmp_path, options):
    update_archive(annotate(replay, "Secret"), replay.parent)
    update_archive([LOG, replay], tmp_path / "open", options)
    assert not any(b"Secret" in path.read_bytes() for path in (tmp_path / "open").rglob("*") if path.is_file())
    update_archive(LOG, replay.parent, Options(public=True), force=True)
    assert notes(replay) == []


def test_export_has_the_notes_as_text(replay, tmp_path):
    update_archive(annotate(replay, "=1+1"), replay.parent)
    for to in ("jsonl", "csv"):
        mtgo2mtgr.export_tables([replay], tmp_path, to=to)
    row = json.loads((tmp_path / "notes.jsonl").read_text())
    assert row["turn"] == 3
    assert row["annotator"] == "Cy"
    assert row["glyphs"] == "$2"
    assert row["text"] == "=1+1"
    assert ",'=1+1," in (tmp_path / "notes.csv").read_text()


def test_a_drop_on_the_program_keeps_the_notes(run, monkeypatch):
    monkeypatch.setattr("mtgo2mtgr.cli.start.open_in_browser", lambda page: None)
    update_archive(LOG, mtgo2mtgr.default_folder())
    replay = mtgo2mtgr.default_folder() / f"Match_{token(1)}.mtgr"
    assert run("start", annotate(replay, "Mine")).exit_code == 0
    assert notes(replay) == [(2, "Mine", (2,))]


def test_a_mistake_in_the_file_of_notes_is_named_and_loses_nothing(replay, run):
    update_archive(annotate(replay, "Kept"), replay.parent)
    [file] = (replay.parent / "Notes").iterdir()
    file.write_text(file.read_text().replace("turn: 3", "turn: three"))
    result = run("convert", "-o", replay.parent)
    assert result.exit_code == 1
    assert f"{file.name}:5: turn: expected a whole number" in result.stderr
    assert notes(replay) == [(2, "Kept", (2,))]


@pytest.mark.parametrize("text", ["Pay {R} first", "two\nlines", "}", "W", "\x00\ud800"])
def test_dumps_never_writes_a_comment_that_does_not_parse(replay, text):
    [(_, comment, _)] = notes(annotate(replay, text))
    assert f"{{{comment}}}" != "{W}"
    assert ("first" in comment) == ("first" in text)


def test_a_corrected_total_changes_the_guess_that_explains_it(replay):
    assert lives(replay) == [20, 20, 18, 18]
    done = correct(replay, "ada", game=1, turn=3, life=16)
    assert done.warnings == ()
    assert done.active_player == "Ada"
    assert "life: 16" in done.file.read_text()
    assert lives(replay) == [20, 18, 16, 16]
    assert " by ?" not in replay.read_text()
    update_archive(LOG, replay.parent, Options(event="Later"))
    assert lives(replay) == [20, 18, 16, 16]
    assert mtgo2mtgr.validate(replay) == []


def test_a_total_that_nothing_explains_is_forced_and_said_so(replay, run):
    result = run("correct", replay, "--player", "Bo", "--game", 1, "--turn", 3, "--life", 9)
    assert result.exit_code == 0
    assert "contradicts the log" in result.stderr
    assert lives(replay, "Bo") == [20, 20, 9, 9]
    assert mtgo2mtgr.validate(replay) == []


def test_an_exact_total_is_not_corrected(tmp_path):
    update_archive(exact_match(1).client_log, tmp_path)
    [replay] = tmp_path.glob("*.mtgr")
    before = lives(replay)
    [warning] = correct(replay, "Ada", game=1, turn=2, life=3).warnings
    assert "contradicts the log, by which it is 20" in warning
    assert lives(replay) == before


@pytest.mark.parametrize("evidence_is_lost", [False, True])
def test_a_corrected_archetype_is_no_estimate_and_lasts(replay, evidence_is_lost):
    if evidence_is_lost:
        lose_evidence()
    correct(replay, "Bo", archetype="Burn")
    for _ in range(2):
        tags = mtgo2mtgr.load(replay)[0].tags
        assert tags["Player2Archetype"] == "Burn"
        assert "archetype" not in tags["LOG_Estimated"]
        update_archive(LOG, replay.parent, Options(event="Later"))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [("--player Bob --archetype X", "the nearest name is Bo"), ("--player Bo --life 3", "all of --game"),
     ("--player Bo --game 2 --turn 1 --life 3", "no game 2"), ("--player Bo --game 1 --turn 9 --life 3", "last is 4")],
)  # fmt: skip
def test_a_correction_that_cannot_be_made_is_refused_with_the_cause(replay, run, flags, cause):
    result = run("correct", replay, *flags.split())
    assert result.exit_code == 1
    assert cause in result.stderr
    assert not (replay.parent / "Notes").exists()


def test_notes_that_are_too_long_to_keep_are_refused_and_spoil_no_others(replay):
    update_archive(annotate(replay, "Wait"), replay.parent)
    assert update_archive(annotate(replay, "x" * 1_100_000, author="Di"), replay.parent).failed == 1
    assert update_archive(LOG, replay.parent, Options(estimates=False)).written == 1
    assert notes(replay) == [(2, "Wait", (2,))]
