"""Rolls, companions, commanders, opening hands and mulligans."""

from ....cards.effects import LargerDeck
from ....cards.terms import InLibrary, Zone
from ....mapping.facts import Fact, Verb
from ....mapping.tables import Format
from ...rules.leaving import move, put
from ...rules.library import draw, new_card
from ...state import events
from ...state.causes import SURELY_BY_RULE, Rule
from ...state.objects import Kind, Player, new_object
from ..hands import FULL_HAND
from ..run import Run

OPENING = frozenset({Verb.ROLL, Verb.PLAY_FIRST, Verb.PLAY_LAST})
PREGAME = OPENING | {Verb.MULLIGAN, Verb.KEEP, Verb.COMMANDER, Verb.COMPANION}

_MOST_SENTENCES = 60
_BY_MULLIGAN = SURELY_BY_RULE[Rule.MULLIGAN]


def is_companion(run: Run, fact: Fact) -> bool:
    if fact.verb is Verb.REVEAL and not fact.says.origin:
        return any("companion" in run.named(link.name)[1].keywords for link in fact.cards)
    return fact.verb is Verb.COMPANION


def set_up(run: Run, rules: Format) -> None:
    """Seat the players, and work back from the log's first id to where the count begins."""
    seen = run.seen
    libraries = [rules.deck, rules.deck]
    for fact in seen.facts[: min([*seen.turn_starts[:1], _MOST_SENTENCES])]:
        if fact.verb is Verb.COMMANDER:
            libraries[fact.player] = max(libraries[fact.player] - len(fact.cards), 0)
        elif is_companion(run, fact):
            larger = (run.named(link.name)[1].static(LargerDeck) for link in fact.cards)
            libraries[fact.player] += sum(effect.cards for effect in larger if effect)
    for player, library in zip(run.game.players, libraries, strict=True):
        run.game.apply(events.SetUp(player, rules.life, library))
    if run.is_late:
        run.game.apply(events.Remark('incomplete "the log starts in mid-game"'))
    if first := seen.id_counts.next_anchor(0):
        used = first.ids_before
        if not run.background.dialect.states_draws:
            used += max(sum(start < seen.id_counts.anchors[0] for start in seen.turn_starts) - 1, 0)
        if not run.is_late:
            used += 2 * FULL_HAND
        run.ids.last = first.oid - 1 - used


def on_opening(run: Run, fact: Fact) -> None:
    """Handle a roll, or the choice of who plays first."""
    game = run.game
    player = game.players[fact.player]
    run.pass_time(fact)
    if fact.verb is Verb.ROLL:
        game.apply(events.Remark(f"roll {fact.says.count}", player))
    else:
        game.apply(
            events.Remark("choose first", player, player if fact.verb is Verb.PLAY_FIRST else game.opponent(player))
        )


def deal(run: Run, first: Player) -> None:
    run.memory.is_dealt = True
    run.ids.last_in_libraries = run.ids.last
    cause = SURELY_BY_RULE[Rule.OPENING_HAND]
    for player in (first, run.game.opponent(first)):
        for _ in range(FULL_HAND):
            draw(run.game, player, cause)


def on_set_aside(run: Run, fact: Fact) -> None:
    """Handle a commander or a companion."""
    player = run.game.players[fact.player]
    for link in fact.cards:
        named = run.named(link.name)
        if fact.verb is Verb.COMMANDER:
            card = new_card(run.game, player, Zone.COMMAND, named, link.catalog, is_certain=True)
        else:
            card = new_object(Kind.CARD, player, named)
            run.game.apply(events.DeclareCompanion(card, named, link.catalog))
            run.memory.companions += (card,)
        run.ids.bind(card, link.oid)


def on_mulligan(run: Run, fact: Fact) -> None:
    game = run.game
    player = game.players[fact.player]
    run.pass_time(fact)
    game.apply(events.Remark("mulligan", player))
    for card in list(player.zones[Zone.HAND]):
        put(game, card, Zone.LIBRARY, _BY_MULLIGAN)
    game.apply(events.Shuffle(player, _BY_MULLIGAN))
    for _ in range(FULL_HAND if _is_london_mulligan(run, fact) else min(fact.says.count, FULL_HAND)):
        draw(game, player, _BY_MULLIGAN)


def _is_london_mulligan(run: Run, mulligan: Fact) -> bool:
    """Before that rule each new hand was a card smaller, and MTGO wrote only that a player "keeps this hand"."""
    for fact in run.seen.facts[:_MOST_SENTENCES]:
        if fact.verb is Verb.KEEP and fact.player == mulligan.player:
            return fact.says.count > 0 or fact.says.x is not None
    return True


def on_keep(run: Run, fact: Fact) -> None:
    player = run.game.players[fact.player]
    run.pass_time(fact)
    if fact.says.count or fact.says.x:
        hand = sorted(
            player.zones[Zone.HAND], key=lambda card: run.ids.likely.get(card) in run.seen.sightings.last_seen
        )
        for card in hand[: max(len(hand) - fact.says.count, 0)]:
            move(run.game, events.Move(card, Zone.LIBRARY, _BY_MULLIGAN, place=InLibrary.BOTTOM))
    run.game.apply(events.Remark("keep", player))
