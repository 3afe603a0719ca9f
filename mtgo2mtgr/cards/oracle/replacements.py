"""Compiles a permanent's replacement and prevention effects."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .. import effects as fx
from ..terms import Filter, Relation, SourceIs, Value, Who
from .phrases import read_filter

_WOULD_DEAL = re.compile(
    r"if (?P<source>.+?) would deal (?:an amount of )?(?P<kind>combat |noncombat )?damage(?: less than ~'s power)?"
    r"(?: to (?P<to>[^,]+))?, (?P<how>.*)"
)
_PREVENT_ALL = re.compile(
    r"prevent all (?P<kind>combat |noncombat )?damage that would be dealt (?P<how>to and dealt by|to|by) (?P<to>.+?)"
    r"(?: by (?P<source>.+))?"
)
_WHOSE = {"a": Who.PLAYERS, "an opponent's": Who.OPPONENT, "your": Who.YOU}


def read_replacements(line: str) -> Iterator[fx.Effect]:
    if untapped := re.match(r"as long as ~ is untapped, (.*)", line):
        when = SourceIs(read_filter("untapped"))
        yield from (replace(effect, when=when) for effect in read_replacements(untapped[1]))
    elif taken := re.match(
        r"all damage that would be dealt to you(?: and other [\w ]+?)?(?: by ([\w ]+?))? is dealt to ~", line
    ):
        source = (taken[1] or "").replace("unblocked ", "attacking ")
        yield replace(_between(fx.ChangeDamage(factor=0), source or None, "you", None), count=Value.UNREAD)
    elif buried := re.match(
        r"if (~|a card|a card or token) would be put into (a|an opponent's"
        r"|your) graveyard from anywhere, (?:instead )?exile",
        line,
    ):
        yield fx.ExileInstead(who=Who.SELF if buried[1] == "~" else _WHOSE[buried[2]])
    elif dying := re.match(r"if (~|an? [\w ]+?) would die, (?:instead )?exile (?:it|that card)(?: instead)?$", line):
        yield fx.ExileInstead(only_dying=True, who=Who.PLAYERS, what=read_filter(dying[1]))
    elif barred := re.match(r"(players|your opponents|you) can't gain life$", line):
        yield fx.ChangeLifeGain(factor=0, who={"players": Who.PLAYERS, "you": Who.YOU}.get(barred[1], Who.OPPONENT))
    elif turned := re.match(
        r"if (a player|an opponent) would gain life, that player (gains no|loses that much) life", line
    ):
        who = Who.PLAYERS if turned[1] == "a player" else Who.OPPONENT
        yield fx.ChangeLifeGain(factor=0 if turned[2] == "gains no" else -1, who=who)
    elif more := re.match(r"if you would gain life, you gain (twice )?that much life(?: plus (\d))? instead$", line):
        yield fx.ChangeLifeGain(2 if more[1] else 1, int(more[2] or 0), who=Who.YOU)
    elif (dealt := _WOULD_DEAL.fullmatch(line)) and (change := _change(dealt["how"])):
        yield _between(change, dealt["source"], dealt["to"], dealt["kind"])
    elif shield := _PREVENT_ALL.fullmatch(line):
        if shield["how"] != "by":
            yield _between(fx.ChangeDamage(factor=0), shield["source"], shield["to"], shield["kind"])
        if shield["how"] != "to":
            yield _between(fx.ChangeDamage(factor=0), shield["to"], None, shield["kind"])


def _change(how: str) -> fx.ChangeDamage | None:
    if multiple := re.search("(double|triple) that damage|twice that much", how):
        return fx.ChangeDamage(factor=3 if multiple[1] == "triple" else 2)
    if plus := re.search(r"that much damage (plus|minus) (\d+)", how):
        return fx.ChangeDamage(plus=int(plus[2]) if plus[1] == "plus" else -int(plus[2]))
    if less := re.fullmatch(r"prevent (?:(\d+) of )?that damage", how):
        return fx.ChangeDamage(plus=-int(less[1])) if less[1] else fx.ChangeDamage(factor=0)
    if how.startswith("prevent half that damage, rounded up"):
        return fx.ChangeDamage(halved=True)
    if "damage equal to ~'s power instead" in how:
        return fx.ChangeDamage(at_least=Value.POWER)
    return fx.ChangeDamage(as_counters=True) if "that many -1/-1 counters" in how else None


def _between(change: fx.ChangeDamage, source: str | None, to: str | None, kind: str | None) -> fx.ChangeDamage:
    """With whose damage it changes, and to whom."""
    change = replace(change, what=_objects(source or ""), combat=kind == "combat " if kind else None)
    if not to:
        return change
    to_players = bool(re.search(r"^you\b|^an opponent\b(?! controls)|player", to))
    permanents = re.sub(r"^(?:you|an opponent|a player)(?: or | and |$)| or player$", "", to)
    side = Filter((Relation.THEIRS,) if "opponent" in to else (Relation.YOURS,) if "you" in to.split() else ())
    return replace(
        change, to=side if to_players else _objects(permanents), to_players=to_players, to_permanents=bool(permanents)
    )


def _objects(phrase: str) -> Filter:
    if phrase.startswith(("enchanted ", "equipped ")):
        return Filter((Relation.HOST,))
    return read_filter(re.sub(r"\bsources?\b", "card", phrase))
