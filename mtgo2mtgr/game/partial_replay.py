"""Takes up an exact replay that was cut short, when the client log that it came from is gone."""

from dataclasses import fields, replace

from ..cards.model import Card, Named
from ..mapping.facts import ASIDES, PLAYING
from ..mtgr import statements as s
from ..mtgr.parser import parse
from ..mtgr.replay import Replayer, blocks
from ..mtgr.state import GameObject
from ..mtgr.values import seconds_of
from ..mtgr.writer import write_line
from .logged_game import LoggedGame
from .output.objects import PermanentState, RecordedObject
from .output.recorder import SECOND
from .recording import Recording

_COPIED = [field.name for field in fields(GameObject) if field.name not in ("owner", "controller", "source")]


class PartialReplay:
    """A stored game whose first `observed_turns` are from the client log: from its states, if `exact`."""

    def __init__(self, text: str, observed_turns: int, exact: bool) -> None:
        [(self.game, _)] = parse(text)
        self.observed_turns = observed_turns
        self.exact = exact
        self.lines = [line for line in self.game.lines[:-1] if not isinstance(line.statement, s.Deck | s.DeckEntry)]
        """Less the `incomplete` that ends it."""
        self.seamless = True
        """Nothing is missing between it and the facts that follow."""

    def meet(self, game: LoggedGame) -> int:
        """Finds where the narration can take over, and returns how many of its facts come before that.

        Narration can start only with a turn, so a turn that was cut short is estimated whole.
        """
        headers = [at for at, line in enumerate(self.lines) if isinstance(line.statement, s.Turn)]
        turns = [at for at, fact in enumerate(game.facts) if fact.verb == "turn"]
        if game.late or len(turns) < len(headers):
            self.seamless = False
            return 0
        if len(turns) == len(headers) and self._has_every_play(game):
            return len(game.facts)
        if headers:
            del self.lines[headers[-1] :]
            self.observed_turns = min(self.observed_turns, len(headers) - 1)
            return turns[len(headers) - 1]
        return self._meet_in_the_pregame(game)

    def _meet_in_the_pregame(self, game: LoggedGame) -> int:
        """Its lines are of use only if both players have kept a hand."""
        keeps = [at + 1 for at, fact in enumerate(game.facts) if fact.verb == "keep"]
        kept = sum(isinstance(line.statement, s.PlayerAct) and line.statement.verb == "keep" for line in self.lines)
        if kept < 2 or not keeps:
            self.lines = []
            return 0
        return keeps[-1]

    def _has_every_play(self, game: LoggedGame) -> bool:
        facts = [fact for fact in game.facts if fact.verb not in ASIDES]
        plays = sum(isinstance(line.statement, s.Play | s.Cast) for line in self.lines)
        in_time = not facts or (facts[-1].time - game.start) // SECOND <= self.seconds + 1
        return in_time and plays >= sum(fact.verb in PLAYING for fact in facts)

    @property
    def narrated_turns(self) -> int:
        return sum(isinstance(line.statement, s.Turn) for line in self.lines) - self.observed_turns

    @property
    def seconds(self) -> int:
        return int(seconds_of(self.lines[-1].time)) if self.lines else 0

    def lay_out(self, recording: Recording) -> None:
        """Puts its lines and their state on an empty recording."""
        game = replace(self.game, lines=self.lines)
        replayer = Replayer(game)
        for line, children in blocks(game):
            replayer.apply(line, children)
        for seat in recording.recorder.seats:
            was = replayer.player(seat.name)
            seat.life = was.life
            seat.poison = was.poison
            seat.library = was.library
            seat.counters = was.counters
        for obj in sorted(replayer.state.objects.values(), key=lambda obj: obj.id):
            if obj.zone:
                _put(recording, obj, obj.id in replayer.hidden)
        state = recording.recorder.state
        was_state = replayer.state
        state.stack = [state.objects[obj.id] for obj in was_state.stack]
        state.turn = was_state.turn
        state.active = was_state.active
        state.step = was_state.step
        state.daytime = was_state.daytime
        recording.recorder.resume(list(map(write_line, self.lines)), max(replayer.known, default=0), self.seconds)


def _named(recording: Recording, obj: GameObject) -> Named | None:
    if obj.name is None:
        return None
    card, face = recording.cards.token(obj.name) if obj.kind == "token" else recording.cards.named(obj.name)
    if card.name != obj.name:  # it was named from other card data
        card = Card(obj.name, card.layout, card.faces)
    return card, next((each for each in card.faces if each.name == obj.face), face)


def _put(recording: Recording, obj: GameObject, hidden: bool) -> None:
    seats = recording.recorder.state.players
    values = {name: getattr(obj, name) for name in _COPIED}
    recorded = RecordedObject(
        owner=seats[obj.owner.name], controller=seats[obj.controller.name], hidden=hidden, **values
    )
    recorded.ref = f"#{obj.id}"
    if named := _named(recording, obj):
        recorded.card, recorded.printed = named
        recorded.ref += f" {named[0].quoted}"
    if obj.zone == "battlefield":
        recorded.permanent = PermanentState(turn=0)
        if obj.pt and obj.pt != "?":
            power, toughness = map(int, obj.pt.split("/"))
            recorded.permanent.power = power
            recorded.permanent.base = recorded.printed.size or (power, toughness)
    recording.recorder.state.add(recorded)
    if obj.exiled_with:
        recording.recorder.state.link(recorded, obj.exiled_with)
