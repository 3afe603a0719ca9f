"""Goes from view to view, writing what happened between each two in the order that it was narrated."""

from collections.abc import Callable

from ...cards.model import AbilityKind
from ...mapping.facts import ASIDES, Fact, Meaning, Verb
from ...mapping.views import Thing, View
from ...mtgr.values import STEPS, spell_time
from ..output.pieces import Piece, Seat
from ..output.reasons import UNKNOWN, Reason, by_cost, by_effect
from ..output.unseen import draw
from ..plans import plan_of
from ..state.steps import STEP_NAMED, Step
from ..table import Table
from . import announcing
from .attributes import write_life, write_mana, write_taps, write_traits, write_untaps
from .delayed import end_effects, write_new_effects
from .moves import NO_LIMIT, write_departures, write_hidden_moves, write_moves, write_told
from .opening import write_late_start, write_pregame
from .printed import has_keyword
from .resolving import begin, combat_damage, has_left, leave_stack, resolve_departed, write_effects
from .scene import Scene

_ONLY_IF_SHOWN = STEPS[4:10]  # combat, and the main phase after it
_PREGAME = ("roll", "play-first", "play-last", "mulligan", "keep")


class Observer:
    """Tells the part of a game that has views."""

    def __init__(self, table: Table, name_of: Callable[[int], str | None], views: list[View], first: int) -> None:
        self.table, self.recorder = table, table.recorder
        self.views = views
        self.first = table.recorder.seats[first]
        self.scene = Scene(table, name_of, views[0])
        self.facts: list[Fact] = []
        self.clocks: dict[str, str] = {}
        self.late = False
        self.drawn = False
        self.round = 0
        self._written = 0

    def run(self, facts: list[Fact], late: bool) -> None:
        """`facts` are those up to the last view."""
        self.facts, self.late, views = facts, late, self.views
        if late:
            at = 0
            self._start_late()
        else:
            at = max((n + 1 for n, fact in enumerate(facts) if fact.verb in _PREGAME), default=0)
            after = facts[at - 1].record if at else -1
            count = sum(view.position <= after for view in views)
            write_pregame(self.scene, facts[:at], views[: count + 1])
            views = views[count:]
        self.scene.counter_facts = [fact for fact in facts if fact.says.counter or fact.verb == "poison"]
        for view in views:
            start = at
            while at < len(facts) and facts[at].record < view.position:
                at += 1
            self._advance(
                view, facts[start:at], {f.card.oid for f in facts[at : at + 8] if f.verb == "trigger" and f.card}
            )

    def _start_late(self) -> None:
        recorder, view = self.recorder, self.views[0]
        recorder.set_time(view.time)
        write_late_start(self.scene)
        header = next((fact for fact in self.facts if fact.verb == "turn"), None)
        if view.exact or (header and not recorder.state.turn):
            if view.exact:
                number = 2 * view.round - (recorder.seats[view.active] is self.first)
            elif header:
                number = 2 * header.says.count - (recorder.seats[header.player] is self.first) - 1
            if number > recorder.state.turn and view.step != "pregame":
                recorder.turn(number, self.first if number % 2 else recorder.other(self.first), {})
                recorder.state.step = "draw"  # earlier steps of this turn are not in the log
                self._go_to(view.step if STEP_NAMED.get(view.step, 0) > Step.DRAW else "precombat-main")
        self.round, self.drawn = view.round, True

    @property
    def _step(self) -> int:
        return STEP_NAMED[self.recorder.state.step or "untap"]

    @property
    def _active(self) -> Seat:
        return self.recorder.state.players.get(self.recorder.state.active or "", self.first)

    def _advance(self, view: View, facts: list[Fact], triggers_soon: set[int]) -> None:
        scene, recorder = self.scene, self.recorder
        scene.look_at(view)
        scene.triggering = triggers_soon | {fact.card.oid for fact in facts if fact.verb == "trigger" and fact.card}
        facts = self._with_missing_turn(view, facts)
        self._pass_priority(view, facts)
        cast_ids = {fact.card.oid for fact in facts if fact.verb == "cast" and fact.card}
        for at, fact in enumerate(facts):
            if fact.verb in ASIDES:
                scene.table.aside(fact)
            elif fact.verb in _DRIVING and not (
                fact.verb == "draw" and (fact.source or self.drawn or recorder.seats[fact.player] is not self._active)
            ):
                self._foresee(facts[at:])
                _DRIVING[fact.verb](self, fact, facts[at + 1 :], cast_ids)
            elif fact.verb == "draw":
                scene.draws[recorder.seats[fact.player]] += fact.says.count
            else:
                scene.draws[recorder.seats[fact.player]] -= (
                    fact.verb == "dredge" and scene.draws[recorder.seats[fact.player]] > 0
                )
                scene.told.append(fact)
        self._foresee([])
        recorder.set_time(view.time)
        self._close()
        scene.triggering = triggers_soon
        scene.cease_tokens()
        self._give_priority(view)

    def _foresee(self, facts: list[Fact]) -> None:
        scene, view, verbs = self.scene, self.scene.view, {fact.verb for fact in facts[:50]}
        scene.paying_later = not verbs.isdisjoint(("cast", "activate"))
        scene.turn_later = not verbs.isdisjoint(("turn", "attack"))
        if not scene.attackers or "block" in verbs:
            scene.combat_over = False
        elif view.exact:
            scene.combat_over = (
                "turn" in verbs
                or STEP_NAMED.get(view.step, 0) > Step.DECLARE_BLOCKERS
                or not any(t.attacks is not None for t in view.things.values())
            )
        else:
            fighters = (*scene.attackers, *(blocker for blocker, _ in scene.blocks))
            hurt = any(
                life < seat.life
                for seat, life in zip(self.recorder.seats, view.life, strict=True)
                if seat is not self._active
            )
            scene.combat_over = (
                "turn" in verbs
                or "play" in verbs
                or (not scene.stack and not scene.paying_later and (hurt or any(p.oid in scene.gone for p in fighters)))
            )

    def _with_missing_turn(self, view: View, facts: list[Fact]) -> list[Fact]:
        """A state shows a new turn even if its header was lost."""
        turned = (
            view.exact
            and view.step not in ("pregame", "")
            and (
                view.round > self.round
                or self.recorder.seats[view.active] is not self._active
                or not self.recorder.state.turn
            )
        )
        if turned and not any(fact.verb == "turn" for fact in facts):
            return [
                Fact(Verb.TURN, Meaning(Verb.TURN, count=view.round), view.time, view.active, view.position),
                *facts,
            ]
        return facts

    def _pass_priority(self, view: View, facts: list[Fact]) -> None:
        holder, scene = self.scene.holder, self.scene
        if holder is None:
            return
        acted = any(
            fact.verb in ("cast", "activate", "play") and fact.player == scene.seat(holder) for fact in facts[:2]
        )
        resolved = bool(scene.stack) and has_left(scene, scene.stack[-1])
        moved_on = (
            view.priority != scene.seat(holder)
            or view.step != self.recorder.state.step
            or any(f.verb == "turn" for f in facts)
        )
        if not acted and view.exact and (resolved or (moved_on and view.priority is not None)):
            scene.pass_priority()
        if acted or resolved or moved_on:
            self.scene.holder = None

    def _give_priority(self, view: View) -> None:
        recorder, stack = self.recorder, self.scene.stack
        if view.exact:
            self.clocks = {
                seat.name: spell_time(max(left, 0)) for seat, left in zip(recorder.seats, view.clocks, strict=True)
            }
        if (
            view.priority is None
            or not recorder.state.turn
            or (stack and stack[-1].begun)
            or any(life <= 0 for life in view.life)
        ):
            return
        if self.scene.holder is not recorder.seats[view.priority] or len(recorder.lines) != self._written:
            self.scene.holder = recorder.seats[view.priority]
            recorder.priority(self.scene.holder, self.clocks)
            self._written = len(recorder.lines)

    def _settle(self, limit: int = NO_LIMIT) -> None:
        """Writes what came before the thing with the id `limit`."""
        scene = self.scene
        resolve_departed(scene, limit)
        if scene.combat_over and not scene.stack:
            scene.combat_over = False
            if any(piece.permanent for piece in scene.attackers):
                self._go_to("declare-blockers")
            combat_damage(scene, limit)
            if scene.view.step != "combat-damage":
                self._go_to("end-of-combat")

    def _go_to(self, name: str) -> None:
        recorder, scene = self.recorder, self.scene
        if name not in STEP_NAMED or not recorder.state.turn:
            return
        scene.cease_tokens()
        if Step.DECLARE_ATTACKERS <= self._step < Step.END_OF_COMBAT < STEP_NAMED[name]:
            recorder.step("end-of-combat")
        while self._step < STEP_NAMED[name]:
            step = STEPS[self._step + 1]
            if (step in _ONLY_IF_SHOWN and step != name) or (step == "draw" and recorder.state.turn == 1):
                recorder.state.step = step
                continue
            recorder.step(step)
            if step == "draw" and name != step and not self.drawn and scene.library_surplus(self._active) > 0:
                self._draw(self._active)  # logs from before October 2025 do not narrate it

    def _draw(self, player: Seat) -> None:
        scene, by = self.scene, self.recorder.causes["draw-step"]
        self.drawn = True
        shown = [
            t
            for t in scene.fresh.values()
            if t.zone == "hand" and t.owner == scene.seat(player) and scene.predecessor(t) is None
        ]
        if shown:
            scene.draws[player] += 1
            write_moves(scene, by, limit=shown[0].oid + 1)
        elif player.library > 0:
            draw(self.recorder, player, by)

    def _reach(self, later: list[Fact], guess: str) -> None:
        """Goes to the step of the view, unless a later fact comes first; a snapshot gives only a guess."""
        view = self.scene.view
        if not self.scene.stack:
            ahead = any(
                fact.verb in ("turn", "attack", "block") or (fact.verb == "draw" and not fact.source and not self.drawn)
                for fact in later[:50]
            )
            self._go_to(view.step if view.exact and not ahead else guess)

    def _main(self) -> str:
        return "precombat-main" if self._step <= Step.PRECOMBAT_MAIN else "postcombat-main"

    def _on_turn(self, fact: Fact, later: list[Fact], cast_ids: set[int]) -> None:
        recorder, scene, player = self.recorder, self.scene, self.recorder.seats[fact.player]
        self._settle()
        for item in scene.stack[::-1]:
            scene.things.pop(item.piece.oid, None)
            scene.gone.pop(item.piece.oid, None)
            recorder.untrack(item.piece)
        scene.stack.clear()
        if recorder.state.turn:
            self._go_to("cleanup")
            by = recorder.causes["cleanup"]
            discards = [
                t.oid
                for t in scene.fresh.values()
                if t.zone == "graveyard" and any(f.says.action == "discard" for f in scene.told)
            ]
            write_moves(scene, by, limit=discards[0] + len(discards) if discards else 0)
            if not later:
                write_traits(scene, by)
            write_mana(scene, None)
            if scene.view.exact and not scene.triggering:
                end_effects(scene)
        number = 2 * fact.says.count - (player is self.first)
        if self.round and fact.says.count > self.round + 1:
            recorder.note('incomplete "turns are missing from the log"')
        elif recorder.state.turn or not self.late:
            number = recorder.state.turn + 1
        recorder.set_time(fact.time)
        recorder.turn(number, player, self.clocks, fact.says.text == "estimated")
        self.round, self.drawn, self.scene.holder = fact.says.count, recorder.state.turn == 1, None
        scene.attackers, scene.blocks = {}, []
        write_untaps(scene, player, recorder.causes["untap-step"])

    def _on_draw(self, fact: Fact, later: list[Fact], cast_ids: set[int]) -> None:
        self._settle()
        self._go_to("draw")
        self.recorder.set_time(fact.time)
        if not (later and later[0].verb == "dredge"):
            self._draw(self.recorder.seats[fact.player])
        self.drawn = True

    def _on_play(self, fact: Fact, later: list[Fact], cast_ids: set[int]) -> None:
        thing = announcing.thing_of(self.scene, fact, cast_ids)
        self._settle(thing.oid if thing else NO_LIMIT)
        self._reach(later, self._main())
        self.recorder.set_time(fact.time)
        if thing:
            announcing.play(self.scene, thing)

    def _on_announcement(self, fact: Fact, later: list[Fact], cast_ids: set[int]) -> None:
        scene, recorder = self.scene, self.recorder
        thing = announcing.thing_of(scene, fact, cast_ids)
        costs = [told for told in scene.told if told.says.cost or (fact.verb != "trigger" and told.time == fact.time)]
        scene.told = [told for told in scene.told if told not in costs]
        self._settle(thing.oid if thing else NO_LIMIT)
        scene.told += costs
        plan = plan_of(fact, scene.table.cards)
        events = [occasion.value for occasion in plan.ability.occasions if occasion in STEP_NAMED]
        slow = (fact.verb == "cast" and not plan.face.instant_speed) or plan.ability.kind is AbilityKind.LOYALTY
        self._reach(
            later,
            events[0]
            if events
            else self._main()
            if slow
            else "precombat-main"
            if self.drawn and self._step >= 2
            else "upkeep",
        )
        recorder.set_time(fact.time)
        if fact.verb == "trigger":
            self._unannounced(thing.oid if thing else 0)
        if fact.verb == "cast":
            item = announcing.cast(scene, fact, thing) if thing else None
        else:
            item = announcing.put_ability(scene, fact, thing)
        if item and fact.verb != "trigger":
            if has_left(scene, item):
                write_taps(scene, by_cost(item.piece), item.piece.controller)
            else:
                ahead = [f.card.oid for f in later[:50] if f.verb in ("cast", "play") and f.card and f.card.oid]
                announcing.pay(scene, item, ahead[0] if ahead else NO_LIMIT)

    def _on_attack(self, fact: Fact, later: list[Fact], cast_ids: set[int]) -> None:
        scene, recorder = self.scene, self.recorder
        if self._step != Step.DECLARE_ATTACKERS:
            scene.combat_over = bool(scene.attackers)
            self._settle()
            if self._step > Step.DECLARE_ATTACKERS:  # a further combat
                recorder.state.step = "precombat-main"
            self._go_to("beginning-of-combat")
            self._go_to("declare-attackers")
        recorder.set_time(fact.time)
        target = (fact.card and scene.live(fact.card.oid)) or recorder.seats[fact.player]
        oids = [link.oid for link in fact.cards] or [t.oid for t in scene.view.things.values() if t.attacks is not None]
        pieces = [piece for oid in oids if (piece := scene.live(oid))]
        for piece in pieces:
            scene.attackers[piece] = target
            recorder.attack(piece, target)
        for piece in pieces:
            thing = scene.view.things.get(piece.oid) if scene.view.exact else None
            if thing.tapped if thing else not has_keyword(piece, "vigilance"):
                recorder.tap(piece, True, recorder.causes["attack"])

    def _on_block(self, fact: Fact, later: list[Fact], cast_ids: set[int]) -> None:
        scene = self.scene
        self._settle()
        self._go_to("declare-blockers")
        self.recorder.set_time(fact.time)
        blocker = scene.live(fact.card.oid) if fact.card else None
        for attacker in (scene.live(link.oid) for link in fact.cards):
            if blocker and attacker:
                scene.blocks.append((blocker, attacker))
                self.recorder.block(blocker, attacker)

    def _unannounced(self, limit: int) -> None:
        """Changes before `limit` that no resolution has taken: the top of the stack is part-way through."""
        scene = self.scene
        if any(thing.oid < limit and thing.zone != "stack" for thing in scene.fresh.values()):
            item = scene.stack[-1] if scene.stack and scene.stack[-1].begun else None
            write_moves(scene, item.by if item else UNKNOWN, item, limit)

    def _close(self) -> None:
        """Whatever the view has that the narration has not led to."""
        scene, recorder, view = self.scene, self.recorder, self.scene.view
        resolving = scene.stack[-1] if scene.stack else None
        self._settle()
        for item in [item for item in scene.stack if has_left(scene, item)]:  # from under another
            scene.stack.remove(item)
            leave_stack(scene, item, scene.stack[-1].by if scene.stack else UNKNOWN)
        if view.exact and not scene.stack:
            if not view.mana:
                write_mana(scene, None)
            self._go_to(view.step)
        for thing in [thing for thing in scene.fresh.values() if thing.zone == "stack"]:
            self._unnarrated(thing, resolving.by if resolving else UNKNOWN)
        tapped = self._newly_tapped()
        looking = any(thing.zone == "library" for thing in view.things.values())
        totals = any(
            scene.hand_surplus(s) or scene.library_surplus(s) or (life != s.life and not tapped)
            for s, life in zip(recorder.seats, view.life, strict=True)
        )
        moved = scene.fresh or scene.gone
        if scene.stack and (
            looking
            or totals
            or scene.told
            or scene.draws
            or (moved and not tapped and view.mana.keys() <= scene.mana.keys())
        ):
            begin(scene, scene.stack[-1])
            write_effects(scene, scene.stack[-1], NO_LIMIT)
            write_moves(scene, scene.stack[-1].by, scene.stack[-1])
        write_taps(scene, UNKNOWN)
        write_mana(scene, None)
        if (
            not view.exact
            and not scene.stack
            and not self.drawn
            and scene.library_surplus(self._active) > 0 > scene.hand_surplus(self._active)
        ):
            self._go_to("precombat-main")
        write_moves(scene, UNKNOWN)
        write_departures(scene, UNKNOWN)
        write_hidden_moves(scene, UNKNOWN)
        write_life(scene, by_effect(tapped[0]) if len(tapped) == 1 else UNKNOWN)
        write_traits(scene, UNKNOWN)
        write_told(scene, UNKNOWN, None)
        write_new_effects(scene, None)
        if view.exact and not scene.triggering:
            end_effects(scene)
        scene.draws.clear()

    def _newly_tapped(self) -> list[Piece]:
        things = self.scene.view.things
        pieces = self.recorder.state.battlefield.values()
        return [piece for piece in pieces if not piece.tapped and piece.oid in things and things[piece.oid].tapped]

    def _unnarrated(self, thing: Thing, by: Reason) -> None:
        scene = self.scene
        from_hand = scene.predecessor(thing) is not None or scene.hand_surplus(self.recorder.seats[thing.owner]) > 0
        if thing.ability or (not scene.view.exact and not from_hand and not scene.original_of(thing)):
            announcing.put_ability(scene, None, thing)
        elif not announcing.put_copy(scene, thing, by) and (item := announcing.cast(scene, None, thing)):
            announcing.pay(scene, item, NO_LIMIT)


_DRIVING: dict[str, Callable[[Observer, Fact, list[Fact], set[int]], None]] = {
    "turn": Observer._on_turn,
    "draw": Observer._on_draw,
    "play": Observer._on_play,
    "cast": Observer._on_announcement,
    "activate": Observer._on_announcement,
    "trigger": Observer._on_announcement,
    "attack": Observer._on_attack,
    "block": Observer._on_block,
}
