"""Joins the steps of an ability's sentences into its effects. A step may take its meaning from those before it."""

from copy import copy
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any

from .. import effects as fx
from ..terms import (
    TARGETED,
    CastWith,
    Circumstance,
    Condition,
    Duration,
    Filter,
    Not,
    Quantity,
    Relation,
    SourceIs,
    Value,
    Who,
    Zone,
    negated,
)
from .finds import FINDERS, with_move
from .grammar.rules import NotUnderstood
from .grammar.sentences import only_if
from .moves import effects_of
from .steps import DefineX, LetPlay, Move, Origin, Otherwise, Pick, Pile, Rider, Steps, Subject, Unfollowed

_UNCHECKED = (Circumstance.UNSEEN, Circumstance.UNREAD)
_NAMING_OBJECTS = (*TARGETED, Who.EACH, Who.CHOICE)
_EXILING = (fx.ExileTop, fx.Exile, fx.ExileFromHand)
_MEANT_AGAIN = (Who.IT, Who.THAT_PLAYER)


@dataclass(slots=True)
class Links:
    """The effects of an ability so far, and what a later step may refer to."""

    effects: Steps = field(default_factory=list)
    stakes: tuple[fx.Stake, ...] = ()
    """Of what is understood but not followed."""
    x: Quantity = Value.X
    lets_play_linked: bool = False
    """The cards that the source's other abilities exile may be played."""
    _finder: int | None = None
    """The place of the last effect that turns up cards."""
    _is_it_found: bool = False
    """Whether "it" and "them" still mean those cards."""
    _moves: int = 0
    """How many steps have said where its cards go."""
    _picked: Pick | None = None
    _sentence_start: int = 0
    _last_sentence_start: int = 0

    def with_sentence(self, steps: Steps) -> "Links":
        """Raises NotUnderstood if any step cannot be joined on. Then none of the sentence counts."""
        links = copy(self)
        links.effects = list(self.effects)
        links._last_sentence_start = self._sentence_start
        links._sentence_start = len(self.effects)
        if steps and isinstance(steps[0], Otherwise):
            steps = only_if(steps[1:], links._opposite_of_last())
        for step in steps:
            links._add(step)
        return links

    def finished(self) -> Steps:
        return [_with_x(effect, self.x) for effect in self.effects] if self.x is not Value.X else self.effects

    def _opposite_of_last(self) -> Condition:
        last = self.effects[-1].when if self.effects else None
        return fx.DID_NOT if last is None or last in _UNCHECKED else negated(last)

    def _add(self, step: fx.Effect) -> None:
        match step:
            case Move():
                self._move(step)
            case Pick():
                self._pick(step)
            case Rider():
                self._change_latest(step.kinds, step.changes)
            case LetPlay():
                self._let_play(step.duration)
            case DefineX():
                self.x = step.amount
            case Unfollowed():
                self.stakes += step.stakes
            case Otherwise():
                raise NotUnderstood
            case fx.Shuffle() if isinstance(self._last_finder(), fx.Search):  # a search ends with one anyway
                pass
            case _:
                self._append(step)

    def _last_finder(self) -> fx.Effect | None:
        return None if self._finder is None else self.effects[self._finder]

    def _append(self, effect: fx.Effect) -> None:
        if effect.who is Who.IT and _is_about_the_source(effect.when) and not any(map(_names_objects, self.effects)):
            effect = replace(effect, who=Who.SELF)
        if effect.instead:
            effect = self._in_place_of_earlier(effect)
        if effect.when in (Circumstance.DID, fx.DID_NOT) and self._has_nothing_to_follow():
            effect = replace(effect, when=Circumstance.UNSEEN)
        if self.effects:
            effect = self._after(self.effects[-1], effect)
        if isinstance(effect, FINDERS):
            self._finder = len(self.effects)
            self._is_it_found = True
            self._moves = 0
        elif _names_objects(effect):
            self._is_it_found = False
        self.effects.append(effect)

    def _after(self, previous: fx.Effect, effect: fx.Effect) -> fx.Effect:
        """An effect as it is meant straight after another."""
        is_same_sentence = len(self.effects) > self._sentence_start
        if is_same_sentence and effect.when in _UNCHECKED and previous.when is effect.when:
            effect = replace(effect, when=Circumstance.DID)  # one guess settles it for the whole sentence
        if isinstance(previous, fx.GetEnergy) and isinstance(effect, fx.Damage) and effect.amount is Value.THAT_MUCH:
            effect = replace(effect, amount=Value.ENERGY_PAID)
        if effect.who is Who.EACH and previous.who is Who.TARGET and not previous.what.only_players:
            effect = replace(effect, what=_other_than_it(effect.what))
        return effect

    def _has_nothing_to_follow(self) -> bool:
        """Whether an "if you do" is about a sentence that has no effects."""
        return len(self.effects) == self._last_sentence_start

    def _in_place_of_earlier(self, effect: fx.Effect) -> fx.Effect:
        before = self.effects[: self._sentence_start] or self.effects
        earlier = next((each for each in reversed(before) if type(each) is type(effect)), None)
        if earlier:
            if effect.who in _MEANT_AGAIN or (effect.who in TARGETED and earlier.who in TARGETED):
                return replace(effect, who=earlier.who, what=earlier.what, count=earlier.count)
            return effect
        if not self.effects or effect.when is None:
            raise NotUnderstood
        if not any(each.instead for each in self.effects[self._sentence_start :]):
            self._rule_out_last_sentence(effect.when)
        is_aimed_again = effect.who is Who.TARGET and self.effects[-1].who is Who.TARGET
        return replace(effect, instead=False, who=Who.IT if is_aimed_again else effect.who)

    def _rule_out_last_sentence(self, condition: Condition) -> None:
        replaced = slice(self._last_sentence_start, self._sentence_start)
        if len(self.effects) == self._sentence_start:
            self.effects[replaced] = only_if(self.effects[replaced], negated(condition))

    def _is_found(self, cards: Subject) -> bool:
        """Whether some cards are among those that the last finder has turned up."""
        if cards.origin.place in (Pile.SEEN, Pile.REST):
            return self._finder is not None
        return cards.who is Who.IT and self._is_it_found

    def _pick(self, pick: Pick) -> None:
        cards = pick.cards
        is_among_them = cards.origin.place is Zone.HAND or Relation.UNREAD in cards.what.terms
        if self._is_found(cards) or (self._is_it_found and is_among_them):
            if cards.who is Who.IT and self._picked:
                cards = self._picked.cards
            self._picked = replace(pick, cards=cards)
        elif cards.who is Who.CHOICE and cards.origin.place is Zone.BATTLEFIELD and not pick.is_revealed:
            self._append(cards.given(fx.Choose(when=pick.when, optional=pick.optional)))
        elif pick.is_revealed:
            kind = fx.RevealFromHand if cards.origin.place is Zone.HAND else fx.Reveal
            self._append(kind(who=Who.YOU, when=pick.when, optional=pick.optional))
        elif cards.who is not Who.IT:
            raise NotUnderstood

    def _move(self, move: Move) -> None:
        cards = move.cards
        if self._finder is None and cards.origin.place is Pile.SEEN and self.effects:
            is_exiled = any(isinstance(effect, _EXILING) for effect in self.effects)
            move = replace(move, cards=Subject(Who.IT, origin=Origin(Pile.LINKED if is_exiled else Zone.BATTLEFIELD)))
            if cards.who is Who.CHOICE:
                raise NotUnderstood
        if self._finder is not None and self._is_found(cards):
            self._move_found(move, self._finder)
        elif self._is_a_blink(move):
            place = move.place
            blink = fx.Blink(place.tapped, place.transformed, place.attacking, place.to_you)
            exile = self.effects[-1]
            self.effects[-1] = replace(blink, **{each.name: getattr(exile, each.name) for each in fields(fx.Effect)})
        else:
            for effect in effects_of(move):
                manner = {name: getattr(move, name) for name in ("when", "optional", "instead", "duration")}
                self._append(replace(effect, **manner))
        self.effects += [replace(effect, when=Circumstance.DID) for effect in move.place.afterwards]

    def _is_a_blink(self, move: Move) -> bool:
        is_just_exiled = len(self.effects) > self._sentence_start and type(self.effects[-1]) is fx.Exile
        return is_just_exiled and move.cards.who is Who.IT and move.place.to is Zone.BATTLEFIELD

    def _move_found(self, move: Move, place: int) -> None:
        picked = self._picked
        if picked and move.cards.who is Who.IT:
            when = picked.when if move.when in (None, Circumstance.DID) else move.when
            move = replace(move, cards=picked.cards, is_revealed=picked.is_revealed, when=when)
        self._picked = None
        finder, *others = with_move(self.effects[place], move, is_first=not self._moves)
        self.effects[place] = finder
        self.effects += others
        if isinstance(finder, fx.Dig):  # one that takes its place on a condition has the same rest
            self.effects = [_with_rest_of(finder, effect) for effect in self.effects]
        self._moves += 1

    def _change_latest(self, kinds: tuple[type[fx.Effect], ...], changes: Any) -> None:
        places = [place for place, effect in enumerate(self.effects) if isinstance(effect, kinds)]
        if not places:
            raise NotUnderstood
        for place in places:
            self.effects[place] = replace(self.effects[place], **changes)

    def _let_play(self, duration: Duration) -> None:
        if any(isinstance(effect, _EXILING) for effect in self.effects):
            self._change_latest(_EXILING, {"playable": duration})
        else:
            self.lets_play_linked = True


def _with_rest_of(dig: fx.Dig, effect: fx.Effect) -> fx.Effect:
    if isinstance(effect, fx.Dig) and effect.instead:
        return replace(effect, rest_to=dig.rest_to)
    return effect


def _is_about_the_source(condition: Condition | None) -> bool:
    """After such a condition, "it" is the source unless something else has been named."""
    return isinstance(condition, CastWith) or (isinstance(condition, SourceIs) and not condition.attached)


def _other_than_it(what: Filter) -> Filter:
    """After a target, "each other creature" leaves out that target, and not the source."""
    return Filter(tuple(Not(Relation.IT) if term is Relation.OTHER else term for term in what.terms))


def _names_objects(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.PlayerEffect):
        return isinstance(effect, fx.CreateToken)
    return effect.who in _NAMING_OBJECTS


def _with_x(part: Any, x: Quantity) -> Any:
    if part is Value.X:
        return x
    if isinstance(part, tuple):
        return tuple(_with_x(each, x) for each in part)
    if is_dataclass(part) and not isinstance(part, type):
        return replace(part, **{each.name: _with_x(getattr(part, each.name), x) for each in fields(part) if each.init})
    return part
