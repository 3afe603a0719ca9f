"""What happens as a permanent enters."""

from dataclasses import replace

from ... import effects as fx
from ...terms import CastWith, Who
from ..steps import Steps
from .amounts import Scale
from .counters import with_scale
from .descriptions import Description
from .rules import alike, rule

alike("predicate", [fx.EntersTapped()], "enter tapped")
alike("predicate", [], "enter prepared")
alike("predicate", [fx.EntersUntapped()], "enter untapped")


@rule("statement", "if a <description> would enter and it wasn't cast , exile it instead")
def _exiled_unless_cast(description: Description) -> Steps:
    return [fx.ExileInsteadOfEntering(who=Who.EACH, what=description.what)]


@rule("fact", "<description> can't enter")
def _cannot_enter(cards: Description) -> Steps:
    return [fx.CannotEnter(who=Who.EACH, what=cards.what)]


@rule("predicate", "enter with [your choice of] <counters> on (it|her|them) [<scale>]")
def _enters_with(counters: list[fx.AddCounters], scale: Scale | None) -> Steps:
    return [fx.EntersWithCounters(with_scale(each, scale).amount, each.counter) for each in counters]


@rule("predicate", "enter tapped [and] with <counters> on (it|her|them) [<scale>]")
def _enters_tapped_with(counters: list[fx.AddCounters], scale: Scale | None) -> Steps:
    return [fx.EntersTapped(), *_enters_with(counters, scale)]


@rule("predicate", "enter with <counters> on it and with <abilities>")
def _enters_with_abilities(counters: list[fx.AddCounters], abilities: Steps) -> Steps:
    return [*_enters_with(counters, None), *abilities]


@rule("fact", "~ KEYWORD with <counters> on it")
def _escapes_with(keyword: str, counters: list[fx.AddCounters]) -> Steps:
    return [
        replace(each, who=Who.SELF, when=CastWith((keyword.removesuffix("s"),)))
        for each in _enters_with(counters, None)
    ]


@rule("fact", "~ enter [tapped] as a copy of (any|a) <description> [, except <exceptions>]")
def _enters_as_a_copy(description: Description, exceptions: object) -> Steps:
    return [fx.EntersAsCopy(who=Who.SELF, what=description.what)]


@rule("statement", "as (~|it) enter [or is turned face up] , <statement>")
def _as_it_enters(steps: Steps) -> Steps:
    return steps
