"""Games whose true states are known, for scoring the estimator and for fitting its priors."""

import importlib.util
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import mtgo2mtgr

SHARED = Path(__file__).resolve().parent.parent.parent / "shared"
RETOLD = SHARED / "logs/retold"


@cache
def scorer() -> Any:
    """The module shared/tools/score.py."""
    spec = importlib.util.spec_from_file_location("score", SHARED / "tools/score.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@dataclass(frozen=True)
class KnownGame:
    """A log of one game, beside the file that has its true state at each turn's start."""

    log: Path
    truth: Path

    @property
    def options(self) -> mtgo2mtgr.Options:
        return mtgo2mtgr.Options(format="Limited" if self.log.parent.name == "limited" else None, narration_only=True)

    def true_rows(self) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = scorer().read_truth(self.truth)
        return rows


def games_in(folder: Path) -> Iterator[KnownGame]:
    for truth in sorted(folder.rglob("*.truth.jsonl")):
        name = truth.name.split(".")[0]
        client_log = truth.with_name(f"{name}.log")
        yield KnownGame(client_log if client_log.exists() else truth.with_name(f"Match_GameLog_{name}.dat"), truth)


def keyframes_of(match: mtgo2mtgr.Match) -> Any:
    """The state that a replay has at each turn's start, as the scorer reads it."""
    with tempfile.TemporaryDirectory() as folder:
        replay = Path(folder, "game.mtgr")
        replay.write_bytes(match.text.encode())
        return scorer().keyframes(replay)
