"""Tokens, counters, sizes and other changes to permanents."""

import re
from collections.abc import Iterator

from ....text import stem
from ... import effects as fx
from ...model import CARD_TYPES
from ...terms import CardType, Filter, Quantity, Relation, Value, Who
from ..phrases import read_count, read_subject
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


@template("counter", rf"puts? {N} (?P<name>\S+(?: strike)?) counters?(?:,? (?:and )?an? [\w ]+? counter)* on {THING}")
def add_counters(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    (who, what, _), amount = read_subject(clause["thing"]), amount_in(clause)
    yield fx.AddCounters(amount, clause["name"], who=who, what=what)


@template("counter", rf"remove (?:{N}|all) (?P<name>\S+) counters? from {THING}")
def remove_counters(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, amount = read_subject(clause["thing"]).who, amount_in(clause)
    yield fx.RemoveCounters(amount, clause["name"], who=who)


@template(
    "create",
    rf"{WHO}creates? (?:[\w ]+, )?(?:{N} )?(?P<what>[^.]*?)\btokens?\b"
    rf"(?P<how>(?: with| that| named| attached)[^.]*?{END}(?:, except [^.]*)?)?",
)
def token(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    size = re.search(r"(\d+)/(\d+)", clause["what"])
    words = re.sub(r"\S+/\S+|\band\b|,", "", clause["what"]).split()
    keywords = tuple(KEYWORD.findall((clause["how"] or "").partition(" and a")[0]))
    if re.search("(?:and|that are|that's) attacking", clause.string):
        words += ["attacking", "tapped"]
    described = fx.Token(tuple(dict.fromkeys(words)), size and (int(size[1]), int(size[2])), keywords)
    computed = amount_in(clause, Value.X) if "x/x" in clause["what"] else None
    yield fx.CreateToken(amount_in(clause), described, "tapped" in words, "attacking" in words, computed, who=player)


@template("become", rf"{SUBJECT} becomes? an? (?P<pt>[\dx]+/[\dx]+ )?(?P<what>[^.]*?creature)(?P<how>[^.]*)")
def animate(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_subject(clause["thing"])
    power: Quantity = Value.ITS_MANA_VALUE if "mana value" in clause[0] else Value.PRINTED
    toughness = power
    if size := re.search(r"(\d+|x)/(\d+|x)", clause[0]):
        power, toughness = (amount_in(clause, read_count(number)) for number in size.groups())
    keywords, lasting = _granted(clause["how"]), "until" not in clause.string
    yield fx.Animate(power, toughness, keywords, "artifact" in clause["what"], lasting, who=who, what=what)


@template(
    "/",
    rf"{SUBJECT} (?:each )?(?:gains? [\w ,]+ and )?gets? (?:an additional )?(?P<p>{_SIGNED})/(?P<t>{_SIGNED})"
    r"(?P<how>(?:,? and|,) (?:gains?|ha[sv]e?|is an?|loses) [^.]*?(?=$|\.| until| as long))?",
)
def pump(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_object(clause["thing"])
    power, toughness = (amount_in(clause, _signed(text)) for text in (clause["p"], clause["t"]))
    keywords = _granted(clause[0][len(clause["thing"]) :])
    yield fx.Pump(power, toughness, keywords, who=who, what=what)


def _signed(text: str) -> Quantity:
    return Value.X if text == "+x" else MINUS_X if text == "-x" else int(text[:8])


@template(
    "",
    rf"{SUBJECT} (?:gains?|has|have) (?P<how>(?:(?:{KEYWORD.pattern}|all creature types)(?: \{{\w\}})?"
    rf"(?:,? and |, )?)+)",
)
def grant(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_object(clause["thing"])
    yield fx.Pump(keywords=_granted(clause["how"]), who=who, what=what)


@template("", rf"{SUBJECT} gains? your choice of (?P<how>[^.]*?)(?= until|$)")
def grant_one(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_object(clause["thing"])
    yield fx.Pump(keywords=_granted(clause["how"])[:1], who=who, what=what, count=Value.UNREAD)


def _granted(text: str) -> tuple[str, ...]:
    """The keywords and creature types that some words give."""
    kept = re.sub(r"loses (?!all abilities).*", "", text)
    words = KEYWORD.findall(kept) + ["changeling"] * ("all creature types" in kept) + [fx.RENAMED] * (" named " in kept)
    if subtypes := re.search(r"\b(?:is|becomes?|are) an? ([a-z ]+?)(?= with| in addition| until|$)", kept):
        words += [
            word for word in map(stem, subtypes[1].split()) if word not in CARD_TYPES - {"creature"} and word != "and"
        ]
    return (*words, fx.NO_ABILITIES) if re.search("loses? all (?:other )?abilities", text) else tuple(words)


@template(
    "base power",
    rf"{SUBJECT} (?P<how>(?:loses? all abilities|becomes?|is|ha[sv]e?)\b[^.]*?base power and toughness "
    r"(?P<p>\d+|x)/(?P<t>\d+|x)[^.]*?)(?=$|\.| until| as long)",
)
def set_base(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    (who, what, _), how = read_object(clause["thing"]), clause["how"]
    power, toughness = (amount_in(clause, read_count(clause[part])) for part in "pt")
    if how.startswith("become") and ("until" not in clause.string or "creature" in how):
        lasting = "until" not in clause.string
        yield fx.Animate(power, toughness, _granted(how), "artifact" in how, lasting, who=who, what=what)
    else:
        yield fx.Pump(power, toughness, _granted(how), sets_base=True, who=who, what=what)


@template("all abilities", rf"{SUBJECT} loses? all abilities")
def silence(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_object(clause["thing"])
    yield fx.Pump(keywords=(fx.NO_ABILITIES,), who=who, what=what)


@template(
    "double",
    r"double (?:the (?P<both>power(?: and toughness)?) of (?P<thing>target [^.]+?)|(?P<own>~|target \w+"
    r"|its)(?:'s)? power)(?= until)",
)
def double_power(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_object(clause["thing"] or clause["own"].replace("its", "it"))
    yield fx.Pump(Value.ITS_POWER, Value.ITS_TOUGHNESS if "and" in (clause["both"] or "") else 0, who=who, what=what)


@template("in addition", rf"{SUBJECT} becomes? an? (?P<word>[a-z]+) in addition to its other types")
def add_type(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_object(clause["thing"])
    if clause["word"] in CARD_TYPES:
        yield fx.AddType(clause["word"], who=who, what=what)
    else:
        yield fx.Pump(keywords=(stem(clause["word"]),), who=who, what=what)


@template("bend", rf"earthbend {N}")
def earthbend(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    land = Filter((CardType("land"), Relation.YOURS))
    yield fx.Animate(0, 0, ("haste",), lasting=True, who=Who.TARGET, what=land)
    yield fx.AddCounters(amount_in(clause), "+1/+1", who=Who.IT)
    yield fx.Delay(who=Who.YOU)


@template("level", r"^level (\d)$")
def gain_level(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    yield fx.GainLevel(int(clause[1]), who=Who.SELF)


@template("connive", rf"{SUBJECT} connives?")
def connive(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    yield from (fx.Draw(who=Who.YOU), fx.Discard(who=Who.YOU))


@template("counter", r"(?:double the number of|distribute \w+) (?P<name>\S+) counters (?:on|among) [^.]+")
def spread_counters(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    yield fx.AddCounters(Value.ANY_NUMBER, clause["name"], who=Who.TARGETS if "target" in clause[0] else Who.SELF)


become_copy = on_things(
    "copy", r"~ becomes a copy of (?P<thing>[^.,]+?)(?:, except[^.]*|(?= until)|$)", fx.BecomeCopy()
)
switch = on_things("switch", r"switch (?P<thing>[^.]+?)(?:'s|s) power and toughness", fx.Pump(keywords=(fx.SWITCHED,)))
meld = for_player("meld", r"exile them, then meld them into [^.]+", fx.Meld())
exchange = for_player("exchange", r"exchange control of (?:two target|target [^.]* and target) [^.]+", fx.Exchange())
flip = on_things("flip", r"\bflip (?P<thing>~|it\b)", fx.Transform())
investigate = for_player("investigate", "investigate", fx.CreateToken())
amass = for_player("amass", rf"amass (?:\w+ )?{N}", fx.Amass(token=fx.Token(size=(0, 0))))
proliferate = for_player("proliferate", "proliferate", fx.Proliferate())
attach = on_things("attach", r"attach (?:~|it) to (?P<thing>[^.]+)", fx.Attach())
tap_or_untap = on_things("tap or untap", rf"tap or untap {THING}", fx.Choose())
untap = on_things("untap", rf"\buntap (?!step|during){THING}", fx.Untap())
tap = on_things("tap", rf"\btap {THING}", fx.Tap())
regenerate = on_things("regenerate", rf"regenerate {THING}", fx.Regenerate())
transform = on_things("transform", rf"transform {THING}", fx.Transform())
gain_control = on_things("gain control", rf"gain control of {THING}", fx.GainControl())
choose = on_things("choose", rf"choose (?=target|up to \w+ target|any target){THING}", fx.Choose())
