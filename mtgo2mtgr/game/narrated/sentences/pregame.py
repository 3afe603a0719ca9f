"""Rolls, companions, commanders, opening hands and mulligans."""

from ....cards.effects import LargerDeck
from ....mapping.facts import Fact
from ...record.pieces import Seat
from ...rules.events import Draw, Move, Shuffle
from ..heuristics import MULLIGAN_SENTENCES, PREGAME_SENTENCES
from ..narration import Narration

OPENING_HAND = 7
PREGAME = frozenset({"roll", "play-first", "play-last", "mulligan", "keep", "commander", "companion"})


def is_companion(log: Narration, fact: Fact) -> bool:
    if fact.verb == "reveal" and not log.game.state.turn and not fact.says.origin:
        return any("companion" in log.named(link.name)[1].keywords for link in fact.cards)
    return fact.verb == "companion"


def size_libraries(log: Narration, life: int, deck: int) -> None:
    """Sets the totals for the first keyframe."""
    recorder = log.recorder
    for seat in recorder.seats:
        seat.life, seat.library = life, deck + log.guesses.revisions.extra_cards[seat.name]
    for fact in log.look.facts[:PREGAME_SENTENCES]:
        if fact.verb == "turn":
            break
        if fact.verb == "commander":
            recorder.seats[fact.player].library = max(recorder.seats[fact.player].library - len(fact.cards), 0)
        elif is_companion(log, fact):
            larger = (log.named(link.name)[1].static(LargerDeck) for link in fact.cards)
            recorder.seats[fact.player].library += sum(effect.cards for effect in larger if effect)


def deal(log: Narration, first: Seat) -> None:
    recorder = log.recorder
    log.ids.last_in_libraries = log.ids.last_oid
    for player in (first, recorder.other(first)):
        for _ in range(OPENING_HAND):
            log.game.perform(Draw(player, recorder.causes["opening-hand"]))


def set_aside(log: Narration, fact: Fact) -> None:
    recorder, player = log.recorder, log.recorder.seats[fact.player]
    for link in fact.cards:
        if fact.verb == "commander":
            piece = recorder.new_card(log.named(link.name), link.catalog, player, "command")
        else:
            piece = recorder.companion(log.named(link.name), link.catalog, player)
        log.orphans.bind(piece, link.oid)


def mulligan(log: Narration, fact: Fact) -> None:
    recorder, player, by = log.recorder, log.recorder.seats[fact.player], log.recorder.causes["mulligan"]
    recorder.note(f"{player.quoted} mulligan")
    for piece in list(player.zones["hand"].values()):
        log.game.perform(Move(piece, "library", by))
    log.game.perform(Shuffle(player, by))
    # Before the London mulligan, when a player "keeps this hand", each new hand was a card smaller.
    keeps = [f for f in log.look.facts[:MULLIGAN_SENTENCES] if f.verb == "keep" and f.player == fact.player]
    london = not keeps or keeps[0].says.count > 0 or keeps[0].says.x is not None
    for _ in range(OPENING_HAND if london else min(fact.says.count, OPENING_HAND)):
        log.game.perform(Draw(player, by))


def keep(log: Narration, fact: Fact) -> None:
    recorder, player = log.recorder, log.recorder.seats[fact.player]
    hand = list(player.zones["hand"].values())
    if fact.says.count or fact.says.x:
        hand.sort(key=lambda piece: piece.likely_oid in log.look.last_seen)
        for piece in hand[: max(len(hand) - fact.says.count, 0)]:
            log.game.perform(Move(piece, "library", recorder.causes["mulligan"], place="bottom"))
    recorder.note(f"{player.quoted} keep")
