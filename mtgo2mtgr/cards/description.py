"""Says in words what has been understood of a card."""

from collections.abc import Iterator
from dataclasses import Field, fields, is_dataclass
from enum import StrEnum
from typing import Any

from . import effects as fx
from .model import Ability, AbilityKind, Card, Face
from .terms import (
    AllOf,
    AnyOf,
    AtLeast,
    Both,
    Bound,
    CardType,
    CardTypes,
    CastWith,
    Count,
    Devotion,
    Duration,
    Filter,
    Fraction,
    Greatest,
    HasCounter,
    HasName,
    ItIs,
    Not,
    NotPaid,
    NthTime,
    PlayerCounters,
    SourceIs,
    Sum,
    Tally,
    Times,
    Total,
    Trait,
    Unless,
    Who,
)

# A name in braces is a field of the effect or term.
_WORDS: dict[type, str] = {
    fx.Damage: "deal {amount} damage to {who}", fx.Choose: "choose {who}", fx.Fight: "it fights {who}",
    fx.Bite: "it deals damage equal to its power to {who}", fx.GainLife: "{who}: gain {amount} life",
    fx.LoseLife: "{who}: lose {amount} life", fx.PayLife: "{who}: pay {amount} life",
    fx.PayAnyLife: "{who}: pay any amount of life",
    fx.SetLife: "{who}: life becomes {amount}", fx.GetPoison: "{who}: get {amount} poison",
    fx.GetEnergy: "{who}: get {amount} energy", fx.Prevent: "prevent {amount} damage to {who}",
    fx.ExchangeLife: "exchange life totals", fx.Bury: "put {who} into the graveyard",
    fx.ExileIfItDies: "exile {who} if it would die", fx.KeepOnly: "exile all but {amount} of library and graveyard",
    fx.AttachToIt: "attach {who} to it",
    fx.OneManaALand: "a land gives one mana at most",
    fx.UntapsEveryTurn: "{who} untaps in every turn",
    fx.Unattach: "unattach {who}", fx.LeaveCombat: "remove {who} from combat", fx.Reveal: "{who}: reveal a card",
    fx.EntersUntapped: "{who} enters untapped", fx.ExileInsteadOfEntering: "{who} is exiled if it enters uncast",
    fx.CannotEnter: "{who} cannot enter from a graveyard or library", fx.LeastCost: "spells cost at least {amount}",
    fx.MoreCounters: "{counter} counters are multiplied by {factor}, plus {plus}",
    fx.Unpreventable: "damage cannot be prevented", fx.CannotLose: "{who}: cannot lose",
    fx.SkipsUntap: "{who} does not untap next time",
    fx.Destroy: "destroy {who}", fx.Exile: "exile {who}",
    fx.ExileNamesakes: "exile the other cards of its name", fx.Bounce: "return {who} to hand",
    fx.Tuck: "put {who} into the library ({place})", fx.Sacrifice: "sacrifice: {who}",
    fx.Blink: "exile {who} and return it", fx.Reanimate: "return {who} from a graveyard to the battlefield",
    fx.ReturnExiled: "bring back {who}", fx.Regrow: "return {who} from a graveyard to hand",
    fx.EmptyGraveyard: "{who}: the graveyard goes to {to}", fx.Draw: "{who}: draw {amount}",
    fx.Discard: "{who}: discard {amount}", fx.Mill: "{who}: mill {amount}", fx.Scry: "{who}: scry or surveil {amount}",
    fx.Shuffle: "{who}: shuffle", fx.RevealHand: "{who}: reveal the hand", fx.Explore: "explore",
    fx.Tempt: "the Ring tempts {who}", fx.PhaseOut: "phase {who} out",
    fx.RevealFromHand: "{who}: reveal a card from the hand",
    fx.Search: "{who}: search for {amount}, to {to}", fx.ExileTop: "{who}: exile the top {amount}",
    fx.Dig: "{who}: look at the top {look_at}, put {keep} in {keep_in} and the rest in {rest_to}",
    fx.ExileFromHand: "{who}: exile {amount} from a hand", fx.PutBack: "{who}: put {amount} from hand on the {place}",
    fx.PutFromHand: "{who}: put {amount} from hand onto the battlefield", fx.Wish: "take a card from outside the game",
    fx.Wheel: "{who}: shuffle hand and graveyard into the library", fx.CreateToken: "{who}: create {amount} {token}",
    fx.Amass: "amass {amount}", fx.AddCounters: "put {amount} {counter} counters on {who}",
    fx.RemoveCounters: "remove {amount} {counter} counters from {who}", fx.Proliferate: "proliferate",
    fx.Pump: "{who}: power {power}, toughness {toughness}",
    fx.Boost: "{who}: power {power}, toughness {toughness}",
    fx.Animate: "{who}: become a {power}/{toughness} creature",
    fx.BecomeCopy: "become a copy of {who}", fx.GainLevel: "go to level {level}", fx.Meld: "meld",
    fx.Attach: "attach to {who}", fx.Exchange: "exchange control of the targets", fx.Tap: "tap {who}",
    fx.Untap: "untap {who}", fx.Regenerate: "regenerate {who}", fx.Transform: "turn over {who}",
    fx.GainControl: "gain control of {who}", fx.Counter: "counter {who}", fx.CopySpell: "copy {who}",
    fx.Storm: "copy it for each earlier spell", fx.Replicate: "copy it for each payment",
    fx.CastFree: "cast a card for free", fx.Cascade: "cascade",
    fx.AddMana: "add {amount} of {colors}", fx.PayMana: "pay {cost}",
    fx.Delay: "set up a delayed trigger", fx.EntersTapped: "{who} enters tapped", fx.EntersAsCopy: "enters as a copy",
    fx.EntersTappedUnlessPaid: "enters tapped unless {life} life is paid", fx.Enchant: "enchants",
    fx.EntersWithCounters: "{who} enters with {amount} {counter} counters", fx.Saga: "has {chapters} chapters",
    fx.ExileInstead: "{who}: cards are exiled in place of going to the graveyard",
    fx.ChangeDamage: "damage to ({to}) is multiplied by {factor}, plus {plus}", fx.StaysTapped: "{who} does not untap",
    fx.ChangeLifeGain: "{who}: life gained is multiplied by {factor}, plus {plus}",
    fx.ChangeCost: "{who}: spells cost {amount} more", fx.Crew: "tap creatures with power {power}",
    fx.GrantMana: "{who}: can be tapped for {amount} of {colors}",
    fx.ExtraMana: "{who}: when tapped for mana, add {amount} more of {colors}",
    fx.MayPlay: "you may play cards from your {zone}",
    fx.DamageByToughness: "{who}: combat damage goes by toughness", fx.Prototype: "as a prototype it is {size}",
    fx.LargerDeck: "the deck has {cards} more cards", fx.Token: "token {words} {size} {keywords}",
    Filter: "{terms}", CardType: "{word}", Trait: "{word}", Not: "non-{term}", HasCounter: "with a {name} counter",
    HasName: "named {name}", Bound: "with {measure} {comparison} {limit}", Times: "{factor} times {quantity}",
    Count: "the number of ({what}) in {zone}", CardTypes: "the card types among ({what}) in {zone}",
    Devotion: "devotion to {letters}", Greatest: "the greatest {measure} among ({what})",
    Fraction: "{quantity} divided by {divisor}", Total: "the total {measure} of ({what})", Both: "({terms})",
    PlayerCounters: "your {name} counters",
    Tally: "what {who} {deed} this turn", Unless: "not ({condition})", NthTime: "it is time number {number} this turn",
    ItIs: "it is {what}", SourceIs: "this is {what}", AtLeast: "{quantity} is at least {least}",
    CastWith: "it was cast with {costs}", NotPaid: "{cost} is not paid",
}  # fmt: skip
_JOINED: dict[type, str] = {AnyOf: " or ", Sum: " plus ", AllOf: " and "}
_NOTED = ("count", "keywords", "playable", "size", "combat", "rest_to", "only_for")
_SPELLED = {
    "self": "this",
    "nobody": "what this has exiled",
    "taken_as_met": "its condition holds",
    "did": "that was done",
    "unread": "(not understood)",
    "unseen": "(the log does not show)",
}


def describe(card: Card) -> str:
    return "\n".join(line for face in card.faces for line in _face(face))


def understood_of(face: Face) -> str:
    """What is understood of a face, without its heading."""
    return "\n".join(line.strip() for line in list(_face(face))[1:])


def _face(face: Face) -> Iterator[str]:
    size = f"{face.power}/{face.toughness}" if None not in (face.power, face.toughness) else ""
    yield "  ".join(filter(None, (face.name, face.cost, face.type_line, size)))
    if face.keywords:
        yield "  keywords: " + ", ".join(face.keywords)
    yield from (f"  always: {_effect(effect)}" for effect in face.statics)
    yield from (f"  {_heading(ability)}: {_body(ability)}" for ability in face.abilities)
    for unread in face.all_unread():
        at_stake = f"it may change {', '.join(unread.stakes)}" if unread.stakes else "it changes no replay"
        yield f"  some text is not understood: {at_stake}"


def _heading(ability: Ability) -> str:
    costs = list(map(_effect, ability.costs))
    if ability.mana.total:
        costs.insert(0, f"{ability.mana.total} mana")
    details = ", ".join([*map(_say, ability.occasions), *costs])
    return f"{ability.name or ability.kind} ({details})" if details else ability.name or ability.kind


def _body(ability: Ability) -> str:
    if ability.kind is AbilityKind.COST:
        return "a way to pay"
    return "; ".join(map(_effect, ability.effects)) or "nothing to estimate"


def _effect(effect: fx.Effect) -> str:
    notes = [_say(effect.what)] if effect.what.terms else []
    for field in fields(effect):
        value = getattr(effect, field.name)
        if value != field.default and (value is True or (field.name in _NOTED and not _is_said(effect, field))):
            notes.append(field.name.replace("_", " ") + ("" if value is True else f" {_say(value)}"))
    if effect.duration is not Duration.ALWAYS:
        notes.append(_say(effect.duration))
    condition = f"if {_say(effect.when)}, " if effect.when else ""
    return condition + _say(effect) + (f" [{', '.join(notes)}]" if notes else "")


def _is_said(effect: fx.Effect, field: Field[Any]) -> bool:
    return f"{{{field.name}}}" in _WORDS[type(effect)]


def _say(part: Any) -> str:
    if isinstance(part, StrEnum):
        return _SPELLED.get(part.value, part.value.replace("_", " "))
    if isinstance(part, tuple):
        return ("/" if part and isinstance(part[0], int) else " ").join(map(_say, part))
    if isinstance(part, fx.ReturnExiled) and part.who is Who.YOU:
        return "return what this has exiled to hand"
    if not is_dataclass(part):
        return "" if part is None else str(part)
    values = {field.name: getattr(part, field.name) for field in fields(part) if field.init}
    if type(part) in _JOINED:
        return _JOINED[type(part)].join(map(_say, next(iter(values.values()))))
    return " ".join(_WORDS[type(part)].format(**{name: _say(value) for name, value in values.items()}).split())
