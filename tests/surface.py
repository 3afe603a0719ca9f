"""What a release offers to programs. `python tests/surface.py` prints it, to be kept beside the release's files."""

import dataclasses
import inspect
import json
import tempfile
from pathlib import Path

import mtgo2mtgr
from mtgo2mtgr.cli import commands

SAMPLES = Path(__file__).resolve().parent.parent / "sample_logs"


def _members(thing):
    if inspect.isfunction(thing):
        return list(inspect.signature(thing).parameters)
    names = set(getattr(thing, "__all__", vars(thing)))
    if dataclasses.is_dataclass(thing):
        names.update(field.name for field in dataclasses.fields(thing))
    return sorted(name for name in names if not name.startswith("_"))


def _flags(command, words):
    yield words, sorted(flag for parameter in command.params for flag in parameter.opts if flag.startswith("-"))
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _flags(subcommand, f"{words} {name}")


def _columns():
    with tempfile.TemporaryDirectory() as folder:
        replays = Path(folder, "replays")
        mtgo2mtgr.update_archive(SAMPLES, replays)
        mtgo2mtgr.export_tables([replays], Path(folder))
        for table in sorted(Path(folder).glob("*.csv")):
            yield f"table {table.stem}", table.read_text(encoding="utf-8-sig").splitlines()[0].split(",")


def surface():
    """For each public name, command and table: its arguments or members, its flags, or its columns."""
    names = {name: _members(getattr(mtgo2mtgr, name)) for name in sorted(mtgo2mtgr.__all__) if name != "__version__"}
    return names | dict(_flags(commands, "mtgo2mtgr")) | dict(_columns())


if __name__ == "__main__":
    rows = (f"{json.dumps(name)}: {json.dumps(parts)}" for name, parts in surface().items())
    print("{", ",\n".join(rows), "}", sep="\n")
