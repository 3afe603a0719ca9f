"""Reads what a client log shows of one game, with the players in the match's seats."""

from ..game.games import ClientRecord
from ..mapping.facts import Verb
from ..mapping.sentences import SentenceReader
from ..mapping.view_reader import ViewReader, Views
from ..mapping.views import View, with_seats_swapped
from ..readers.frames import ClientGame, ClientMatch
from ..settings.context import Context
from .decks import sideboarded
from .evidence import Evidence

_FIRST_VIEWS = 20  # in which the only hand that is seen is the owner's


def client_record(game: ClientGame, match: ClientMatch, evidence: Evidence, context: Context) -> ClientRecord:
    """Adds a warning to the evidence if the game's states cannot all be used."""
    seen = ViewReader(context.mappings).read(game)
    seats = seen.seats or _seats_by_turn(seen, game, evidence, context)
    is_swapped = tuple(seats) == evidence.players[::-1]

    def seat(number: int | None) -> int | None:
        if number is None or number not in (0, 1):
            return None
        return 1 - number if is_swapped else number

    views = list(map(with_seats_swapped, seen.views)) if is_swapped else seen.views
    viewer = seat(seen.viewer)
    if viewer is None:
        viewer = _likely_viewer(views, match, evidence.players)
    has_snapshots = not all(view.exact for view in views)
    if has_snapshots or not views or game.trouble:
        trouble = game.trouble or "the client log lacks state frames"
        fallback = "its snapshots" if has_snapshots else "its narration"
        evidence.warnings.append(f"{trouble}; a game falls back to {fallback}")
    deck = sideboarded(game, match.occasion, seat(viewer))
    return ClientRecord(views, viewer, deck, seat(game.first_seat), seat(game.winning_seat))


def _likely_viewer(views: list[View], match: ClientMatch, players: tuple[str, str]) -> int | None:
    if match.owner in players:
        return players.index(match.owner)
    return min((card.owner for view in views[:_FIRST_VIEWS] for card in view.things_in("hand")), default=None)


def _seats_by_turn(seen: Views, game: ClientGame, evidence: Evidence, context: Context) -> tuple[str, ...]:
    """A turn's header gives a name, and the state after it a seat."""
    for fact in SentenceReader(context.mappings, evidence.players).read(game.records):
        if fact.verb is not Verb.TURN:
            continue
        view = next((view for view in seen.views if view.position > fact.record), None)
        if view and view.exact:
            return evidence.players if view.active == fact.player else evidence.players[::-1]
    return evidence.players
