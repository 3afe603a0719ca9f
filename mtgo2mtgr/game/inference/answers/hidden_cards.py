"""The cards that effects take from libraries and hands without the log naming them."""

from functools import lru_cache

from ....cards import effects as fx
from ....cards.model import LAND_TYPES, Ability, AbilityKind, Face
from ....cards.terms import AnyOf, CardType, Filter, Trait, Who, Zone
from ...rules.questions import ExploresALand, HiddenCard, HowManyFound, WhichHiddenCard
from ...rules.scope import Scope
from ...state.objects import Kind, new_object
from ..choice_points import IDS, Effects, Option, hand_of, library_of, mana_of
from ..observations import Orphan
from ..priors import Situation
from ..run import Run, Unnamed
from .lands import fetched_land

_NEARBY = 12  # how far the count of ids may be out, for a card to be the one that was found
_MOST_DECLINED = 6
_MOST_FOUND = 12
_TAPS_FOR_ANY_COLOR = Ability(AbilityKind.MANA, (fx.AddMana(who=Who.YOU),), (fx.Tap(who=Who.SELF),))


def how_many_found(run: Run, question: HowManyFound) -> int:
    item = question.item
    if run.announcement_of(item).finds_nothing:
        return 0
    most = question.most
    if most is None:
        most = max(run.spare_ids() or 0, int(question.to is not Zone.EXILE))
    if question.would_be_shown and run.seen.states_reveals:
        return _found_though_not_shown(run, question, most)
    if question.would_be_shown and question.is_a_look:
        is_kept = run.whether(
            Situation.KEEPS_A_CARD_UNSHOWN, _effects_of_finding(question, 1), hint=run.hint_from_ids(), item=item
        )
        return int(is_kept)
    chance = run.background.priors.chances[Situation.FINDS_ANOTHER_CARD]
    options = [Option(most, chance, _effects_of_finding(question, most))]
    for count in range(max(most - _MOST_FOUND, 0), most):
        options.append(Option(count, (1 - chance) / (most - count), _effects_of_finding(question, count)))
    label = run.choose(run.key(Situation.FINDS_ANOTHER_CARD, item), options)
    assert isinstance(label, int)
    return label


def _found_though_not_shown(run: Run, question: HowManyFound, most: int) -> int:
    """The log states other reveals, so it would have stated this one. Only a check can show that a card was found."""
    is_found = run.whether(Situation.FINDS_WITH_NO_REVEAL, _effects_of_finding(question, most), item=question.item)
    return most if is_found else 0


def _effects_of_finding(question: HowManyFound, count: int) -> Effects:
    effects = {IDS: count, library_of(question.player): -count}
    if question.to is Zone.HAND:
        effects[hand_of(question.player)] = count
    return effects


def explores_a_land(run: Run, question: ExploresALand) -> bool:
    """It was not a land if the log goes on to state the counter."""
    item = question.item
    if run.announcement_of(item).needed_until >= 0:
        return False
    if_so = {IDS: 1, hand_of(item.controller): 1, library_of(item.controller): -1}
    if "+1/+1" in run.background.dialect.stated_counters:
        return True
    return run.whether(Situation.EXPLORES_A_LAND, if_so, hint=run.hint_from_ids(), item=item)


def which_hidden_card(run: Run, question: WhichHiddenCard) -> HiddenCard | None:
    key = run.key("which card", question.item)
    link = run.name_learnt(key)
    if link is None and (orphan := _named_soon(run, question)):
        link = orphan.link
    if link:
        named = run.named(link.name)
        run.turn.entering = link.oid
        return HiddenCard(named[1], named, link.catalog)
    face = _face_from(question.what)
    if not question.is_search and not _is_put(run, question, face):
        run.memory.declined = (*run.memory.declined[-_MOST_DECLINED:], (question.player, Unnamed(key, question.what)))
        return None
    run.turn.entering = Unnamed(key, question.what)
    if "land" in face.types and question.is_search and (land := fetched_land(run, question)):
        return land
    return HiddenCard(face)


def _is_put(run: Run, question: WhichHiddenCard, face: Face) -> bool:
    """Whether a card is put onto the battlefield at all. A creature would have been named by now."""
    player = question.player
    if question.origin is Zone.HAND and run.hidden_card(player, Zone.HAND) is None:
        return False
    origin = hand_of(player) if question.origin is Zone.HAND else library_of(player)
    is_land = face.types == "land"
    situation = Situation.PUTS_UNNAMED_LAND if is_land else Situation.PUTS_UNNAMED_OTHER
    if_so = {IDS: 1, origin: -1, mana_of(player): int(is_land and not question.enters_tapped)}
    return run.whether(situation, if_so, hint=run.hint_from_ids(), item=question.item)


def _named_soon(run: Run, question: WhichHiddenCard) -> Orphan | None:
    """A permanent that the log names under an id that must have been given out about now."""
    player = question.player
    scope = Scope(run.game, player, question.item.source, question.item)
    best = None
    least = _NEARBY
    for orphan in run.orphans.due(run.now):
        card, face = run.named(orphan.link.name)
        distance = abs(orphan.link.oid - run.ids.last - 1)
        is_possible = orphan.seat != 1 - player.seat and orphan.may_be_in(Zone.BATTLEFIELD) and card.layout != "token"
        if (
            is_possible
            and distance < least
            and face.types
            and scope.fits(new_object(Kind.CARD, player, (card, face)), question.what)
        ):
            best = orphan
            least = distance
    return best


@lru_cache(maxsize=256)
def _face_from(what: Filter) -> Face:
    """All that is sure of a card that passes a filter. A land is taken to give any colour."""
    sure = [term.word for term in what.terms if isinstance(term, Trait | CardType)]
    alternatives = [leaf for term in what.terms if isinstance(term, AnyOf) for leaf in term.terms]
    words = {leaf.word for leaf in alternatives if isinstance(leaf, Trait | CardType)}
    if "land" in sure or not LAND_TYPES.isdisjoint(sure) or (words and words <= LAND_TYPES):
        return Face("", " ".join(dict.fromkeys(["land", *sure])), abilities=(_TAPS_FOR_ANY_COLOR,))
    return Face("", " ".join(sure))
