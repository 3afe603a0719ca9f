"""Tells one game from the best evidence for each part of it, and ends it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from ..cards.database.lookup import Cards
from ..cards.effects import Stake
from ..mapping.facts import ASIDES, NOBODY, Fact, Verb
from ..mapping.tables import Format
from ..mapping.views import View
from ..mtgr.values import quote
from .frames.moves import NO_LIMIT
from .frames.observer import Observer
from .frames.preparing import turns_from_snapshots, usable_views
from .handover import hand_back, take_over
from .inference.endings import Ending
from .inference.estimator import Estimate, estimate, first_seat
from .inference.object_ids import ObjectIds
from .inference.reader import Outline
from .inference.run import Background
from .output.pieces import Piece
from .output.reasons import ESTIMATED, UNKNOWN, Reason
from .output.recorder import SECOND
from .output.writer import Writer
from .splitting import DRAWN, Script
from .state.game import GameState
from .state.objects import GameObject
from .table import Table

if TYPE_CHECKING:
    from .resuming import Beginning

_MOST_GAPS = 2  # in one game; frames after any more are not used
_FAMILIES = {
    "states": ("", "mana costs priority damage library effects"),
    "snapshots": ("mana costs priority effects", "damage library"),
    "narration": ("mana costs priority effects", "damage library"),
}
_ESTIMATED_VALUES = ("life", "hand", "library", "battlefield", "graveyard")


@dataclass(slots=True)
class Setting:
    """What all of a match's games are told with."""

    players: tuple[str, str]
    causes: dict[str, Reason]
    cards: Cards
    background: Background
    rules: Format
    name_of: Callable[[int], str | None]
    public: bool = False


@dataclass(slots=True)
class Sighting:
    """What the client log adds to a game's narration."""

    views: list[View]
    viewer: int | None = None
    deck: tuple[list[int], list[int]] | None = None
    first_seat: int | None = None
    winning_seat: int | None = None
    gaps: list[int] = field(default_factory=list)
    """The position of the first view after each stretch of play that the client log lacks."""


@dataclass(slots=True)
class Telling:
    """A game as text, with the tags that depend on how it was told."""

    body: str
    tags: dict[str, str]
    contradictions: Counter[str] = field(default_factory=Counter)
    unnamed: set[int] = field(default_factory=set)
    """Catalog ids that nothing could name."""


@dataclass(slots=True)
class _Stretch:
    """Part of a game, told from its views if it has any."""

    facts: list[Fact]
    views: list[View] = field(default_factory=list)
    late: bool = False
    """The views start in mid-game."""


def tell_game(
    script: Script, setting: Setting, sighting: Sighting | None, beginning: "Beginning | None" = None
) -> Telling:
    """`beginning` is an exact replay of the game that was cut short."""
    views = usable_views(sighting.views, script, (sighting.viewer or 0) if setting.public else None) if sighting else []
    told = beginning.meet(script) if beginning else 0
    if beginning and not beginning.lines:
        beginning = None
    if beginning and beginning.seamless:
        cut = script.facts[told].record if told < len(script.facts) else NO_LIMIT
        views = [view for view in views if view.position > cut]
    stretches = _stretches(script, script.facts[told:], views, sighting.gaps if sighting else [], bool(beginning))
    teller = _Teller(script, setting, sighting, beginning)
    last, inferred = stretches[-1], False
    if (len(stretches) > 1 or beginning) and all(fact.verb in ASIDES for fact in last.facts):
        stretches.pop()
        table = teller.table_after(stretches)
        for fact in last.facts:
            table.aside(fact)
    else:
        table = teller.handed_over(stretches[:-1])
        inferred = teller.infer_winner(table, last.facts)
        teller.narrate(table, last.facts, ending_of(script))
    telling = Telling("", {}, teller.contradictions, teller.unnamed)
    narrated = any(not stretch.views for stretch in stretches)
    _end(table, script, telling.tags, _loser(script), narrated and setting.background.estimates)
    table.recorder.lines[:0] = _deck(setting, sighting, telling)
    telling.body = table.recorder.text()
    _describe_evidence(telling, stretches, setting.background.estimates, script.late and not beginning, beginning)
    if inferred:
        telling.tags["LOG_Estimated"] += " result"
    if doubts := [f"{value}:{teller.doubts[value]}" for value in Stake if value in teller.doubts]:
        telling.tags["LOG_Doubtful"] = " ".join(doubts)
    return telling


def _loser(script: Script) -> int | None:
    return 1 - script.winner if script.winner in (0, 1) else None


class _Teller:
    """Tells a game's stretches one after another."""

    def __init__(
        self, script: Script, setting: Setting, sighting: Sighting | None, beginning: "Beginning | None"
    ) -> None:
        self.script, self.setting, self.sighting, self.beginning = script, setting, sighting, beginning
        self.contradictions: Counter[str] = Counter()
        self.doubts: dict[Stake, int] = {}
        """From which turn on."""
        self.unnamed: set[int] = set()

    def table_after(self, stretches: list[_Stretch]) -> Table:
        if not stretches:
            return self._first_table()
        *earlier, last = stretches
        table = self.handed_over(earlier)
        if not last.views:
            self.narrate(table, last.facts)
            return table
        sighting = self.sighting
        first = sighting.first_seat if sighting else None
        if first is None or first not in (0, 1):
            first = first_seat(self.script.facts or last.facts)
        observer = Observer(table, self.setting.name_of, last.views, first)
        observer.run(last.facts, late=last.late)
        self.unnamed |= observer.scene.unnamed - {0}
        return table

    def handed_over(self, stretches: list[_Stretch]) -> Table:
        """Narration does not follow delayed triggers, and after a gap none is known to be waiting."""
        table = self.table_after(stretches)
        for effect in [piece for piece in table.recorder.state.objects.values() if piece.kind == "effect"]:
            table.recorder.untrack(effect)
        return table

    def _first_table(self) -> Table:
        setting, beginning, start = self.setting, self.beginning, self.script.start
        if beginning and not beginning.seamless:
            start -= beginning.seconds * SECOND
        table = Table(setting.players, setting.causes, start, setting.cards, setting.background.keeps_chat)
        if beginning:
            beginning.lay_out(table)
            if not beginning.seamless:
                table.recorder.note('incomplete "the client log stops, and the next log starts later"')
                for piece in table.recorder.state.stack[::-1]:
                    table.recorder.untrack(piece)
        return table

    def infer_winner(self, table: Table, facts: list[Fact]) -> bool:
        """A log may stop with a player leaving, when the last attack or spell has killed one of them."""
        script = self.script
        has_left = script.left_after >= 0 and all(fact.verb in ASIDES for fact in script.facts[script.left_after :])
        if script.winner != NOBODY or not has_left or script.late or not self.setting.background.estimates:
            return False
        alive = self._estimate(table, facts, Ending(is_played_out=True))[0].survivors
        if len(alive) == 1:
            script.winner = alive[0]
        return len(alive) == 1

    def narrate(self, table: Table, facts: list[Fact], ending: Ending | None = None) -> None:
        """Estimate a stretch and write it. With no ending, frames go on from it."""
        found, pieces = self._estimate(table, facts, ending or Ending())
        Writer(table.recorder, pieces, self.setting.background.estimates).write(found.events)
        if ending is None:
            hand_back(table, found.ids, pieces)
        self.contradictions += found.contradictions
        self.doubts = found.doubts

    def _estimate(self, table: Table, facts: list[Fact], ending: Ending) -> tuple[Estimate, dict[GameObject, Piece]]:
        """Also return the pieces for the objects that the table has already."""
        background = self.setting.background
        pieces: dict[GameObject, Piece] = {}
        if not table.recorder.lines:
            outline = Outline(self.setting.rules, first_seat(facts), ending, self.script.late)
            return estimate(facts, background, outline), pieces

        def lay_out(game: GameState, ids: ObjectIds) -> None:
            pieces.update(take_over(table, game, ids))

        return estimate(facts, background, Outline(None, first_seat(facts), ending), lay_out), pieces


def ending_of(script: Script) -> Ending:
    loser = _loser(script)
    how = script.how
    is_by_damage = how is None or (how.verb is Verb.LOSE and not how.says.cause)
    return Ending(loser, loser is not None and is_by_damage, corrected_life=script.corrected_life)


def _is_late(view: View, script: Script) -> bool:
    if view.exact:
        return view.step != "pregame"
    dealt = any(fact.verb in ("keep", "turn") and fact.record < view.position for fact in script.facts)
    return dealt or any(thing.zone not in ("hand", "command") for thing in view.things.values())


def _stretches(script: Script, facts: list[Fact], views: list[View], gaps: list[int], begun: bool) -> list[_Stretch]:
    """In order. The last has no views, and perhaps no facts."""
    if views and not script.facts:
        return [_Stretch(turns_from_snapshots(views), views, begun or _is_late(views[0], script)), _Stretch([])]
    stretches: list[_Stretch] = []
    for start, stop in pairwise([0, *gaps[:_MOST_GAPS], NO_LIMIT]):
        begun = begun or bool(stretches)
        run = _usable([view for view in views if start <= view.position < stop], facts, stop, begun)
        if not run:
            continue
        late = begun or _is_late(run[0], script)
        first = run[0].position if late else 0
        before = [fact for fact in facts if fact.record < first]
        if any(fact.verb == "turn" for fact in before) or (begun and any(f.verb not in ASIDES for f in before)):
            stretches.append(_Stretch(before))
        stretches.append(_Stretch([fact for fact in facts if first <= fact.record < run[-1].position], run, late))
        facts = [fact for fact in facts if fact.record >= run[-1].position]
    return [*stretches, _Stretch(facts)]


def _usable(views: list[View], facts: list[Fact], stop: int, begun: bool) -> list[View]:
    """Narration can take over only where nothing is half-done."""
    if views and any(fact.verb not in ASIDES and views[-1].position <= fact.record < stop for fact in facts):
        while views and any(t.zone == "stack" or t.attacks is not None for t in views[-1].things.values()):
            views.pop()
        if views and not begun and not any(f.verb == "turn" and f.record < views[-1].position for f in facts):
            return []
    return views


def _end(table: Table, script: Script, tags: dict[str, str], loser: int | None, estimated: bool) -> None:
    recorder, how = table.recorder, script.how
    if script.endings:
        recorder.set_time(script.endings[0].time)
    tags["Result"] = {0: "1-0", 1: "0-1", DRAWN: "1/2-1/2", NOBODY: "*"}[script.winner]
    sba = recorder.causes["state-based-action"]
    if script.winner == DRAWN:
        dead = all(seat.life <= 0 for seat in recorder.seats)
        recorder.note(f"game-draw by {(sba.as_estimate(estimated) if dead else UNKNOWN).text}")
    elif loser is not None and how and how.verb == "concede":
        recorder.note(f"{recorder.seats[loser].quoted} concede")
        tags["Termination"] = "concession"
    elif loser is not None:
        player, reason = recorder.seats[loser], recorder.causes[how.says.cause] if how and how.says.cause else UNKNOWN
        if reason.cause == "source:clock":
            tags["Termination"] = "time forfeit"
        elif reason is UNKNOWN and (player.life <= 0 or player.poison >= 10):
            reason = sba.as_estimate(estimated and player.poison < 10)
            tags |= {"Termination": "life total"} if player.life <= 0 else {}
        recorder.note(f"{player.quoted} lose by {reason.text}")
    for fact in script.afterwards:
        table.aside(fact)
    if script.winner == NOBODY:  # last, since nothing may follow it
        why = "copies of the log disagree on who won" if script.disputed else "the log ends before the game does"
        recorder.note(f"incomplete {quote(why)}")


def _deck(setting: Setting, sighting: Sighting | None, telling: Telling) -> list[str]:
    if not sighting or not sighting.deck or sighting.viewer is None or setting.public:
        return []
    lines = [f"0:00 deck {quote(setting.players[sighting.viewer])}"]
    for board, catalogs in zip(("main", "side"), sighting.deck, strict=True):
        named: Counter[str] = Counter()
        unnamed: Counter[int] = Counter()
        for catalog in catalogs:
            if name := setting.name_of(catalog):
                named[setting.cards.named(name)[0].name] += 1
            else:
                unnamed[catalog] += 1
        lines += [f"0:00   {board} {count} {quote(name)}" for name, count in sorted(named.items())]
        lines += [f"0:00   {board} {count} ? src mtgo:{catalog}" for catalog, count in sorted(unnamed.items())]
        telling.unnamed.update(unnamed)
    return lines


def _describe_evidence(
    telling: Telling, stretches: list[_Stretch], estimates: bool, late: bool, beginning: "Beginning | None"
) -> None:
    tags = telling.tags
    exact = [view.exact for stretch in stretches for view in stretch.views]
    observed = [fact for stretch in stretches if stretch.views for fact in stretch.facts]
    narrated = [fact for stretch in stretches if not stretch.views for fact in stretch.facts]
    observed_turns, is_narrated = _turns(observed), bool(narrated) or not (exact or beginning)
    mostly_narrated = len(narrated) > len(observed)
    if beginning:
        exact.append(beginning.exact)
        observed_turns += beginning.observed_turns
        mostly_narrated = _turns(narrated) + beginning.narrated_turns > observed_turns
        is_narrated = is_narrated or beginning.narrated_turns > 0
    evidence = "narration" if not exact or mostly_narrated else "states" if all(exact) else "snapshots"
    tags["LOG_Evidence"] = evidence
    omits, tags["Partial"] = _FAMILIES["states" if any(exact) else evidence]
    if omits:
        tags["Omits"] = omits
    if not is_narrated:
        if ESTIMATED + "\n" in telling.body:
            tags["LOG_Estimated"] = "turns"
        return
    if exact:
        tags["LOG_ObservedTurns"] = str(observed_turns)
    unknown = _ESTIMATED_VALUES if not estimates else ("life", "library") if late else ()
    if unknown:
        tags["LOG_Unknown"] = " ".join(unknown)
    if estimates:
        tags["LOG_Estimated"] = " ".join(value for value in _ESTIMATED_VALUES if value not in unknown)


def _turns(facts: list[Fact]) -> int:
    return sum(fact.verb == "turn" for fact in facts)
