"""What an event's pages say of a player, a match and a deck, ready for the templates."""

import re
from collections import Counter
from dataclasses import dataclass

from ..event.event import Event
from ..event.meetings import Meeting
from ..export.cache import short_digest
from ..export.card_facts import built_in_cards
from ..export.summaries import MatchSummary
from ..inputs.event.decklists import Decklist
from ..inputs.event.pairings import round_title
from ..inputs.event.roster import Entrant
from ..inputs.event.scores import Score
from ..mtgr.own_tags import DISPUTED


@dataclass(frozen=True)
class Seat:
    """One player of a match. `page` is empty for a bye, and for one who is not in the event."""

    name: str
    page: str
    games: int | None
    has_won: bool


@dataclass(frozen=True)
class MatchRow:
    """A match as a page lists it."""

    round: str
    seats: tuple[Seat, Seat]
    score: str
    replay: str
    """Its page, if it has a log."""
    lacks_log: bool
    alarm: str


@dataclass(frozen=True)
class DeckName:
    """`text` is empty if nothing is known."""

    text: str
    estimated: bool


def player_page(player: str) -> str:
    return f"Player_{re.sub(r'[^a-z0-9_-]', '_', player.lower())[:40]}-{short_digest(player.casefold())[:6]}.html"


def match_row(meeting: Meeting, event: Event, replay_pages: dict[str, str], first: int = 0) -> MatchRow:
    """`first` is the seat of the player to name first. `replay_pages` are by token."""
    pairing = meeting.pairing
    match = meeting.match
    players = pairing.players[::-1] if first else pairing.players
    result = _from_seat(meeting.result, first)

    def seat(place: int) -> Seat:
        player = players[place]
        return Seat(
            name=event.shown_name(player) or "bye",
            page=player_page(player) if player in event.players else "",
            games=result.wins[place] if result and result.wins else None,
            has_won=result is not None and result.winner == place,
        )

    return MatchRow(
        round=round_title(pairing.round) if pairing.rows else "No pairing",
        seats=(seat(0), seat(1)),
        score=_score(result),
        replay=replay_pages[match.tags["Match"]] if match else "",
        lacks_log=match is None and pairing.needs_a_log,
        alarm=_alarm(meeting, first),
    )


def _from_seat(score: Score | None, seat: int) -> Score | None:
    return score.flipped() if score and seat else score


def _score(result: Score | None) -> str:
    if result is None or result.wins is None:
        return "no result"
    if result.both_lost:
        return "both lost"
    games = [*result.wins, result.draws] if result.draws else list(result.wins)
    return "–".join(map(str, games)) if any(games) else "draw"


def _alarm(meeting: Meeting, seat: int) -> str:
    if meeting.pairing.fault == "disputed" or (meeting.match and DISPUTED in meeting.match.tags):
        return "disputed"
    logged = _from_seat(meeting.logged, seat)
    if meeting.disagrees and logged and logged.wins:
        return f"the log has {logged.wins[0]}–{logged.wins[1]}"
    return ""


def _matches_of(player: str, event: Event) -> list[tuple[MatchSummary, int]]:
    """A player's matches, each with their seat."""
    own = [each.match for each in event.meetings if each.match and player in each.match.players]
    return [(match, match.players.index(player)) for match in own]


def deck_name(player: str, event: Event) -> DeckName:
    if given := event.entrants.get(player.casefold(), Entrant()).deck:
        return DeckName(given, estimated=False)
    decks = [(match.decks[seat], match) for match, seat in _matches_of(player, event)]
    named = [(deck, match) for deck, match in decks if deck.archetype] or [each for each in decks if each[0].colors]
    if not named:
        return DeckName("", estimated=False)
    [(commonest, _)] = Counter(deck.plain_label for deck, _ in named).most_common(1)
    is_given = any(deck.archetype and not match.is_estimated("archetype") for deck, match in named)
    return DeckName(commonest, estimated=not is_given)


def registered_cards(deck: Decklist) -> dict[str, list[str]]:
    """The lines of a decklist, by heading."""
    groups = {"Creatures": Counter[str](), "Other spells": Counter[str](), "Lands": Counter[str]()}
    for name, count in deck.main.items():
        groups[_group_of(name)][name] = count
    groups["Sideboard"] = deck.side
    return {
        f"{title} ({cards.total()})": [f"{count} {name}" for name, count in sorted(cards.items())]
        for title, cards in groups.items()
        if cards
    }


def _group_of(card: str) -> str:
    types = built_in_cards().named(card)[0].faces[0].types
    if "land" in types:
        return "Lands"
    return "Creatures" if "creature" in types else "Other spells"


def seen_cards(player: str, event: Event) -> dict[str, list[str]]:
    """The cards that a player has shown, in place of a decklist."""
    games = [game.cards[seat].seen for match, seat in _matches_of(player, event) for game in match.games]
    seen = {name for names in games for name in names.splitlines()}
    return {"Seen in the replays": sorted(seen)} if seen else {}
