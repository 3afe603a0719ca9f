"""The public API is a promise: these names, arguments and flags may be added to, and never taken away."""

import inspect
import io

import pytest
from archives import match_log

import mtgo2mtgr
from mtgo2mtgr.cli import commands

ARGUMENTS = {
    "convert": "inputs options on_problem",
    "update_archive": "inputs folder options name force dry_run jobs keep_client_logs report on_outcome "
    "on_progress on_wait mymtgo prune",
    "watch": "paths folder options name jobs interval stop on_outcome mymtgo on_stored",
    "find_unmapped": "inputs options on_problem",
    "find_replays": "paths on_error",
    "export_tables": "paths folder to on_error on_warning jobs on_progress",
    "write_table": "paths table stream to on_error on_warning jobs on_progress",
    "statistics": "paths only player jobs on_error on_warning on_progress show",
    "standings": "paths options on_error on_warning on_note",
    "run_watcher": "paths folder options name jobs stop on_outcome mymtgo",
    "set_at_login": "folder arguments",
    "write_pages": "paths output on_error on_warning options images jobs on_progress decklists on_note",
    "update_cards": "force api on_progress",
    "Options": "player timezone date mappings cards estimates narration_only chat event round format pairings "
    "anonymize key public since until only_paired players",
    "load": "file", "loads": "text", "dump": "games file", "dumps": "games", "validate": "file", "replay": "game",
}  # fmt: skip


@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_function_keeps_its_arguments_in_their_order(name):
    promised = ARGUMENTS[name].split()
    assert list(inspect.signature(getattr(mtgo2mtgr, name)).parameters)[: len(promised)] == promised


def test_every_option_is_a_flag():
    flags = {parameter.name.removeprefix("no_") for parameter in commands.commands["convert"].params}
    assert set(inspect.signature(mtgo2mtgr.Options).parameters) <= flags


def test_every_public_name_loads_and_is_described():
    assert all(getattr(mtgo2mtgr, name).__doc__ for name in mtgo2mtgr.__all__)


def test_convert_is_lazy_and_raises_only_after_the_last_match(tmp_path):
    matches = mtgo2mtgr.convert([tmp_path / "gone", match_log(1), match_log(2)])
    assert next(matches).token != next(matches).token
    with pytest.raises(mtgo2mtgr.Error, match="gone: no such file"):
        next(matches)


def test_what_is_dumped_and_loaded_comes_back_the_same(tmp_path):
    [match] = mtgo2mtgr.convert(match_log(1))
    mtgo2mtgr.dump(match.games, tmp_path / "a.mtgr")
    stream = io.BytesIO()
    mtgo2mtgr.dump(mtgo2mtgr.load(tmp_path / "a.mtgr"), stream)
    assert stream.getvalue() == match.text.encode()
    with pytest.raises(mtgo2mtgr.Error, match="check"):
        mtgo2mtgr.loads("nonsense")
