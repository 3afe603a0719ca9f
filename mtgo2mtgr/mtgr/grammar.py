"""Turns each statement's SYNTAX into a parser and a writer."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .statements import Statement
from .values import COLORS, RULES, SOURCES, STEPS, TYPES, ZONES, Cause, Choice, Ref, quote, spell_id, unquote

STRING = r'"(?:[^"\\]++|\\["\\n])*+"'
NUMBER = r"(?:0|[1-9][0-9]{0,99})"
POSITIVE = r"[1-9][0-9]{0,99}"
INTEGER = rf"(?:0|-?{POSITIVE})"
TIME = rf"{NUMBER}:[0-5][0-9](?:\.[0-9]{{1,3}})?"
ID = rf"#h?{POSITIVE}"
REF = rf"{ID}(?: {STRING})?+"  # possessive: a string after an id is always its name

_PT = rf"{INTEGER}/{INTEGER}"
_SRC = r" src [a-z]+:[A-Za-z0-9._-]+"
_COUNTER = r'(?!"poison")' + STRING
_TYPE_LIST = "|".join(TYPES[i] + "".join(f"(?: {t})?" for t in TYPES[i + 1 :]) for i in range(len(TYPES)))
_SYMBOL = r"\{(?:[WUBRG2C]/[WUBRG]|[WUBRG]/P|[WUBRG]/[WUBRG]/P)\} (?:life|\{[WUBRGC2]\})"
_CHOICE = (
    rf"(?:mode|cost|option|type|name|player) {STRING}|(?:x|number) {NUMBER}"
    rf"|color (?:{'|'.join(COLORS)})|object {REF}|hidden|symbol {_SYMBOL}"
)
_STACK_CHOICE = rf" (?:{_CHOICE}|target (?:{STRING}|{REF})(?: amount {NUMBER})?)"
_ARGUMENT = rf" (?:{STRING}|{NUMBER}|[a-z-]+)(?![^ ])"
_CAUSE = rf"(?:cost:)?{ID}|{STRING}|\?|source:(?:{'|'.join(SOURCES)})|rule:(?:{'|'.join(RULES)})"
TAIL = (
    rf"(?: by (?P<_cause>{_CAUSE})(?P<_replacements>(?: replacement {ID})*))?"
    r"(?P<_glyphs>(?: \$(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9]))*)"
    r"(?: \{(?P<_comment>[^}]*)\})?(?: ;(?P<_remark>.*))?"
)


def read_id(text: str) -> int:
    return -int(text[2:]) if text[1] == "h" else int(text[1:])


def read_cause(text: str) -> Cause:
    if text[0] == "#":
        return Cause("object", read_id(text))
    if text[0] == '"':
        return Cause("player", unquote(text))
    kind, _, value = text.partition(":")
    if kind == "?":
        return Cause("unknown")
    return Cause(kind, read_id(value) if kind == "cost" else value)


def _read_ref(text: str) -> Ref:
    number, _, name = text.partition(" ")
    return Ref(read_id(number), unquote(name) if name else None)


def _read_target(text: str) -> str | Ref:
    return unquote(text) if text[0] == '"' else _read_ref(text)


def _read_name(text: str) -> str | None:
    return None if text == "?" else unquote(text)


def _read_choice(text: str) -> Choice:
    kind, _, value = text.partition(" ")
    if divided := kind == "target" and re.fullmatch(r"(.*) amount ([0-9]+)", value):
        return Choice(kind, _read_target(divided[1]), int(divided[2]))
    if kind in ("x", "number"):
        return Choice(kind, int(value))
    return Choice(kind, _read_target(value) if value[:1] in ('"', "#") else value or None)


def _write_name(name: str | None) -> str:
    return "?" if name is None else quote(name)


@dataclass(frozen=True, slots=True)
class _Token:
    """How one kind of value is matched, read and written."""

    pattern: str
    read: Callable[[str], Any] = str
    write: Callable[[Any], str] = str


def _repeated(item: str, read: Callable[[str], Any], write: Callable[[Any], str]) -> _Token:
    """Any number of items, each with its leading space."""
    return _Token(
        f"(?:{item})*+",
        lambda text: tuple(map(read, re.findall(item, text))) if text else (),
        lambda values: "".join(map(write, values)),
    )


def _read_counter(text: str) -> tuple[str, int]:
    name, _, count = text.removeprefix(" counters ").rpartition(" ")
    return unquote(name), int(count)


_TOKENS = {
    "string": _Token(STRING, unquote, quote),
    "player": _Token(STRING, unquote, quote),  # the player that a statement is about
    "unfused": _Token(STRING + "(?! fused)", unquote, quote),
    "counter": _Token(_COUNTER, unquote, quote),
    "name": _Token(rf"{STRING}|\?", _read_name, _write_name),
    "listed": _Token(rf"{STRING}(?! src )|\?(?={_SRC}(?![^ ])(?! src ))", _read_name, _write_name),
    "restriction": _Token(rf"{STRING}|\?"),
    "number": _Token(NUMBER, int),
    "integer": _Token(INTEGER, int),
    "time": _Token(TIME),
    "id": _Token(ID, read_id, spell_id),
    "new": _Token(ID, read_id, spell_id),
    "ref": _Token(REF, _read_ref),
    "target": _Token(f"{STRING}|{REF}", _read_target, lambda t: quote(t) if isinstance(t, str) else str(t)),
    "zone": _Token("|".join(ZONES) + f"|outside {STRING}"),
    "step": _Token("|".join(STEPS)),
    "kind": _Token("activated|triggered|loyalty|mana"),
    "types": _Token(rf"\?|{_TYPE_LIST}"),
    "pt": _Token(_PT),
    "ptv": _Token(rf"{_PT}|none|\?"),
    "position": _Token(f"(?:top|bottom) {POSITIVE}"),
    "place": _Token(rf"top(?: (?!1\b){POSITIVE})?|bottom(?: \?)?"),
    "mana": _Token(r"(?:\{[WUBRGC]\})++"),
    "cost": _Token(rf"\{{0\}}|\{{{POSITIVE}\}}(?:\{{[WUBRGCS]\}})*|(?:\{{[WUBRGCS]\}})+"),
    "choice": _Token(_CHOICE, _read_choice),
    "extension": _Token("[A-Z]+_[A-Za-z0-9_]+"),
    "bracket": _Token("[()]"),
    "rest": _Token(".*"),
    "printing": _Token(
        f"{STRING} {STRING}",
        lambda text: tuple(map(unquote, re.findall(STRING, text))),
        lambda parts: " ".join(map(quote, parts)),
    ),
    "clocks": _Token(
        f"{STRING} {TIME} {STRING} {TIME}",
        lambda text: tuple((unquote(who), time) for who, time in re.findall(f"({STRING}) ({TIME})", text)),
        lambda clocks: " ".join(f"{quote(who)} {time}" for who, time in clocks),
    ),
    "sources": _repeated(_SRC, lambda text: text[5:], " src {}".format),
    "arguments": _repeated(_ARGUMENT, lambda text: text[1:], " {}".format),
    "goaded": _repeated(f" goaded {STRING}", lambda text: unquote(text[8:]), lambda p: f" goaded {quote(p)}"),
    "choices": _repeated(_STACK_CHOICE, lambda text: _read_choice(text[1:]), " {}".format),
    "counters": _repeated(f" counters {_COUNTER} {NUMBER}", _read_counter, lambda c: f" counters {quote(c[0])} {c[1]}"),
}
_PART = re.compile(r"\[([^{]*)\{(\w+):([^}]+)\}\]|\{(\w+):([^}]+)\}|<([^>]+)>|([^[{<]+)")


@dataclass(frozen=True, slots=True)
class Field:
    """A value in a statement."""

    name: str
    kind: str
    prefix: str | None  # the words before an optional value; None when it is required
    token: _Token


class Form:
    """The compiled syntax of one kind of statement."""

    def __init__(self, kind: type[Statement]) -> None:
        self.kind = kind
        self.parts: list[str | Field] = []
        pattern = ""
        for prefix, optional, optional_kind, name, token, flag, literal in _PART.findall(kind.SYNTAX):
            if literal:
                self.parts.append(literal)
                pattern += re.escape(literal)
                continue
            if flag:
                field = Field(flag.replace(" ", "_"), "flag", f" {flag}", _Token("", lambda _: True))
            else:
                token = token or optional_kind
                field = Field(name or optional, token, prefix or None, _TOKENS.get(token) or _Token(token))
            self.parts.append(field)
            group = f"(?P<{field.name}>{field.token.pattern})"
            pattern += f"(?:{field.prefix}{group})?" if field.prefix else group
        self.fields = [part for part in self.parts if isinstance(part, Field)]
        self._readers = [(f.name, f.token.read, False if f.kind == "flag" else None) for f in self.fields]
        self.regex = re.compile(pattern + TAIL)

    def build(self, match: re.Match[str]) -> Statement:
        pairs = zip(self._readers, match.groups(), strict=False)
        return self.kind(**{name: absent if text is None else read(text) for (name, read, absent), text in pairs})

    def write(self, statement: Statement) -> str:
        text = ""
        for part in self.parts:
            if isinstance(part, str):
                text += part
                continue
            value = getattr(statement, part.name)
            if part.prefix is None:
                text += part.token.write(value)
            elif value is True:
                text += part.prefix
            elif value is not None and value is not False:
                text += part.prefix + part.token.write(value)
        return text


_FORMS: dict[type[Statement], Form] = {}


def form_of(kind: type[Statement]) -> Form:
    """Compiled on first use: a conversion needs none of them."""
    return _FORMS.get(kind) or _FORMS.setdefault(kind, Form(kind))
