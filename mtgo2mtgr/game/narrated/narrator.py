"""Goes through a game's facts once, writing what they say and what must lie between them."""

from ...cards.effects import Discard, Stake
from ...mapping.facts import Fact
from ..record.pieces import Seat
from ..record.reasons import UNKNOWN, Reason, effect_of
from ..rules.effects import run_effects
from ..rules.items import Aim, StackItem
from ..rules.stack import begin, finish, fizzle
from ..rules.state import ORDER
from ..rules.state_based import check_state
from ..rules.turns import advance, begin_turn, cleanup, combat_damage, end_step
from ..splitting import ASIDES
from .finding import bury_missed, find
from .guesses import PLAYS_ON, STILL_ALIVE
from .heuristics import DISCARD_SENTENCES
from .lookahead import Action
from .narration import Narration
from .sentences import announcing, fighting, pregame
from .sentences.told import tell
from .timing import finish_begun, resolve_above, resolve_free

_IN_A_TURN = frozenset({"play", "cast", "activate", "attack", "block", "skip-draw"})
_LIKE_AN_EFFECT = frozenset({"move", "token", "scry", "reveal", "transform"})
_FROM_DAMAGE = frozenset({"loyalty", "defense", "poison", "-1/-1"})
_LETHAL_POISON = 10


class Narrator:
    """Reads one telling's facts in order."""

    def __init__(self, log: Narration, first: Seat) -> None:
        self.log, self.game, self.recorder = log, log.game, log.recorder
        self.first = first
        self.dealt = log.late or log.game.state.turn > 0 or any(seat.zones["hand"] for seat in log.recorder.seats)
        self._round = 0
        self._down: dict[Seat, int] = {}

    def run(self) -> None:
        log, look, (one, other) = self.log, self.log.look, self.recorder.seats
        handlers, payments, parents, state = _HANDLERS, look.payments, look.parents, self.game.state
        for at, fact in enumerate(look.facts):
            log.at = log.now = at
            verb = fact.verb
            if verb in ASIDES:
                log.table.aside(fact)
                continue
            if fact in payments or (not state.turn and self._before_the_turns(fact)):
                continue
            parent = parents.get(fact)
            if log.resolving and not (parent and parent[0] is log.action_of[log.resolving]):
                finish_begun(log)
            if parent:
                self._as_part_of(fact, *parent)
            elif handler := handlers.get(verb):
                handler(log, fact)
            elif verb == "turn":
                self._turn(fact)
            else:
                self._on_its_own(fact)
            if (one.life <= 0 or other.life <= 0) and verb in _DELIBERATE:
                self._plays_on()
        log.at = log.now = len(look.facts)

    def _plays_on(self) -> None:
        for seat in self.recorder.seats:
            if seat.life <= 0 and seat.life < self._down.get(seat, 1) and self.game.estimates:
                self.log.guesses.contradictions[PLAYS_ON] += seat not in self._down
                self.log.guesses.doubts[Stake.LIFE] = 1
                self.log.guesses.demand(("life", seat.name), 1 - seat.life)
                self._down[seat] = seat.life

    def _before_the_turns(self, fact: Fact) -> bool:
        """Whether the fact is one of the pregame's own. Starts the first turn if its header is missing."""
        log, recorder, verb = self.log, self.recorder, fact.verb
        if verb in ("roll", "play-first", "play-last"):
            recorder.set_time(fact.time)
            log.table.opening(fact)
            return True
        if verb == "commander" or pregame.is_companion(log, fact):
            pregame.set_aside(log, fact)
            return True
        if not self.dealt:
            self.dealt = True
            pregame.deal(log, self.first)
        if verb in ("mulligan", "keep"):
            recorder.set_time(fact.time)
            (pregame.mulligan if verb == "mulligan" else pregame.keep)(log, fact)
            return True
        if verb != "turn" and (verb in _IN_A_TURN or log.late):
            header = next((f for f in log.look.facts[log.at :] if f.verb == "turn"), None)
            number = max(self._number(header) - 1, 1) if header and log.late else 1
            begin_turn(self.game, number, self.first if number % 2 else recorder.other(self.first), draws=False)
        return False

    def _number(self, header: Fact) -> int:
        """MTGO counts rounds, and .mtgr both players' turns."""
        return 2 * header.says.count - (self.recorder.seats[header.player] is self.first)

    def _turn(self, fact: Fact) -> None:
        log, game, turn = self.log, self.game, self.game.state.turn
        if turn:
            self._end_turn()
        else:
            advance(game, "untap")
        joins_here = log.late and not turn
        lost = fact.says.count > (self._round or (turn + 1) // 2) + 1 and not joins_here
        if lost:
            self.recorder.note('incomplete "turns are missing from the log"')
        self._round = fact.says.count
        self.recorder.set_time(fact.time)
        number = self._number(fact) if lost or joins_here else turn + 1
        untaps = log.next_verb() != "skip-untap"
        begin_turn(game, number, self.recorder.seats[fact.player], not log.dialect.tells_draws, untaps)

    def _end_turn(self) -> None:
        log = self.log
        end_step(self.game)
        if self.game.estimates and log.orphans.unclaimed and log.counts_ids:
            bury_missed(log)
        cleanup(self.game)
        log.item_of.clear()
        log.explained.clear()

    def _as_part_of(self, fact: Fact, action: Action, number: int) -> None:
        log, game = self.log, self.game
        if fact.verb == "target":
            self._retarget(fact, log.item_of.get(action))
            return
        item = log.resolving or resolve_above(log, action)
        self.recorder.set_time(fact.time)
        if fact.verb == "fizzle":
            if item:
                log.resolving, cause = None, fact.says.cause or "no-legal-target"
                fizzle(game, item, self.recorder.causes[cause], resolves=cause == "condition-not-met")
            return
        if item:
            log.resolving = item
            begin(game, item)
            if game.estimates and number >= 0:
                run_effects(game, item, number + 1 if number in action.told else number)
        if fact.verb == "cast":
            announcing.cast_spell(log, fact)
        else:
            item = item or log.item_of.get(action)
            tell(log, fact, item.reason if item else UNKNOWN, item)

    def _retarget(self, fact: Fact, item: StackItem | None) -> None:
        if item:
            zones, seats = ("battlefield", "stack", "graveyard"), self.recorder.seats
            targets = [
                seats[t] if isinstance(t, int) else find(self.log, t, zones, item.controller, insist=False)
                for t in fact.targets
            ]
            item.targets = tuple(map(Aim.at, targets))
            for target in targets:
                self.recorder.target(item.piece, target)

    def _on_its_own(self, fact: Fact) -> None:
        """A change that no spell or ability on the stack accounts for."""
        log = self.log
        if fact.verb in pregame.PREGAME or fact.verb in ("fizzle", "target", "skip-untap"):
            return
        while fact.source and fact.source.oid in log.orphans.unclaimed and resolve_free(log):
            continue  # until its source has arrived
        while fact.verb == "face-up" and any(item.piece.hidden for item in self.game.stack) and resolve_free(log):
            continue
        reason = self._lead_up_to(fact)
        self.recorder.set_time(fact.time)
        tell(log, fact, reason, log.resolving)
        if not log.resolving and fact.verb != "draw":
            log.told()  # this mention is no evidence that its subject lives on
            check_state(self.game)

    def _lead_up_to(self, fact: Fact) -> Reason:
        """Goes on to the moment at which the change fits, and returns its likely cause."""
        log, game, causes, verb, says = self.log, self.game, self.recorder.causes, fact.verb, fact.says
        mine, previous = (
            fact.player >= 0 and self.recorder.seats[fact.player] is game.active,
            log.look.facts[log.at - 1],
        )
        if fact.source and (source := log.ids.by_oid.get(fact.source.oid)):
            return effect_of(source)
        if verb in ("draw", "dredge") and mine and game.step <= ORDER["draw"]:
            advance(game, "draw")
            game.owes_draw = False
            return causes["draw-step"]
        if previous.verb == "dredge" and (dredger := log.ids.by_oid.get(previous.cards[0].oid)):
            return effect_of(dredger)
        if verb == "damage" and game.combat and not game.stack:
            return causes["combat-damage"]
        if game.combat and (verb == "poison" or says.counter in _FROM_DAMAGE):
            combat_damage(game)
            return causes["combat-damage"]
        if says.counter and game.step == ORDER["combat-damage"] and says.counter != "+1/+1":
            return causes["combat-damage"]
        if says.action == "discard" and mine and self._is_cleanup():
            advance(game, "end")
            advance(game, "cleanup")
            return causes["cleanup"]
        if game.stack and (verb in _LIKE_AN_EFFECT or _names_a_spell(log, fact)) and not log.is_held(game.stack[-1]):
            item = log.resolving = game.stack[-1]  # an effect that its text was not compiled to
            begin(game, item)
            return item.reason
        if game.step == 0 and verb != "day-night":
            advance(game, "upkeep")
        return UNKNOWN

    def _is_cleanup(self) -> bool:
        """Whether the active player is discarding down to seven."""
        log, game = self.log, self.game
        following = log.look.facts[log.at + 1 : log.at + DISCARD_SENTENCES]
        then = next((fact.verb for fact in following if fact.says.action != "discard"), "turn")
        drawn = game.owes_draw and game.step <= ORDER["draw"]
        return (
            then in ("turn", "trigger", "no-trigger")
            and len(game.active.zones["hand"]) + drawn > pregame.OPENING_HAND
            and not any(isinstance(effect, Discard) for item in game.stack for effect in item.effects)
        )

    def finish(self, loser: Seat | None, by_damage: bool) -> None:
        """The last sentence has been read. A game that was not given up is played to its end."""
        log, game = self.log, self.game
        if (item := log.resolving) and not by_damage:
            if loser is None or item.face.types or item.done >= len(item.effects):
                finish_begun(log)
            return
        if not by_damage:
            return
        finish_begun(log)
        while not any(map(has_lost, [loser] if loser else self.recorder.seats)) and (game.stack or game.combat):
            if game.stack:
                finish(game, game.stack[-1])
            else:
                combat_damage(game)
        if game.estimates and loser and not log.late:
            winner = self.recorder.other(loser)
            if winner.life <= 0:
                log.guesses.demand(("life", winner.name), 1 - winner.life)
            if not has_lost(loser) and loser.library > 0:
                log.guesses.contradictions[STILL_ALIVE] += 1
                log.guesses.doubts.setdefault(Stake.LIFE, 1)
                log.guesses.demand(("life", loser.name), -loser.life)


def has_lost(player: Seat) -> bool:
    return player.life <= 0 or player.poison >= _LETHAL_POISON


def _names_a_spell(log: Narration, fact: Fact) -> bool:
    pieces = (log.ids.by_oid.get(target.oid) for target in fact.targets if not isinstance(target, int))
    return any(piece and piece.zone == "stack" for piece in pieces)


def _skip_draw(log: Narration, fact: Fact) -> None:
    advance(log.game, "upkeep")
    log.game.owes_draw = False
    advance(log.game, "precombat-main")


_HANDLERS = {
    "play": announcing.play,
    "cast": announcing.cast_spell,
    "activate": announcing.activate,
    "trigger": announcing.trigger,
    "attack": fighting.attack,
    "block": fighting.block,
    "order-blockers": fighting.order_blockers,
    "stop-blocking": fighting.stop_blocking,
    "plot": announcing.plot,
    "take-companion": announcing.take_companion,
    "skip-draw": _skip_draw,
}
_DELIBERATE = frozenset({*_HANDLERS, "turn"})
