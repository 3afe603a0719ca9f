"""What mana cost in life. The log never shows a land being tapped, but it shows what was cast."""

from collections import Counter

from ...cards.effects import EntersWithCounters, Stake
from ..record.pieces import Piece, Seat
from ..record.reasons import cost_of
from ..rules.events import ChangeLife, Tap
from ..rules.items import StackItem
from ..rules.mana import mana_source
from .heuristics import MOST_MANA_SOURCES
from .narration import Narration

_PHYREXIAN_LIFE = 2


def _free_mana(log: Narration, player: Seat, but: Piece | None = None) -> tuple[int, Counter[str]]:
    """How much mana the player can make at no cost until their next untap step, and of each colour."""
    unusable, state = log.game.mana[player].unusable, log.game.state
    total, colors = 0, Counter[str]()
    for piece in state.battlefield.values():
        if piece.controller is not player or piece is but or piece in unusable:
            continue
        if piece.facts.mana and not (piece.pt and piece.permanent and piece.permanent.turn == state.turn):
            source = mana_source(piece.facts)
            total += source.free
            colors.update(dict.fromkeys(source.colors, source.free))
        elif piece in log.unnamed:
            total += 1
            colors.update("WUBRG")
    return total, colors


def _shortfall(log: Narration, player: Seat, mana: int) -> int:
    """How much of a cost the player's unspent sources cannot pay."""
    return mana - _free_mana(log, player)[0] + log.game.mana[player].spent


def _round(log: Narration, player: Seat) -> tuple[int, int]:
    return log.recorder.seats.index(player), log.game.mana[player].turns


def _hurts(piece: Piece) -> bool:
    costly = mana_source(piece.facts).costly
    return costly is not None and costly.life > 0


def is_needed(log: Narration, land: Piece | None, player: Seat) -> bool:
    """Whether the player spends more before their next untap step than their other sources give."""
    mana, spending = log.game.mana[player], log.look.spending.get(_round(log, player), 0)
    if spending <= mana.spent:
        return False
    to_come = log.look.land_plays.get(_round(log, player), 0) - mana.lands_played
    painful = sum(piece.permanent is not None and len(piece.facts.mana) == 1 and _hurts(piece) for piece in mana.costly)
    (free, colors), costs = _free_mana(log, player, land), log.look.costs.get(_round(log, player), "")
    gives = mana_source(land.facts).colors if land else ()
    is_short_of_a_color = any(costs.count(f"{{{color}}}") > colors[color] + to_come for color in gives)
    return is_short_of_a_color or spending > free + to_come + painful


def is_tapped_out(log: Narration, land: Piece, player: Seat) -> bool:
    """Whether the player's other sources, of which there are several, go on this round's spells."""
    return log.look.spending.get(_round(log, player), 0) == _free_mana(log, player, land)[0] > 1


def pay_mana(log: Narration, player: Seat, amount: int, cost: str, paying_for: Piece, spare: int | None) -> list[Piece]:
    """Writes the life that the mana cost, and returns the sources that were sacrificed for it.

    `spare` is how many ids are unaccounted for: each sacrifice takes one, so they have the last word.
    """
    game, mana = log.game, log.game.mana[player]
    mana.costly = mana.costly and [piece for piece in mana.costly if piece.permanent]
    sources = mana.costly[:MOST_MANA_SOURCES]
    if "/P" not in cost and not (sources and (spare is None or spare > 0 or any(map(_hurts, sources)))):
        mana.spent += amount
        return []
    (free, colors), symbols = _free_mana(log, player), cost.strip("{}").split("}{")
    amount -= _pay_phyrexian(log, player, symbols, paying_for, free, colors)
    mana.spent += amount
    mana.symbols.update(symbols)
    short, missing = (
        mana.spent - free,
        {color for color in "WUBRG" if color in symbols and mana.symbols[color] > colors[color]},
    )
    ways = [
        (piece, way) for piece in sources if (way := mana_source(piece.facts).costly) and piece not in mana.unusable
    ]
    used_up: list[Piece] = []
    for piece, way in sorted(ways, key=lambda each: each[1].used_up) if amount > 0 else ():
        gives, has_no_other_way = missing.intersection(way.colors), len(piece.facts.mana) == 1
        likely = bool(gives) or (short > 0 and has_no_other_way)
        if way.used_up:
            if log.stays(piece) or not (likely if spare is None else spare > len(used_up)):
                continue
            used_up.append(piece)
        elif log.guesses.decide(log.now, "pain", likely, ("life", player.name), -way.life):
            game.perform(Tap(piece, True, cost_of(paying_for, estimated=True)))
            game.perform(ChangeLife(player, -way.life, game.by_text_of(piece)))
            mana.unusable.add(piece)
        else:
            continue
        mana.spent -= way.amount if has_no_other_way else 1
        short -= way.amount if has_no_other_way else 0
        mana.symbols.subtract(gives)
        missing -= gives
    return used_up


def _pay_phyrexian(
    log: Narration, player: Seat, symbols: list[str], spell: Piece, free: int, colors: Counter[str]
) -> int:
    """Returns how many symbols were paid with life."""
    paid, is_short = 0, log.look.spending.get(_round(log, player), 0) > free
    for symbol in (symbol for symbol in symbols if symbol.endswith("/P")):
        likely = colors.keys().isdisjoint(symbol[:-2]) or is_short or len(symbols) == 1
        if log.guesses.decide(log.now, "phyrexian", likely, ("life", player.name), -_PHYREXIAN_LIFE):
            if symbol[0] in "WUBRG":  # the format cannot name the colourless one
                log.recorder.choose(spell, "symbol", f"{{{symbol}}} life", estimated=True)
            log.game.perform(ChangeLife(player, -_PHYREXIAN_LIFE, cost_of(spell, estimated=True)))
            paid += 1
    return paid


def delve(log: Narration, item: StackItem, mana: int, gap: int | None) -> list[Piece]:
    """The cards that paid for a spell. Each took an id; without ids, they are as few as the lands allow."""
    player, cost = item.controller, item.face.cost
    short = _shortfall(log, player, mana)
    generic = mana - sum(map(cost.count, "WUBRG"))
    cards = [piece for piece in player.zones["graveyard"].values() if not log.stays(piece)]
    wants_spells = item.face.static(EntersWithCounters) is not None
    cards.sort(key=lambda piece: bool(piece.facts.types) == wants_spells)
    chosen = cards[: max(min(short if gap is None else gap, generic), 0)]
    if 0 < len(chosen) < len(cards):
        log.doubt(Stake.GRAVEYARD)
    return chosen


def convoke(log: Narration, item: StackItem, mana: int) -> list[Piece]:
    """The creatures, or for improvise the artifacts, that were tapped for what the lands could not pay."""
    player, kind = item.controller, "creature" if "convoke" in item.face.keywords else "artifact"
    short = _shortfall(log, player, mana)
    able = [
        piece
        for piece in log.game.state.battlefield.values()
        if piece.controller is player and kind in (piece.types or "") and not piece.tapped and not piece.facts.mana
    ]
    return sorted(able, key=log.stays)[: max(short, 0)]
