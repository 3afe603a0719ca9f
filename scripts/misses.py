"""Finds each game's first wrong life total, and groups the misses by the cards at fault.

    python scripts/misses.py FOLDER... [--sure] [-v]

It needs ../shared, and folders of simulated games. A card is at fault if it changes life otherwise in the truth than
in the estimate. Games that have been read this way can no longer give an honest score.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from known_games import KnownGame, games_in, search_of

from mtgo2mtgr.cards.effects import Stake
from mtgo2mtgr.game.inference import priors
from mtgo2mtgr.game.inference.doubt import doubts_of
from mtgo2mtgr.game.inference.played import PlayedTurn
from mtgo2mtgr.game.state.causes import Cause, Rule
from mtgo2mtgr.game.state.events import ChangeLife, PutAbility
from mtgo2mtgr.game.state.objects import GameObject

_EXAMPLES = 4

LifeChanges = Counter[tuple[str, str]]
"""By player and by source, how much life changed in one turn."""


class Miss(NamedTuple):
    """The first turn of a game after which a life total is wrong."""

    log: Path
    turn: int
    true: LifeChanges
    estimated: LifeChanges
    is_doubted: bool

    def culprits(self) -> set[str]:
        changes = self.true.keys() | self.estimated.keys()
        return {source for player, source in changes if self.true[player, source] != self.estimated[player, source]}


def first_miss(known: KnownGame) -> Miss | None:
    players, search = search_of(known)
    rows = {row["turn"]: row for row in known.true_rows()}
    for turn in search.turns:
        row = rows.get(turn.number + 1)
        if row and [totals.life for totals in turn.totals] != [row["players"][name]["life"] for name in players]:
            doubted_from = doubts_of(search, priors.embedded()).get(Stake.LIFE)
            is_doubted = doubted_from is not None and doubted_from <= row["turn"]
            return Miss(known.log, turn.number, _true_changes(row), _estimated_changes(turn, players), is_doubted)
    return None


def _true_changes(row: dict[str, Any]) -> LifeChanges:
    changes = LifeChanges()
    for player, change, source in row["life_changes"]:
        changes[player, source] += change
    return changes


def _estimated_changes(turn: PlayedTurn, players: tuple[str, str]) -> LifeChanges:
    sources = {event.item.obj: event.item.source for event in turn.events if isinstance(event, PutAbility)}
    changes = LifeChanges()
    for event in turn.events:
        if isinstance(event, ChangeLife):
            changes[players[event.player.seat], _name_of(event.cause, sources)] += event.change
    return changes


def _name_of(cause: Cause, sources: dict[GameObject, GameObject]) -> str:
    """Name a cause as the truth files do. `sources` has each ability's."""
    if isinstance(cause.source, GameObject):
        source = sources.get(cause.source, cause.source)
        return source.face.name if source.card else "a hidden card"
    return "combat" if cause.source is Rule.COMBAT_DAMAGE else "?"


def _misses_in(folders: list[Path]) -> Iterator[Miss]:
    for folder in folders:
        yield from filter(None, map(first_miss, games_in(folder)))


def _describe(miss: Miss) -> str:
    return f"{miss.log.name.removeprefix('Match_GameLog_')[:8]} turn {miss.turn}"


def main(folders: list[Path], only_sure: bool, verbose: bool) -> None:
    by_culprit: defaultdict[str, list[Miss]] = defaultdict(list)
    for miss in _misses_in(folders):
        if only_sure and miss.is_doubted:
            continue
        for culprit in miss.culprits():
            by_culprit[culprit].append(miss)
        if verbose:
            print(f"{_describe(miss)}: true {dict(miss.true)}, estimated {dict(miss.estimated)}")
    for culprit, misses in sorted(by_culprit.items(), key=lambda entry: (-len(entry[1]), entry[0])):
        print(f"{len(misses):4}  {culprit}: {', '.join(map(_describe, misses[:_EXAMPLES]))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--sure", action="store_true", help="only the misses that are not marked as doubtful")
    parser.add_argument("-v", action="store_true", help="list each miss")
    arguments = parser.parse_args()
    main(arguments.folders, arguments.sure, arguments.v)
