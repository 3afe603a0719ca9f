"""Descriptions of objects, such as "nonblack creature you control with flying"."""

from dataclasses import dataclass

from ...mana_costs import read_mana_cost
from ...model import CARD_TYPES, COLORS
from ...terms import (
    AnyOf,
    Both,
    Bound,
    CardType,
    Comparison,
    Filter,
    Greatest,
    HasCounter,
    HasName,
    Measure,
    Not,
    Quantity,
    Relation,
    Sum,
    Term,
    Trait,
    Value,
    Who,
    Zone,
)
from ..steps import ON_THE_BATTLEFIELD, Origin, Pile, Subject
from .rules import alike, phrases, rule, same, series

Terms = tuple[Term, ...]

WHOSE: dict[Who, Terms] = {
    Who.YOU: (Relation.YOURS,),
    Who.OPPONENT: (Relation.THEIRS,),
    Who.TARGET: (Relation.TARGET_PLAYERS,),
    Who.TARGETS: (Relation.TARGET_PLAYERS,),
    Who.THAT_PLAYER: (Relation.THAT_PLAYERS,),
    Who.CONTROLLER: (Relation.THAT_PLAYERS,),
    Who.PLAYERS: (),
}
"""What picks out a player's objects."""

_TYPES = {word: CardType(word) for word in sorted(CARD_TYPES)}
_TRAITS = (*COLORS.values(), "colorless", "multicolored", "monocolored", "basic", "legendary", "snow", "historic")
_STATES: dict[str, Term] = {
    "attacking": Relation.ATTACKING,
    "blocking": Relation.BLOCKING,
    "blocked": Relation.BLOCKED,
    "unblocked": Both((Relation.ATTACKING, Not(Relation.BLOCKED))),
    "tapped": Relation.TAPPED,
    "untapped": Not(Relation.TAPPED),
    "enchanted": Relation.ENCHANTED,
    "equipped": Relation.EQUIPPED,
    "modified": Relation.MODIFIED,
    "face-down": Relation.FACE_DOWN,
    "face-up": Not(Relation.FACE_DOWN),
    "other": Relation.OTHER,
}
_WORDS = _TYPES | _STATES | {"token": Relation.TOKEN, "permanent": Relation.PERMANENT}
_OUTLAW = AnyOf(tuple(map(Trait, ("assassin", "mercenary", "pirate", "rogue", "warlock"))))


@dataclass(frozen=True)
class Description:
    """Which objects, and where they are."""

    terms: Terms = ()
    origin: Origin = ON_THE_BATTLEFIELD

    @property
    def what(self) -> Filter:
        return Filter(self.terms)


@dataclass(frozen=True)
class Kind:
    """One side of an "or": some adjectives, and then some nouns."""

    adjectives: Terms
    nouns: Terms


def any_of(terms: list[Term]) -> Term:
    return terms[0] if len(terms) == 1 else AnyOf(tuple(terms))


def _both(terms: Terms) -> Term:
    return terms[0] if len(terms) == 1 else Both(terms)


# The words before the noun, and the noun

phrases("color", {color: color for color in COLORS.values()})
phrases("adjective", _STATES | {word: Trait(word) for word in _TRAITS})
alike("adjective", Relation.UNREAD, "(suspected|goaded|kicked|transformed|double-faced|exiled|suspended)")
phrases("noun", {word: (term,) for word, term in _WORDS.items() if word not in _STATES})
phrases("noun", {"(card|spell|source)": (), "commander": (Trait("commander"),), "outlaw": (_OUTLAW,)})
series("either_adjective", "<adjective>", "(or|and|,|, or|, and)")


@rule("adjective", "NON")
def _non(word: str) -> Term:
    return Not(_OUTLAW if word == "outlaw" else _WORDS.get(word, Trait(word)))


@rule("noun", "SUBTYPE")
def _subtype(word: str) -> Terms:
    return (Trait(word),)


@rule("adjectives", "[<adjectives>] <either_adjective>")
def _adjectives(earlier: Terms | None, either: list[Term]) -> Terms:
    """Join adjectives. In "nonartifact, nonblack creature" the comma is no "or"."""
    if all(isinstance(term, Not) for term in either):
        return (*(earlier or ()), *either)
    return (*(earlier or ()), any_of(either))


@rule("nouns", "[<nouns>] <noun>")
def _nouns(earlier: Terms | None, noun: Terms) -> Terms:
    return (*(earlier or ()), *noun)


@rule("kind", "[<adjectives>] <nouns>")
def _kind(adjectives: Terms | None, nouns: Terms) -> Kind:
    return Kind(adjectives or (), nouns)


series("kind_list", "<kind>", ",")


@rule("kinds", "<kind>")
def _one_kind(kind: Kind) -> Terms:
    return (*kind.adjectives, *kind.nouns)


@rule("kinds", "<kind_list> [,] (or|and) <kind>", "<kind_list> [,] or a <kind>")
def _several_kinds(earlier: list[Kind], last: Kind) -> Terms:
    """The first one's adjectives hold for all, as in "tapped artifact or creature", unless the rest have some."""
    first, *others = (*earlier, last)
    shared = first.adjectives
    is_basic_land = first.nouns == (CardType("land"),) and shared == (Trait("basic"),)
    if is_basic_land or any(kind.adjectives for kind in others):
        shared = tuple(term for term in shared if term is Relation.OTHER)
    sides = [(*(term for term in kind.adjectives if term not in shared), *kind.nouns) for kind in (first, *others)]
    if not all(sides):  # such as "spell or permanent"
        return shared
    if len(sides[0]) == 1 and len(sides[-1]) == 2 and _ends_in_a_shared_noun(last):
        return (*shared, AnyOf(tuple(side[0] for side in sides)), sides[-1][1])
    return (*shared, AnyOf(tuple(map(_both, sides))))


def _ends_in_a_shared_noun(kind: Kind) -> bool:
    """Whether the last noun belongs to each alternative, as in "Elf or Druid creature"."""
    return not kind.adjectives and (isinstance(kind.nouns[0], Trait) or kind.nouns[1] is Relation.TOKEN)


# The words after the noun


@rule("description", "<kinds>")
def _plain(terms: Terms) -> Description:
    return Description(terms)


@rule("description", "<description> <qualifier>")
def _qualified(description: Description, qualifier: Terms | Origin) -> Description:
    if isinstance(qualifier, Origin):
        return Description(description.terms, qualifier)
    last = description.terms[-1] if description.terms else None
    if isinstance(last, Not) and _is_an_exception(last, description.terms):
        exception = Not(Both((*_parts(last.term), *qualifier)))
        return Description((*description.terms[:-1], exception), description.origin)
    return Description((*description.terms, *qualifier), description.origin)


def _parts(term: Term) -> Terms:
    return term.terms if isinstance(term, Both) else (term,)


def _is_an_exception(negation: Not, terms: Terms) -> bool:
    """In "each creature except for creatures you control", the last words belong to the exception."""
    return _parts(negation.term)[0] in terms


@rule("qualifier", "<player> (control|own|controlled|both own and control)")
def _of_a_player(player: Subject) -> Terms:
    return WHOSE[player.who]


same("qualifier", "(in|from) <zone>", "with <qualities>", "that have <qualities>")
phrases("qualifier", {
    "you (don't control|don't own)": (Relation.THEIRS,),
    "you (own and control|already control)": (Relation.YOURS,),
    "with the chosen name": (Relation.CHOSEN,),
    "from the battlefield": (),
    "attached to (a <kinds>|<earlier>|<host>|target <kinds>)": (Relation.UNREAD,),
    "that target <thing>": (Relation.UNREAD,),
    "from [(your|their)] <zone_name> or [from] (exile|<zone_name>)": (Relation.UNREAD,),
    "that (isn't on the battlefield|each have a different <measure> [<limit>])": (Relation.UNREAD,),
    "[(you|they)] (destroyed|sacrificed|tapped|returned) this way": (Relation.IT,),
    "<player> controlled as you cast ~": (Relation.YOURS,),
    "chosen by <player>": (),
    "(on the battlefield|of (their|your|its controller 's|an opponent 's|that player 's) choice|of any kind)": (),
    "[chosen] at random": (),
    "other than ~": (Relation.OTHER,),
    "other than that <kinds>": (Not(Relation.IT),),
    "(except for|other than) (enchanted|equipped) <noun>": (Not(Relation.HOST),),
    "named ~": (Relation.NAMESAKE,),
    "of (the chosen|that) (type|color|creature type)": (Relation.CHOSEN,),
    "of the (creature type|color) of your choice": (Relation.CHOSEN,),
    "that entered this turn": (Relation.NEW,),
    "that (was|have been) dealt damage this turn": (Relation.DAMAGED,),
    "that ('s|is) one or more colors": (Not(Trait("colorless")),),
    "[that 's] attacking you [or a planeswalker you control]": (Relation.ATTACKING,),
        "[that 's] attacking (an opponent|one of your opponents)": (Relation.ATTACKING,),
    "(blocking|blocked by|blocking or blocked by) (~|it)": (Relation.OPPOSING,),
    "(~|it) ('s|is) blocking": (Relation.OPPOSING,),
    "attached to (~|it)": (Relation.ATTACHED,),
    "exiled with (~|it)": Origin(Pile.LINKED),
    "(in|from) graveyards and libraries": Origin(Zone.LIBRARY),
    "from among (them|those <kinds>)": Origin(Pile.SEEN),
        "from among the ((revealed|milled|exiled|other) cards|cards <seen> this way)": Origin(Pile.SEEN),
    "[(you|they)] <seen> this way": Origin(Pile.SEEN),
    "from it": Origin(Pile.SEEN),
    "?": (Relation.UNREAD,),
})  # fmt: skip
alike("seen", None, "(revealed|milled|exiled|discarded|put into (a|your) graveyard)")


@rule("qualifier", "named NAME")
def _named(name: str) -> Terms:
    return (HasName(name),)


@rule("qualifier", "without <qualities>", "that don't have <qualities>")
def _without(qualities: Terms) -> Terms:
    return (Not(_both(qualities)),)


@rule("qualifier", "that ('s|is) <being>")
def _that_is(terms: Terms) -> Terms:
    return terms


@rule("qualifier", "that (isn't|'s not) <being>", "(except for|other than) <being>")
def _that_is_not(terms: Terms) -> Terms:
    return (Not(_both(terms)),) if terms else ()


same("being", "[a] <kinds>", "<adjectives>")


@rule("qualities", "<quality>")
def _one_quality(quality: Term) -> Terms:
    return (quality,)


@rule("qualities", "<qualities> (or|, or|,) [with] <quality>")
def _either_quality(earlier: Terms, quality: Term) -> Terms:
    return (AnyOf((*earlier, quality)),)


@rule("qualities", "<qualities> and <quality>")
def _both_qualities(earlier: Terms, quality: Term) -> Terms:
    return (*earlier, quality)


@rule("quality", "KEYWORD")
def _keyword(keyword: str) -> Term:
    return Trait(keyword)


@rule("quality", "[(a|one or more)] <counter> on (it|them)")
def _has_counter(name: str) -> Term:
    return HasCounter(name)


@rule("quality", "no <counter> on (it|them)")
def _has_no_counter(name: str) -> Term:
    return Not(HasCounter(name))


phrases("quality", {
    "a basic land type": AnyOf(tuple(map(Trait, ("plain", "island", "swamp", "mountain", "forest")))),
    "(the same name as (it|that <kinds>|the <kinds>)|that name)": Relation.ITS_NAMESAKE,
    "the same name as ~": Relation.NAMESAKE,
    "(different names|total <measure> <limit>|lesser <measure>|greater <measure>)": Relation.UNREAD,
})  # fmt: skip
phrases("measure", {"power": Measure.POWER, "toughness": Measure.TOUGHNESS, "mana value": Measure.MANA_VALUE})


@rule("quality", "<measure> <limit>")
def _bound(measure: Measure, limit: tuple[Comparison, Quantity]) -> Term:
    return Relation.UNREAD if limit[1] is Value.UNREAD else Bound(measure, *limit)


@rule("quality", "the (greatest|highest) <measure> [among <description>]")
def _greatest(measure: Measure, among: Description | None) -> Term:
    rivals = among.what if among else Filter((CardType("creature"),))
    return Bound(measure, Comparison.AT_LEAST, Greatest(measure, rivals))


@rule("quality", "mana cost MANA or MANA")
def _of_a_low_cost(lower: str, higher: str) -> Term:
    return Bound(Measure.MANA_VALUE, Comparison.AT_MOST, read_mana_cost(higher).total)


@rule("quality", "power or toughness <limit>")
def _either_bound(limit: tuple[Comparison, Quantity]) -> Term:
    return AnyOf((Bound(Measure.POWER, *limit), Bound(Measure.TOUGHNESS, *limit)))


@rule("limit", "<count> or (less|fewer)", "less than or equal to <quantity>")
def _at_most(limit: Quantity) -> tuple[Comparison, Quantity]:
    return Comparison.AT_MOST, limit


@rule("limit", "<count> or (greater|more)", "(greater than or equal to|at least) <quantity>")
def _at_least(limit: Quantity) -> tuple[Comparison, Quantity]:
    return Comparison.AT_LEAST, limit


@rule("limit", "(less|fewer) than <quantity>")
def _less_than(limit: Quantity) -> tuple[Comparison, Quantity]:
    return Comparison.AT_MOST, Sum((limit, -1))


@rule("limit", "(greater|more) than <quantity>")
def _greater_than(limit: Quantity) -> tuple[Comparison, Quantity]:
    return Comparison.AT_LEAST, Sum((limit, 1))


@rule("limit", "[exactly] <count>", "equal to <quantity>")
def _exactly(limit: Quantity) -> tuple[Comparison, Quantity]:
    return Comparison.EXACTLY, limit


# Zones

phrases("zone_name", {zone.value: zone for zone in (Zone.GRAVEYARD, Zone.HAND, Zone.LIBRARY)})
phrases("zone", {
    "exile": Origin(Zone.EXILE),
    "outside the game": Origin(Zone.SIDEBOARD, Who.YOU),
    "the command zone": Origin(Zone.COMMAND),
})  # fmt: skip
phrases("whose", {"all opponents 's": Who.OPPONENT})
phrases("whose", {"your": Who.YOU, "their": Who.THAT_PLAYER, "(a [single]|all|each|any|the)": Who.PLAYERS})


@rule("whose", "<player> 's")
def _a_players(player: Subject) -> Who:
    return player.who


@rule("zone", "[<whose>] <zone_name>")
def _zone(owner: Who | None, zone: Zone) -> Origin:
    return Origin(zone, owner or Who.PLAYERS)
