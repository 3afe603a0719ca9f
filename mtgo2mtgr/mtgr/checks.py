"""The format's 19 checks, less those of check 1 and 17 that the parser makes."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from . import statements as s
from .grammar import form_of
from .model import Game, Line, Problem
from .replay import Block, Replayer, blocks, mana_of
from .snapshots import keyframe_differences, stack_differences
from .state import GameObject
from .values import FIRST_TAGS, Choice, Ref, spell_id

_Found = Iterator[tuple[int, str]]
"""Problems, each as the number of its check and a message."""


def check(game: Game) -> list[Problem]:
    """The problems of a game that parsed without any."""
    return _Checker(game).run()


def _mentions(statement: s.Statement) -> Iterator[Ref | int]:
    """The objects that a statement names: a bare id where the grammar has no place for a name."""
    for field in form_of(type(statement)).fields:
        value = getattr(statement, field.name)
        if isinstance(value, Ref) or (field.kind == "id" and value is not None):
            yield value
        elif field.kind in ("choice", "choices"):
            choices: tuple[Choice, ...] = value if field.kind == "choices" else (value,)
            yield from (choice.value for choice in choices if isinstance(choice.value, Ref))


def _is_extension(line: Line) -> bool:
    return isinstance(line.statement, s.Extension)


class _Checker:
    """Replays one game, and judges each line."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.replayer = Replayer(game)
        self.state = self.replayer.state
        self.waived = {*game.tags.get("Omits", "").split(), *game.tags.get("Partial", "").split()}
        self.problems: list[Problem] = []
        self.last_id = 0
        self.section: type[s.Statement] | None = None
        self.started = False  # whether a keyframe has set the state
        self.suspended = False
        self.turns_missing = False
        self.ending: s.Statement | None = None

    def run(self) -> list[Problem]:
        played = [line for line in self.game.lines if line.time != "-" and not isinstance(line.statement, s.Escape)]
        after_extensions = {id(line) for before, line in pairwise(played) if _is_extension(before)}
        keyframe: tuple[Line, Block] | None = None
        for line, children in blocks(self.game):
            statement = line.statement
            # The reference checks the first line after a keyframe against the state from before it.
            if keyframe and id(line) in after_extensions:
                self.replayer.apply(*keyframe)
                keyframe = None
            self._check(line, children)
            if keyframe:
                self.replayer.apply(*keyframe)
                keyframe = None
            if isinstance(statement, s.Keyframe):
                self.suspended = False
                self.started = True
                entries = list(takewhile(lambda entry: not _is_extension(entry), children))
                if len(entries) == len(children):
                    keyframe = line, entries
                else:  # an extension ends it
                    self.replayer.apply(line, entries)
                continue
            if isinstance(statement, s.Incomplete):
                self.suspended = self.turns_missing = True
            self.replayer.apply(line, children)
        self._result(played[-1].statement if played else None)
        return self.problems

    def _check(self, line: Line, children: Block) -> None:
        for each in (line, *children):
            if not _is_extension(each):
                self._report(each, self._references(each, entry=each is not line))
                self._report(each, self._cause(each))
                self._report(each, _permanent(each.statement))
        self._report(line, self._order(line.statement))
        if not self.suspended:
            self._report(line, self._against_state(line.statement, children))
            if isinstance(line.statement, s.Priority):
                self._stacks(children)

    def _report(self, line: Line, found: _Found) -> None:
        self.problems += [Problem(line.number, number, message) for number, message in found]

    def _stacks(self, children: Block) -> None:
        starts = [at for at, line in enumerate(children) if isinstance(line.statement, s.Stack)]
        for start, stop in pairwise([*starts, len(children)]):
            stack = children[start]
            entries = children[start + 1 : stop]
            self._report(stack, ((6, message) for message in stack_differences(self.state, entries)))
            if any(_is_extension(entry) and entry.depth > stack.depth for entry in entries):
                self.problems.append(Problem(stack.number, 6, "an extension stands among the stack's entries"))
            if not self.state.stack:
                self.problems.append(Problem(children[start].number, 14, "the stack is empty"))

    def _order(self, statement: s.Statement) -> _Found:
        if self.ending:
            yield 16, "the game is already over"
        match statement:
            case s.Deck():
                if self.section:
                    yield 1, "the deck comes first, and once"
                self.section = self.section or s.Deck
            case s.Pregame():
                if self.section is None:
                    yield 1, "a deck line must come before the pregame"
                elif self.section is not s.Deck:
                    yield 1, "the pregame comes once, before the turns"
                self.section = s.Pregame
            case s.Turn():
                if self.section in (None, s.Deck):
                    yield 1, "the pregame must come before the turns"
                expected = self.state.turn + 1
                if statement.number < expected or (statement.number > expected and not self.turns_missing):
                    yield 1, f"expected turn {expected}"
                self.section = s.Turn
                self.turns_missing = False
            case s.PlayerAct(verb="concede") | s.PlayerEvent(verb="lose" | "win") | s.GameDraw():
                self.ending = statement

    def _references(self, line: Line, entry: bool) -> _Found:
        statement = line.statement
        for field in form_of(type(statement)).fields:
            value = getattr(statement, field.name)
            if field.kind == "player" and value not in self.game.players:
                yield 1, f"{value} is neither player"
            elif field.kind == "new":
                yield from self._new_id(value)
        for mention in _mentions(statement):
            yield from self._mention(mention, may_have_ended=entry)
        if isinstance(statement, s.Identify) and statement.object.id not in self.replayer.hidden:
            yield 15, f"{spell_id(statement.object.id)} is not hidden"
        if getattr(statement, "face", None) is not None and self._is_nameless(statement):
            yield 4, "an object whose name is unknown has no face"

    def _mention(self, mention: Ref | int, may_have_ended: bool) -> _Found:
        number = mention if isinstance(mention, int) else mention.id
        obj = self.replayer.known.get(number)
        if number < 0:
            yield 17, f"{spell_id(number)} stands outside a variation"
        if obj is None:
            yield 3, f"{spell_id(number)} is used before it is introduced"
        elif number not in self.state.objects and not may_have_ended:
            yield 3, f"#{number} is used after it ended"
        elif isinstance(mention, Ref) and mention.name != obj.name:
            yield 4, f"#{number} is called {obj.name}" if obj.name else f"#{number} has no name"

    def _is_nameless(self, statement: s.Statement) -> bool:
        if isinstance(statement, s.NewCard | s.NewToken | s.NewCopy):
            return statement.name is None
        obj = self.replayer.known.get(getattr(statement, "object", Ref(0)).id)
        return obj is not None and obj.name is None and obj.id not in self.replayer.hidden

    def _new_id(self, number: int) -> _Found:
        if number < 0:
            yield 17, f"{spell_id(number)} stands outside a variation"
        if number in self.replayer.known:
            yield 3, f"#{number} is introduced twice"
        elif number != self.last_id + 1:
            yield 3, f"expected #{self.last_id + 1} as the next new id"
        self.last_id = max(number, self.last_id)

    def _cause(self, line: Line) -> _Found:
        cause = line.cause
        rule = line.statement.CAUSE
        if cause is None:
            if rule == "required":
                yield 5, "the statement needs a cause"
            return
        if rule == "forbidden":
            yield 5, "the statement takes no cause"
        elif rule in ("object", "player") and cause.kind != rule:
            yield 5, f"only {'an object' if rule == 'object' else 'a player'} can cause this statement"
        elif cause.kind == "player" and cause.value not in self.game.players:
            yield 5, f"{cause.value} is neither player"
        elif isinstance(cause.value, int) and cause.value not in self.replayer.known:
            yield 5, f"{spell_id(cause.value)} was never introduced"
        for number in (cause.value, *line.replacements):
            if isinstance(number, int) and number < 0:
                yield 17, f"{spell_id(number)} stands outside a variation"

    def _against_state(self, event: s.Statement, children: Block) -> _Found:
        """The checks that `incomplete` suspends."""
        if subject := getattr(event, "object", None):
            if obj := self.state.objects.get(subject.id):
                yield from self._object_event(obj, event)
            return
        match event:
            case s.Keyframe() if self.started:
                yield from ((7, m) for m in keyframe_differences(self.state, children, self.waived))
            case s.Priority() if self.state.stack and all(map(_is_extension, children)):
                yield 14, "the stack has objects, which must be listed"
            case s.Total():
                yield from _old(event.verb, event.old, getattr(self.replayer.player(event.player), event.verb))
            case s.PlayerCounters():
                counters = self.replayer.player(event.player).counters
                yield from _old("the count", event.old, counters.get(event.counter, 0))
            case s.Mana() if event.verb != "add" and "mana" not in self.waived:
                if Counter(mana_of(event.mana)) - self.replayer.player(event.player).pool:
                    yield 11, f"{event.mana} is not in the pool"
            case s.Step() if "mana" not in self.waived:
                if any(player.pool for player in self.state.players.values()):
                    yield 11, "a step begins with mana in a pool"

    def _object_event(self, obj: GameObject, event: s.Statement) -> _Found:
        match event:
            case s.Play() | s.Cast() | s.Move():
                if obj.zone != event.origin:
                    yield 9, f"#{obj.id} is in {obj.zone or 'no zone'}, not {event.origin}"
                if isinstance(event, s.Move):
                    yield from self._library(obj, event)
            case s.Mark(verb="resolve") | s.Fizzle() if self.state.stack[-1:] != [obj]:
                yield 8, f"#{obj.id} is not on top of the stack"
            case s.Act(verb="countered") if obj.zone != "stack":
                yield 8, f"#{obj.id} is not on the stack"
            case s.Act(verb="tap" | "untap") if obj.tapped == (event.verb == "tap"):
                yield 12, f"#{obj.id} is already {event.verb}ped"
            case s.Counters():
                yield from _old("the count", event.old, obj.counters.get(event.counter, 0))
            case s.Pt() if event.old != "?":
                yield from _old("pt", event.old, obj.pt or "none")
            case s.Types() if "?" not in (event.old, obj.types):
                yield from _old("types", event.old, obj.types)
            case s.Cost():
                yield from _old("the cost", event.old, self.replayer.costs.get(obj.id, event.old))

    def _library(self, obj: GameObject, move: s.Move) -> _Found:
        if move.origin == "library" and move.action in ("draw", "mill") and "library" not in self.waived:
            for other in obj.owner.zones["library"].values():
                if other.position == ("top", 1) and other is not obj:
                    yield 13, f"#{other.id} is on top of that library"
        if move.zone == "library" and move.place and move.place.startswith("top "):
            others = obj.owner.library - (obj.zone == "library")
            if others < int(move.place[4:]):
                yield 19, f"the library has only {others} other cards"

    def _result(self, last: s.Statement | None) -> None:
        game = self.game
        ending = self.ending
        result_line = game.number + len(game.tags) + len(game.lines) + 1
        tag = game.tags["Result"]
        if game.result != tag:
            self.problems.append(Problem(result_line, 2, f"the Result tag says {tag}"))
        if ending is None:
            if not isinstance(last, s.Incomplete):
                self.problems.append(Problem(result_line, 16, "a game that does not end has `incomplete` last"))
            return
        expected = "1/2-1/2"
        if isinstance(ending, s.PlayerAct | s.PlayerEvent):
            expected = "1-0" if (ending.player == game.players[0]) == (ending.verb == "win") else "0-1"
        if tag != expected:
            line = game.number + FIRST_TAGS.index("Result")
            self.problems.append(Problem(line, 16, f"the game's ending gives {expected}"))


def _old(what: str, written: object, current: object) -> _Found:
    if written != current:
        yield 10, f"{what} is {current}, not {written}"


def _permanent(statement: s.Statement) -> _Found:
    if not isinstance(statement, s.Entering | s.ObjectEntry):
        return
    if getattr(statement, "zone", "battlefield") != "battlefield":
        return
    if statement.types is None:
        yield 18, "an object on the battlefield needs its types"
    elif statement.types != "?" and ("creature" in statement.types) == (statement.pt is None):
        yield 18, "a creature, and only a creature, has pt"
