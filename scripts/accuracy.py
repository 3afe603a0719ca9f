"""Scores the estimates against games whose true states are known.

    python scripts/accuracy.py [FOLDER...] [--no-search] [-v]

It needs ../shared. Each folder holds game logs with their truth files; the default is the retold games.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from known_games import RETOLD, KnownGame, games_in, keyframes_of, scorer

import mtgo2mtgr
from mtgo2mtgr.game.inference import estimator


def _doubted_from(game: mtgo2mtgr.Game) -> int:
    turns = dict(word.split(":") for word in game.tags.get("LOG_Doubtful", "").split())
    return int(turns.get("life", 10**6))


def measure(games: Iterable[KnownGame], verbose: bool = False) -> dict[str, float]:
    score = scorer()
    total = Counter[Any]()
    for known in games:
        [match] = mtgo2mtgr.convert(known.log, known.options)
        truth = known.true_rows()
        written = keyframes_of(match)
        if verbose:
            print("==", known.log.name, match.games[0].tags.get("LOG_Doubtful", ""), file=sys.stderr)
        game = score.tally(truth, written, verbose)
        sure = score.tally([row for row in truth if row["turn"] < _doubted_from(match.games[0])], written)
        total.update(game)
        total.update(games=1, perfect=game["life"] == game["pairs"], sure=sure["pairs"], sure_right=sure["life"])
        total.update(contradictions=sum(match.contradictions.values()))
    shares = {
        "perfect_life": total["perfect"] / total["games"],
        "life_not_in_doubt": total["sure"] / total["pairs"],
        "right_of_those": total["sure_right"] / total["sure"],
        "contradictions": total["contradictions"] / total["games"],
    }
    return {**score.shares(total), **{name: round(share, 3) for name, share in shares.items()}, "games": total["games"]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, default=[RETOLD])
    parser.add_argument("--no-search", action="store_true", help="keep the first run of each game")
    parser.add_argument("-v", action="store_true", help="list each miss")
    arguments = parser.parse_args()
    if arguments.no_search:
        estimator.REPLAYS = 0
    for folder in arguments.folders:
        print(json.dumps(measure(games_in(folder), arguments.v)))
