"""The fixtures that all tests share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from mtgo2mtgr.cli import commands

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def lacking(reason):
    """Skip a test for something that is missing. CI has everything, so there it fails."""
    if os.environ.get("MTGO2MTGR_CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    """No test sees or touches the user's cache, data or MTGO folders, and a fault is never passed off as bad input."""
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "USERPROFILE", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("MTGO2MTGR_CACHE", str(home / "cache"))
    monkeypatch.setenv("MTGO2MTGR_DATA", str(home / "data"))
    monkeypatch.setenv("MTGO2MTGR_DEBUG", "1")
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: home / "Documents")
    # Each of pytest's workers numbers its folders from 0, and all of them share one registry.
    key = rf"Software\mtgo2mtgr tests\{os.getpid()} {home.name}"
    monkeypatch.setattr("mtgo2mtgr.desktop.entries.RUN_KEY", key)
    monkeypatch.setattr("mtgo2mtgr.desktop.entries.APPROVED_KEY", f"{key} approved")
    for name in ("WINEPREFIX", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("mtgo2mtgr.inputs.discovery.WSL_DRIVE", home / "mnt")
    return home


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "logs").is_dir():
        lacking("the real logs and conformance files (../shared) are not here")
    return folder


@pytest.fixture(scope="session")
def chromium():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    return found or lacking("no Chromium or Chrome is on the PATH")


@pytest.fixture(scope="session")
def samples():
    return ROOT / "sample_logs"


@pytest.fixture
def first_release(tmp_path):
    """What 0.1.0 made of sample_logs: `archive`, `public` (also anonymized), and its `data` folder."""
    return shutil.copytree(ROOT / "tests/fixtures/0.1.0", tmp_path / "0.1.0")


@pytest.fixture
def run():
    """The command line, in this process."""

    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(commands, list(map(str, arguments)), input=stdin, catch_exceptions=False)

    return invoke


@pytest.fixture
def opened(monkeypatch):
    """The addresses that would have been opened in a browser."""
    addresses = []

    def open_page(address):
        addresses.append(address)
        return True

    monkeypatch.setattr("webbrowser.open", open_page)
    return addresses


@pytest.fixture
def program():
    """The command line in a process of its own."""

    def invoke(*arguments, **keywords):
        command = [sys.executable, "-m", "mtgo2mtgr", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, check=False, **{"encoding": "utf-8", **keywords})

    return invoke
