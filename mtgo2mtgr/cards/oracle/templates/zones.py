"""Objects that leave the battlefield or a graveyard, or come back."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ... import effects as fx
from ...terms import InLibrary, Relation, Value, Who
from ..phrases import read_subject
from .grammar import THING, WHO, Clause, for_player, on_things, read_object, template


@template(
    "exile",
    r"exile (?P<thing>[^.]+?)(?:, then |\. |, and )return (?:it|that card|them|those cards|him|her)"
    r" to the battlefield(?P<how>[^.]*)",
)
def blink(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, _ = read_subject(clause["thing"])
    yield fx.Blink(transformed="transformed" in clause["how"], who=who, what=what)


@template(
    "graveyard", rf"{WHO}exiles? (?:all (?:the )?cards from )?(?P<whose>[\w~' ]+?) graveyards?(?![\w ]*(?:card|from))"
)
def exile_from_graveyard(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    whose = clause["whose"]
    if chosen := re.match(
        r"(.+?) from (?:a single|your|their|an?|target player's|(?:an|each) opponent's)$|(.+?) from$", whose
    ):
        who, what, count = read_subject(chosen[1] or chosen[2])
        what = what.plus(Relation.YOURS) if whose.endswith("your") else what
        yield fx.Exile(from_graveyard=True, who=who, what=what, count=count)
    else:
        owners = {"target": Who.TARGET, "opponent": Who.OPPONENT, "your": Who.YOU, "their": player}
        yield fx.EmptyGraveyard(who=next((who for word, who in owners.items() if word in whose), Who.PLAYERS))


@template(
    "graveyard",
    r"(?:return|put) (?P<thing>[^.]+?) from (?:your|a|their|an opponent's|all) graveyards? (?:on|to|onto"
    r"|into) (?P<how>[^.,]+?)(?=$|[.,]| and (?:you|draw|create|put) | if )",
)
def from_graveyard(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    (who, what, count), how = read_subject(clause["thing"]), clause["how"]
    if "battlefield" in how:
        yield fx.Reanimate(
            "tapped" in how, "transformed" in how, "attacking" in how, "owner" in how, who=who, what=what, count=count
        )
    elif "library" in how:
        place = InLibrary.TOP if "top" in how else InLibrary.BOTTOM
        yield fx.Tuck(place, from_graveyard=True, who=who, what=what, count=count)
    else:
        yield fx.Regrow(who=who, what=what, count=count)


@template(
    "from among",
    r"(?:put|return) (?P<thing>[^.]+?) from among (?:them|the [\w ]+?) (?P<how>into your hand"
    r"|to your hand|onto the battlefield[^.,]*)",
)
def from_among_milled(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    (_, what, count), how = read_subject(clause["thing"]), clause["how"]
    effect = fx.Reanimate(tapped="tapped" in how) if "battlefield" in how else fx.Regrow()
    yield replace(effect, who=Who.CHOICE, what=what, count=count)


@template(
    "to the battlefield",
    r"(?:return|puts?) (?:(?P<thing>~|it|that card|that creature|them|those cards|the exiled cards?|him|her"
    r"|all cards they exiled this way|(?:each|an?|all) [\w ]*cards? exiled with ~)) "
    r"(?:on)?to the battlefield(?P<how>[^.,]*)",
)
def come_back(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who = Who.SELF if clause["thing"] == "~" else Who.NOBODY if "exiled" in clause["thing"] else Who.IT
    yield fx.ReturnExiled(tapped="tapped" in clause["how"], transformed="transformed" in clause["how"], who=who)


@template("sacrifice", rf"{WHO}sacrifices? {THING}")
def sacrifice(clause: Clause, player: Who) -> Iterator[fx.Effect]:
    who, what, count = read_object(clause["thing"].removesuffix(" and ~"))
    if clause["thing"].endswith(" and ~"):
        yield fx.Sacrifice(who=Who.SELF)
    if who in (Who.SELF, Who.IT, Who.ATTACHED):
        yield fx.Sacrifice(who=who)
    else:
        yield fx.Sacrifice(who=player, what=what, count=Value.ALL if who is Who.EACH else count)


airbend = on_things("airbend", rf"airbend {THING}", fx.Exile(playable=True))
destroy = on_things("destroy", rf"destroy {THING}", fx.Destroy())
exiled_to_hand = for_player(
    "exiled", r"return (?:the|all) (?:exiled cards?|cards exiled)[^.]* hands?", fx.ReturnExiled()
)
exile = on_things("exile", rf"exile {THING}", fx.Exile())
bounce = on_things(
    "hand", r"return (?P<thing>[^.]+?) to (?:its owner's|their owners?'s?|your|their) hands?", fx.Bounce()
)
onto_library = on_things(
    "owner's library", r"put (?P<thing>[^.]+?) on top of its owner's library", fx.Tuck(InLibrary.TOP)
)
under_library = on_things(
    "owner's library",
    r"put (?P<thing>[^.]+?) (?:on the bottom of|into) its owner's library(?: \w+ from the top)?",
    fx.Tuck(InLibrary.BOTTOM),
)
top_or_bottom = on_things(
    "owner",
    r"(?:the owner of )?(?P<thing>target [^.]+?|\bit)(?:'?s owner)? puts it (?:on "
    r"(?:their choice of )?the top|into their library \w+ from the top) or[^.]*",
    fx.Tuck(InLibrary.BOTTOM),
)
shuffle_away = on_things(
    "shuffle",
    r"shuffles? (?P<thing>~|it|target [^.]+?) into (?:their|its owner's) library",
    fx.Tuck(InLibrary.SHUFFLED),
)
graveyard_under_library = for_player(
    "their graveyard",
    rf"{WHO}puts? all (?:the )?cards from their graveyard on the bottom",
    fx.EmptyGraveyard(InLibrary.BOTTOM),
)
graveyard_into_library = for_player(
    "graveyard into",
    rf"{WHO}shuffles? (?:their|your) graveyard into \w+ library",
    fx.EmptyGraveyard(InLibrary.SHUFFLED),
)
