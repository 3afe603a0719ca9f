"""Guesses a match's format and each player's archetype from the cards that it shows."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from ..cards.database.lookup import Cards
from ..decks.metagame import embedded
from ..mapping.facts import NOBODY
from ..mapping.tables import Format
from ..readers.records import moment_of
from ..settings.context import Context
from .evidence import Evidence
from .limited import LIMITED

_SHOWING = frozenset({"play", "cast", "activate", "trigger", "plot", "suspend", "companion", "dredge"})
_FEWEST_FOR_LIMITED = 6
_OF_ONE_SET, _MOST, _FEW = 0.8, 0.75, 0.15  # shares of the cards
_SET_WIDTH = 1000  # MTGO numbers a set's cards one after another, two ids to a card


@dataclass(slots=True, frozen=True)
class Guess:
    """`format` is given only if nothing else told it."""

    format: str | None = None
    archetypes: tuple[str | None, ...] = (None, None)


def shown_cards(evidence: Evidence, cards: Cards) -> tuple[dict[str, int], dict[str, int]]:
    """By seat, the whole names of the cards, with their catalog ids. Basic lands tell nothing."""
    links: tuple[dict[str, int], dict[str, int]] = ({}, {})
    for fact in evidence.facts:
        if fact.player != NOBODY and (fact.verb in _SHOWING or fact.says.action in ("discard", "mill")):
            for link in (fact.card,) if fact.card and fact.verb in _SHOWING else fact.cards:
                links[fact.player][link.name] = link.catalog
    for own in links:
        named = [(*cards.named(name), catalog) for name, catalog in own.items()]
        own.clear()
        own |= {card.name: n for card, face, n in named if card.layout != "token" and "basic" not in face.traits}
    return links


def _is_limited(shown: dict[str, int], cards: Cards) -> bool:
    """Both decks come from one set: by the card data, or for a set that it lacks, by the ids."""
    if len(shown) < _FEWEST_FOR_LIMITED:
        return False
    sets = list(map(cards.sets_of, shown))
    ids = sorted(filter(None, shown.values()))
    close = sum(abs(catalog - ids[len(ids) // 2]) < _SET_WIDTH // 2 for catalog in ids)
    if max([close, *Counter(code for each in sets for code in each).values()]) >= _OF_ONE_SET * len(shown):
        return True
    # With few ids: new cards that tournaments do not play, over basic lands.
    new, unplayed = sum(not each for each in sets), sum(not embedded().spread(name) for name in shown)
    lands = sum("land" in cards.named(name)[1].types for name in shown)
    is_draft_like = new >= _OF_ONE_SET * len(shown) and unplayed >= _MOST * len(shown) and lands <= _FEW * len(shown)
    return is_draft_like and 2 * len(ids) < len(shown)


def guess(
    evidence: Evidence, rules: Format, stated: str | None, name_of: Callable[[int], str | None], context: Context
) -> Guess:
    """`stated` is the format that the user or MTGO gave."""
    if not context.options.estimates:
        return Guess()
    cards, metagame = context.cards, embedded()
    shown = shown_cards(evidence, cards)
    decks = [set(own) for own in shown]
    sighting = next((each for each in evidence.sightings.values() if each.deck), None)
    if sighting and sighting.deck and sighting.viewer is not None and not context.options.public:
        listed = (cards.named(name) for name in filter(None, map(name_of, set(sighting.deck[0]))))
        decks[sighting.viewer] = {card.name for card, face in listed if "basic" not in face.traits}
    found = None
    if not stated and rules == Format(""):
        found = metagame.format_of(decks)
    if not stated and not found and rules.deck <= Format("").deck and _is_limited(shown[0] | shown[1], cards):
        found = LIMITED
    format_ = found or rules.name or stated or ""
    start = moment_of(evidence.records[0][0]) if evidence.records else None
    names = (metagame.archetype_of(deck, format_, start.date() if start else None) for deck in decks)
    return Guess(found, tuple(_own_name(name, deck, format_, context) for name, deck in zip(names, decks, strict=True)))


def _own_name(built_in: str | None, deck: set[str], format_: str, context: Context) -> str | None:
    rules = [r for r in context.mappings.archetypes if not format_ or (r.format or format_).lower() == format_.lower()]
    for rule in rules:
        known = (context.cards.find(name) for name in rule.cards)
        if (
            sum((card.name if card else name) in deck for card, name in zip(known, rule.cards, strict=True))
            >= rule.least
        ):
            return rule.name
    return next((rule.name for rule in rules if built_in in rule.was), built_in)
