"""Guesses a match's format and each player's archetype from the cards that it shows."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from ..cards.database.lookup import Cards
from ..cards.model import CatalogNames
from ..decks.limited import LIMITED
from ..decks.metagame import embedded
from ..mapping.facts import NOBODY
from ..mapping.tables import Format
from ..readers.records import moment_of
from ..settings.context import Context
from .evidence import Evidence

_SHOWING = frozenset({"play", "cast", "activate", "trigger", "plot", "suspend", "companion", "dredge"})
_FEWEST_FOR_LIMITED = 6
_OF_ONE_SET = 0.8  # this and the next two are shares of the cards
_MOST = 0.75
_FEW = 0.15
_SET_WIDTH = 1000  # MTGO numbers a set's cards one after another, two ids to a card


@dataclass(slots=True, frozen=True)
class Guess:
    """`format` is given only if nothing else told it."""

    format: str | None = None
    archetypes: tuple[str | None, ...] = (None, None)


def shown_cards(evidence: Evidence, cards: Cards) -> tuple[dict[str, int], dict[str, int]]:
    """By seat, the whole names of the cards, with their catalog ids. Basic lands and tokens say nothing of a deck."""
    links: tuple[dict[str, int], dict[str, int]] = ({}, {})
    for fact in evidence.facts:
        if fact.player == NOBODY:
            continue
        if fact.verb in _SHOWING and fact.card:
            links[fact.player][fact.card.name] = fact.card.catalog
        elif fact.verb in _SHOWING or fact.says.action in ("discard", "mill"):
            links[fact.player].update((link.name, link.catalog) for link in fact.cards)
    return _by_whole_name(links[0], cards), _by_whole_name(links[1], cards)


def _by_whole_name(catalogs: dict[str, int], cards: Cards) -> dict[str, int]:
    whole = {}
    for name, catalog in catalogs.items():
        card, face = cards.named(name)
        if card.layout != "token" and "basic" not in face.traits:
            whole[card.name] = catalog
    return whole


def _is_limited(shown: dict[str, int], cards: Cards) -> bool:
    """Both decks come from one set: by the card data, or for a set that it lacks, by the ids."""
    if len(shown) < _FEWEST_FOR_LIMITED:
        return False
    in_each_set = Counter(code for name in shown for code in cards.sets_of(name))
    ids = sorted(filter(None, shown.values()))
    near_the_middle = sum(abs(catalog - ids[len(ids) // 2]) < _SET_WIDTH // 2 for catalog in ids)
    if max([near_the_middle, *in_each_set.values()]) >= _OF_ONE_SET * len(shown):
        return True
    return 2 * len(ids) < len(shown) and _looks_drafted(shown, cards)


def _looks_drafted(shown: Collection[str], cards: Cards) -> bool:
    """Whether, in a log with few ids, these are new cards that tournaments do not play, over basic lands."""
    new = sum(not cards.sets_of(name) for name in shown)
    unplayed = sum(not embedded().spread(name) for name in shown)
    lands = sum("land" in cards.named(name)[1].types for name in shown)
    return new >= _OF_ONE_SET * len(shown) and unplayed >= _MOST * len(shown) and lands <= _FEW * len(shown)


def guess(evidence: Evidence, rules: Format, stated: str | None, name_of: CatalogNames, context: Context) -> Guess:
    """`stated` is the format that the user or MTGO gave."""
    if not context.options.estimates:
        return Guess()
    shown = shown_cards(evidence, context.cards)
    decks = [set(own) for own in shown]
    if not context.options.public:
        _use_the_decklist(decks, evidence, name_of, context.cards)
    found = None if stated else _format_of(decks, shown[0] | shown[1], rules, context.cards)
    format_ = found or rules.name or stated or ""
    start = moment_of(evidence.records[0][0]) if evidence.records else None
    day = start.date() if start else None
    names = (_own_name(embedded().archetype_of(deck, format_, day), deck, format_, context) for deck in decks)
    return Guess(found, tuple(names))


def _use_the_decklist(decks: list[set[str]], evidence: Evidence, name_of: CatalogNames, cards: Cards) -> None:
    client = next((each for each in evidence.client_records.values() if each.deck), None)
    if client and client.deck and client.viewer is not None:
        listed = map(cards.named, filter(None, map(name_of, set(client.deck[0]))))
        decks[client.viewer] = {card.name for card, face in listed if "basic" not in face.traits}


def _format_of(decks: list[set[str]], shown: dict[str, int], rules: Format, cards: Cards) -> str | None:
    unknown = Format("")
    if rules == unknown and (found := embedded().format_of(decks)):
        return found
    return LIMITED if rules.deck <= unknown.deck and _is_limited(shown, cards) else None


def _own_name(built_in: str | None, deck: set[str], format_: str, context: Context) -> str | None:
    """The name that the user's archetypes.yaml gives a deck, by its cards or by its built-in name."""
    rules = context.mappings.archetypes
    if format_:
        rules = [rule for rule in rules if (rule.format or format_).lower() == format_.lower()]
    for rule in rules:
        if sum(_whole_name(name, context.cards) in deck for name in rule.cards) >= rule.least:
            return rule.name
    return next((rule.name for rule in rules if built_in in rule.was), built_in)


def _whole_name(typed: str, cards: Cards) -> str:
    card = cards.find(typed)
    return card.name if card else typed
