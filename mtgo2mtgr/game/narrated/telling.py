"""Tells a game from narration, again and again until no guess needs revising."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ...cards.effects import Stake
from ...mapping.facts import Fact
from ...mapping.tables import Format
from ..record.recorder import Recorder
from ..rules.state import ORDER
from ..rules.zones import adopt
from ..table import Table
from .choices import LogChoices
from .dialect import LogDialect
from .guesses import FORCED, Guesses, Revisions
from .heuristics import MOST_TELLINGS
from .lookahead import Lookahead
from .narration import Narration
from .narrator import Narrator
from .sentences import pregame


class Narrated(NamedTuple):
    """The table at the end of a game's last telling, and what is still wrong or in doubt."""

    table: Table
    contradictions: Counter[str]
    doubts: dict[Stake, int]


def first_seat(facts: list[Fact]) -> int:
    """Who took the first turn. In a log that starts late, it is whoever opens a round."""
    turns: list[Fact] = []
    for fact in facts:
        if fact.verb in ("play-first", "play-last") or (fact.verb == "skip-draw" and len(turns) < 2):
            return 1 - fact.player if fact.verb == "play-last" else fact.player
        if fact.verb == "turn":
            turns.append(fact)
            if len(turns) == 2:
                return turns[turns[0].says.count != turns[1].says.count].player
    return turns[0].player if turns else next((fact.player for fact in facts if fact.player >= 0), 0)


def narrate(
    set_table: Callable[[], Table], facts: list[Fact], dialect: LogDialect, rules: Format,
    late: bool = False, loser: int | None = None, by_damage: bool = False,
) -> Narrated:  # fmt: skip
    """With `by_damage`, the game is played to its end.

    `set_table` gives a fresh table for each telling: an empty one, or one on which the game's first
    part has been told from views.
    """
    revisions = Revisions()
    table = set_table()
    look = Lookahead(facts, table.cards)
    for telling in range(1, MOST_TELLINGS + 1):
        guesses, seats = Guesses(revisions), table.recorder.seats
        with Narration(table, look, dialect, guesses, LogChoices) as log:
            if table.recorder.lines:
                _take_over(log)
            else:
                _open(log, rules, late)
            narrator = Narrator(log, seats[first_seat(facts)])
            narrator.run()
            narrator.finish(None if loser is None else seats[loser], by_damage)
        if telling == MOST_TELLINGS or not (guesses.revise() | _enlarge_decks(table.recorder, revisions)):
            break
        table = set_table()
    guesses.contradictions[FORCED] += revisions.forced
    return (
        Narrated(table, +guesses.contradictions, guesses.doubts)
        if dialect.estimates
        else Narrated(table, Counter(), {})
    )


def _take_over(log: Narration) -> None:
    game, state = log.game, log.game.state
    game.active, game.step = state.players.get(state.active or "", game.active), ORDER[state.step or "untap"]
    log.ids.take_over()
    for piece in list(state.battlefield.values()):
        adopt(game, piece)


def _open(log: Narration, rules: Format, late: bool) -> None:
    look = log.look
    log.late = late
    pregame.size_libraries(log, rules.life, rules.deck)
    log.recorder.pregame()
    if late:
        log.recorder.note('incomplete "the log starts in mid-game"')
    if first := look.next_anchor(0):
        oid, used = first
        if not log.dialect.tells_draws:
            used += max(sum(fact.verb == "turn" for fact in look.facts[: look.anchors[0]]) - 1, 0)
        log.ids.go_on_from(oid - 1 - used - (0 if late else 2 * pregame.OPENING_HAND))


def _enlarge_decks(recorder: Recorder, revisions: Revisions) -> bool:
    """A player who draws from an empty library had a larger deck."""
    for seat, count in recorder.overdrawn.items():
        revisions.extra_cards[seat.name] += count
    return bool(recorder.overdrawn)
