"""Tests objects against the filters of rules text, such as "another creature you control"."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...cards.effects import PHASED_OUT
from ...cards.terms import (
    AnyOf,
    Both,
    Bound,
    CardType,
    Comparison,
    Filter,
    HasCounter,
    HasName,
    Measure,
    Not,
    Relation,
    Term,
    Trait,
    Zone,
)
from ...text import stem
from ..state.game import Combat
from ..state.objects import GameObject, Kind
from .characteristics import has_trait, size_of

if TYPE_CHECKING:
    from .scope import Scope

_YOURS = Relation.YOURS
_THEIRS = Relation.THEIRS
_OTHER = Relation.OTHER


def fits(scope: "Scope", obj: GameObject, what: Filter) -> bool:
    if not what.card_types <= obj.traits:
        return False
    for term in what.other_terms:  # noqa: SIM110 (a generator would double the time)
        if not _passes(scope, obj, term):
            return False
    return True


def fitting(scope: "Scope", objects: Iterable[GameObject], what: Filter) -> list[GameObject]:
    """Those of some objects that pass a filter. What has phased out passes none."""
    card_types = what.card_types
    found = [obj for obj in objects if card_types <= obj.traits and PHASED_OUT not in obj.traits]
    for term in what.other_terms:
        found = [obj for obj in found if _passes(scope, obj, term)]
    return found


def _passes(scope: "Scope", obj: GameObject, term: Term) -> bool:
    if term is _YOURS:
        return _is_yours(scope, obj)
    if type(term) is Trait:
        return has_trait(obj, term.word)
    if term is _OTHER:
        return obj is not scope.source
    if term is _THEIRS:
        return not _is_yours(scope, obj)
    match term:
        case CardType():
            return term.word in obj.traits
        case Not():
            return not _passes(scope, obj, term.term)
        case AnyOf():
            return any(_passes(scope, obj, option) for option in term.terms)
        case Both():
            return all(_passes(scope, obj, part) for part in term.terms)
        case Bound():
            return _is_within(scope, obj, term)
        case HasCounter() if term.name:
            return term.name in obj.counters
        case HasCounter():
            return bool(obj.counters)
        case HasName():
            return obj.face.name.lower() == term.name
        case Relation():
            return _is_related(scope, obj, term)
    return True


def _is_yours(scope: "Scope", obj: GameObject) -> bool:
    if obj.is_permanent or obj.zone is Zone.STACK:
        return obj.controller is scope.you
    return obj.owner is scope.you


def _is_related(scope: "Scope", obj: GameObject, relation: Relation) -> bool:
    game = scope.game
    source = scope.source
    match relation:
        case Relation.ITSELF:
            return obj is source
        case Relation.TOKEN:
            return obj.kind is Kind.TOKEN
        case Relation.PERMANENT:
            return obj.is_permanent or "permanent" in obj.traits
        case Relation.ATTACKING | Relation.BLOCKING | Relation.BLOCKED | Relation.OPPOSING:
            return _fights_so(game.combat, source, obj, relation)
        case Relation.TAPPED:
            return obj.is_permanent and obj.status.is_tapped
        case Relation.NEW:
            return obj.is_permanent and obj.status.turn == game.turn
        case Relation.NAMESAKE:
            return obj.face.name == source.face.name
        case Relation.CHOSEN:
            chosen = (scope.item and scope.item.chosen) or source.status.chosen
            return not chosen or has_trait(obj, stem(chosen)) or obj.face.name.lower() == chosen
        case Relation.IT:
            return scope.item is not None and obj in scope.item.it
        case Relation.LINKED:
            return obj in game.linked.get(source, ())
        case Relation.ITS_NAMESAKE:
            return scope.item is not None and any(obj.face.name == other.face.name for other in scope.item.it)
        case Relation.THAT_PLAYERS:
            return (obj.controller if obj.is_permanent else obj.owner) is scope.that_player()
        case Relation.DAMAGED:
            return obj.status.damage > 0
        case Relation.FACE_DOWN:
            return obj.is_hidden
        case Relation.TARGET_PLAYERS if scope.item:
            holder = obj.controller if obj.is_permanent else obj.owner
            return any(target.subject is holder for target in scope.item.targets)
    return _is_attached_so(scope, obj, relation)


def _is_attached_so(scope: "Scope", obj: GameObject, relation: Relation) -> bool:
    source = scope.source
    on_it = (attachment for attachment in scope.game.attachments if attachment.status.host is obj)
    match relation:
        case Relation.ENCHANTED:
            return any("enchantment" in attachment.traits for attachment in on_it)
        case Relation.EQUIPPED:
            return any("equipment" in attachment.traits for attachment in on_it)
        case Relation.MODIFIED:
            return bool(obj.counters) or any(attachment.controller is obj.controller for attachment in on_it)
        case Relation.HOST:
            return source.status.host is obj
        case Relation.ATTACHED:
            return obj.status.host is (source.status.host or source)
        case Relation.ATTACHING:
            return obj.status.host is not None
    return True


def _fights_so(combat: Combat | None, source: GameObject, obj: GameObject, relation: Relation) -> bool:
    if combat is None:
        return False
    if relation is Relation.ATTACKING:
        return obj in combat.attackers
    if relation is Relation.BLOCKED:
        return obj in combat.blockers
    if relation is Relation.BLOCKING:
        return any(obj in blockers for blockers in combat.blockers.values())
    return obj in combat.opposing(source.status.host or source)


def _is_within(scope: "Scope", obj: GameObject, bound: Bound) -> bool:
    value = measure(obj, bound.measure)
    limit = scope.amount(bound.limit) or 0
    if bound.comparison is Comparison.AT_MOST:
        return value <= limit
    if bound.comparison is Comparison.AT_LEAST:
        return value >= limit
    return value == limit


def measure(obj: GameObject, which: Measure) -> int:
    if which is Measure.MANA_VALUE:
        return obj.face.mana_value
    power, toughness = size_of(obj) or (0, 0)
    return power if which is Measure.POWER else toughness
