"""Writes one game from the best evidence for each part of it."""

from collections import Counter
from typing import TYPE_CHECKING

from msgspec import Struct, field

from ..cards.database.lookup import Cards
from ..cards.effects import Stake
from ..cards.model import CatalogNames
from ..mapping.facts import NOBODY, Fact, has_play
from ..mapping.tables import Format
from ..mapping.views import View
from ..mtgr.own_tags import DOUBTFUL, ESTIMATED
from ..mtgr.values import quote
from .ending import ending_of, write_ending
from .evidence_tags import evidence_tags
from .frames.observer import write_views
from .frames.scene import Scene
from .frames.usable_views import usable_views
from .handover import hand_back, take_over
from .inference.endings import Ending
from .inference.estimator import Estimate, estimate, first_seat
from .inference.object_ids import ObjectIds
from .inference.reader import Outline
from .inference.run import Background
from .logged_game import LoggedGame
from .output.objects import RecordedObject
from .output.reasons import Reason
from .output.recorder import SECOND
from .output.writer import Writer
from .recording import Recording
from .state.game import GameState
from .state.objects import GameObject
from .stretches import Stretch, stretches_of

if TYPE_CHECKING:
    from .partial_replay import PartialReplay


class MatchSetup(Struct):
    """What all of a match's games are written with."""

    players: tuple[str, str]
    causes: dict[str, Reason]
    cards: Cards
    background: Background
    rules: Format
    name_of: CatalogNames
    public: bool = False


class ClientRecord(Struct):
    """What the client log adds to a game's narration."""

    views: list[View] = field(default_factory=list)
    viewer: int | None = None
    deck: tuple[list[int], list[int]] | None = None
    first_seat: int | None = None
    winning_seat: int | None = None
    gaps: list[int] = field(default_factory=list)
    """The position of the first view after each stretch of play that the client log lacks."""


class WrittenGame(Struct):
    """A game as text, with the tags that depend on what it was written from."""

    body: str
    tags: dict[str, str]
    contradictions: Counter[str]
    unnamed: set[int]
    """Catalog ids that nothing could name."""


def write_game(
    game: LoggedGame, setup: MatchSetup, client: ClientRecord, partial: "PartialReplay | None" = None
) -> WrittenGame:
    """`partial` is an exact replay of the game that was cut short."""
    views = usable_views(client.views, game, setup.public)
    facts = game.facts
    if partial:
        facts = facts[partial.meet(game) :]
        if not partial.lines:
            partial = None
        elif partial.seamless:
            views = [view for view in views if facts and view.position > facts[0].record]
    stretches = stretches_of(game, facts, views, client.gaps, has_begun=partial is not None)
    return _GameWriter(game, setup, client, partial).write(stretches)


class _GameWriter:
    """Writes a game's stretches one after another."""

    def __init__(
        self, game: LoggedGame, setup: MatchSetup, client: ClientRecord, partial: "PartialReplay | None"
    ) -> None:
        self.game = game
        self.setup = setup
        self.client = client
        self.partial = partial
        self.estimates = setup.background.estimates
        self.recording = self._new_recording()
        self.contradictions: Counter[str] = Counter()
        self.doubts: dict[Stake, int] = {}
        """For each value that is in doubt, from which turn on."""
        self.unnamed: set[int] = set()
        self.is_winner_estimated = False

    def write(self, stretches: list[Stretch]) -> WrittenGame:
        *earlier, last = stretches
        for stretch in earlier:
            self._write_earlier(stretch)
        if (earlier or self.partial) and not has_play(last.facts):
            stretches = earlier
            for fact in last.facts:
                self.recording.aside(fact)
        else:
            self._write_last(last.facts)
        has_narration = any(not stretch.views for stretch in stretches)
        tags = write_ending(self.recording, self.game, has_narration and self.estimates)
        body = "\n".join([*self._deck_lines(), self.recording.recorder.text()])
        tags |= evidence_tags(body, stretches, self.partial, self.estimates, self.game.late and not self.partial)
        if self.is_winner_estimated:
            tags[ESTIMATED] += " result"
        if self.doubts:
            tags[DOUBTFUL] = " ".join(f"{value}:{self.doubts[value]}" for value in Stake if value in self.doubts)
        return WrittenGame(body, tags, self.contradictions, self.unnamed)

    def _new_recording(self) -> Recording:
        setup = self.setup
        partial = self.partial
        start = self.game.start
        if partial and not partial.seamless:
            start -= partial.seconds * SECOND
        recording = Recording(setup.players, setup.causes, start, setup.cards, setup.background.keeps_chat)
        if partial:
            partial.lay_out(recording)
        if partial and not partial.seamless:
            recording.recorder.note('incomplete "the client log stops, and the next log starts later"')
            for obj in recording.recorder.state.stack[::-1]:
                recording.recorder.untrack(obj)
        return recording

    def _write_earlier(self, stretch: Stretch) -> None:
        self._forget_delayed_triggers()
        if stretch.views:
            self._observe(stretch)
        else:
            found, recorded = self._narrate(stretch.facts, Ending())
            hand_back(self.recording, found.ids, recorded)

    def _write_last(self, facts: list[Fact]) -> None:
        self._forget_delayed_triggers()
        self._estimate_the_winner(facts)
        self._narrate(facts, ending_of(self.game))

    def _forget_delayed_triggers(self) -> None:
        """Narration does not follow them, and after a gap none is known to be waiting."""
        recorder = self.recording.recorder
        for obj in list(recorder.state.objects.values()):
            if obj.kind == "effect":
                recorder.untrack(obj)

    def _observe(self, stretch: Stretch) -> None:
        first = self.client.first_seat
        if first is None:
            first = first_seat(self.game.facts or stretch.facts)
        scene = Scene(self.recording, self.setup.name_of, stretch.views[0], first, self.estimates)
        scene.starts_late = stretch.starts_late
        write_views(scene, stretch.views, stretch.facts)
        self.unnamed |= scene.unnamed - {0}

    def _estimate_the_winner(self, facts: list[Fact]) -> None:
        """A log may stop with a player leaving, when the last attack or spell has killed one of them."""
        game = self.game
        ends_with_leaving = game.left_after >= 0 and not has_play(game.facts[game.left_after :])
        if game.winner != NOBODY or not ends_with_leaving or game.late or not self.estimates:
            return
        found, _ = self._estimate(facts, Ending(is_played_out=True))
        if len(found.survivors) == 1:
            game.winner = found.survivors[0]
            self.is_winner_estimated = True

    def _narrate(self, facts: list[Fact], ending: Ending) -> tuple[Estimate, dict[GameObject, RecordedObject]]:
        """Estimate a stretch and write it."""
        found, recorded = self._estimate(facts, ending)
        Writer(self.recording.recorder, recorded, self.estimates).write(found.events)
        self.contradictions += found.contradictions
        self.doubts = found.doubts
        return found, recorded

    def _estimate(self, facts: list[Fact], ending: Ending) -> tuple[Estimate, dict[GameObject, RecordedObject]]:
        """Also return which of the estimator's objects the replay has already."""
        background = self.setup.background
        recorded: dict[GameObject, RecordedObject] = {}
        if not self.recording.recorder.lines:
            outline = Outline(self.setup.rules, first_seat(facts), ending, self.game.late)
            return estimate(facts, background, outline), recorded

        def lay_out(game: GameState, ids: ObjectIds) -> None:
            recorded.update(take_over(self.recording, game, ids))

        return estimate(facts, background, Outline(None, first_seat(facts), ending), lay_out), recorded

    def _deck_lines(self) -> list[str]:
        client = self.client
        if not client.deck or client.viewer is None or self.setup.public:
            return []
        main, side = client.deck
        heading = f"0:00 deck {quote(self.setup.players[client.viewer])}"
        return [heading, *self._board_lines("main", main), *self._board_lines("side", side)]

    def _board_lines(self, board: str, catalogs: list[int]) -> list[str]:
        named: Counter[str] = Counter()
        unnamed: Counter[int] = Counter()
        for catalog in catalogs:
            if name := self.setup.name_of(catalog):
                named[self.setup.cards.named(name)[0].name] += 1
            else:
                unnamed[catalog] += 1
        self.unnamed.update(unnamed)
        lines = [f"0:00   {board} {count} {quote(name)}" for name, count in sorted(named.items())]
        return lines + [f"0:00   {board} {count} ? src mtgo:{catalog}" for catalog, count in sorted(unnamed.items())]
