"""What is done to permanents that stay where they are."""

from ... import effects as fx
from ...terms import Who
from ..steps import Pick, Steps, Subject, Unfollowed
from .descriptions import Description
from .rules import NotUnderstood, alike, phrases, rule

phrases("verb", {
    "tap": fx.Tap(),
    "untap": fx.Untap(),
    "regenerate": fx.Regenerate(),
    "(transform|flip|convert)": fx.Transform(),
    "gain control of": fx.GainControl(),
    "unattach": fx.Unattach(),
    "exert": fx.SkipsUntap(),
})  # fmt: skip


@rule("action", "tap any number of <description> with total power NUMBER or (more|greater)")
def _tap_by_power(description: object, power: int) -> Steps:
    return [fx.Crew(power, who=Who.YOU)]


@rule("action", "<verb> <things>")
def _done_to(effect: fx.Effect, things: list[Subject]) -> Steps:
    return [thing.given(effect) for thing in things]


@rule("action", "tap or untap <thing>")
def _tap_or_untap(thing: Subject) -> Steps:
    return [thing.given(fx.Tap(optional=True)), fx.Untap(who=Who.IT, when=fx.DID_NOT)]


@rule("action", "attach <thing> to <thing>")
def _attach(attachment: Subject, host: Subject) -> Steps:
    if attachment.who is Who.SELF:
        return [host.given(fx.Attach())]
    if attachment.who is Who.EACH:
        raise NotUnderstood
    if attachment.who is not Who.IT and host.who is Who.IT:
        return [attachment.given(fx.AttachToIt())]
    return [attachment.given(fx.Choose()), host.given(fx.Attach(of_chosen=True))]


@rule("action", "choose <things>")
def _choose(things: list[Subject]) -> Steps:
    if all(thing.who in (Who.TARGET, Who.TARGETS) for thing in things):
        return [thing.given(fx.Choose()) for thing in things]
    return [Pick(things[0])]


alike("sentence", [], "choose creature or land")
alike("sentence", [fx.UntapsEveryTurn(who=Who.SELF)], "untap ~ during each other player 's untap step")


@rule("action", "choose (any target|<player>)")
def _choose_a_player(player: Subject | None = None) -> Steps:
    return [player.given(fx.Choose())] if player else []


@rule("sentence", "untap (all|each) <description> during each other player 's untap step")
def _untap_every_turn(description: Description) -> Steps:
    return [fx.UntapsEveryTurn(who=Who.EACH, what=description.what)]


@rule("action", "level NUMBER")
def _level(level: int) -> Steps:
    return [fx.GainLevel(level, who=Who.SELF)]


phrases("action", {
    "exile them , then meld them into NAME": [fx.Meld(who=Who.YOU)],
    "exchange control of (two target <description>|<thing> and <thing>)": [fx.Exchange(who=Who.YOU)],
})  # fmt: skip
alike("fact", [fx.GainControl(who=Who.ATTACHED)], "you control <host>")
alike("untap_step", None, "(its controller 's|their controller 's|your|their|<player> 's)")
alike("predicate", [fx.StaysTapped()], "don't untap during <untap_step> untap step")
alike("predicate", [fx.SkipsUntap()], "(don't|won't) untap during <untap_step> next untap step")


alike("fact", [fx.Tempt(who=Who.YOU)], "the SUBTYPE tempt you")
alike("predicate", [fx.PhaseOut()], "phase out")
alike("predicate", [Unfollowed((fx.Stake.LIFE, fx.Stake.BATTLEFIELD))], "phase in")
alike("action", [], "tap <earlier> as it phase in this way")
