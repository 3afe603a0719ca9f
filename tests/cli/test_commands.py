"""The command line's help, messages and exit statuses."""

import json
import os
import subprocess
import sys

import pytest
from archives import contents, match_log, token, write_match
from logwriter import game_log
from stories import short_game

import mtgo2mtgr
from mtgo2mtgr.cli import commands

ODD = short_game().replace("Turn 1", "Ada polishes [Sol Ring] 3 times.\nBo polishes [Mox Opal] 2 times.\nTurn 1")


def test_the_version_flag_prints_the_version(program):
    assert program("--version").stdout == f"mtgo2mtgr {mtgo2mtgr.__version__}\n"


@pytest.mark.parametrize("command", [[], *([name] for name in commands.commands)])
def test_every_command_has_help(run, command):
    assert run(*command, "--help").stdout.startswith("Usage:")


@pytest.mark.parametrize(
    "call",
    ["", "x", "x --stdout -o out", "x -o out --timezone Mars", "x -o out -j0", "x -o out --date soon",
     "x -o out --mappings nowhere", "x -o out --cards nothing.json"],
)  # fmt: skip
def test_a_wrong_call_exits_with_2(run, tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    result = run("convert", *call.split())
    assert result.exit_code == 2
    assert result.stdout == ""
    assert list(tmp_path.iterdir()) == []
    assert "Error" in result.stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "is empty"), (b"\x89PNG\0\0", "not an MTGO log"), (b"Dear diary", "no game"), (None, "no such file")],
)
def test_a_bad_file_gets_one_line_and_the_rest_go_on(run, tmp_path, data, cause):
    if data is not None:
        (tmp_path / "bad").write_bytes(data)
    result = run("convert", tmp_path / "bad", write_match(tmp_path, 1), "-o", tmp_path / "out", "--quiet")
    [line] = result.stderr.splitlines()
    assert line.startswith(f"{tmp_path / 'bad'}: error: ")
    assert cause in line
    assert result.exit_code == 1
    assert result.stdout == ""
    assert len(contents(tmp_path)) == 1


def test_a_locked_file_is_reported(run, tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("mtgo2mtgr.inputs.catalog.open_shared", locked)
    result = run("convert", write_match(tmp_path, 1).parent, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert token(1) in result.stderr
    assert "close" in result.stderr


def test_in_a_folder_other_files_are_passed_over_and_inputs_are_only_read(run, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy sleeves.")
    assert "no MTGO logs in this folder" in run("convert", tmp_path, "-o", tmp_path / "out").stderr
    log = write_match(tmp_path, 1)
    before = log.stat().st_mtime_ns
    for _ in range(2):
        result = run("convert", tmp_path, "-o", tmp_path / "out")
        assert result.exit_code == 0
        assert result.stderr == ""
        assert "Perspective is Player1" in result.stdout
    assert log.read_bytes() == match_log(1)
    assert log.stat().st_mtime_ns == before


def test_three_players_are_skipped_with_the_reason(run, tmp_path):
    log = game_log("Cy rolled a 2.\nCy joined the game.\n" + short_game())
    result = run("convert", "-", "-o", tmp_path, stdin=log)
    assert result.exit_code == 0
    assert "1 skipped" in result.stdout
    assert "two" in result.stderr


def test_control_characters_never_reach_the_terminal(run, tmp_path):
    assert "\x1b" not in run("convert", tmp_path / "a\x1b]0;b\x07", "-o", tmp_path).output


def test_the_report_lists_every_input(run, tmp_path):
    (tmp_path / "odd").write_bytes(game_log(ODD))
    run("convert", tmp_path / "odd", tmp_path / "gone", "-o", tmp_path, "--report", tmp_path / "r.json")
    gone, odd = json.loads((tmp_path / "r.json").read_text())["inputs"]
    assert gone["outcome"] == "failed"
    assert odd["outcome"] == "written"
    assert odd["evidence"] == ["narration"]
    assert odd["unmapped"][0] == "Ada polishes Sol Ring 3 times."
    assert (tmp_path / odd["output"]).exists()


def test_the_stubs_of_unmapped_are_ready_for_mappings(run, tmp_path):
    result = run("unmapped", "-", stdin=game_log(ODD))
    assert "2 unmapped sentences of 1 shape" in result.stderr
    (tmp_path / "messages.yaml").write_text(result.stdout)
    assert "0 unmapped" in run("convert", "-", "-o", tmp_path, "--mappings", tmp_path, stdin=game_log(ODD)).stdout


def test_pipes_carry_utf_8_and_lf_whatever_the_console(program, tmp_path):
    raw = {"encoding": None, "env": os.environ | {"PYTHONIOENCODING": "ascii"}}
    replay = program("convert", "-", "--stdout", input=game_log(short_game("Zoë")), **raw).stdout
    assert '"Zoë"'.encode() in replay
    assert b"\r" not in replay
    assert program("validate", "-", input=replay, **raw).returncode == 0
    assert program("export", "-", "-o", tmp_path, input=replay, **raw).returncode == 0
    assert "Zoë" in (tmp_path / "games.csv").read_text(encoding="utf-8")


def test_several_matches_on_stdout_are_valid(run, samples):
    assert mtgo2mtgr.validate(run("convert", samples, "--stdout").stdout_bytes) == []


def test_a_closed_pipe_ends_quietly(samples):
    command = [sys.executable, "-m", "mtgo2mtgr", "convert", samples, "--stdout"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == 0


def test_validate_prints_file_line_and_check(run, tmp_path):
    lines = next(mtgo2mtgr.convert(match_log(1))).text.splitlines(keepends=True)
    at = next(n for n, line in enumerate(lines) if " play from " in line)
    lines[at] = lines[at].replace("from hand", "from exile")
    (tmp_path / "a.mtgr").write_text("".join(lines), newline="")
    result = run("validate", tmp_path, tmp_path / "gone.mtgr")
    assert result.exit_code == 1
    assert result.stdout.startswith(f"{tmp_path / 'a.mtgr'}:{at + 1}: check ")
    assert "gone.mtgr: no such file" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(samples, tmp_path):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [sys.executable, "-m", "mtgo2mtgr", "convert", samples, "-o", tmp_path]
    subprocess.run(
        command, stdout=subprocess.DEVNULL, stderr=theirs, check=True, env=os.environ | {"TQDM_MININTERVAL": "0"}
    )
    assert b"/3 [00:" in os.read(ours, 9999)


@pytest.mark.parametrize("command", ["convert", "watch"])
def test_help_lists_each_flag_under_a_heading(run, command):
    sections = {part.split(":")[0]: part for part in run(command, "--help").stdout.split("\n\n")}
    assert "--pairings FILE" in sections["For a tournament"]
    assert "--public" in sections["Privacy"]
    others = [line.split()[0] for line in sections["Other flags"].splitlines()[1:]]
    assert others == ["-j,", "-q,", "-h,"]
