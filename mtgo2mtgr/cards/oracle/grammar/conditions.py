"""Conditions, which follow "if", "unless" or "as long as"."""

from ...terms import (
    ANYTHING,
    AllOf,
    AtLeast,
    CastWith,
    Circumstance,
    Comparison,
    Condition,
    Count,
    Deed,
    Filter,
    HasCounter,
    ItIs,
    Measure,
    NthTime,
    Quantity,
    Relation,
    SourceIs,
    Sum,
    Tally,
    Total,
    Unless,
    Value,
    Who,
    Zone,
    negated,
    times,
)
from ..steps import Origin, Subject
from .amounts import count_of, fates, life_of
from .descriptions import WHOSE, Description, Terms
from .rules import alike, phrases, rule, same

Limit = tuple[Comparison, Quantity]

_DID = Circumstance.DID
_FROM_A_GRAVEYARD = CastWith(("flashback", "escape", "harmonize", "jump-start", "retrace", "disturb", "mayhem"))
_ANY = (Comparison.AT_LEAST, 1)


def within(quantity: Quantity, limit: Limit) -> Condition:
    comparison, bound = limit
    if Value.UNREAD in (quantity, bound):
        return Circumstance.UNREAD
    if not isinstance(bound, int):
        quantity = Sum((quantity, times(-1, bound)))
        bound = 0
    reached = AtLeast(quantity, bound)
    not_passed = Unless(AtLeast(quantity, bound + 1))
    if comparison is Comparison.AT_LEAST:
        return reached
    return not_passed if comparison is Comparison.AT_MOST else AllOf((reached, not_passed))


def either(first: Condition, second: Condition) -> Condition:
    return Unless(AllOf((negated(first), negated(second))))


def _more_than(first: Quantity, second: Quantity) -> Condition:
    return AtLeast(Sum((first, times(-1, second))), 1)


phrases("condition", {
    "?": Circumstance.UNREAD,
    "<player> (do|search (your|their) library this way)": _DID,
    "(<player> (don't|can't)|no one does)": Unless(_DID),
    "(<player> is dealt damage|damage is (dealt|prevented)) this way": _DID,
    "(~|it) was (kicked|bargained)": Circumstance.KICKED,
    "(~|it) wasn't kicked": Unless(Circumstance.KICKED),
    "the gift was promised": Circumstance.KICKED,
    "the gift wasn't promised": Unless(Circumstance.KICKED),
    "(~|it) escaped": CastWith(("escape",)),
    "((~|it) was cast|you cast (~|it)) from (a|your) graveyard": _FROM_A_GRAVEYARD,
    "((~|it) was cast|you cast (~|it)) from anywhere other than your hand": _FROM_A_GRAVEYARD,
    "((~|it) was cast|you cast (~|it)) [from your hand]": Circumstance.CAST,
    "you cast ~ during your main phase": Circumstance.YOUR_TURN,
    "((~ 's|its) additional cost was paid|evidence was collected|a <kinds> was beheld)": CastWith(("additional",)),
    "it 's your turn": Circumstance.YOUR_TURN,
    "it 's (not your|an opponent 's) turn": Unless(Circumstance.YOUR_TURN),
    "it 's your first , second , or third turn of the game": Unless(AtLeast(Value.TURNS, 4)),
    "you attacked this turn": AtLeast(Tally(Deed.ATTACKED), 1),
    "you ('ve|have) committed a crime this turn": AtLeast(Tally(Deed.COMMITTED_CRIME), 1),
    "you have the city 's blessing": AtLeast(Count(Zone.BATTLEFIELD, Filter((Relation.YOURS,))), 10),
    "(~|it) is [still] on the battlefield": Circumstance.TAKEN_AS_MET,
    "~ is (monstrous|renowned)": SourceIs(Filter((HasCounter("+1/+1"),))),
    "(it|<earlier>) (was|wasn't) cast this way": Circumstance.UNSEEN,
    "both targets is still legal as this ability resolve": Circumstance.TAKEN_AS_MET,
    "you have a full party": AtLeast(Value.PARTY, 4),
    "(~|it) entered this turn": SourceIs(Filter((Relation.NEW,))),
    "you (control|controlled) (it|that <noun>)": ItIs(Filter((Relation.YOURS,))),
    "you (win|won) the flip": Circumstance.WON_FLIP,
    "you lose the flip": Unless(Circumstance.WON_FLIP),
    "(MANA|no mana) was spent to cast (~|it|that spell)": Circumstance.UNSEEN,
        "(at least <count> [<color>]|<count> or more) mana was spent to cast (~|it|that spell)": Circumstance.UNSEEN,
    "(you (win|won)|<player> choose so)": Circumstance.UNSEEN,
    "you have two or more opponents": AtLeast(0, 1),
    "an opponent have more life than you": _more_than(Value.OPPONENTS_LIFE, Value.LIFE),
    "you have more life than (an|each) opponent": _more_than(Value.LIFE, Value.OPPONENTS_LIFE),
})  # fmt: skip
phrases("nth", {"first": 1, "second": 2, "third": 3, "fourth": 4})

same("how_many", "<limit>")
phrases("how_many", {"no": (Comparison.AT_MOST, 0), "any": _ANY})


def _some(limit: Limit | None) -> Limit:
    """Before a noun, "a" and "three" mean at least so many."""
    if limit is None:
        return _ANY
    comparison, bound = limit
    return (Comparison.AT_LEAST, bound) if comparison is Comparison.EXACTLY and bound == 1 else limit


@rule("condition", "<condition> and [if] <condition>")
def _both(first: Condition, second: Condition) -> Condition:
    return AllOf((first, second))


rule("condition", "<condition> or [if] <condition>")(either)


@rule("condition", "(~ 's|its|her|the) KEYWORD cost was paid [this turn]", "~ was cast using KEYWORD")
def _cost_paid(keyword: str) -> Condition:
    return CastWith((keyword,))


@rule("condition", "(this is|it 's) the <nth> time [this ability have resolved this turn]")
def _nth_time(number: int) -> Condition:
    return NthTime(number)


# What an object is


def _is(thing: Subject, terms: Terms) -> Condition:
    if thing.who is Who.IT:
        return ItIs(Filter(terms))
    if thing.who in (Who.SELF, Who.ATTACHED):
        return SourceIs(Filter(terms), attached=thing.who is Who.ATTACHED)
    return Circumstance.UNREAD


rule("condition", "<thing> (is|'s|was) <state>")(_is)
same("state", "<adjectives>")


@rule("state", "a <description>")
def _being_a(description: Description) -> Terms:
    return description.terms


@rule("state", "attached to a <description>")
def _attached(description: Description) -> Terms:
    return (Relation.ATTACHING,)


@rule("condition", "<thing> (isn't|wasn't|'s not) <state>")
def _is_not(thing: Subject, terms: Terms) -> Condition:
    return negated(_is(thing, terms))


@rule("condition", "<description> have total <measure> <limit>")
def _have_a_total(description: Description, measure: Measure, limit: Limit) -> Condition:
    return within(Total(measure, description.what), limit)


@rule("condition", "<thing> (have|had) <qualities>")
def _has(thing: Subject, terms: Terms) -> Condition:
    return _is(thing, terms)


@rule("condition", "<thing> don't have <qualities>")
def _has_not(thing: Subject, terms: Terms) -> Condition:
    return negated(_is(thing, terms))


@rule("condition", "<thing> (have|had) <how_many> <counter> on (it|her)")
def _has_counters(thing: Subject, limit: Limit, name: str) -> Condition:
    if _some(limit) == _ANY:
        return _is(thing, (HasCounter(name),))
    return within(Value.COUNTERS if thing.who is Who.SELF else Value.ITS_COUNTERS, limit)


@rule("condition", "it targets a <description>")
def _targets(description: Description) -> Condition:
    return ItIs(description.what)


@rule("condition", "a <description> (is|was) <moved> this way")
def _was_moved(description: Description, verb: None) -> Condition:
    return AllOf((_DID, ItIs(description.what))) if description.terms else _DID


@rule("condition", "<player> <moves> a <description> [(onto the battlefield|into your hand)] this way")
def _moved(player: Subject, verb: None, description: Description) -> Condition:
    return _was_moved(description, verb)


alike("moved", None, "(<seen>|destroyed|sacrificed|returned|countered|dealt damage|tapped)")
alike("moves", None, "(<moved>|put|exile|return|discard|reveal|sacrifice|mill)")

# How many there are

rule("condition", "<quantity> is <limit>")(within)


@rule("having", "<how_many> <description>")
def _having(limit: Limit, description: Description) -> list[tuple[Limit, Description]]:
    return [(_some(limit), description)]


@rule("having", "another <description>")
def _having_another(description: Description) -> list[tuple[Limit, Description]]:
    return [(_ANY, Description((Relation.OTHER, *description.terms), description.origin))]


@rule("having", "<having> and <having>")
def _having_both(first: list[tuple[Limit, Description]], second: list[tuple[Limit, Description]]) -> object:
    """The place that is named last holds for both."""
    origin = second[-1][1].origin
    return [*((limit, Description(description.terms, origin)) for limit, description in first), *second]


def _all(conditions: list[Condition]) -> Condition:
    return conditions[0] if len(conditions) == 1 else AllOf(tuple(conditions))


@rule("condition", "there (is|'s) <having>")
def _there_are(having: list[tuple[Limit, Description]]) -> Condition:
    return _all([within(count_of(description), limit) for limit, description in having])


@rule("condition", "<player> (control|controlled|have) <having> [as you cast ~]")
def _controls(player: Subject, having: list[tuple[Limit, Description]]) -> Condition:
    own = [(limit, _of(player, description)) for limit, description in having]
    return _there_are(own)


def _of(player: Subject, description: Description) -> Description:
    if description.origin.place is Zone.BATTLEFIELD:
        return Description((*description.terms, *WHOSE[player.who]))
    return Description(description.terms, Origin(description.origin.place, player.who))


@rule("condition", "<player> don't control <having>")
def _controls_not(player: Subject, having: list[tuple[Limit, Description]]) -> Condition:
    return negated(_controls(player, having))


@rule("condition", "<how_many> <kinds> is in <zone>")
def _are_in(limit: Limit, kinds: Terms, origin: Origin) -> Condition:
    return within(count_of(Description(kinds, origin)), _some(limit))


@rule("condition", "there is <how_many> <counted>")
def _there_are_counted(limit: Limit, quantity: Quantity) -> Condition:
    return within(quantity, _some(limit))


@rule("condition", "<player> have <limit> life")
def _has_life(player: Subject, limit: Limit) -> Condition:
    if player.who is Who.PLAYERS:
        return either(within(Value.LIFE, limit), within(Value.OPPONENTS_LIFE, limit))
    return within(life_of(player.who), limit)


@rule("condition", "you have at least <count> life more than your starting life total")
def _has_gained(amount: Quantity) -> Condition:
    return within(Sum((Value.LIFE, times(-1, Value.STARTING_LIFE))), (Comparison.AT_LEAST, amount))


@rule("condition", "(an opponent|its controller) have <how_many> COUNTER")
def _is_poisoned(limit: Limit, name: str) -> Condition:
    return within(Value.OPPONENTS_POISON if name == "poison" else Value.UNREAD, limit)


@rule("condition", "<player> (control|have) more <description> than <player> [do]")
def _has_more(first: Subject, description: Description, second: Subject) -> Condition:
    return _more_than(count_of(_of(first, description)), count_of(_of(second, description)))


# What has happened in the turn


@rule("condition", "<player> [have] <deed> <having> this turn")
def _has_done(player: Subject, deed: Deed, having: list[tuple[Limit, Description]]) -> Condition:
    return _all([within(Tally(deed, player.who, description.what), limit) for limit, description in having])


@rule("condition", "<player> (haven't|didn't) <deed> <having> this turn")
def _has_not_done(player: Subject, deed: Deed, having: list[tuple[Limit, Description]]) -> Condition:
    return negated(_has_done(player, deed, having))


@rule("condition", "<player> [have] <life_deed> [<limit>] life this turn")
def _life_has_changed(player: Subject, deed: Deed, limit: Limit | None) -> Condition:
    return within(Tally(deed, player.who, ANYTHING), _some(limit))


@rule("condition", "<player> (was|have been) dealt damage this turn")
def _was_dealt_damage(player: Subject) -> Condition:
    return AtLeast(Tally(Deed.LOST_LIFE, player.who), 1)


@rule("condition", "[you had] <having> <fate> [<control>] this turn")
def _has_happened(having: list[tuple[Limit, Description]], deed: Deed, controller: Who | None) -> Condition:
    return _all([within(fates(description, deed, controller), limit) for limit, description in having])
