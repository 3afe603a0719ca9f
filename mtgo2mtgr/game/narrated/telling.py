"""Tells a game from narration, again and again until no guess needs revising."""

from collections import Counter
from collections.abc import Callable

from ...cards.lookup import Cards
from ...cards.model import LAND_TYPES
from ...mapping.facts import Fact
from ...mapping.tables import Format
from ..table import ORDER, Table
from . import pregame
from .board import Board, Habits
from .foresight import Foresight
from .guesses import FORCED, Guesses, Revisions
from .narrator import Narrator
from .permanents import adopt

_MOST_TELLINGS = 4
_ALWAYS = frozenset({"+1/+1", "-1/-1", "loyalty", "energy", "poison"})


def habits_of(facts: list[Fact], cards: Cards, rules: Format, estimates: bool) -> Habits:
    """Judged from the whole match."""
    draws, counters, lands = False, set[str](), (set[str](), set[str]())
    previous = ""
    for fact in facts:
        verb = fact.verb
        if verb == "draw":
            draws = draws or (previous == "turn" and not fact.source)
        elif verb == "play" and fact.card:
            lands[fact.player].add(fact.card.name)
        elif fact.says.counter or verb == "poison":
            counters.add(fact.says.counter or "poison")
        previous = verb
    if draws or counters & {"+1/+1", "loyalty"}:
        counters |= _ALWAYS - ({"loyalty"} if not draws and "loyalty" not in counters else set())
        counters |= {"charge", "burden", "oil", "stun", "shield"}
    shocks = tuple(rules.shocks and not any(_is_free_dual(name, cards) for name in names) for names in lands)
    return Habits(estimates, draws, frozenset(counters), shocks)


def _is_free_dual(name: str, cards: Cards) -> bool:
    face = cards.named(name)[1]
    return len(LAND_TYPES & face.traits) == 2 and not face.statics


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
    set_table: Callable[[], Table], facts: list[Fact], habits: Habits, rules: Format,
    late: bool = False, loser: int | None = None, by_damage: bool = False,
) -> tuple[Table, Counter[str]]:  # fmt: skip
    """Returns the table at the end, and the contradictions that remain.

    `set_table` gives a fresh table for each telling: an empty one, or one on which the game's first
    part has been told from views.
    """
    revisions = Revisions()
    table = set_table()
    sight = Foresight(facts, table.cards)
    for telling in range(1, _MOST_TELLINGS + 1):
        guesses = Guesses(revisions)
        board = Board(table, sight, habits, guesses)
        _open(board, rules, late)
        narrator = Narrator(board, table.seats[first_seat(facts)])
        narrator.run()
        narrator.finish(None if loser is None else table.seats[loser], by_damage)
        if telling == _MOST_TELLINGS or not (guesses.revise() | _enlarge_decks(table, revisions)):
            break
        table = set_table()
    guesses.contradictions[FORCED] += revisions.forced
    return table, +guesses.contradictions if habits.estimates else Counter()


def _open(board: Board, rules: Format, late: bool) -> None:
    table, sight = board.table, board.sight
    if table.lines:  # taking over in mid-game
        board.active, board.step = (
            table.state.players[table.state.active or table.seats[0].name],
            ORDER[table.state.step or "untap"],
        )
        board.anchor = table.clock = max(table.by_oid, default=0)
        for piece in list(table.state.battlefield.values()):
            adopt(board, piece)
        return
    board.late = late
    pregame.size_libraries(board, rules.life, rules.deck)
    table.pregame()
    if late:
        table.note('incomplete "the log starts in mid-game"')
    if first := sight.next_anchor(0):
        undrawn = (
            0
            if board.habits.tells_draws
            else max(sum(f.verb == "turn" for f in sight.facts[: sight.anchors[0]]) - 1, 0)
        )
        table.clock = first[0] - 1 - first[1] - undrawn - 2 * pregame.OPENING_HAND * (not late)


def _enlarge_decks(table: Table, revisions: Revisions) -> bool:
    """A player who draws from an empty library had a larger deck."""
    for seat, count in table.overdrawn.items():
        revisions.extra_cards[seat.name] += count
    return bool(table.overdrawn)
