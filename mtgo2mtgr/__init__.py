"""Turns the logs of Magic: The Gathering Online into .mtgr replays. docs/api.md describes this API.

Only the names in `__all__` are public. Each is imported on first use, so that a command starts
without loading what it does not need.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import Error
from .version import VERSION as __version__

if TYPE_CHECKING:
    from .archive.corrections import Correction, correct
    from .archive.evidence_report import KeptEvidence, kept_evidence
    from .archive.setup import remember_settings
    from .archive.update import update_archive
    from .archive.watcher import watch
    from .cards.database.download import update_cards
    from .desktop.login import LoginSetting, login_setting, set_at_login
    from .desktop.resident import run_watcher
    from .desktop.watcher_status import WatcherStatus, watcher_status
    from .event.standings import Standing, standings
    from .export.records import Record, Sample
    from .export.reports import Report
    from .export.selection import Selection
    from .export.statistics import Group, Statistics, statistics
    from .export.tables import export_tables, write_table
    from .inputs.discovery import LogFolder, default_folder, find_logs, places_searched
    from .inputs.draft_folders import find_draft_logs
    from .match.card_description import describe_card
    from .match.memory import UnmappedShape, convert, find_unmapped
    from .mtgr import statements
    from .mtgr.io import dump, find_replays, load, loads, validate
    from .mtgr.model import Game, Line, Problem
    from .mtgr.replay import replay
    from .mtgr.state import GameObject, Player, State
    from .mtgr.values import Cause, Choice, Ref
    from .mtgr.writer import dumps
    from .settings.options import Options
    from .settings.results import Finding, Match, Outcome, Summary
    from .site.pages import write_pages

__all__ = [
    "Cause",
    "Choice",
    "Correction",
    "Error",
    "Finding",
    "Game",
    "GameObject",
    "Group",
    "KeptEvidence",
    "Line",
    "LogFolder",
    "LoginSetting",
    "Match",
    "Options",
    "Outcome",
    "Player",
    "Problem",
    "Record",
    "Ref",
    "Report",
    "Sample",
    "Selection",
    "Standing",
    "State",
    "Statistics",
    "Summary",
    "UnmappedShape",
    "WatcherStatus",
    "__version__",
    "convert",
    "correct",
    "default_folder",
    "describe_card",
    "dump",
    "dumps",
    "export_tables",
    "find_draft_logs",
    "find_logs",
    "find_replays",
    "find_unmapped",
    "kept_evidence",
    "load",
    "loads",
    "login_setting",
    "places_searched",
    "remember_settings",
    "replay",
    "run_watcher",
    "set_at_login",
    "standings",
    "statements",
    "statistics",
    "update_archive",
    "update_cards",
    "validate",
    "watch",
    "watcher_status",
    "write_pages",
    "write_table",
]  # fmt: skip

_HOMES = {
    "inputs.discovery": "LogFolder default_folder find_logs places_searched",
    "inputs.draft_folders": "find_draft_logs",
    "desktop.login": "LoginSetting login_setting set_at_login",
    "desktop.watcher_status": "WatcherStatus watcher_status",
    "desktop.resident": "run_watcher",
    "match.card_description": "describe_card",
    "match.memory": "UnmappedShape convert find_unmapped",
    "settings.options": "Options",
    "settings.results": "Finding Match Outcome Summary",
    "event.standings": "Standing standings",
    "archive.corrections": "Correction correct",
    "archive.evidence_report": "KeptEvidence kept_evidence",
    "archive.setup": "remember_settings",
    "archive.update": "update_archive",
    "archive.watcher": "watch",
    "cards.database.download": "update_cards",
    "site.pages": "write_pages",
    "export.tables": "export_tables write_table",
    "export.records": "Record Sample",
    "export.reports": "Report",
    "export.selection": "Selection",
    "export.statistics": "Group Statistics statistics",
    "mtgr.io": "dump find_replays load loads validate",
    "mtgr.model": "Game Line Problem",
    "mtgr.replay": "replay",
    "mtgr.state": "GameObject Player State",
    "mtgr.values": "Cause Choice Ref",
    "mtgr.writer": "dumps",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "statements":
            return import_module(".mtgr.statements", __name__)
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f".{home}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
