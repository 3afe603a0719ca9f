"""The checks that watch events as they happen.

An estimate that the log rules out is vetoed. That forces the game to agree with the log, so the replay is always one
that could have left it, and it counts as a failure, so the search looks for a run that needs no forcing.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...cards.effects import CannotLose, Stake
from ...cards.model import Occasion
from ...cards.terms import Zone
from ..rules.scope import in_force
from ..state import events
from ..state.causes import UNEXPLAINED, Agent, Cause
from ..state.objects import GameObject, Kind
from .checks import Check, Need
from .choice_points import life_of, presence_of
from .run import Run, Unnamed
from .signs import note_combat, note_resolution, note_unfollowed

_ESTIMATED_KINDS = (
    events.Move, events.Enter, events.ChangeLife, events.Damage, events.Tap, events.ChangeCounters, events.Reshape,
    events.SetStaticBonus, events.Attach, events.GainControl, events.Fizzle, events.Countered, events.Transform,
)  # fmt: skip
_ON_DYING = ((Occasion.DIES,), (Occasion.ENTERS, Occasion.DIES))
_UNKNOWN = Agent.UNKNOWN
_BATTLEFIELD = Zone.BATTLEFIELD


class Watcher:
    """The vetoes and the listeners of one run."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._left_ids: dict[GameObject, int] = {}

    def listeners(self) -> dict[type[events.Event], Callable[[Any], None]]:
        own: dict[type[events.Event], Callable[[Any], None]] = {
            events.Move: self._on_move,
            events.Enter: self._on_enter,
            events.DealCombatDamage: self._on_combat_damage,
            events.Unfollowed: self._on_unfollowed,
            events.Resolve: partial(note_resolution, self._run),
        }
        return self._run.ids.listeners() | own

    def vetoes(self) -> dict[type[events.Event], Callable[[Any], bool]]:
        if not self._run.background.estimates:
            vetoes: dict[type[events.Event], Callable[[Any], bool]] = dict.fromkeys(_ESTIMATED_KINDS, self._is_estimate)
            return vetoes | {events.Cease: self._triggers_later, events.Resolve: self._is_contested}
        return {
            events.Move: self._is_seen_to_stay,
            events.Enter: self._is_seen_to_stay_away,
            events.Cease: self._triggers_later,
            events.ChangeLife: self._keep_alive,
            events.ChangeCounters: self._is_left_to_the_log,
            events.Countered: self._is_seen_to_resolve,
            events.Fizzle: self._is_seen_to_resolve,
        }

    def _is_open(self, cause: Cause | None) -> bool:
        """Whether an event with this cause is only what the rules expect."""
        return not (cause is None or cause.is_certain or cause.agent is _UNKNOWN or self._run.is_insisting)

    def _is_estimate(self, event: Any) -> bool:
        return self._is_open(event.cause)

    def _is_seen_to_stay(self, move: events.Move) -> bool:
        run = self._run
        if not self._is_open(move.cause) or move.is_sure_to_leave or not run.stays(move.obj):
            return False
        if move.obj.is_permanent and not move.is_conditional:
            run.fail(Check.FORCED, Need(presence_of(move.obj), 1, run.turn.start), run.another_order())
        return True

    def _is_seen_to_stay_away(self, entry: events.Enter) -> bool:
        run = self._run
        if not self._is_open(entry.cause):
            return False
        run.orphans.release_if_meant_for(entry.obj, _BATTLEFIELD)
        return run.stays_by_id(entry.obj)

    def _triggers_later(self, event: events.Cease) -> bool:
        """A trigger cannot name a source that has ceased to exist, so a token waits for it."""
        run = self._run
        if event.obj.kind is not Kind.TOKEN or run.is_insisting:
            return False
        if run.seen.sightings.next_trigger(self._left_ids.get(event.obj, 0), run.now) is None:
            return False
        run.memory.lingering.append(event.obj)
        return True

    def _keep_alive(self, event: events.ChangeLife) -> bool:
        """Let a player who plays on survive by life from an unknown source. The damage itself stands."""
        run = self._run
        player = event.player
        missing = 1 - player.life - event.change
        if missing <= 0 or event.change >= 0 or run.now > run.seen.last_play:
            return False
        if any(scope.includes(effect.who, player) for scope, effect in in_force(run.game, CannotLose)):
            return False
        if player not in run.memory.kept_alive:
            run.memory.kept_alive.append(player)
            run.fail(Check.PLAYS_ON, Need(life_of(player), missing), run.another_order())
        run.game.apply(events.ChangeLife(player, missing, UNEXPLAINED))
        return False

    def _is_left_to_the_log(self, event: events.ChangeCounters) -> bool:
        run = self._run
        if event.is_automatic or not self._is_open(event.cause):
            return False
        if event.name not in run.background.dialect.stated_counters:
            return False
        run.turn.awaited_counters[event.holder, event.name] = event.cause
        return True

    def _is_seen_to_resolve(self, event: events.Countered | events.Fizzle) -> bool:
        run = self._run
        return self._is_open(event.cause) and (run.is_needed(event.item) or run.stays(event.item.obj))

    def _is_contested(self, event: events.Resolve) -> bool:
        """Without estimates, a spell that a counterspell was aimed at is lost sight of."""
        run = self._run
        spell = event.item.obj
        if spell not in run.turn.contested or run.stays(spell) or run.is_needed(event.item):
            return False
        return run.game.apply(events.Untrack(spell))

    def _on_move(self, move: events.Move) -> None:
        run = self._run
        obj = move.obj
        if move.origin is _BATTLEFIELD:
            run.turn.last_departure = run.now
            if obj.face.mana and not obj.status.is_tapped:
                run.turn.floatable[obj] = run.game.step
            self._left_ids[obj] = run.ids.known.get(obj, 0)
            if move.zone is Zone.GRAVEYARD and self._is_open(move.cause) and is_silent_death(run, obj):
                run.fail(Check.SILENT_TRIGGER, Need(presence_of(obj), 1, run.turn.start), run.another_order())
        if move.origin is move.zone:  # in a library, a card that is scried keeps its id
            run.ids.expect(0 if move.depth else 1)
            return
        run.ids.count_move(obj)
        if obj.face.name in run.orphans.names and obj.kind is Kind.CARD:
            run.orphans.claim(obj, run.now)

    def _on_enter(self, entry: events.Enter) -> None:
        run = self._run
        obj = entry.obj
        if not obj.status.was_cast:
            run.ids.count_move(obj)
        entering = run.turn.entering
        run.turn.entering = 0
        if isinstance(entering, Unnamed):
            if obj.card is None:
                run.memory.unnamed[obj] = entering
        elif entering:
            run.ids.bind(obj, entering)
        elif obj not in run.ids.known:
            run.orphans.claim(obj, run.now)

    def _on_combat_damage(self, event: events.DealCombatDamage) -> None:
        combat = self._run.game.combat
        self._run.ids.count_combat_damage(event.is_second, has_attackers=bool(combat and combat.attackers))
        if combat and not event.is_second:
            note_combat(self._run, combat)

    def _on_unfollowed(self, event: events.Unfollowed) -> None:
        note_unfollowed(self._run, event)
        if event.what is not events.Unknown.STATIC_ABILITY and set(event.stakes) - {Stake.LIFE}:
            self._run.ids.is_blind = True


def is_silent_death(run: Run, obj: GameObject) -> bool:
    """Whether a permanent would trigger on dying, and the log has no such trigger."""
    if not any(ability.occasions in _ON_DYING for ability in obj.face.abilities):
        return False
    return bool(run.seen.id_counts.anchors) and run.now <= run.seen.last_play and run.next_trigger(obj) is None
