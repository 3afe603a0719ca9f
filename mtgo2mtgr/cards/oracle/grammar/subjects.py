"""The players and objects that a sentence is about."""

from dataclasses import replace

from ...terms import ANY_TARGET, AnyOf, CardType, Filter, Quantity, Relation, Trait, Value, Who, Zone
from ..steps import Origin, Pile, Subject
from .descriptions import WHOSE, Description, Terms
from .rules import alike, phrases, rule, same, series

YOU = Subject(Who.YOU)
IT = Subject(Who.IT)
SELF = Subject(Who.SELF)

_A_PLAYER = Filter((Trait("player"),))
_PLAYER_OR_PLANESWALKER = Filter((AnyOf((Trait("player"), CardType("planeswalker"))),))

# Players. A game has two, so "an opponent" and "each opponent" are the same one.

phrases("player", {
    "you": YOU,
    "(each player|players|all players|a player)": Subject(Who.PLAYERS),
    "(each [other] opponent|each other player|[your] opponents)": Subject(Who.OPPONENT),
        "(an opponent|any opponent|any player|one of your opponents)": Subject(Who.OPPONENT),
    "([the] defending|the chosen|enchanted|another) (player|opponent)": Subject(Who.OPPONENT),
    "(that (player|opponent)|the player|they|those (players|opponents))": Subject(Who.THAT_PLAYER),
    "(the attacking|attacking|that attacking) player": Subject(Who.THAT_PLAYER),
    "[another] target (player|opponent)": Subject(Who.TARGET, _A_PLAYER),
    "<extent> [other] target (players|opponents)": Subject(Who.TARGETS, _A_PLAYER),
    "(its|her|their|<earlier> 's|<host> 's) (controller|owner)": Subject(Who.CONTROLLER),
    "that player or that (planeswalker|permanent) 's controller": Subject(Who.THAT_PLAYER),
    "~ 's (controller|owner)": YOU,
    "your team": YOU,
    "other players": Subject(Who.OPPONENT),
})  # fmt: skip

# Objects

alike("earlier", Subject(Who.IT, origin=Origin(Pile.LINKED)), "(the|each) exiled <kinds>")
alike("earlier", IT, "(that|those|each of those|the|both) <kinds>", "the <picked> <kinds>")
alike("picked", None, "(chosen|sacrificed|discarded|returned|destroyed|milled|copied)")
alike("earlier", Subject(Who.IT, origin=Origin(Pile.SEEN)), "the revealed <kinds>")
alike("host", Subject(Who.ATTACHED), "(enchanted|equipped|fortified) <noun>", "enchanted creature card")
alike("earlier", IT, "the (duplicate|amassed SUBTYPE)")
alike("earlier", IT, "the <noun> you (chose|revealed|amassed|sacrificed)", "(it|<earlier>) or <earlier>")
same("thing", "<host>", "<earlier>")
phrases("thing", {"~": SELF, "(it|her|them|they|each of them|the (copy|copies))": IT})
alike("thing", Subject(Who.EACH, origin=Origin(Pile.REST)), "the (rest|other) [of the [revealed] cards]")

phrases("extent", {"(any number of|one or more)": Value.ANY_NUMBER, "one or two": 2, "one , two , or NUMBER": 3})
same("extent", "[up to] <count>")


@rule("thing", "~ from <zone>")
def _itself_from(origin: Origin) -> Subject:
    return replace(SELF, origin=origin)


@rule("thing", "(it|them|that card|those cards) from <zone>")
def _it_from(origin: Origin) -> Subject:
    return replace(IT, origin=origin)


def _subject(who: Who, description: Description, count: Quantity = 1, more: Terms = ()) -> Subject:
    """In a zone of one player's, only that player's cards can be meant."""
    terms = (*more, *description.terms)
    origin = description.origin
    if origin.place is Zone.GRAVEYARD:
        terms += WHOSE[origin.owner]
    return Subject(who, Filter(terms), count, origin)


@rule("thing", "[each of] [<extent>] [(another|other|a (second|third))] target <description>")
def _target(extent: Quantity | None, description: Description) -> Subject:
    """One that is only "target spell" or "target card" gets a term that anything passes, to tell it from a player."""
    target = _subject(Who.TARGET if extent in (None, 1) else Who.TARGETS, description)
    return target if target.what.terms else replace(target, what=Filter((Relation.OBJECT,)))


@rule("thing", "[each of] [<extent>] target (activated|triggered|activated or triggered) ability [<qualifier>]")
def _target_ability(extent: Quantity | None, qualifier: object) -> Subject:
    return Subject(Who.TARGET, Filter((Relation.OBJECT,)))


alike(
    "thing",
    Subject(Who.TARGET, Filter((Relation.OBJECT,))),
    "target <kinds> or ability [<qualifier>]",
    "target (activated|triggered) ability or <kinds>",
    "target <kind_list> , activated ability , or triggered ability [<qualifier>]",
    "target activated ability , triggered ability , or <kinds>",
)


@rule("thing", "(each|all) <description>", "<description>")
def _each(description: Description) -> Subject:
    return _subject(Who.EACH, description)


@rule("thing", "<extent> [of your] <description>")
def _chosen(count: Quantity, description: Description) -> Subject:
    return _subject(Who.CHOICE, description, count)


@rule("thing", "another <description>")
def _another(description: Description) -> Subject:
    return _subject(Who.CHOICE, description, more=(Relation.OTHER,))


@rule("thing", "<extent> [of (them|those (cards|creatures)|the (revealed|exiled) cards)]")
def _some_of_them(count: Quantity) -> Subject:
    return Subject(Who.CHOICE, count=count, origin=Origin(Pile.SEEN))


@rule("thing", "the top [<count>] cards of <whose> library", "<count> cards from the top of <whose> library")
def _top_cards(count: Quantity | None, owner: Who) -> Subject:
    return Subject(Who.CHOICE, count=count or 1, origin=Origin(Pile.TOP, owner))


@rule("thing", "cards equal to <quantity> from the top of <whose> library")
def _computed_top_cards(count: Quantity, owner: Who) -> Subject:
    return _top_cards(count, owner)


@rule("thing", "<whose> <zone_name>")
def _whole_zone(owner: Who, zone: Zone) -> Subject:
    return _each(Description((), Origin(zone, owner)))


series("things", "<thing>")

# What can be dealt damage

same("recipient", "<player>", "<thing>")
phrases("recipient", {
    "(any [other] target|[(another|a third)] target)": Subject(Who.TARGET, ANY_TARGET),
    "[each of] <extent> [other] targets": Subject(Who.TARGETS, ANY_TARGET),
    "target (player|opponent) or (planeswalker|battle)": Subject(Who.TARGET, _PLAYER_OR_PLANESWALKER),
    "target (player , planeswalker , or battle|<noun> or (player|opponent))": Subject(Who.TARGET, ANY_TARGET),
    "(the|that) player or planeswalker (it|~|that creature) ('s|is) attacking": Subject(Who.OPPONENT),
    "that player or planeswalker": Subject(Who.THAT_PLAYER),
    "that (permanent|creature) or player": IT,
    "itself": IT,
})  # fmt: skip
series("recipients", "<recipient>", "(and|,|, and|and to)")
