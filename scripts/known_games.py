"""Games whose true states are known, for scoring the estimator and for fitting its priors."""

import importlib.util
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

import mtgo2mtgr
from mtgo2mtgr.game.boundaries import split_games
from mtgo2mtgr.game.ending import ending_of
from mtgo2mtgr.game.inference.estimator import first_seat, search_game
from mtgo2mtgr.game.inference.played_turn import Totals
from mtgo2mtgr.game.inference.reader import Outline
from mtgo2mtgr.game.inference.search import Search
from mtgo2mtgr.match.background import background_of
from mtgo2mtgr.match.best_evidence import gather
from mtgo2mtgr.match.card_names import CardNames
from mtgo2mtgr.match.memory import jobs_in
from mtgo2mtgr.match.tags import rules_of
from mtgo2mtgr.settings.context import Context

SHARED = Path(__file__).resolve().parent.parent.parent / "shared"
RETOLD = SHARED / "logs/retold"


@cache
def scorer() -> Any:
    """The module shared/tools/score.py."""
    spec = importlib.util.spec_from_file_location("score", SHARED / "tools/score.py")
    assert spec
    assert spec.loader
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


def search_of(known: KnownGame, with_truth: bool = False) -> tuple[tuple[str, str], Search]:
    """A game's players by seat, and its finished search. That may be given the true totals as further checks."""
    context = Context(known.options)
    job = next(jobs_in(known.log, context, print))
    evidence = gather(job, context)
    rules = rules_of(job, evidence, context)
    game = split_games(evidence.facts)[0]
    ending = ending_of(game)
    if with_truth:
        rows = known.true_rows()
        ending = replace(ending, known_totals={row["turn"]: _totals(row, evidence.players) for row in rows})
    background = background_of(job, evidence, context, rules, CardNames(job, evidence, context.cards), None)
    _, search = search_game(game.facts, background, Outline(rules, first_seat(game.facts), ending))
    return evidence.players, search


def _totals(row: dict[str, Any], players: tuple[str, str]) -> tuple[Totals, Totals]:
    states = [row["players"][name] for name in players]
    first, second = (Totals(state["life"], state["hand"], state["library"], 0, 0) for state in states)
    return first, second
