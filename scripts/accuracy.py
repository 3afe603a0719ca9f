"""Scores the estimates against games whose true states are known.

    python scripts/accuracy.py [--aside] [-v]

It needs ../shared. `--aside` scores only every third game, which docs/accuracy.md quotes on their own.
"""

import argparse
import importlib.util
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import mtgo2mtgr

SHARED = Path(__file__).resolve().parent.parent.parent / "shared"


def _scorer() -> Any:
    spec = importlib.util.spec_from_file_location("score", SHARED / "tools/score.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def games(aside: bool = False) -> list[Path]:
    truths = sorted((SHARED / "logs/retold").rglob("*.truth.jsonl"))
    return truths[2::3] if aside else truths


def _doubted_from(game: mtgo2mtgr.Game) -> int:
    turns = dict(word.split(":") for word in game.tags.get("LOG_Doubtful", "").split())
    return int(turns.get("life", 10**6))


def measure(truths: list[Path], verbose: bool = False) -> dict[str, float]:
    score, total = _scorer(), Counter[Any]()
    for path in truths:
        log = path.with_name(f"Match_GameLog_{path.name.split('.')[0]}.dat")
        [match] = mtgo2mtgr.convert(log, mtgo2mtgr.Options(format="Limited" if path.parent.name == "limited" else None))
        with tempfile.TemporaryDirectory() as folder:
            (replay := Path(folder, "game.mtgr")).write_bytes(match.text.encode())
            truth, written = score.read_truth(path), score.keyframes(replay)
        if verbose:
            print("==", log.name, match.games[0].tags.get("LOG_Doubtful", ""), file=sys.stderr)
        game = score.tally(truth, written, verbose)
        sure = score.tally([row for row in truth if row["turn"] < _doubted_from(match.games[0])], written)
        total.update(game)
        total.update(games=1, perfect=game["life"] == game["pairs"], sure=sure["pairs"], sure_right=sure["life"])
    shares = {
        "perfect_life": total["perfect"] / total["games"],
        "life_not_in_doubt": total["sure"] / total["pairs"],
        "right_of_those": total["sure_right"] / total["sure"],
    }
    return {**score.shares(total), **{name: round(share, 3) for name, share in shares.items()}, "games": total["games"]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aside", action="store_true")
    parser.add_argument("-v", action="store_true", help="list each miss")
    arguments = parser.parse_args()
    print(json.dumps(measure(games(arguments.aside), arguments.v)))
