"""Compiles one ability: its cost or its trigger, and its sentences."""

import re
from dataclasses import dataclass, field, replace

from .. import effects as fx
from ..mana_costs import FREE, read_mana_cost
from ..model import DELAYED_TRIGGER, REFLEXIVE_TRIGGER, Ability, AbilityKind, Occasion
from ..terms import TARGETED, Circumstance, Quantity, Times, Value, Who
from .grammar.rules import NotUnderstood
from .keywords import spelled_out
from .parser import parse
from .sentences import MOMENT, read_sentences
from .text import key_of
from .triggers import meaning_of_it, occasions_of, watched_by
from .unread import unread

# A trigger's head says when it goes off, and its body what it does. A comma parts them, unless it stands in a list such
# as "an artifact, creature, or land". Some commas part them even where a list seems to follow: one after a word that
# only ends a head, one before a word that only begins a body, and the last one of the sentence.
_JOINING = "(?:or|and|and/or)"
_OUTSIDE_A_LIST = (
    rf"(?!{_JOINING} "
    rf"|(?:an? )?(?:non)?[\w~-]+(?: \w+)?,? {_JOINING} (?!its|you|lose|gain)"
    r"|(?:non)?[\w-]+, [\w-]+,)"
)
_AFTER_A_LAST_WORD = r"(?:(?<=spell, )|(?<=step, )|(?<=upkeep, )|(?<=turn, )|(?<=~, ))(?!(?:or|and|an?) |\w+ spell)"
_BEFORE_A_FIRST_WORD = r"(?=(?:target|you|that) )"
_LAST_COMMA = r"(?=[^,.]*(?:\.|$))"
_TRIGGER = re.compile(
    r"(?:if you do, |until [^,]+, )?(?P<head>(?:when|whenever|at) .+?), "
    rf"(?:{_AFTER_A_LAST_WORD}|{_BEFORE_A_FIRST_WORD}|{_OUTSIDE_A_LIST}|{_LAST_COMMA})"
    rf"(?:if (?P<condition>.+?), {_OUTSIDE_A_LIST})?(?P<body>.*)",
    re.IGNORECASE,
)
_DELAYED = re.compile(rf"(?!when|at )([^.:]+?) ({MOMENT})((?: (?:if|unless) [^.]+)?)\.?", re.IGNORECASE)
_EVERY_UPKEEP = re.compile("at the beginning of (?:your|each|each player's) upkeep", re.IGNORECASE)
_CHAPTER = re.compile(r"[IVX]+(?:, [IVX]+)* — (?:[\w !',-]+ — )?(.*)")
_ACTIVATED = re.compile(r"([^.:]+): (.*)")
_LOYALTY = re.compile(r"([+-]?)(\d{1,3}|X)")
_KEYWORD_SAYS = {"exile the unearthed creature": "at the beginning of the end step, exile ~"}
_NAMING_OBJECTS = (*TARGETED, Who.EACH, Who.CHOICE)
_TURNING_UP_OBJECTS = (fx.CreateToken, fx.Search, fx.Dig, fx.ExileTop, fx.PutFromHand, fx.Mill)


@dataclass(slots=True)
class Compiled:
    """An ability, with what it brings along."""

    ability: Ability
    later: list["Compiled"] = field(default_factory=list)
    """The triggers that it sets up."""
    lets_play_linked: bool = False


def read_costs(text: str) -> Ability:
    """Read some text as a way to pay: how much mana, and the other costs."""
    if crew := re.fullmatch(r"crew (\d{1,3})", text):
        return Ability(AbilityKind.COST, costs=(fx.Crew(int(crew[1]), who=Who.YOU),))
    if re.fullmatch(r"(?:\{[^}TE]+\})+\.?", text):
        return Ability(AbilityKind.COST, mana=read_mana_cost(text))
    reading = read_sentences(text, "cost")
    mana = FREE if reading.effects else read_mana_cost(text)
    costs = []
    for cost in _with_it_as(Who.SELF if "~" in text else Who.IT, reading.effects):
        if isinstance(cost, fx.PayMana) and not cost.optional and cost.when is None:
            mana = mana.plus(read_mana_cost(cost.cost))
        else:
            costs.append(cost)
    return Ability(AbilityKind.COST, costs=tuple(costs), mana=mana, unread=tuple(reading.unread))


def read_as(kind: AbilityKind, text: str, it: Who = Who.IT) -> Compiled:
    """Read sentences that have no cost or trigger before them. `it` is what that word means at first."""
    reading = read_sentences(text)
    effects = _with_it_as(it, list(map(_as_a_one_shot, reading.effects)))
    ability = Ability(kind, tuple(effects), key=key_of(text), unread=tuple(reading.unread))
    return Compiled(ability, list(map(_read_later, reading.later)), reading.lets_play_linked)


def read_trigger(text: str) -> Compiled:
    """Read text that can only be a trigger. If it does not even have the form of one, all of it is unread."""
    return read_ability(text) or Compiled(Ability(AbilityKind.TRIGGERED, key=key_of(text), unread=(unread(text),)))


def _read_later(text: str) -> Compiled:
    compiled = read_trigger(text)
    name = REFLEXIVE_TRIGGER if text.lower().startswith("when you do") else DELAYED_TRIGGER
    compiled.ability = replace(compiled.ability, name=name)
    return compiled


def _as_a_one_shot(effect: fx.Effect) -> fx.Effect:
    """In a spell, "it enters tapped" is said of what has just been put onto the battlefield."""
    if isinstance(effect, fx.EntersTapped) and effect.who is Who.IT:
        return fx.Tap(who=Who.IT, when=effect.when)
    return effect


def _with_it_as(who: Who, effects: list[fx.Effect]) -> list[fx.Effect]:
    """In "when ~ enters, sacrifice it", nothing else has been named that "it" could be."""
    for place, effect in enumerate(effects):
        has_an_otherwise = any(following.when == fx.DID_NOT for following in effects[place + 1 : place + 2])
        is_a_price = effect.optional and has_an_otherwise and effect.who not in TARGETED
        if (effect.who in _NAMING_OBJECTS and not is_a_price) or _turns_up_objects(effect):
            break
        if effect.who is Who.IT:
            effects[place] = replace(effect, who=_meaning_for(effect, who))
    return effects


def _turns_up_objects(effect: fx.Effect) -> bool:
    return isinstance(effect, _TURNING_UP_OBJECTS) or (isinstance(effect, fx.ReturnExiled) and effect.who is Who.NOBODY)


def _meaning_for(effect: fx.Effect, it: Who) -> Who:
    """Nothing deals damage to itself as "it", and only damage is dealt to a player as "them"."""
    if isinstance(effect, fx.Damage):
        return Who.IT if it is Who.SELF else it
    return Who.IT if it is Who.THAT_PLAYER else it


def read_ability(text: str) -> Compiled | None:
    """Read an activated or triggered ability. None if the text is neither."""
    key = key_of(text)
    text = _KEYWORD_SAYS.get(text.rstrip(".").lower(), text)
    if re.match(r"\d+ spells? cast before", text):  # storm, in older logs
        text = f"when you cast ~, {text}"
    if keyword := spelled_out(text):
        return _read_keyword(*keyword)
    if delayed := _DELAYED.fullmatch(text):
        text = f"{delayed[2]}, {delayed[1]}{delayed[3]}"
    if chapter := _CHAPTER.match(text):
        compiled = read_as(AbilityKind.TRIGGERED, chapter[1])
        compiled.ability = replace(compiled.ability, occasions=(Occasion.CHAPTER,))
        return compiled
    if trigger := _TRIGGER.match(text):
        return _read_head_and_body(trigger, key)
    if activated := _ACTIVATED.match(text):
        return _read_activated(activated[1], activated[2])
    return None


def _read_keyword(name: str, rules: str) -> Compiled | None:
    compiled = read_ability(rules)
    if compiled:
        compiled.ability = replace(compiled.ability, name=name, key=())
    return compiled


def _read_head_and_body(trigger: re.Match[str], key: tuple[int, ...]) -> Compiled:
    """An "if" between the two parts has held, or else the ability would not have been announced."""
    head = trigger["head"]
    it = meaning_of_it(head, trigger["condition"] or "", trigger["body"])
    compiled = read_as(AbilityKind.TRIGGERED, trigger["body"], it)
    is_plain = not trigger["condition"] and "target" not in trigger["body"]
    compiled.ability = replace(
        compiled.ability,
        key=key,
        occasions=occasions_of(head),
        about=watched_by(head),
        is_every_upkeep=is_plain and _EVERY_UPKEEP.fullmatch(head) is not None,
    )
    return compiled


def _read_activated(cost: str, body: str) -> Compiled:
    is_about_itself = re.match(r"(?:if )?~|it ", body, re.IGNORECASE) or (" ~" in cost and "acrifice" not in cost)
    compiled = read_as(AbilityKind.ACTIVATED, body, Who.SELF if is_about_itself else Who.IT)
    ability = compiled.ability
    if loyalty := _LOYALTY.fullmatch(cost):
        change = fx.AddCounters(_loyalty_change(*loyalty.groups()), "loyalty", who=Who.SELF)
        compiled.ability = replace(ability, kind=AbilityKind.LOYALTY, costs=(change,))
        return compiled
    if body.startswith(("~ deals", "It deals")):
        ability = replace(ability, effects=tuple(map(_with_own_counters, ability.effects)))
    paid = read_costs(cost)
    ability = replace(ability, costs=paid.costs, mana=paid.mana, unread=paid.unread + ability.unread)
    makes_mana = any(isinstance(effect, fx.AddMana) for effect in ability.effects)
    if makes_mana and not any(effect.who in TARGETED for effect in ability.effects):
        ability = _as_a_mana_ability(ability, body)
    compiled.ability = ability
    return compiled


def _with_own_counters(effect: fx.Effect) -> fx.Effect:
    """In "~ deals damage equal to the number of counters on it", they are not the recipient's."""
    if isinstance(effect, fx.Damage) and effect.amount is Value.ITS_COUNTERS:
        return replace(effect, amount=Value.COUNTERS)
    return effect


def _loyalty_change(sign: str, number: str) -> Quantity:
    if number != "X":
        return int(sign + number)
    return Times(-1, Value.X) if sign == "-" else Value.X


def _as_a_mana_ability(ability: Ability, body: str) -> Ability:
    """Its "activate only if" matters, since the log does not show when it is used."""
    effects = ability.effects
    if only_if := re.search(r"Activate only if ([^.]+)", body):
        try:
            when = parse("condition", only_if[1])
        except NotUnderstood:
            when = Circumstance.UNSEEN
        effects = (replace(effects[0], when=when), *effects[1:])
    return replace(ability, kind=AbilityKind.MANA, effects=effects)
