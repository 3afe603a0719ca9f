"""Counts where the estimates still disagree with the logs.

    python scripts/contradictions.py PATH...

Client logs are read as narration alone. Two kinds are counted from the written files, so that they
do not depend on the converter's own account; the others it reports itself.
"""

import sys
from collections import Counter

import mtgo2mtgr
from mtgo2mtgr import statements as s
from mtgo2mtgr.game.inference.checks import CONTRADICTIONS, Check


def written_contradictions(game: mtgo2mtgr.Game) -> set[str]:
    found = set()
    for line, state in mtgo2mtgr.replay(game):
        event = line.statement
        if isinstance(event, s.Turn | s.Play | s.Cast | s.Attack) and state.turn:
            found |= {Check.PLAYS_ON.value for player in state.players.values() if player.life <= 0}
        if isinstance(event, s.PlayerEvent) and event.verb == "lose" and line.cause and line.cause.kind != "source":
            loser = state.players[event.player]
            if loser.life > 0 and loser.poison < 10 and loser.library:
                found.add(Check.STILL_ALIVE.value)
    return found


def main(paths: list[str]) -> None:
    counts = Counter(dict.fromkeys(map(str, CONTRADICTIONS), 0))
    games = 0
    for match in mtgo2mtgr.convert(paths, mtgo2mtgr.Options(narration_only=True), on_problem=print):
        own = Counter(kind for game in match.games for kind in written_contradictions(game))
        counts.update(own | Counter(match.contradictions))
        games += len(match.games)
    for kind, count in counts.items():
        print(f"{count:4}  {kind}")
    print(f"{counts.total():4}  in {games} games")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
