"""Writes the events of a game to its replay. It runs once, for the run that the search has settled on."""

from collections.abc import Callable, Iterable
from typing import Any

from ...cards.terms import InLibrary, Zone
from ...mtgr.values import STEPS
from ..state import events
from ..state.causes import Agent, Cause, Rule
from ..state.objects import GameObject, Player, Subject
from .objects import RecordedObject, Seat
from .reasons import UNKNOWN, Reason, by_cost, by_effect, by_player
from .recorder import Recorder
from .unseen import clear_top, room_in_library, top_card

_EFFECT = Agent.EFFECT
_COST = Agent.COST
_LIBRARY = Zone.LIBRARY


class Writer:
    """Turns events into the recorder's verbs. An event that has no method here leaves no line."""

    def __init__(self, recorder: Recorder, recorded: dict[GameObject, RecordedObject], marks_estimates: bool) -> None:
        self.recorded = recorded
        """For each object of the game, the one that stands for it in the replay."""
        self._recorder = recorder
        self._marks_estimates = marks_estimates
        self._reasons: dict[Cause, Reason] = {}

    def write(self, happened: Iterable[events.Event]) -> None:
        for event in happened:
            if method := _METHODS.get(type(event)):
                method(self, event)

    def _reason(self, cause: Cause) -> Reason:
        if cause not in self._reasons:
            self._reasons[cause] = self._spell_out(cause)
        return self._reasons[cause]

    def _spell_out(self, cause: Cause) -> Reason:
        is_estimate = self._marks_estimates and not cause.is_certain
        source = cause.source
        if isinstance(source, str):
            reason = self._recorder.causes[source].as_estimate(is_estimate)
        elif isinstance(source, Player):
            reason = by_player(self._seat(source), is_estimate)
        elif source not in self.recorded:
            reason = UNKNOWN.as_estimate(is_estimate)
        elif cause.agent is _COST:
            reason = by_cost(self.recorded[source], is_estimate)
        else:
            reason = by_effect(self.recorded[source], is_estimate)
        if cause.replaced_by:
            return reason.replaced_by(self.recorded[cause.replaced_by])
        return reason

    def _seat(self, player: Player) -> Seat:
        return self._recorder.seats[player.seat]

    def _subject(self, subject: Subject) -> RecordedObject | Seat:
        if isinstance(subject, Player):
            return self._seat(subject)
        return self.recorded[subject]

    def _is_estimate(self, is_certain: bool) -> bool:
        return self._marks_estimates and not is_certain

    # Turns and players

    def _set_up(self, event: events.SetUp) -> None:
        seat = self._seat(event.player)
        seat.life = event.life
        seat.library = event.library_size - event.player.least_library_size  # a deck that runs out was larger
        if seat is self._recorder.seats[-1]:
            self._recorder.pregame()

    def _begin_turn(self, event: events.BeginTurn) -> None:
        self._recorder.turn(event.number, self._seat(event.player), {})

    def _begin_step(self, event: events.BeginStep) -> None:
        self._recorder.step(STEPS[event.step])

    def _pass_time(self, event: events.TimePasses) -> None:
        self._recorder.set_time(event.ticks)

    def _remark(self, event: events.Remark) -> None:
        words = [event.statement]
        if event.player:
            words.insert(0, self._seat(event.player).quoted)
        if event.about:
            words.append(self._seat(event.about).quoted)
        self._recorder.note(" ".join(words))

    def _become_day_or_night(self, event: events.BecomeDayOrNight) -> None:
        self._recorder.daytime(event.which, self._reason(event.cause))

    def _change_life(self, event: events.ChangeLife) -> None:
        seat = self._seat(event.player)
        self._recorder.life(seat, seat.life + event.change, self._reason(event.cause))

    # Zones

    def _introduce(self, event: events.Introduce) -> None:
        recorder = self._recorder
        seat = self._seat(event.card.owner)
        zone: str = event.zone
        depth = 0
        if zone is _LIBRARY:
            zone, depth = room_in_library(recorder, seat, event.depth)
        is_estimate = self._is_estimate(event.is_certain)
        if event.is_hidden:
            self.recorded[event.card] = recorder.new_hidden(seat, zone, depth, is_estimate)
        else:
            self.recorded[event.card] = recorder.new_card(event.named, event.catalog, seat, zone, depth, is_estimate)

    def _identify(self, event: events.Identify) -> None:
        self._recorder.identify(self.recorded[event.card], event.named, event.catalog)

    def _draw(self, event: events.Draw) -> None:
        recorder = self._recorder
        seat = self._seat(event.card.owner)
        reason = self._reason(event.cause)
        if event.card not in self.recorded:
            if seat.library and not seat.zones["library"]:
                self.recorded[event.card] = recorder.draw_hidden(seat, reason)
                return
            has_known_top = any(obj.position and obj.position[0] == "top" for obj in seat.zones["library"].values())
            zone, depth = room_in_library(recorder, seat, int(has_known_top))
            self.recorded[event.card] = recorder.new_hidden(seat, zone, depth, reason.estimated)
        obj = self.recorded[event.card]
        if top_card(seat) not in (None, obj):
            clear_top(recorder, seat)
        recorder.move(obj, "hand", reason, "draw")

    def _move(self, event: events.Move) -> None:
        holder = self.recorded[event.holder] if event.holder else None
        reason = self._reason(event.cause)
        self._recorder.move(self.recorded[event.obj], event.zone, reason, event.kind or "", _place(event), holder)

    def _enter(self, event: events.Enter) -> None:
        reason = self._reason(event.cause) if event.cause else None
        self._recorder.enter(self.recorded[event.obj], reason, event.face, event.is_tapped)

    def _create_token(self, event: events.CreateToken) -> None:
        seat = self._seat(event.obj.owner)
        attacking = self._subject(event.attacking) if event.attacking else None
        reason = self._reason(event.cause)
        token = self._recorder.new_token(
            event.named, event.catalog, seat, event.zone, reason, event.is_tapped, attacking
        )
        self.recorded[event.obj] = token

    def _copy_card(self, event: events.CopyCard) -> None:
        seat = self._seat(event.obj.owner)
        self.recorded[event.obj] = self._recorder.new_copy(
            self.recorded[event.original], seat, self._reason(event.cause), event.face
        )

    def _create_emblem(self, event: events.CreateEmblem) -> None:
        self.recorded[event.obj] = self._recorder.new_emblem(
            event.text, self._seat(event.obj.owner), self._reason(event.cause)
        )

    def _declare_companion(self, event: events.DeclareCompanion) -> None:
        self.recorded[event.card] = self._recorder.companion(event.named, event.catalog, self._seat(event.card.owner))

    def _cease(self, event: events.Cease) -> None:
        self._recorder.cease(self.recorded[event.obj], self._reason(event.cause))

    def _untrack(self, event: events.Untrack) -> None:
        self._recorder.untrack(self.recorded[event.obj])

    def _shuffle(self, event: events.Shuffle) -> None:
        self._recorder.shuffle(self._seat(event.player), self._reason(event.cause))

    def _search_library(self, event: events.SearchLibrary) -> None:
        self._recorder.search(self._seat(event.player), self._reason(event.cause))

    def _bottom_unseen(self, event: events.BottomUnseen) -> None:
        clear_top(self._recorder, self._seat(event.player))

    def _reveal(self, event: events.Reveal) -> None:
        self._recorder.reveal(self.recorded[event.card], self._reason(event.cause))

    def _look(self, event: events.Look) -> None:
        self._recorder.look(self.recorded[event.card], self._seat(event.player), self._reason(event.cause))

    # The stack

    def _cast(self, event: events.Cast) -> None:
        during = self.recorded[event.during] if event.during else None
        self._recorder.cast(self.recorded[event.item.obj], event.face, during, event.is_fused)

    def _put_ability(self, event: events.PutAbility) -> None:
        item = event.item
        self.recorded[item.obj] = self._recorder.new_ability(
            event.kind, self.recorded[item.source], event.text, self._seat(item.controller)
        )

    def _copy_spell(self, event: events.CopySpell) -> None:
        seat = self._seat(event.item.controller)
        self.recorded[event.item.obj] = self._recorder.new_copy(
            self.recorded[event.original], seat, self._reason(event.cause)
        )

    def _choose_targets(self, event: events.ChooseTargets) -> None:
        for target in event.targets:
            self._recorder.target(self.recorded[event.item.obj], self._subject(target.subject), target.share)

    def _record_choice(self, event: events.RecordChoice) -> None:
        value = self.recorded[event.value] if isinstance(event.value, GameObject) else event.value
        self._recorder.choose(self.recorded[event.obj], event.kind, value, self._is_estimate(event.is_certain))

    def _resolve(self, event: events.Resolve) -> None:
        self._recorder.leave_top(self.recorded[event.item.obj])

    def _fizzle(self, event: events.Fizzle) -> None:
        self._recorder.leave_top(self.recorded[event.item.obj], fizzles=event.cause.source is Rule.NO_LEGAL_TARGET)

    def _countered(self, event: events.Countered) -> None:
        self._recorder.countered(self.recorded[event.item.obj], self._reason(event.cause))

    def _special_action(self, event: events.SpecialAction) -> None:
        self._recorder.special(self.recorded[event.card], event.action)

    # Combat and permanents

    def _attack(self, event: events.Attack) -> None:
        self._recorder.attack(
            self.recorded[event.creature], self._subject(event.defender), self._is_estimate(event.is_certain)
        )

    def _block(self, event: events.Block) -> None:
        self._recorder.block(self.recorded[event.blocker], self.recorded[event.attacker])

    def _damage(self, event: events.Damage) -> None:
        source = self.recorded[event.source]
        self._recorder.damage(
            source, self._subject(event.recipient), event.amount, self._reason(event.cause), event.is_prevented
        )

    def _tap(self, event: events.Tap) -> None:
        self._recorder.tap(self.recorded[event.permanent], event.is_tapped, self._reason(event.cause))

    def _change_counters(self, event: events.ChangeCounters) -> None:
        self._recorder.add_counters(self._subject(event.holder), event.name, event.change, self._reason(event.cause))

    def _reshape(self, event: events.Reshape) -> None:
        size = f"{event.size[0]}/{event.size[1]}" if event.size else None
        self._recorder.shape(self.recorded[event.permanent], event.types, size, self._reason(event.cause))

    def _attach(self, event: events.Attach) -> None:
        host = self.recorded[event.host] if event.host else None
        self._recorder.attach(self.recorded[event.attachment], host, self._reason(event.cause))

    def _gain_control(self, event: events.GainControl) -> None:
        self._recorder.control(self.recorded[event.obj], self._seat(event.player), self._reason(event.cause))

    def _transform(self, event: events.Transform) -> None:
        self._recorder.transform(self.recorded[event.permanent], self._reason(event.cause))

    def _become_copy(self, event: events.BecomeCopy) -> None:
        self._recorder.become_copy(
            self.recorded[event.permanent], self.recorded[event.original], self._reason(event.cause)
        )


def _place(move: events.Move) -> str:
    """Where in its library a card goes, as .mtgr says that."""
    if move.place is None or move.place is InLibrary.SHUFFLED:
        return ""
    if move.depth == 1:
        return move.place
    return f"{move.place} {move.depth or '?'}"


_METHODS: dict[type[events.Event], Callable[[Writer, Any], None]] = {
    method.__annotations__["event"]: method
    for method in vars(Writer).values()
    if "event" in getattr(method, "__annotations__", ())
}
"""Each method by the kind of event that it takes."""
