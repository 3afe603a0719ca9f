"""Sentences in which cards are seen or chosen."""

from ....cards import effects as fx
from ....mapping.facts import Link
from ...record.pieces import Piece
from ...record.reasons import UNKNOWN, effect_of
from ...record.unseen import card_from_library, hidden_from_library
from ...rules.events import Look, Reveal, ScryToBottom, SearchLibrary, Shuffle
from ...rules.zones import put
from ..finding import find, known, lookalike
from ..guesses import HAND_SIZE
from ..heuristics import MOST_SCRIED
from ..ids import hidden_in
from .context import ANYWHERE, Told


def scry(told: Told) -> None:
    game, player, bottom = told.log.game, told.player, told.fact.says.x or 0
    owner = game.recorder.seats[told.fact.says.other] if told.fact.says.other >= 0 else player
    count = min(told.fact.says.count + bottom, owner.library, MOST_SCRIED)
    pieces = [hidden_from_library(game.recorder, owner, depth=depth) for depth in range(1, count + 1)]
    game.perform_all(Look(piece, player, told.reason) for piece in pieces)
    game.perform_all(ScryToBottom(piece, told.reason) for piece in pieces[:bottom])


def shuffle(told: Told) -> None:
    told.log.game.perform(Shuffle(told.player, told.reason))


def reveal(told: Told) -> None:
    game, item, effect = told.log.game, told.item, told.effect
    if isinstance(effect, fx.RevealHand):
        show_hand(told)
        return
    if isinstance(effect, fx.Search) and item and not item.shown:
        game.perform(SearchLibrary(told.player, told.reason))
    for depth, link in enumerate(told.fact.cards, 1):
        piece = _revealed(told, link, depth)
        game.perform(Reveal(piece, told.reason if told.reason is not UNKNOWN or game.state.turn else effect_of(piece)))
        if isinstance(effect, fx.Explore) and "land" in piece.facts.types and piece.zone == "library":
            put(game, piece, "hand", told.reason)
        elif item and piece.zone == "library":
            item.shown += (piece,)


def _revealed(told: Told, link: Link, depth: int) -> Piece:
    log, effect, piece = told.log, told.effect, known(told.log, link)
    if piece and piece.live and piece.oid == link.oid:
        return piece
    if told.fact.says.origin == "hand" or not (effect or 0 < link.oid <= log.ids.last_in_libraries):
        return find(log, link, ("hand",), told.player)
    on_top = isinstance(effect, fx.Reveal) or (isinstance(effect, fx.Dig) and effect.look_at == len(told.fact.cards))
    piece = card_from_library(
        log.recorder, told.player, log.named(link.name), link.catalog, depth=depth if on_top else 0
    )
    log.orphans.bind(piece, link.oid)
    return piece


def show_hand(told: Told) -> None:
    """A whole hand is the best evidence of its size that a log ever gives."""
    log, player, links = told.log, told.player, told.fact.cards
    hand = player.zones["hand"]
    if (surplus := len(hand) - len(links)) and not log.late:
        log.contradict(HAND_SIZE, fx.Stake.LIBRARY)
        log.guesses.demand(("hand", player.name), -surplus)
    shown: list[Piece] = []
    for link in links:
        piece = known(log, link)
        if not piece or piece.zone != "hand" or not piece.live:
            piece = lookalike(log, link, ("hand",), player, shown) or hidden_in(player, "hand", link.oid)
            piece = piece or log.recorder.new_hidden(player, "hand")
            log.recorder.identify(piece, log.named(link.name), link.catalog)
            log.orphans.bind(piece, link.oid)
        shown.append(piece)
        log.game.perform(Reveal(piece, told.reason))
    for piece in [piece for piece in hand.values() if piece not in shown]:
        log.recorder.untrack(piece)


def choose(told: Told) -> None:
    log, fact = told.log, told.fact
    piece = told.item.piece if told.item else None
    if piece is None and fact.source:
        piece = find(log, fact.source, ANYWHERE, told.player, insist=False)
    if piece is None:
        return
    log.table.named_choice(piece, fact)
    if fact.says.text:
        log.game.chosen[told.item.source if told.item else piece] = fact.says.text.lower()
    for link in [fact.card] if fact.card else fact.cards:
        if chosen := known(log, link) or lookalike(log, link, (*ANYWHERE, "hand"), None):
            log.recorder.choose(piece, "object", chosen)
        else:
            log.recorder.choose(piece, "name", link.name)
