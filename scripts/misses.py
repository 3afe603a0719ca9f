"""Finds each game's first wrong turn, and groups the misses by the card or rule at fault.

    python scripts/misses.py FOLDER... [--value life] [--play FIRST_SEED COUNT --engine PYTHON]

It needs ../shared, and folders of simulated games. With --play it first has new games played into the first folder, by
a Python that has the simulator's engine. Games that have been read this way can no longer give an honest score.

For life, the truth says what changed each total, so the culprits are the sources that we have otherwise. For the other
values, the culprit is the card in the turn whose turns go wrong most often.
"""

import argparse
import subprocess
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from known_games import SHARED, KnownGame, games_in, keyframes_of, scorer, search_of

import mtgo2mtgr
from mtgo2mtgr.cards.effects import Stake
from mtgo2mtgr.game.inference.played_turn import PlayedTurn
from mtgo2mtgr.game.state.causes import Cause, Rule
from mtgo2mtgr.game.state.events import Cast, ChangeLife, PutAbility
from mtgo2mtgr.game.state.objects import GameObject

_EXAMPLES = 4
_NO_CARD = "the rules"

LifeChanges = Counter[tuple[str, str]]
"""By player and by source, how much life changed in one turn."""


class Verdict(NamedTuple):
    """How one game went, up to the first turn that left a value wrong."""

    name: str
    played: Counter[str]
    """For each card, in how many of those turns it was cast or used."""
    wrong_turn: int | None = None
    suspects: frozenset[str] = frozenset()


def judge(known: KnownGame, value: Stake) -> Verdict:
    [match] = mtgo2mtgr.convert(known.log, known.options)
    written = keyframes_of(match)
    players, search = search_of(known)
    rows = {row["turn"]: row for row in known.true_rows()}
    verdict = Verdict(known.truth.name[:8], Counter())
    for turn in search.turns:
        row = rows.get(turn.number + 1)
        if row is None:
            break
        cards = {event.item.face.name for event in turn.events if isinstance(event, Cast | PutAbility)}
        verdict.played.update(cards)
        tally = scorer().tally([row], written)
        if tally[value] < tally.get((value, "size"), tally["pairs"]):
            suspects = _sources_that_differ(row, turn, players) if value is Stake.LIFE else cards
            return verdict._replace(wrong_turn=turn.number, suspects=frozenset(suspects))
    return verdict


def _sources_that_differ(row: dict[str, Any], turn: PlayedTurn, players: tuple[str, str]) -> set[str]:
    differences = LifeChanges()
    for player, change, source in row.get("life_changes", ()):
        differences[player, source] += change
    sources = {event.item.obj: event.item.source for event in turn.events if isinstance(event, PutAbility)}
    for event in turn.events:
        if isinstance(event, ChangeLife):
            differences[players[event.player.seat], _name_of(event.cause, sources)] -= event.change
    return {source for (_, source), difference in differences.items() if difference}


def _name_of(cause: Cause, sources: dict[GameObject, GameObject]) -> str:
    """Name a cause as the truth files do. `sources` has each ability's."""
    if isinstance(cause.source, GameObject):
        source = sources.get(cause.source, cause.source)
        return source.face.name if source.card else "a hidden card"
    return "combat" if cause.source is Rule.COMBAT_DAMAGE else "?"


def by_culprit(verdicts: list[Verdict]) -> dict[str, list[Verdict]]:
    played = sum((verdict.played for verdict in verdicts), Counter[str]())
    suspected = Counter(name for verdict in verdicts for name in verdict.suspects)

    def guilt(name: str) -> tuple[float, str]:
        return suspected[name] / (played[name] + 1), name

    groups: defaultdict[str, list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        if verdict.wrong_turn is not None:
            groups[max(verdict.suspects, key=guilt, default=_NO_CARD)].append(verdict)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--value", type=Stake, choices=list(Stake), default=Stake.LIFE)
    parser.add_argument("--play", nargs=2, metavar=("FIRST_SEED", "COUNT"))
    parser.add_argument("--engine", default="python", help="a Python that has phase-python")
    arguments = parser.parse_args()
    if arguments.play:
        subprocess.run(
            [arguments.engine, SHARED / "tools/simulated", *arguments.play, arguments.folders[0]], check=True
        )
    games = [known for folder in arguments.folders for known in games_in(folder)]
    with ProcessPoolExecutor() as pool:
        verdicts = list(pool.map(partial(judge, value=arguments.value), games, chunksize=16))
    for culprit, misses in by_culprit(verdicts).items():
        examples = ", ".join(f"{miss.name} turn {miss.wrong_turn}" for miss in misses[:_EXAMPLES])
        print(f"{len(misses):4}  {culprit}: {examples}")


if __name__ == "__main__":
    main()
