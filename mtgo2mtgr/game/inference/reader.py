"""Plays a game one turn at a time: what its sentences say, and what must lie between them."""

from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct

from ...cards.terms import Zone
from ...mapping.facts import ASIDES, Fact, Verb
from ...mapping.tables import Format
from ..remarks import aside
from ..rules import turns
from ..rules.effects import run_effects
from ..rules.stack import begin_resolving, finish_resolving, fizzle, resolve_all
from ..state import events
from ..state.causes import NOT_STATED, SURELY_BY_RULE, Rule, effect_of
from ..state.objects import Player
from ..state.snapshots import Snapshot
from ..state.steps import Step
from .choice_points import Choices, Revisions
from .endings import Ending, check_totals, hold_to_corrections, play_to_the_end
from .gaps import move_the_missed
from .hands import check_hand_limit
from .observations import Part
from .played_turn import PlayedTurn, Totals
from .responses import resolve_above
from .run import Run, TurnNotes
from .sentences import combat, plays, pregame
from .sentences.dispatch import make_change
from .sentences.doors import on_unlock
from .sentences.loose import on_loose_sentence
from .sentences.targets import on_new_targets
from .triggers import check_upkeep_triggers

_IN_A_TURN = frozenset({Verb.PLAY, Verb.CAST, Verb.ACTIVATE, Verb.ATTACK, Verb.BLOCK, Verb.SKIP_DRAW})
_TURN = Verb.TURN
_HAND = Zone.HAND
_GRAVEYARD = Zone.GRAVEYARD


class Outline(Struct, frozen=True):
    """How a game begins and ends."""

    rules: Format | None
    """None if the game is already under way."""
    first_seat: int
    ending: Ending
    is_late: bool = False
    """The log starts in mid-game."""


class Reader:
    """Reads a game's sentences in order. The search has it play each turn, and some of them again."""

    def __init__(self, run: Run, outline: Outline) -> None:
        self._run = run
        self._outline = outline
        self._first = run.game.players[outline.first_seat]
        self._bounds = list(pairwise([0, *run.seen.turn_starts, len(run.seen.facts)]))
        self.turn_lengths = [stop - start for start, stop in self._bounds]

    def snapshot(self) -> Snapshot:
        return self._run.snapshot()

    def play(self, place: int, revisions: Revisions) -> PlayedTurn:
        run = self._run
        game = run.game
        start, stop = self._bounds[place]
        notes = run.turn = TurnNotes(Choices(revisions), start)
        game.forget_events()
        if place == 0 and self._outline.rules:
            pregame.set_up(run, self._outline.rules)
        for index in range(start, stop):
            run.at = run.now = index
            self._read(run.seen.facts[index])
        run.at = run.now = stop
        is_last_turn = place + 1 == len(self._bounds)
        if is_last_turn:
            play_to_the_end(run, self._outline.ending)
        else:
            self._end_turn()
            if self._outline.ending.corrected_life:
                hold_to_corrections(run, self._outline.ending)
        totals = (self._totals(game.players[0]), self._totals(game.players[1]))
        if not is_last_turn:
            check_totals(run, self._outline.ending, totals)
        decisions = notes.choices.decisions
        return PlayedTurn(game.turn, game.events, decisions, notes.failures, notes.signs, totals, run.snapshot())

    def _totals(self, player: Player) -> Totals:
        zones = player.zones
        permanents = len(self._run.game.battlefield)
        return Totals(player.life, len(zones[_HAND]), player.library_size, permanents, len(zones[_GRAVEYARD]))

    def _read(self, fact: Fact) -> None:
        run = self._run
        game = run.game
        if fact.verb in ASIDES:
            if statement := aside(fact, run.background.keeps_chat):
                game.apply(events.Remark(statement))
            return
        if fact in run.seen.payments or (not game.turn and self._read_before_the_turns(fact)):
            return
        part = run.seen.parts.get(fact)
        if game.resolving and not (part and part.announcement is run.announcement_of(game.resolving)):
            finish_resolving(game)
        if part:
            self._read_part(fact, part)
        elif fact.verb is _TURN:
            self._on_turn(fact)
        else:
            _HANDLERS.get(fact.verb, on_loose_sentence)(run, fact)

    def _read_before_the_turns(self, fact: Fact) -> bool:
        """Return whether the sentence is one of the pregame's own. Begin the first turn if its header is missing."""
        run = self._run
        if fact.verb in pregame.OPENING:
            pregame.on_opening(run, fact)
            return True
        if fact.verb is Verb.COMMANDER or pregame.is_companion(run, fact):
            pregame.on_set_aside(run, fact)
            return True
        if not run.memory.is_dealt:
            pregame.deal(run, self._first)
        if fact.verb is Verb.MULLIGAN:
            pregame.on_mulligan(run, fact)
        elif fact.verb is Verb.KEEP:
            pregame.on_keep(run, fact)
        elif fact.verb is not Verb.TURN and (fact.verb in _IN_A_TURN or run.is_late):
            self._begin_turn_without_header()
        return fact.verb in (Verb.MULLIGAN, Verb.KEEP)

    def _begin_turn_without_header(self) -> None:
        run = self._run
        number = 1
        if run.is_late and run.seen.turn_starts:
            number = max(self._number_of(run.seen.facts[run.seen.turn_starts[0]]) - 1, 1)
        player = self._first if number % 2 else run.game.opponent(self._first)
        turns.begin_turn(run.game, number, player, draws=False)

    def _number_of(self, header: Fact) -> int:
        """MTGO counts rounds, and .mtgr both players' turns."""
        return 2 * header.says.count - (header.player == self._first.seat)

    def _on_turn(self, fact: Fact) -> None:
        run = self._run
        game = run.game
        memory = run.memory
        joins_here = run.is_late and not game.turn
        are_turns_lost = fact.says.count > (memory.round or (game.turn + 1) // 2) + 1 and not joins_here
        if are_turns_lost:
            game.apply(events.Remark('incomplete "turns are missing from the log"'))
        memory.round = fact.says.count
        first, second = memory.own_turn_starts
        memory.own_turn_starts = (first, run.at) if fact.player else (run.at, second)
        run.pass_time(fact)
        number = game.turn + 1
        if are_turns_lost or joins_here:
            number = max(self._number_of(fact), number)
        untaps = run.seen.verb_at(run.at + 1) is not Verb.SKIP_UNTAP
        turns.begin_turn(game, number, game.players[fact.player], not run.background.dialect.states_draws, untaps)

    def _end_turn(self) -> None:
        run = self._run
        game = run.game
        if not game.turn:
            resolve_all(game)
            return
        has_discarded = game.step is Step.CLEANUP
        turns.end_step(game)
        move_the_missed(run, run.ids.last)
        if run.memory.lingering:
            plays.end_lingering_tokens(run)
        turns.cleanup(game)
        check_upkeep_triggers(run)
        check_hand_limit(run, has_discarded)

    def _read_part(self, fact: Fact, part: Part) -> None:
        """Read a sentence that is part of the resolution of a spell or ability."""
        run = self._run
        game = run.game
        announcement = part.announcement
        announced = run.turn.items.get(announcement)
        if fact.verb is Verb.TARGET:
            if announced:
                on_new_targets(run, fact, announced)
            return
        item = game.resolving or resolve_above(run, announcement)
        run.pass_time(fact)
        if fact.verb is Verb.FIZZLE:
            if item and game.resolving is None:
                fizzle(game, item, SURELY_BY_RULE[Rule(fact.says.cause or Rule.NO_LEGAL_TARGET)])
            return
        if item and game.resolving is None:
            begin_resolving(game)
        if item and part.number is not None:
            run_effects(game, item, part.number + (part.number in announcement.stated_effects))
        if fact.verb is Verb.CAST:
            plays.on_cast(run, fact)
        elif announced:
            make_change(run, fact, effect_of(announced.obj, is_certain=True), announced)
        else:
            make_change(run, fact, NOT_STATED, None)


def _on_skip_draw(run: Run, fact: Fact) -> None:
    turns.advance(run.game, Step.UPKEEP)
    run.game.apply(events.SettleDraw())
    turns.advance(run.game, Step.PRECOMBAT_MAIN)


_HANDLERS: dict[Verb, Callable[[Run, Fact], None]] = {
    Verb.PLAY: plays.on_play,
    Verb.CAST: plays.on_cast,
    Verb.ACTIVATE: plays.on_activate,
    Verb.TRIGGER: plays.on_trigger,
    Verb.UNLOCK: on_unlock,
    Verb.PLOT: plays.on_plot,
    Verb.TAKE_COMPANION: plays.on_take_companion,
    Verb.ATTACK: combat.on_attack,
    Verb.BLOCK: combat.on_block,
    Verb.ORDER_BLOCKERS: combat.on_order_blockers,
    Verb.STOP_BLOCKING: combat.on_stop_blocking,
    Verb.SKIP_DRAW: _on_skip_draw,
}
