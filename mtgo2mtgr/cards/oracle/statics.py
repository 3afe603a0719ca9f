"""Compiles what a permanent does by being there."""

import re
from collections.abc import Iterator

from ...text import stem
from .. import effects as fx
from ..model import LAND_COLORS
from ..stakes import stakes_of
from ..terms import ANYTHING, ItIs, SourceIs, Sum, Value, Who, Zone
from .conditions import negated, read_condition
from .phrases import COUNT, read_count, read_filter, read_subject
from .quantities import read_quantity, times
from .replacements import read_replacements
from .sentences import Reading, read_sentences
from .unread import shortfall

_LAND_TYPE = "plains|islands?|swamps?|mountains?|forests?"


def read_statics(line: str) -> Reading:
    reading = Reading()
    for sentence in [line] if line.startswith("as ~ enters") else line.strip(" .").split(". "):
        if effects := [*_on_entering(sentence), *_standing(sentence), *read_replacements(sentence)]:
            reading.effects += effects
            reading.unread += shortfall(sentence, [], effects)
        else:
            _read_boosts(sentence, reading)
    return reading


def _read_boosts(sentence: str, reading: Reading) -> None:
    read = read_sentences(re.sub(r"^(as long as (~|enchanted \w+|equipped \w+)[^,]*), it\b", r"\1, \2", sentence))
    for effect in read.effects:
        if isinstance(effect, fx.Pump) and effect.who in (Who.SELF, Who.ATTACHED, Who.EACH):
            when = (
                SourceIs(effect.when.what, effect.who is Who.ATTACHED) if isinstance(effect.when, ItIs) else effect.when
            )
            reading.effects.append(
                fx.Boost(
                    effect.power,
                    effect.toughness,
                    effect.keywords,
                    effect.sets_base,
                    who=effect.who,
                    what=effect.what,
                    when=when,
                )
            )
        elif stakes := stakes_of(effect):
            reading.unread.append(fx.Unread(stakes, sentence))
    reading.unread += read.unread


def _on_entering(line: str) -> Iterator[fx.Effect]:
    if shock := re.match(r"as ~ enters, (?:[^.]*\. then )?you may pay (\d+) life", line):
        yield fx.EntersTappedUnlessPaid(int(shock[1]))
    if copy := re.match(
        r"you may have ~ enter (?:tapped )?as a copy of (?:any|an?) ([^,]+?)(?: on the| with| you|,|$)", line
    ):
        yield fx.EntersAsCopy(what=read_filter(copy[1]))
    if tapped := re.match(r"(?:if (.+), )?(?:~|it) enters tapped(?: unless ([^.]+)| if ([^.]+))?", line):
        condition = tapped[1] or tapped[3]
        when = read_condition(condition) if condition else negated(read_condition(tapped[2])) if tapped[2] else None
        yield fx.EntersTapped(when=when)
    line = re.sub(r"with a number of (\S+ counters on \w+) equal to", r"with x \1, where x is", line)
    if chosen := re.match(r"as ~ enters[\w ]*, it becomes your choice of an? (\d+)/(\d+)", line):
        yield fx.Boost(int(chosen[1]), int(chosen[2]), sets_base=True, who=Who.SELF, count=Value.UNREAD)
    if counters := re.match(
        rf"(?:if (.+), )?(?:~|it) (enters|escapes) (?:tapped )?with ({COUNT}) (\S+) counters? on \w+"
        r"(?:(?: for each|, where x is) (.*)| if (.*))?",
        line,
    ):
        before, verb, number, name, each, after = counters.groups()
        amount = times(read_count(number), read_quantity(each)) if each else read_count(number)
        amount = Value.SPELLS_DELVED if "exiled with it" in line else amount
        condition = "~ escaped" if verb == "escapes" else before or after
        yield fx.EntersWithCounters(amount, name, when=read_condition(condition) if condition else None)


def _standing(line: str) -> Iterator[fx.Effect]:
    if sized := re.match(
        r"~'s (power and toughness|power|toughness) (?:are each|is) equal to ([^.]+?)(?:$|\."
        r"| and its toughness is equal to that number plus (\d))",
        line,
    ):
        size = read_quantity(sized[2])
        toughness = Sum((size, int(sized[3]))) if sized[3] else size if "tough" in sized[1] else 0
        yield fx.Boost(size if "power" in sized[1] else 0, toughness, who=Who.SELF)
    elif shrinks := re.match(r"(.*?) assigns? combat damage equal to (?:its|their) toughness rather", line):
        who, what, _ = read_subject(shrinks[1])
        yield fx.DamageByToughness(who=who, what=what)
    elif may := re.search(
        r"^(?:[^,]*, )?you may (?:play|cast) (.+?) from (your graveyard|the top of your library)$", line
    ):
        what = ANYTHING if " and " in may[1] else read_filter(may[1])
        yield fx.MayPlay(Zone.GRAVEYARD if "graveyard" in may[2] else Zone.LIBRARY, what=what)
    elif enchant := re.match(r"enchant ([\w ,]+)$", line):
        yield fx.Enchant(what=read_filter(enchant[1]))
    elif stuck := re.match(r"(~|enchanted \w+) doesn't untap during", line):
        yield fx.StaysTapped(who=Who.SELF if stuck[1] == "~" else Who.ATTACHED)
    elif body := re.search(r"(?:~ is|(?:it|he|she)'s) an? (\d{1,2})/(\d{1,2}) [\w ]*creature", line):
        yield fx.Animate(int(body[1]), int(body[2]), who=Who.SELF)
    elif line.startswith("lands you control are every basic land type"):
        yield fx.Boost(keywords=tuple(LAND_COLORS), who=Who.EACH, what=read_filter("lands you control"))
    elif retyped := re.fullmatch(
        rf"(?:each |all )?([a-z ]*lands?(?: you control)?) (?:is|are) (?:an? )?({_LAND_TYPE})(.*)", line
    ):
        yield _new_land_type(retyped[1], stem(retyped[2]), is_added="in addition" in retyped[3])
    elif line.startswith("you control enchanted"):
        yield fx.GainControl(who=Who.ATTACHED)


def _new_land_type(lands: str, land_type: str, is_added: bool) -> fx.Boost:
    """A land whose type is set, and not added to, loses its own abilities."""
    keywords = (land_type,) if is_added else (land_type, fx.NO_ABILITIES)
    who, what, _ = read_subject(lands)
    return fx.Boost(keywords=keywords, who=who, what=what)
