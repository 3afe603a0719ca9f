"""Whether life is paid for a land, and which land a search finds.

A land that has to be untapped shows itself by a failed check of mana, after which the search comes back here.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum, auto
from functools import lru_cache

from ....cards import effects as fx
from ....cards.model import Ability, AbilityKind, Face, Occasion
from ....cards.terms import AnyOf, Filter, Trait, Who
from ....mapping.facts import Verb
from ...rules.mana import ANY_COLOR, sources_of, usual_ways
from ...rules.questions import HiddenCard, PaysToUntap, WhichHiddenCard
from ...state.objects import Player
from ..choice_points import Option, Topic, color_of, life_of, mana_of
from ..played_turn import OpenChoice
from ..priors import Situation
from ..run import Run

_EARLY_LANDS = 3  # up to here a player still needs colours more than life
_LOW_LIFE = 8
_WANTED = 6.0  # how much likelier a land is for each colour that it gives and that the player is about to need


class Entry(StrEnum):
    """How a fetched land enters."""

    TAPPED = auto()
    FREE = auto()
    PAID = auto()


def pays_to_untap(run: Run, question: PaysToUntap) -> bool:
    player = question.player
    if player.life < question.life:
        return False
    if_so = {life_of(player): -question.life, mana_of(player): 1}
    return run.whether(_shock_situation(run, player), if_so)


def _shock_situation(run: Run, player: Player) -> Situation:
    """People pay for mana that they never spend when they hold an instant, or want to seem to."""
    instants = run.seen.instants_ahead(player.seat, run.now)
    spare = _spare_mana(run, player)
    if spare + 1 in instants:
        return Situation.PAYS_FOR_SHOCK_LAND_TO_HOLD_UP_MANA
    if any(mana_value <= spare for mana_value in instants):
        return Situation.PAYS_FOR_SHOCK_LAND_WITH_MANA_TO_SPARE
    return Situation.PAYS_FOR_SHOCK_LAND


def _spare_mana(run: Run, player: Player) -> int:
    """Roughly how much mana a player will have left at their next untap step, without the land that is entering."""
    until = run.seen.next_turn_of(player.seat, run.now)
    spending = sum(cost.total for cost in run.seen.costs_ahead(player.seat, run.now, until))
    return max(len(sources_of(run.game, player)) - spending, 0)


def fetched_land(run: Run, question: WhichHiddenCard) -> HiddenCard | None:
    """First choose how the land enters, and then which of the lands that enter so it is."""
    weights = _lands_left(run, question)
    if not weights:
        return None
    groups = _by_entry(run, question, weights)
    player = question.player
    options = [_entry_option(player, entry, group) for entry, group in groups.items()]
    entry = Entry(str(run.choose(run.key(_fetch_situation(run, player), question.item), options)))
    group = groups[entry]
    face = max(group, key=group.__getitem__)
    if entry is Entry.FREE and Entry.PAID in groups:  # a colour that it lacks may show that life was paid after all
        run.note_sign(OpenChoice.FETCHED_LAND, fx.Stake.LIFE)
        options = [Option(face.name, weight, _colors(player, [face])) for face, weight in group.items()]
        name = run.choose(run.key("which land", question.item), options)
        return HiddenCard(next(face for face in group if face.name == name))
    return HiddenCard(_giving_any_of(face, _all_colors(group)), pays_life=entry is Entry.PAID)


@lru_cache(maxsize=1024)
def _giving_any_of(land: Face, colors: str) -> Face:
    """A land that stands for several. No value depends on which it is, so it is left open what colour it gives."""
    ability = Ability(AbilityKind.MANA, (fx.AddMana(colors=colors, who=Who.YOU),), (fx.Tap(who=Who.SELF),))
    return replace(land, abilities=(ability,))


def _lands_left(run: Run, question: WhichHiddenCard) -> dict[Face, float]:
    """How likely each land is, by the copies that are left and the colours that the player needs."""
    player = question.player
    seen = [obj.face for obj in run.game.objects if obj.owner is player and obj.card and "land" in obj.traits]
    wanted = _wanted_colors(run, player)
    types = _types_asked_for(question.what)
    weights = {}
    for face, copies in run.background.lands.of(player.seat).items():
        if not any(map(face.traits.isdisjoint, types)) and not _would_be_named(face):
            left = max(copies - seen.count(face), copies / 10)
            weights[face] = left * _WANTED ** len(wanted.intersection(_colors_of(face)))
    return weights


@lru_cache(maxsize=256)
def _types_asked_for(what: Filter) -> list[frozenset[str]]:
    """A land that is found has one of each of these sets of types."""
    groups = [term.terms if isinstance(term, AnyOf) else (term,) for term in what.terms]
    return list(filter(None, (frozenset(leaf.word for leaf in group if isinstance(leaf, Trait)) for group in groups)))


def _wanted_colors(run: Run, player: Player) -> set[str]:
    """The colours of which the player's spells up to the end of their next turn need more than they have."""
    following = run.seen.next_turn_of(player.seat, run.now)
    until = run.seen.next_turn_of(player.seat, following + 1)
    supply = Counter("".join(_colors_of(permanent.face) for permanent in run.game.permanents_of(player)))
    supply_now = supply.copy()
    for fact in run.seen.facts[run.now : until]:
        if fact.verb is Verb.PLAY and fact.player == player.seat and fact.card:
            supply.update(_colors_of(run.named(fact.card.name)[1]) or ANY_COLOR)
    later = run.seen.costs_ahead(player.seat, following, until)
    wanted = {symbol for cost in later for symbol in cost.symbols if cost.symbols.count(symbol) > supply[symbol]}
    now = Counter(symbol for cost in run.seen.costs_ahead(player.seat, run.now, following) for symbol in cost.symbols)
    return wanted | set(now - supply_now)


@lru_cache(maxsize=4096)
def _colors_of(face: Face) -> str:
    return "".join(dict.fromkeys("".join(mana for way in usual_ways(face).all for mana in way.mana)))


@lru_cache(maxsize=4096)
def _would_be_named(land: Face) -> bool:
    return any(each.kind is AbilityKind.TRIGGERED and Occasion.ENTERS in each.occasions for each in land.abilities)


def _fetch_situation(run: Run, player: Player) -> Situation:
    lands = sum("land" in permanent.traits for permanent in run.game.permanents_of(player))
    if lands < _EARLY_LANDS and player.life > _LOW_LIFE:
        return Situation.FETCHES_SHOCK_LAND_EARLY
    return Situation.FETCHES_SHOCK_LAND_LATE


def _by_entry(run: Run, question: WhichHiddenCard, weights: dict[Face, float]) -> dict[Entry, dict[Face, float]]:
    chances = run.background.priors.chances
    player = question.player
    liking = 2 * chances[_fetch_situation(run, player)]
    groups: dict[Entry, dict[Face, float]] = {}
    for face, weight in weights.items():
        shock = face.static(fx.EntersTappedUnlessPaid)
        if question.enters_tapped or face.always_enters_tapped:
            groups.setdefault(Entry.TAPPED, {})[face] = weight
        elif shock:
            groups.setdefault(Entry.TAPPED, {})[face] = weight
            if player.life > shock.life:
                groups.setdefault(Entry.PAID, {})[face] = weight * liking
        else:
            groups.setdefault(Entry.FREE, {})[face] = weight * (2 - liking)
    return groups


def _entry_option(player: Player, entry: Entry, group: dict[Face, float]) -> Option:
    """A player seldom pays for mana that they do not use, so only a failed check should bring that about."""
    likeliest = max(group, key=group.__getitem__)
    effects = _colors(player, [likeliest] if entry is Entry.FREE else group)
    effects[mana_of(player)] = int(entry is not Entry.TAPPED)
    weight = sum(group.values())
    if entry is Entry.PAID and (shock := likeliest.static(fx.EntersTappedUnlessPaid)):
        effects[life_of(player)] = -shock.life
        return Option(entry, weight, effects, hint=0.03)
    return Option(entry, weight, effects)


def _all_colors(lands: Iterable[Face]) -> str:
    return "".join(sorted(set("".join(map(_colors_of, lands)))))


def _colors(player: Player, lands: Iterable[Face]) -> dict[Topic, int]:
    return {color_of(player, letter): 1 for letter in _all_colors(lands)}
