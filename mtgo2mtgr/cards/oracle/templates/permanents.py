"""Tokens, counters, sizes and other changes to permanents."""

import re
from collections.abc import Iterator

from ... import effects as fx
from ...terms import Quantity, Value, Who
from ..phrases import read_subject
from .grammar import (
    END,
    KEYWORD,
    MINUS_X,
    SUBJECT,
    THING,
    WHO,
    Clause,
    N,
    amount_in,
    for_player,
    on_things,
    read_object,
    template,
)

_SIGNED = r"[+-](?:\d+|x)"


@template("counter", rf"puts? {N} (?P<name>\S+(?: strike)?) counters? on {THING}")
def add_counters(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    (who, what, _), amount = read_subject(clause["thing"]), amount_in(clause)
    yield fx.AddCounters(amount, clause["name"], who=who, what=what, count=amount if who is Who.CHOICE else 1)


@template("counter", rf"remove (?:{N}|all) (?P<name>\S+) counters? from {THING}")
def remove_counters(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, amount = read_subject(clause["thing"]).who, amount_in(clause)
    yield fx.RemoveCounters(amount, clause["name"], who=who, count=amount if who is Who.CHOICE else 1)


@template(
    "create",
    rf"{WHO}creates? (?:[\w ]+, )?(?:{N} )?(?P<what>[^.]*?)\btokens?(?P<how>(?: with| that)[^.]*?)?(?:{END}|(?= ))",
)
def token(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    size = re.search(r"(\d+)/(\d+)", clause["what"])
    words = re.sub(r"\S+/\S+|\band\b|,", "", clause["what"]).split()
    keywords = tuple(KEYWORD.findall(clause.string[clause.end("what") :]))
    if "and attacking" in clause.string:
        words += ["attacking", "tapped"]
    described = fx.Token(tuple(dict.fromkeys(words)), size and (int(size[1]), int(size[2])), keywords)
    yield fx.CreateToken(amount_in(clause), described, "tapped" in words, "attacking" in words, who=player)


@template("become", rf"{SUBJECT} becomes? an? (?P<pt>\d+/\d+ )?(?P<what>[^.]*?creature)(?P<how>[^.]*)")
def animate(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_subject(clause["thing"])
    power: Quantity = Value.ITS_MANA_VALUE if "mana value" in clause[0] else Value.UNREAD
    toughness = power
    if size := re.search(r"(\d+)/(\d+)", clause[0]):
        power, toughness = int(size[1]), int(size[2])
    keywords, lasting = tuple(KEYWORD.findall(clause["how"])), "until" not in clause.string
    count = power if who is Who.CHOICE else 1
    yield fx.Animate(power, toughness, keywords, "artifact" in clause["what"], lasting, who=who, what=what, count=count)


@template(
    "/",
    rf"{SUBJECT} (?:each )?(?:gains? [\w ,]+ and )?gets? (?:an additional )?(?P<p>{_SIGNED})/(?P<t>{_SIGNED})"
    r"(?P<how>(?:,? and|,) (?:gains?|ha[sv]e?) [^.]*?(?=$|\.| until| as long))?",
)
def pump(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_object(clause["thing"])
    power, toughness = (amount_in(clause, _signed(text)) for text in (clause["p"], clause["t"]))
    keywords = tuple(KEYWORD.findall(clause[0][len(clause["thing"]) :]))
    yield fx.Pump(power, toughness, keywords, who=who, what=what, count=power if who is Who.CHOICE else 1)


def _signed(text: str) -> Quantity:
    return Value.X if text == "+x" else MINUS_X if text == "-x" else int(text[:8])


@template("", rf"{SUBJECT} (?:gains?|has|have) (?P<how>(?:(?:{KEYWORD.pattern})(?:,? and |, )?)+)")
def grant(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_object(clause["thing"])
    yield fx.Pump(keywords=tuple(KEYWORD.findall(clause["how"])), who=who, what=what, count=int(who is not Who.CHOICE))


investigate = for_player("investigate", "investigate", fx.CreateToken())
amass = for_player("amass", rf"amass (?:\w+ )?{N}", fx.Amass(token=fx.Token(size=(0, 0))))
proliferate = for_player("proliferate", "proliferate", fx.Proliferate())
attach = on_things("attach", r"attach (?:~|it) to (?P<thing>[^.]+)", fx.Attach())
untap = on_things("untap", rf"\buntap (?!step|during){THING}", fx.Untap())
tap = on_things("tap", rf"\btap {THING}", fx.Tap())
regenerate = on_things("regenerate", rf"regenerate {THING}", fx.Regenerate())
transform = on_things("transform", rf"transform {THING}", fx.Transform())
gain_control = on_things("gain control", rf"gain control of {THING}", fx.GainControl())
choose = on_things("choose", rf"choose (?=target|up to \w+ target|any target){THING}", fx.Choose())
