"""Finds the draft that a match was played with, and what its pool says of the owner's deck."""

from collections import Counter
from dataclasses import dataclass

from ..cards.database.lookup import Cards
from ..decks.limited import is_limited_code, set_of
from ..inputs.jobs import Job
from ..mapping.facts import PLAYING
from ..readers.clientlog import TOURNAMENT
from ..readers.drafts import Draft, Offered
from ..readers.records import moment_of
from .evidence import Evidence

_FEWEST_CARDS = 4  # that show a deck to be of a pool, where nothing else says that the match is Limited
_STRANGERS = 0.1  # the share of a player's cards that may come from elsewhere, such as the opponent's library


@dataclass(frozen=True)
class Drafted:
    """The draft of one of a match's players."""

    draft: Draft
    seat: int
    pool: Counter[str]
    """By whole name."""


def name_of(card: Offered, cards: Cards) -> str:
    """A card's whole name, or nothing if it is not known. A foil's id is the next after its card's."""
    name = card.name or cards.name_of(card.catalog) or cards.name_of(card.catalog - 1)
    return cards.named(name)[0].name if name else ""


def set_name(draft: Draft) -> str:
    """A draft's set, as a match of it has it. A cube's code says little, and its first pack's name may be stale."""
    card_set = set_of(draft.format_code, None) if draft.format_code else draft.title
    return "Vintage Cube" if card_set == "C03" else card_set


def deck_name_of(draft: Draft) -> str:
    name = f"{set_name(draft)} draft".strip()
    day = moment_of(draft.start)
    return f"{name} of {day:%Y-%m-%d}" if day else name


def draft_of_match(job: Job, evidence: Evidence, format_code: str | None, cards: Cards) -> Drafted | None:
    """The latest earlier one that fits. `format_code` is MTGO's for the match, if it is known."""
    if format_code and not (is_limited_code(format_code) and format_code.startswith("D")):
        return None
    event = _event_of(evidence)
    for draft in sorted(job.drafts, key=lambda draft: -draft.start):
        if (
            draft.player not in evidence.players
            or _differ(draft.format_code, format_code)
            or _differ(draft.event, event)
        ):
            continue
        fewest = _FEWEST_CARDS
        if event and draft.event == event:
            fewest = 0
        elif format_code:
            fewest = 1
        seat = evidence.players.index(draft.player)
        pool = Counter(name_of(card, cards) for card in draft.pool)
        unnamed = pool.pop("", 0)
        played = _cards_played(evidence, seat, cards)
        strangers = played - pool.keys()
        if len(strangers) <= _STRANGERS * len(played) + unnamed and len(played - strangers) >= fewest:
            return Drafted(draft, seat, pool)
    return None


def _differ(one: object, other: object) -> bool:
    """Whether both are known, and are not the same."""
    return bool(one and other and one != other)


def _event_of(evidence: Evidence) -> int:
    if evidence.client is None:
        return 0
    tournament = TOURNAMENT.search(evidence.client.details.get("Description", ""))
    return int(tournament[1]) if tournament else evidence.client.occasion.league


def _cards_played(evidence: Evidence, seat: int, cards: Cards) -> set[str]:
    """The cards that a player has played from the hand. Basic lands are free, and are in no pool."""
    played = set()
    for fact in evidence.facts:
        if fact.player == seat and fact.verb in PLAYING and fact.card and not fact.says.origin:
            card, face = cards.named(fact.card.name)
            if "basic" not in face.traits and card.layout != "token":
                played.add(card.name)
    return played
