"""Goes through a game's facts once, writing what they say and what must lie between them."""

from ...mapping.facts import Fact
from ..actions import Action
from ..pieces import Seat
from ..splitting import ASIDES
from ..table import ORDER
from . import announcing, pregame
from .board import Board
from .casts import Cast
from .combat import declare_attackers, declare_blocker
from .effects import run_effects
from .events import tell
from .finding import find
from .guesses import PLAYS_ON, STILL_ALIVE
from .permanents import put
from .settling import check_state
from .stack import begin, finish, finish_begun, resolve_above, resolve_free
from .turns import advance, begin_turn, combat_damage, end_turn, start_combat

_IN_A_TURN = frozenset({"play", "cast", "activate", "attack", "block", "skip-draw"})
_LETHAL_POISON = 10


class Narrator:
    def __init__(self, board: Board, first: Seat) -> None:
        self.board = board
        self.table = board.table
        self.first = first
        self.dealt = board.late or board.state.turn > 0 or any(seat.zones["hand"] for seat in self.table.seats)
        self._round = 0
        self._down: dict[Seat, int] = {}

    def run(self) -> None:
        board, sight, (one, other) = self.board, self.board.sight, self.table.seats
        handlers, payments, parents, state = _HANDLERS, sight.payments, sight.parents, board.state
        for board.now, fact in enumerate(sight.facts):
            verb = fact.verb
            if verb in ASIDES:
                self.table.aside(fact)
                continue
            if fact in payments:
                continue
            if not state.turn and self._before_the_turns(fact):
                continue
            parent = parents.get(fact)
            if board.resolving and not (parent and parent[0] is board.resolving.action):
                finish_begun(board)
            if parent:
                self._as_part_of(fact, *parent)
            elif handler := handlers.get(verb):
                handler(board, fact)
            elif verb == "turn":
                self._turn(fact)
            else:
                self._on_its_own(fact)
            if (one.life <= 0 or other.life <= 0) and verb in _DELIBERATE:
                self._plays_on()
        board.now = len(sight.facts)

    def _plays_on(self) -> None:
        for seat in self.table.seats:
            if seat.life <= 0 and seat.life < self._down.get(seat, 1) and self.board.estimates:
                self.board.guesses.contradictions[PLAYS_ON] += seat not in self._down
                self.board.guesses.demand(("life", seat.name), 1 - seat.life)
                self._down[seat] = seat.life

    def _before_the_turns(self, fact: Fact) -> bool:
        """Whether the fact is one of the pregame's own. Starts the first turn if its header is missing."""
        board, table, verb = self.board, self.table, fact.verb
        if verb in ("roll", "play-first", "play-last"):
            table.set_time(fact.time)
            table.opening(fact)
            return True
        if verb == "commander" or pregame.is_companion(board, fact):
            pregame.set_aside(board, fact)
            return True
        if not self.dealt:
            self.dealt = True
            pregame.deal(board, self.first)
        if verb in ("mulligan", "keep"):
            table.set_time(fact.time)
            (pregame.mulligan if verb == "mulligan" else pregame.keep)(board, fact)
            return True
        if verb != "turn" and (verb in _IN_A_TURN or board.late):
            header = next((f for f in board.sight.facts[board.now :] if f.verb == "turn"), None)
            number = max(self._number(header) - 1, 1) if header and board.late else 1
            begin_turn(board, number, self.first if number % 2 else table.other(self.first))
            board.owes_draw = False
        return False

    def _number(self, header: Fact) -> int:
        """MTGO counts rounds, and .mtgr both players' turns."""
        return 2 * header.says.count - (self.table.seats[header.player] is self.first)

    def _turn(self, fact: Fact) -> None:
        board, turn = self.board, self.board.state.turn
        if turn:
            end_turn(board)
        else:
            advance(board, "untap")
        lost = fact.says.count > (self._round or (turn + 1) // 2) + 1 and not (board.late and not turn)
        if lost:
            self.table.note('incomplete "turns are missing from the log"')
        self._round = fact.says.count
        self.table.set_time(fact.time)
        number = self._number(fact) if lost or (board.late and not turn) else turn + 1
        begin_turn(board, number, self.table.seats[fact.player])

    def _as_part_of(self, fact: Fact, action: Action, number: int) -> None:
        board, table = self.board, self.table
        if fact.verb == "target":
            self._retarget(fact, board.casts.get(action))
            return
        cast = board.resolving or resolve_above(board, action)
        table.set_time(fact.time)
        if fact.verb == "fizzle":
            if cast:
                self._fizzle(fact, cast)
            return
        if cast:
            board.resolving = cast
            begin(board, cast)
            if board.estimates and number >= 0:
                run_effects(board, cast, number + (number in action.told))
        if fact.verb == "cast":
            announcing.cast_spell(board, fact)
        else:
            cast = cast or board.casts.get(action)
            tell(board, fact, cast.by if cast else "?", cast)

    def _retarget(self, fact: Fact, cast: Cast | None) -> None:
        board, table = self.board, self.table
        if cast:
            zones = ("battlefield", "stack", "graveyard")
            targets = [
                table.seats[t] if isinstance(t, int) else find(board, t, zones, cast.player, insist=False)
                for t in fact.targets
            ]
            cast.targets = tuple((target, getattr(target, "born", 0), None) for target in targets)
            for target in targets:
                table.target(cast.piece, target)

    def _fizzle(self, fact: Fact, cast: Cast) -> None:
        board, table = self.board, self.table
        board.resolving = None
        by = table.causes[fact.says.cause or "no-legal-target"]
        table.resolve(cast.piece, "resolve" if fact.says.cause == "condition-not-met" else "fizzle")
        board.stack.remove(cast)
        if cast.piece.kind != "card":
            table.cease(cast.piece, by)
        elif cast.piece.zone == "stack":
            put(board, cast.piece, "exile" if cast.destination == "flashback" else "graveyard", by)

    def _on_its_own(self, fact: Fact) -> None:
        """A change that no spell or ability on the stack accounts for."""
        board, table, verb, says = self.board, self.table, fact.verb, fact.says
        if verb in pregame.PREGAME or verb in ("fizzle", "target"):
            return
        by, mine = "?", fact.player >= 0 and table.seats[fact.player] is board.active
        previous = board.sight.facts[board.now - 1]
        while fact.source and fact.source.oid in board.orphans and resolve_free(board):
            continue  # until its source has arrived
        if fact.source and (source := table.by_oid.get(fact.source.oid)):
            by = f"#{source.id}"
        elif verb in ("draw", "dredge") and mine and board.step <= ORDER["draw"]:
            advance(board, "draw")
            by, board.owes_draw = table.causes["draw-step"], False
        elif previous.verb == "dredge" and (dredger := table.by_oid.get(previous.cards[0].oid)):
            by = f"#{dredger.id}"
        elif board.combat and (verb == "poison" or says.counter in ("loyalty", "defense", "poison", "-1/-1")):
            combat_damage(board)
            by = table.causes["combat-damage"]
        elif says.counter and board.step == ORDER["combat-damage"] and says.counter != "+1/+1":
            by = table.causes["combat-damage"]
        elif says.action == "discard" and mine and self._is_cleanup():
            advance(board, "end")
            advance(board, "cleanup")
            by = table.causes["cleanup"]
        elif (
            board.stack
            and (verb in ("move", "token", "scry", "reveal", "transform") or _names_a_spell(board, fact))
            and board.stack[-1].action.hold < board.now
        ):
            cast = board.resolving = board.stack[-1]  # an effect that its text was not compiled to
            begin(board, cast)
            by = cast.by
        elif board.step == 0 and verb != "day-night":
            advance(board, "upkeep")
        table.set_time(fact.time)
        tell(board, fact, by, board.resolving)
        if not board.resolving and verb != "draw":
            board.now += 1  # this mention is no evidence that its subject lives on
            check_state(board)

    def _is_cleanup(self) -> bool:
        """Whether the active player is discarding down to seven."""
        board = self.board
        following = board.sight.facts[board.now + 1 : board.now + 12]
        discards = next((at for at, f in enumerate(following) if f.says.action != "discard"), len(following))
        last = discards == len(following) or following[discards].verb in ("turn", "trigger", "no-trigger")
        drawn = board.owes_draw and board.step <= ORDER["draw"]
        return (
            last
            and len(board.active.zones["hand"]) + drawn > pregame.OPENING_HAND
            and not any(e.op == "discard" for c in board.stack for e in c.plan.effects)
        )

    def finish(self, loser: Seat | None, by_damage: bool) -> None:
        """The last sentence has been read. A game that was not given up is played to its end."""
        board = self.board
        if board.resolving and not by_damage:
            cast = board.resolving
            if loser is None or cast.plan.face.types or cast.done >= len(cast.plan.effects):
                finish_begun(board)
            return
        if not by_damage or loser is None:
            return
        finish_begun(board)
        while not _has_lost(loser) and (board.stack or board.combat):
            if board.stack:
                finish(board, board.stack[-1])
            else:
                combat_damage(board)
        if board.estimates and not board.late:
            winner = self.table.other(loser)
            if winner.life <= 0:
                board.guesses.demand(("life", winner.name), 1 - winner.life)
            if not _has_lost(loser) and loser.library > 0:
                board.guesses.contradictions[STILL_ALIVE] += 1
                board.guesses.demand(("life", loser.name), -loser.life)


def _has_lost(player: Seat) -> bool:
    return player.life <= 0 or player.poison >= _LETHAL_POISON


def _names_a_spell(board: Board, fact: Fact) -> bool:
    pieces = (board.table.by_oid.get(target.oid) for target in fact.targets if not isinstance(target, int))
    return any(piece and piece.zone == "stack" for piece in pieces)


def _attack(board: Board, fact: Fact) -> None:
    if not (board.combat and board.sight.facts[board.now - 1].verb == "attack"):
        start_combat(board)
    board.table.set_time(fact.time)
    declare_attackers(board, fact)


def _block(board: Board, fact: Fact) -> None:
    advance(board, "declare-blockers")
    board.table.set_time(fact.time)
    declare_blocker(board, fact)


def _skip_draw(board: Board, fact: Fact) -> None:
    advance(board, "upkeep")
    board.owes_draw = False
    advance(board, "precombat-main")


_HANDLERS = {
    "play": announcing.play,
    "cast": announcing.cast_spell,
    "activate": announcing.activate,
    "trigger": announcing.trigger,
    "attack": _attack,
    "block": _block,
    "skip-draw": _skip_draw,
}
_DELIBERATE = frozenset({*_HANDLERS, "turn"})
