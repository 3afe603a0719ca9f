"""Text to games. Finds every problem of bytes, layout, nesting and grammar."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from . import statements as s
from .grammar import ID, REF, STRING, TIME, form_of, read_cause, read_id
from .model import Blemish, Game, Line, Problem
from .tags import parse_tags
from .values import MANA_SYMBOL, RESULTS, STEPS, ZONES, seconds_of

_Kinds = dict[str, tuple[type[s.Statement], ...]]


def _by_keyword(table: dict[str, type[s.Statement] | tuple[type[s.Statement], ...]]) -> _Kinds:
    return {
        word: kinds if isinstance(kinds, tuple) else (kinds,)
        for words, kinds in table.items()
        for word in words.split()
    }


_EVENTS = _by_keyword({
    "new": (s.NewCard, s.NewHidden, s.NewAbility, s.NewToken, s.NewCopy, s.NewAbilityCopy, s.NewEffect,
            s.NewEmblem),
    "incomplete": s.Incomplete, "game-draw": s.GameDraw, "day night": s.DayNight, "identify": s.Identify,
    "play": s.Play, "cast": s.Cast, "move": s.Move, "choose": (s.Choose, s.ChooseFirst, s.PlayerChoose),
    "target": s.Target, "tap untap unattach reveal transform goad cease countered": s.Act,
    "attach become-copy": s.Relate, "control look end-goad": s.RelatePlayer,
    "counters": (s.Counters, s.PlayerCounters), "pt": s.Pt, "types": s.Types, "cost": s.Cost,
    "damage": s.Damage, "attack": s.Attack, "block": s.Block, "resolve untracked": s.Mark,
    "special": s.Special, "fizzle": s.Fizzle, "roll": s.Roll, "mulligan keep pass concede": s.PlayerAct,
    "priority": s.Priority, "lose win shuffle": s.PlayerEvent, "search": s.Search,
    "add pay lose-mana": s.Mana, "life poison": s.Total,
})  # fmt: skip
CHILDREN: dict[type[s.Statement] | None, _Kinds] = {
    None: _by_keyword({"deck": s.Deck, "pregame": s.Pregame, "turn": s.Turn}),
    s.Deck: _by_keyword({"main side": s.DeckEntry}),
    s.Pregame: _EVENTS | _by_keyword({"keyframe": s.Keyframe}),
    s.Turn: _by_keyword({"keyframe": s.Keyframe, " ".join(STEPS): s.Step}),
    s.Step: _EVENTS,
    s.Keyframe: _by_keyword({
        "player": s.PlayerEntry, "round-clock": s.RoundClock, "day night": s.DayNightEntry,
        "effect": s.EffectEntry, " ".join((*ZONES, "outside")): s.ObjectEntry,
    }),
    s.Priority: _by_keyword({"stack": s.Stack}),
    s.Stack: _by_keyword({
        "face fused controller": s.SpellEntry, "activated triggered loyalty mana": s.AbilityEntry,
    }),
}  # fmt: skip
ANYWHERE = (s.Extension, s.Variation)
KEYWORD = rf"(?:(?:{REF}|{STRING}) )?([^ ]+)"
_HEAD = re.compile(rf"({TIME}|-) ((?:  )*)(?={KEYWORD})")
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f]")
_UNDECODED = re.compile("[\ud800-\udfff]")


def parse(text: str) -> Iterator[tuple[Game, list[Problem]]]:
    """Each game with its parse problems. Bytes that are not UTF-8 arrive as lone surrogates."""
    lines = text.split("\n")
    unterminated = lines[-1] != ""
    if not unterminated:
        lines.pop()
    suspect = bool(_CONTROL.search(text)) or not text.isascii()
    at = 0
    while True:
        start = at
        problems: list[Problem] = []
        game, at = _parse_game(lines, at, problems)
        if at < len(lines):
            gap = at
            while at < len(lines) and not lines[at]:
                at += 1
            if at == len(lines):
                problems.append(Blemish(gap + 1, 1, "an empty line follows the last game"))
            elif at != gap + 1:
                problems.append(Blemish(min(at, gap + 1) + 1, 1, "games are one empty line apart"))
        if suspect:
            problems += _wrong_bytes(lines[start:at], start + 1)
        if at >= len(lines) and unterminated:
            problems.append(Blemish(len(lines), 1, "the file does not end with a line feed"))
        yield game, problems
        if at >= len(lines):
            return


def _wrong_bytes(lines: list[str], first: int) -> Iterator[Problem]:
    for number, line in enumerate(lines, first):
        if number == 1 and line.startswith("\ufeff"):
            yield Problem(1, 1, "the file starts with a byte-order mark")
        elif _UNDECODED.search(line):
            yield Problem(number, 1, "the line is not UTF-8")
        elif control := _CONTROL.search(line):
            hint = " (lines must end in LF alone)" if control[0] == "\r" else ""
            yield Problem(number, 1, f"control character U+{ord(control[0]):04X}{hint}")
        elif not unicodedata.is_normalized("NFC", line):
            yield Blemish(number, 1, "the line is not in Unicode form NFC")


def _parse_game(lines: list[str], start: int, problems: list[Problem]) -> tuple[Game, int]:
    at = start
    while at < len(lines) and lines[at] and not lines[at][0].isdigit():
        at += 1
    game = Game(parse_tags(lines[start:at], start + 1, problems), [], "*", start + 1)
    if at < len(lines) and not lines[at]:
        at += 1
    else:
        problems.append(Problem(min(at + 1, max(len(lines), 1)), 1, "an empty line must follow the tags"))
    body = _Body(game.lines, problems)
    while at < len(lines) and lines[at] not in RESULTS and not lines[at].startswith("[Mtgr "):
        if lines[at]:
            body.read(lines[at], at + 1)
        else:
            problems.append(Blemish(at + 1, 1, "an empty line stands in the body"))
        at += 1
    body.close()
    if at < len(lines) and lines[at] in RESULTS:
        game.result = lines[at]
        return game, at + 1
    problems.append(Problem(max(at, 1), 1, "the game has no result line"))
    return game, at


@dataclass(slots=True)
class _Parent:
    """A line that the next ones may stand under."""

    allows: _Kinds | None
    variation: int = 0  # the line of its opening bracket


class _Body:
    """Reads body lines in order, keeping track of what each may stand under."""

    def __init__(self, lines: list[Line], problems: list[Problem]) -> None:
        self.lines = lines
        self.problems = problems
        self.parents = [_Parent(CHILDREN[None])]
        self.variations = 0
        self.time = "0:00"

    def read(self, text: str, number: int) -> None:
        if text[0] == "%":
            self.lines.append(Line("", 0, s.Escape(text[1:]), number=number))
        elif message := self._read_statement(text, number):
            self.problems.append(Problem(number, 1, message))

    def close(self) -> None:
        self._leave(0)

    def _leave(self, depth: int) -> None:
        while len(self.parents) > depth + 1:
            if opened := self.parents.pop().variation:
                self.variations -= 1
                self.problems.append(Problem(opened, 17, "the variation is never closed"))

    def _read_statement(self, text: str, number: int) -> str | None:
        head = _HEAD.match(text)
        if not head:
            return "expected a time, one space, two spaces a level and a statement"
        time = head[1]
        depth = len(head[2]) // 2
        keyword = head[3]
        if depth >= len(self.parents):
            return "the line is indented too far"
        allows = self.parents[depth].allows
        if allows is None:
            return "the line above takes no children"
        for kind in allows.get(keyword, ANYWHERE):
            form = form_of(kind)
            if match := form.regex.fullmatch(text, head.end()):
                break
        else:
            if keyword in allows:
                return f"malformed '{keyword}' statement"
            return f"'{keyword[:40]}' is no statement that may stand here"
        line = with_tail(Line(time, depth, form.build(match), number=number), match)
        return _wrong_value(line) or self._place(line, allows)

    def _place(self, line: Line, allows: _Kinds) -> str | None:
        bracket = line.statement.bracket if isinstance(line.statement, s.Variation) else None
        if bracket == ")":
            self._leave(line.depth + 1)
            if len(self.parents) != line.depth + 2 or not self.parents[-1].variation:
                return "no variation is open at this level"
            self.parents.pop()
            self.variations -= 1
        self._leave(line.depth)
        if (line.time == "-") != bool(bracket or self.variations):
            return "the lines of a variation, and no others, have - for their time"
        if bracket == "(":
            self.parents.append(_Parent(allows, line.number))
            self.variations += 1
        else:
            self.parents.append(_Parent(CHILDREN.get(type(line.statement))))
        self.lines.append(line)
        if flaw := _flaw_in_tail(line):
            self.problems.append(Blemish(line.number, 1, flaw))
        if line.time not in ("-", self.time):
            before = self.time
            self.time = line.time
            if seconds_of(line.time) < seconds_of(before):
                self.problems.append(Blemish(line.number, 1, f"time goes back from {before} to {line.time}"))
        return None


def with_tail(line: Line, match: re.Match[str]) -> Line:
    cause, replacements, glyphs, line.comment, line.remark = match.groups()[-5:]
    if cause:
        line.cause = read_cause(cause)
    if replacements:
        line.replacements = tuple(map(read_id, re.findall(ID, replacements)))
    if glyphs:
        line.glyphs = tuple(int(glyph[1:]) for glyph in glyphs.split())
    return line


def _flaw_in_tail(line: Line) -> str | None:
    """What the standard rejects in the cause or comment of a line that can be read all the same."""
    if line.comment is not None and MANA_SYMBOL.fullmatch(line.comment):
        return "braces that hold a mana symbol are no comment"
    has_comment = line.comment is not None or line.remark is not None
    if has_comment and isinstance(line.statement, s.SpellEntry | s.AbilityEntry):
        return "a stack entry takes no comment"
    if line.time == "-" and str(line.cause).startswith("cost:#h"):
        return "a hypothetical id cannot follow 'cost:'"
    return None


def _wrong_value(line: Line) -> str | None:
    """The few rules of the grammar that a SYNTAX cannot express."""
    names: list[str] = []
    match statement := line.statement:
        case s.SpellEntry() | s.AbilityEntry() if line.cause:
            return "a stack entry takes no cause"
        case s.ObjectEntry() | s.PlayerEntry():
            names = [name for name, _ in statement.counters]
        case s.Counters() | s.PlayerCounters():
            names = [statement.counter]
        case s.Total(verb="poison") if min(statement.old, statement.new) < 0:
            return "poison cannot be negative"
        case s.Mana() if statement.restriction and statement.verb != "add":
            return "only 'add' takes a restriction"
    return "a counter's name is written in lowercase" if any(n != n.lower() for n in names) else None
