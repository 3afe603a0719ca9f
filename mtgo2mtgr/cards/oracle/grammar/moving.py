"""Objects that change zones. moves.py works out which effect each move is."""

from dataclasses import replace

from .... import limits
from ... import effects as fx
from ...terms import Count, Duration, Filter, Fraction, InLibrary, Quantity, Relation, Sum, Value, Who, Zone, times
from ..steps import Move, Origin, Pile, Place, Rider, Steps, Subject, Unfollowed
from .amounts import Scale, scaled
from .descriptions import Description, Terms
from .rules import NotUnderstood, alike, phrases, rule, same

_EXILE = Place(Zone.EXILE)
_OWN = (Who.SELF, Who.IT, Who.ATTACHED)

# Where to

same("place", "(to|onto|into|on|in) <destination>")
alike("owners", None, "(<whose>|(its|their|her) owner 's)")
phrases("destination", {
    "[<owners>] hand": Place(Zone.HAND),
    "<owners> graveyard": Place(Zone.GRAVEYARD),
    "the battlefield": Place(Zone.BATTLEFIELD),
    "[the] top [of <owners> library]": Place(InLibrary.TOP),
    "the bottom [of <owners> library]": Place(InLibrary.BOTTOM),
    "[(their|your) choice of] the top or [on the] bottom of <owners> library": Place(InLibrary.BOTTOM),
    "<owners> library (<nth>|fifth|sixth|seventh) from the top [or on the bottom]": Place(InLibrary.BOTTOM),
})  # fmt: skip
phrases("manner", {
    "tapped": {"tapped": True},
    "attacking [(that (player|opponent))]": {"attacking": True},
    "(transformed|converted|flipped)": {"transformed": True},
    "under your control": {"to_you": True},
    "under ((its|their|her) owner 's|their|its controller 's|that player 's) control": {},
    "in (any|a random) order": {},
})  # fmt: skip


@rule("manner", "with <counters> on (it|them|her|each of them)")
def _with_counters(counters: list[fx.AddCounters]) -> dict[str, object]:
    return {"afterwards": tuple(replace(each, who=Who.IT) for each in counters)}


@rule("manner", "attached to <thing>")
def _attached(host: Subject) -> dict[str, object]:
    return {"afterwards": (fx.Choose(who=Who.IT), host.given(fx.Attach(of_chosen=True)))}


@rule("place", "<place> [and] <manner>")
def _in_a_manner(place: Place, manner: dict[str, bool]) -> Place:
    return replace(place, **manner)  # type: ignore[arg-type]


# Moves

rule("moves_to", "<things> [back] <place>")(lambda things, place: [Move(thing, place) for thing in things])
same("action", "(put|return) <moves_to>")


@rule("moves_to", "<moves_to> (,|and|, and) <moves_to>")
def _several_moves(first: Steps, second: Steps) -> Steps:
    return [*first, *second]


@rule("action", "(put|return) <place> <thing>")
def _place_first(place: Place, thing: Subject) -> Steps:
    return [Move(thing, place)]


@rule("action", "return from <zone> <place> <thing>")
def _origin_first(origin: Origin, place: Place, thing: Subject) -> Steps:
    return [Move(replace(thing, origin=origin), place)]


@rule("action", "exile <things> [face (down|up)] [with <counters> on (it|them)]")
def _exile(things: list[Subject], counters: object) -> Steps:
    return [Move(thing, _EXILE) for thing in things]


@rule("action", "airbend <thing>")
def _airbend(thing: Subject) -> Steps:
    return [thing.given(fx.Exile(playable=Duration.ALWAYS))]


@rule("action", "shuffle ~ into your library from <zone>")
def _shuffle_itself_away(origin: Origin) -> Steps:
    return [Move(Subject(Who.SELF, origin=origin), Place(InLibrary.SHUFFLED))]


@rule("action", "shuffle <things> into <owners> library")
def _shuffle_away(things: list[Subject], owner: None) -> Steps:
    return [Move(thing, Place(InLibrary.SHUFFLED)) for thing in things]


@rule("fact", "(the owner of <thing>|<thing> 's owner) put it <place>")
def _owner_puts(thing: Subject, place: Place) -> Steps:
    return [Move(thing, place)]


@rule("fact", "(the owner of <thing>|<thing> 's owner) shuffle it into their library")
def _owner_shuffles(thing: Subject) -> Steps:
    return [Move(thing, Place(InLibrary.SHUFFLED))]


@rule("action", "destroy <things>")
def _destroy(things: list[Subject]) -> Steps:
    if any(thing.origin.place is Pile.REST for thing in things):
        raise NotUnderstood
    return [thing.given(fx.Destroy()) for thing in things]


alike(
    "fact",
    [Rider((fx.Destroy,), {"regenerable": False})],
    "(it|they|<earlier>|a <kinds> destroyed this way) can't be regenerated",
)


@rule("action", "sacrifice <things> [<scale>]")
def _sacrifice(things: list[Subject], scale: Scale | None) -> Steps:
    steps: Steps = []
    for thing in things:
        if thing.origin.place is not Zone.BATTLEFIELD:
            raise NotUnderstood
        if thing.who in (Who.TARGET, Who.TARGETS):  # a sacrifice with a target is one that a player makes
            steps += [thing.given(fx.Choose()), fx.Sacrifice(who=Who.IT)]
        elif thing.who in _OWN:
            steps.append(thing.given(fx.Sacrifice()))
        else:
            count = Value.ALL if thing.who is Who.EACH else scaled(thing.count, scale)
            steps.append(fx.Sacrifice(who=Who.YOU, what=thing.what, count=count))
    return steps


@rule("action", "sacrifice half (the|of the) <description> [<rounded>]")
def _sacrifice_half(description: Description, rounds_up: bool | None) -> Steps:
    half = Fraction(Count(Zone.BATTLEFIELD, description.what), rounds_up=bool(rounds_up))
    return [fx.Sacrifice(who=Who.YOU, what=description.what, count=half)]


@rule("action", "choose <things> from among the <description> , then sacrifice the rest")
def _sacrifice_the_rest(kept: list[Subject], description: Description) -> Steps:
    """The player keeps one of each kind that they have."""
    what = description.what
    spared = Sum(tuple(_one_if_any(what.plus(*each.what.terms)) for each in kept))
    return [fx.Sacrifice(who=Who.YOU, what=what, count=Sum((Count(Zone.BATTLEFIELD, what), times(-1, spared))))]


def _one_if_any(what: Filter) -> Quantity:
    return Fraction(Count(Zone.BATTLEFIELD, what), limits.NUMBER, rounds_up=True)


@rule("fact", "<thing> 's controller sacrifice it")
def _controller_sacrifices(thing: Subject) -> Steps:
    return _sacrifice([thing], None)


phrases("action", {
    "forage": [Unfollowed((fx.Stake.BATTLEFIELD, fx.Stake.GRAVEYARD))],
    "collect evidence <count>": [fx.Exile(from_graveyard=True, who=Who.CHOICE, count=Value.ANY_NUMBER)],
    "end the turn": [fx.Exile(who=Who.SELF)],
})  # fmt: skip

alike("fact", [fx.Sacrifice(who=Who.SELF)], "the controller of the permanent it become sacrifice it")

# Exile in place of the graveyard


@rule("statement", "if <thing> would be put into <whose> graveyard [from anywhere] [<duration>] , <exile_instead>")
def _instead_of_the_graveyard(thing: Subject, owner: Who, duration: Duration | None, exile: None) -> Steps:
    if thing.who is Who.SELF:
        return [fx.ExileInstead(who=Who.SELF)]
    if thing.who is not Who.CHOICE:  # a spell that this one lets you cast
        return []
    return [fx.ExileInstead(who=owner, what=thing.what, duration=duration or Duration.ALWAYS)]


@rule("statement", "if a <kinds> dealt damage [this turn] by <thing> [this turn] would die , <exile_instead>")
def _exiled_if_damaged(kinds: Terms, dealer: Subject, exile: None) -> Steps:
    what = Filter((*kinds, Relation.DAMAGED, Relation.THEIRS))
    return [fx.ExileInstead(only_dying=True, who=Who.PLAYERS, what=what)]


@rule("statement", "if <thing> would die [<duration>] , <exile_instead>")
def _instead_of_dying(thing: Subject, duration: Duration | None, exile: None) -> Steps:
    what = thing.what.plus(Relation.ITSELF) if thing.who is Who.SELF else thing.what
    if thing.who not in (Who.SELF, Who.CHOICE):
        raise NotUnderstood
    return [fx.ExileInstead(only_dying=True, who=Who.PLAYERS, what=what, duration=duration or Duration.ALWAYS)]


alike(
    "statement",
    [],
    "if a <kinds> cast [from your graveyard] this way would be put into <whose> graveyard , <exile_instead>",
)
alike("exile_instead", None, "[instead] exile (it|that card) [with <counters> on it] [instead]")
alike(
    "statement",
    [fx.Pump((0), 0, (fx.EXILED_ON_LEAVING,), who=Who.IT)],
    "if (it|<earlier>|~) would leave the battlefield , exile it instead [of putting it anywhere else]",
)
