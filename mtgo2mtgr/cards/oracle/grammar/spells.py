"""What is done to spells, and cards that may be cast."""

from ... import effects as fx
from ...terms import ANYTHING, Duration, InLibrary, Value, Who, Zone
from ..steps import LetPlay, Place, Rider, Steps, Subject
from .rules import alike, phrases, rule, same


@rule("action", "counter <thing>")
def _counter(thing: Subject) -> Steps:
    return [thing.given(fx.Counter())]


alike("thing", Subject(Who.IT), "that (ability|spell or ability)")
same("elsewhere", "put (it|that card) <place>")
alike("elsewhere", Place(Zone.EXILE), "exile it [with <counters> on it]")


@rule(
    "statement",
    "if (that|a) <kinds> is countered this way , <elsewhere> instead of [putting it] into <owners> graveyard",
)
def _countered_elsewhere(kinds: object, place: Place, owner: None) -> Steps:
    zone = Zone.LIBRARY if isinstance(place.to, InLibrary) else place.to
    return [Rider((fx.Counter,), {"to": zone})]


@rule("action", "copy <thing> [(twice|<count> times)]")
def _copy(thing: Subject, *repeats: object) -> Steps:
    return [thing.given(fx.CopySpell())]


phrases("action", {
    "copy it for each [other] <kinds> [you have] cast before it this turn": [fx.Storm(who=Who.YOU, count=Value.ALL)],
    "copy it for each time you paid": [fx.Replicate(who=Who.YOU)],
    "discover <count>": [fx.Cascade(who=Who.YOU)],
    "choose (a new target|new targets) for (<thing>|that copy|the additional copy)": [],
    "change (the|a) target of <thing> [with a single target] [to ~]": [],
})  # fmt: skip


@rule("fact", "NUMBER spells cast before (~|it) [this turn]")
def _storm_count(count: int) -> Steps:
    """Read storm as older logs quote it."""
    return [fx.Storm(who=Who.YOU, count=count)]


alike("for_free", True, "without paying (its|their) mana cost")


@rule("action", "(cast|play) <things> [<duration>] [<for_free>]")
def _may_cast(things: list[Subject], duration: Duration | None, is_free: bool | None) -> Steps:
    """With no duration, the card is cast as the effect resolves."""
    cards = things[-1]
    what = cards.what if len(things) == 1 else ANYTHING
    if cards.origin.place is Zone.GRAVEYARD and cards.who in (Who.EACH, Who.CHOICE) and not is_free:
        return [fx.MayPlay(Zone.GRAVEYARD, what=what, duration=duration or Duration.ALWAYS)]
    if is_free and duration is None:
        return [LetPlay(), fx.CastFree(who=Who.YOU)]
    return [LetPlay(duration=duration or Duration.ALWAYS)]


@rule("action", "cast <thing> by paying an amount of ENERGY equal to its mana value rather than paying its mana cost")
def _cast_for_energy(card: Subject, energy: int) -> Steps:
    return [fx.CastFree(who=Who.YOU)]


@rule("action", "cast ~ from your graveyard by <stated_cost> in addition to paying its other costs")
def _cast_again(cost: None) -> Steps:
    return []


alike("stated_cost", None, "discarding <thing>", "removing <counters> from [among] <thing>")


@rule("action", "play lands and cast <thing>")
def _may_play_anything(cards: Subject) -> Steps:
    return _may_cast([cards, cards], None, None)


@rule("action", "(cast|play) [lands and cast] <things> from the top of your library")
def _may_play_from_the_top(things: list[Subject]) -> Steps:
    return [fx.MayPlay(Zone.LIBRARY, what=things[0].what if len(things) == 1 else ANYTHING)]
