"""Fits the estimator's priors.json.

    python scripts/fit_priors.py SIMULATED_FOLDER...

It needs ../shared. There are two parts.

How people play is counted in the retold games and the exact replays, and never in simulated games. Each game is
searched with its true totals as further checks. A choice of yes or no counts only if the other answer fails one of
those, and no check of the log's own: the priors are for what the log leaves open.

How often each sign of trouble means a wrong value is a matter of the rules and the cards. That is fitted to the
retold games and the simulated ones together.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from known_games import RETOLD, SHARED, KnownGame, games_in, keyframes_of, scorer, search_of

import mtgo2mtgr
from mtgo2mtgr.cards.effects import Stake
from mtgo2mtgr.game.inference import priors
from mtgo2mtgr.game.inference.checks import Check
from mtgo2mtgr.game.inference.choice_points import Decision
from mtgo2mtgr.game.inference.doubt import choice_risks, signs_in
from mtgo2mtgr.game.inference.played_turn import PlayedTurn
from mtgo2mtgr.game.inference.search import Search

_ROUNDS = 60
_UNSEEN_RISK = 0.1
_UNSEEN_WEIGHT = 3  # a sign is taken to have been seen this often already, with that risk
_ANY_TURN = "any turn"


class Example(NamedTuple):
    """A turn that began with a value right."""

    signs: frozenset[str]
    chance_right: float
    """Going by the turn's choice points alone."""
    went_wrong: bool


# How people play


def count_choices(games: Iterable[KnownGame]) -> Counter[tuple[str, bool]]:
    counts: Counter[tuple[str, bool]] = Counter()
    for known in games:
        _, search = search_of(known, with_truth=True)
        for place, turn in enumerate(search.turns):
            for decision in turn.decisions:
                answer = decision.chosen.label
                if isinstance(answer, bool) and _only_the_truth_settles(search, place, decision):
                    counts[decision.key.question, answer] += 1
    return counts


def _only_the_truth_settles(search: Search, place: int, decision: Decision) -> bool:
    """Play the choice's turn and the next with the other answer, and see which checks tell the two apart."""
    ours = search.turns[place : place + 2]
    search.turns[place - 1].end.restore()
    revisions = search.revisions | {decision.key: not decision.chosen.label}
    other = [search.game.play(place + step, revisions) for step in range(len(ours))]
    is_told_by_truth = _failures(ours[:1], by_truth=True) < _failures(other[:1], by_truth=True)
    return is_told_by_truth and _failures(ours, by_truth=False) == _failures(other, by_truth=False)


def _failures(turns: list[PlayedTurn], by_truth: bool) -> int:
    return sum((failure.check is Check.KNOWN_TOTAL) == by_truth for turn in turns for failure in turn.failures)


# What signs of trouble mean


def examples_in(known: KnownGame) -> Iterator[tuple[Stake, Example]]:
    """For each value, the turns up to the first that leaves it wrong."""
    [match] = mtgo2mtgr.convert(known.log, known.options)
    written = keyframes_of(match)
    tallies = {row["turn"]: scorer().tally([row], written) for row in known.true_rows()}
    _, search = search_of(known)
    for stake in Stake:
        for turn, all_signs in zip(search.turns, signs_in(search), strict=True):
            tally = tallies.get(turn.number + 1)
            if tally is None:
                break
            went_wrong = tally[stake] < tally.get((stake, "size"), tally["pairs"])
            chance_right = 1.0
            for at_stake, chance in choice_risks(turn, search.refuted):
                chance_right *= 1 - chance if at_stake is stake else 1
            signs = frozenset(sign.name for sign in all_signs if sign.stake is stake)
            yield stake, Example(signs | {_ANY_TURN}, chance_right, went_wrong)
            if went_wrong:
                break


def _list_examples(known: KnownGame) -> list[tuple[Stake, Example]]:
    return list(examples_in(known))


def fit_risks(examples: Counter[Example]) -> dict[str, float]:
    """Each sign is taken to make a value wrong on its own, with some chance. Share out the blame, round after round."""
    seen: Counter[str] = Counter()
    for example, count in examples.items():
        seen.update(dict.fromkeys(example.signs, count))
    risks = dict.fromkeys(sorted(seen), _UNSEEN_RISK)
    for _ in range(_ROUNDS):
        blame = dict.fromkeys(risks, _UNSEEN_RISK * _UNSEEN_WEIGHT)
        for example, count in examples.items():
            if example.went_wrong:
                chance_right = example.chance_right
                for sign in example.signs:
                    chance_right *= 1 - risks[sign]
                for sign in example.signs:
                    blame[sign] += count * risks[sign] / (1 - chance_right)
        risks = {sign: blame[sign] / (seen[sign] + _UNSEEN_WEIGHT) for sign in risks}
    return {sign: round(risk, 3) for sign, risk in risks.items() if sign != _ANY_TURN}


def main(simulated: list[Path]) -> None:
    data = json.loads(priors.EMBEDDED.read_text(encoding="utf-8"))
    retold = list(games_in(RETOLD))
    counts = count_choices([*retold, *games_in(SHARED / "logs/client")])
    for name, row in data["choices"].items():
        row.update(yes=counts[name, True], no=counts[name, False])
    _write(data)
    examples = {stake: Counter[Example]() for stake in Stake}
    games = [*retold, *(known for folder in simulated for known in games_in(folder))]
    with ProcessPoolExecutor() as pool:
        for stake, example in chain.from_iterable(pool.map(_list_examples, games, chunksize=16)):
            examples[stake][example] += 1
    data["risks"] = {stake: fit_risks(examples[stake]) for stake in Stake}
    _write(data)
    print(f"{counts.total()} choices, {examples[Stake.LIFE].total()} turns")


def _write(data: dict[str, Any]) -> None:
    priors.EMBEDDED.write_text(json.dumps(data, indent=1, sort_keys=True) + "\n", encoding="utf-8", newline="\n")
    priors.embedded.cache_clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("simulated", nargs="+", type=Path)
    main(parser.parse_args().simulated)
