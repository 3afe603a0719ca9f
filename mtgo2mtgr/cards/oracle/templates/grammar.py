"""What templates are made of."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from ...effects import Effect, Measured
from ...model import KEYWORDS
from ...terms import Quantity, Times, Value, Who
from ..phrases import COUNT, PLAYER, Subject, read_count, read_filter, read_subject
from ..quantities import read_quantity, times

KEYWORD = re.compile(rf"{'|'.join(KEYWORDS)}|toxic \d+|protection from (?:the color of your choice|\w+)")

_VERBS = (
    "you|draws?|gains?|loses?|puts?|create|exile|destroy|return|sacrifices?|discards?|search|scry|surveil"
    "|untap|tap|it|its|that|each player|each opponent|target player|target opponent|shuffles?|attach|~"
    "|mills?|investigate|proliferate"
)
END = (
    rf"(?=$|[.;]|,? then | and (?:{_VERBS}) |, (?:{_VERBS}|where|and you) | unless | if "
    r"| until | instead|(?<!value)(?<!cost)(?<!than or) equal to| for each)"
)
THING = rf"(?P<thing>[^.;]+?){END}"
SUBJECT = (
    r"(?P<thing>~|\b(?:it|he|she|they)|(?:^|(?<=, )|(?<=then ))(?:(?!,|then )[^.])+?"
    r"|(?:up to \w+ |another |other )*target (?:(?!,| and )[^.])+?)"
)
WHO = rf"(?:(?P<who>{PLAYER}) (?:who [^,.]+? )?(?:may |also )?)?"
N = rf"(?P<n>{COUNT})"
LIBRARY = r"(?:your|their|his or her|(?:that|target|each) (?:player|opponent)'s) library"
MINUS_X = Times(-1, Value.X)

Clause = re.Match[str]
Build = Callable[[Clause, Who], Iterable[Effect]]
"""From a clause, and the player who acts in it, to its effects."""


@dataclass
class Template:
    """Reads one kind of clause. `hint` is in every sentence that it fits, and saves compiling it for the others."""

    hint: str
    pattern: str
    build: Build

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern)


def template(hint: str, pattern: str) -> Callable[[Build], Template]:
    return lambda build: Template(hint, pattern, build)


def amount_in(clause: Clause, written: Quantity | None = None) -> Quantity:
    """The number in the clause, unless the rest of the sentence says what it stands for."""
    written = read_count(clause.groupdict().get("n")) if written is None else written
    rest = clause.string[clause.end() :]
    defined = re.search(r"where x is ([^;]*)", clause.string) if written in (Value.X, MINUS_X) else None
    if found := defined or re.match(
        r"(?: until end of turn)? (?:equal to|for each) (.*?)(?:$|(?<!devotion) to |, | and )", rest
    ):
        return times(written, read_quantity(found[1]))
    if leading := re.match(r"for each ([^,]+), ", clause.string):
        return times(written, read_quantity(leading[1]))
    if spaced := re.match(r" to [^,.;]+? (?:equal to|for each) (.*?)(?:$|, | and )", rest):
        return times(written, read_quantity(spaced[1]))
    return written


def read_object(phrase: str) -> Subject:
    """As `read_subject`, where "them" cannot be a player."""
    subject = read_subject(phrase)
    return Subject(Who.IT) if subject.who is Who.THAT_PLAYER else subject


def on_things(hint: str, pattern: str, effect: Effect) -> Template:
    """For an effect that is done to each of the objects in the group `thing`."""

    def build(clause: Clause, player: Who) -> Iterable[Effect]:
        subjects = map(read_object, re.split(r" and (?=target|another target|up to|all |each )", clause["thing"]))
        return [replace(effect, who=who, what=what, count=count) for who, what, count in subjects]

    return Template(hint, pattern, build)


def for_player(hint: str, pattern: str, effect: Effect) -> Template:
    """For an effect of the acting player's, with its amount in the group `n` and its cards in `what`."""

    def build(clause: Clause, player: Who) -> Iterable[Effect]:
        done = replace(effect, who=player, what=read_filter(clause.groupdict().get("what") or ""))
        return [replace(done, amount=amount_in(clause)) if isinstance(done, Measured) else done]

    return Template(hint, pattern, build)
