"""The docs say what the program does."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

import mtgo2mtgr
from mtgo2mtgr.export.columns import COLUMNS
from mtgo2mtgr.mapping.facts import VERBS
from mtgo2mtgr.mapping.patterns import PARTS

ROOT = Path(__file__).resolve().parent.parent


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text_of(name))


@pytest.fixture
def converted(tmp_path, monkeypatch, samples, run):
    """What the README's first command prints, in a folder where it has been run."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(samples, "sample_logs")
    return run("convert", "sample_logs", "-o", "replays").stdout


def test_the_readme_shows_real_output(converted):
    assert blocks("README.md", "text") == [converted]
    assert any(blocks("README.md", "mtgr")[0] in path.read_text("utf-8") for path in Path("replays").glob("*.mtgr"))


@pytest.mark.parametrize("name", ["api.md", "tables.md"])
def test_the_examples_run(converted, name):
    mtgo2mtgr.export_tables(["replays"], "tables")
    results = doctest.testfile(str(ROOT / "docs" / name), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_mapping_example_loads(tmp_path, samples):
    (tmp_path / "messages.yaml").write_text(*blocks("docs/mappings.md", "yaml"))
    assert next(mtgo2mtgr.convert(samples, mtgo2mtgr.Options(mappings=tmp_path)))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("api.md", mtgo2mtgr.__all__),
        ("tables.md", [column for columns in COLUMNS.values() for column in columns]),
        ("mappings.md", [*VERBS, *(f"{{{part}}}" for part in PARTS if ":" not in part)]),
        ("architecture.md", [path.parent.name for path in ROOT.glob("mtgo2mtgr/*/__init__.py")]),
    ],
)
def test_nothing_is_left_undescribed(name, words):
    assert [word for word in words if f"`{word}`" not in text_of(f"docs/{name}")] == []
