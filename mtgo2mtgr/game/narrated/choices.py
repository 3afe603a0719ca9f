"""Answers what the rules cannot know, from what the log says before and after."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from ...cards import effects as fx
from ...cards.model import LAND_TYPES, Face, Occasion
from ...cards.stakes import stakes_of
from ...cards.terms import ANYTHING, AnyOf, CardType, Filter, Trait, Value
from ...mapping.facts import Link
from ..record.pieces import Piece, Seat
from ..record.unseen import card_from_library
from ..rules.choices import Found
from ..rules.items import StackItem
from ..rules.measures import Scope
from .finding import from_hand
from .guesses import FORCED
from .heuristics import DOOMED_ITEMS, EARLY_LANDS, ID_NEARBY, SAFE_LIFE, TRIGGER_SENTENCES
from .ids import hidden_in
from .mana import is_needed, is_tapped_out
from .narration import Narration, Unnamed

_SHOCK = 2
_USE_AN_ID = (fx.Exile, fx.ExileFromHand, fx.Sacrifice, fx.Search, fx.Destroy, fx.Bounce, fx.Reanimate, fx.Blink)
_DECLINED = (fx.PayLife, fx.Sacrifice, fx.GetEnergy, fx.Transform)
_BASIC = frozenset({"basic"})


class LogChoices:
    """The rules' `Choices`, which says what each method is for."""

    __slots__ = ("log",)

    def __init__(self, log: Narration) -> None:
        self.log = log

    # Decisions

    def pick(self, options: list[Piece], count: int) -> list[Piece]:
        log = self.log
        options = [piece for piece in options if not log.stays(piece)]
        if len(options) <= count:
            return options
        named_soon = {orphan.link.name for orphan in log.orphans.due(log.now) if orphan.zone != "battlefield"}
        doomed = {aim.target for item in log.game.stack[-DOOMED_ITEMS:] for aim in item.targets}

        def rank(piece: Piece) -> tuple[int, ...]:
            last_trigger = log.look.last_trigger.get(piece.oid, -1) if piece.oid else -1
            triggers_next = log.now <= last_trigger <= log.now + TRIGGER_SENTENCES
            # One that would trigger on leaving, and does not, is not the one.
            silent = not triggers_next and any(
                Occasion.DIES in ability.occasions or Occasion.LEAVES in ability.occasions
                for ability in piece.facts.abilities
            )
            is_named_soon = piece.facts.name in named_soon
            return (
                not triggers_next,
                not is_named_soon,
                piece not in doomed,
                silent,
                piece.kind != "token",
                piece.facts.mana_value,
            )

        return sorted(options, key=rank)[: max(count, 0)]

    def pick_from_hand(self, options: list[Piece]) -> Piece | None:
        def rank(piece: Piece) -> tuple[bool, bool, int]:
            kept = piece.likely_oid in self.log.look.last_seen if piece.hidden else self._is_played_later(piece)
            return kept, piece.hidden, -piece.facts.mana_value

        return min(
            (piece for piece in options if piece.hidden or not self.log.stays_by_id(piece)), key=rank, default=None
        )

    def _is_played_later(self, piece: Piece) -> bool:
        played = self.log.look.arrivals.get(piece.facts.name)
        later = (self.log.look.facts[at] for at in played or () if at >= self.log.now)
        return any(not fact.says.origin for fact in islice(later, 1))

    def pick_legend(self, older: Piece, newer: Piece) -> Piece | None:
        return next((piece for piece in (older, newer) if not self.log.stays_by_id(piece)), None)

    def keeps(self, item: StackItem, card: Piece) -> bool:
        chosen = [str(choice.value).lower() for choice in item.piece.choices if choice.kind == "option"]
        return chosen[0] in card.facts.traits if chosen else self._is_played_later(card)

    def accepts(self, item: StackItem, effect: fx.Effect, condition_holds: bool | None) -> bool:
        answer = self.log.action_of[item].answer
        if effect.optional and answer is not None:
            return answer
        if item.ability.name == "ward":  # it was paid, unless the log tells of the spell being countered
            return not self.is_told_of(item)
        if isinstance(effect, fx.Dig | fx.Search) and item.shown:
            return True
        if isinstance(effect, _USE_AN_ID) and (spare := self.log.spare_ids()) is not None:
            return spare > 0
        if isinstance(effect, fx.ExileFromHand):
            loser = self.log.recorder.other(item.controller) if effect.revealed else item.controller
            return self.log.guesses.decide(self.log.now, "exiles", True, ("hand", loser.name), -1)
        # A player takes what is offered and declines what costs; a condition out of sight mostly holds.
        is_offered = not isinstance(effect, _DECLINED)
        if not is_offered or condition_holds is None:
            self.doubt(stakes_of(effect))
        return is_offered and (condition_holds is not None or not isinstance(effect, fx.Damage | fx.Dig))

    def pays_life(self, player: Seat, life: int, land: Piece) -> bool:
        log = self.log
        needed = is_needed(log, land, player)
        if not needed and is_tapped_out(log, land, player):  # they may have paid in order to have a trick ready
            log.doubt(fx.Stake.LIFE)
        return log.guesses.decide(log.now, "shock", needed, ("life", player.name), -life)

    def amount(self, item: StackItem | None, value: Value) -> int | None:
        if item is None:
            return None
        action = self.log.action_of[item]
        if value is Value.COLORS_SPENT:
            words = action.fact.says.how.strip("()").split()
            return next((int(word) for word in words if word.isdecimal() and len(word) < 3), None)
        if value is Value.SPELLS_DELVED:
            told = [self.log.named(link.name)[1] for fact in action.payments for link in fact.cards]
            return sum(not face.types for face in told or [piece.facts for piece in item.delved])
        spare = self.log.spare_ids()
        if spare is None:
            self.log.doubt(fx.Stake.BATTLEFIELD, fx.Stake.GRAVEYARD)
        elif value is Value.ANY_NUMBER and any(getattr(each, "amount", 0) is Value.THAT_MUCH for each in item.effects):
            return (spare + 1) // 2  # as many again come of it
        return spare

    def domain(self, player: Seat, seen: int) -> int:
        """A deck that counts land types fetches lands with two new ones."""
        unnamed = len(self.unnamed_permanents(player))
        if unnamed and seen < len(LAND_TYPES):
            self.log.doubt(fx.Stake.LIFE)
        return min(seen + 2 * unnamed, len(LAND_TYPES))

    def fatal(self, player: Seat, source: Piece) -> int:
        log = self.log
        if log.now < log.look.last_turn or player.life <= 0:
            return 0
        return player.life * log.guesses.decide(log.now, "unknown amount", False, ("life", player.name), -player.life)

    # Hidden cards

    def finds(self, item: StackItem, most: int | None) -> int:
        if self.log.action_of[item].finds_nothing:
            return 0
        return max(self.log.spare_ids() or 0, 0) + 1 if most is None else most

    def fetch(self, item: StackItem, what: Filter, player: Seat, tapped: bool) -> Found:
        log = self.log
        key = log.guesses.key(log.action_of[item].index, "fetch")
        if link := self._named_soon(item, what, player) or log.guesses.revisions.names.get(key):
            piece = card_from_library(log.recorder, player, log.named(link.name), link.catalog, estimated=True)
            log.expect(piece, link.oid)
            return Found(piece)
        piece, (face, needs) = card_from_library(log.recorder, player, None, 0, estimated=True), _unseen(what)
        may_shock = not tapped and needs and _BASIC not in needs and any(isinstance(term, AnyOf) for term in what.terms)
        shocks = False
        if may_shock and is_needed(log, None, player):
            likely = self._likely_fetches_shock_land(player)
            shocks = log.guesses.decide(log.now, "shock", likely, ("life", player.name), -_SHOCK)
            if log.dialect.shocks[log.recorder.seats.index(player)]:
                log.doubt(fx.Stake.LIFE)
        log.unnamed[piece] = Unnamed(key, needs)
        return Found(piece, face, _SHOCK if shocks else 0, certain=False)

    def _likely_fetches_shock_land(self, player: Seat) -> bool:
        """Whether a fetched land that the log never names is taken to have cost life."""
        log = self.log
        others = sum(p.controller is player and "land" in (p.types or "") for p in log.game.state.battlefield.values())
        return log.dialect.shocks[log.recorder.seats.index(player)] and others < EARLY_LANDS and player.life > SAFE_LIFE

    def dig_up(self, item: StackItem, player: Seat) -> Piece | None:
        log, link = self.log, self._named_soon(item, ANYTHING, player)
        if link is None:
            return None
        return card_from_library(log.recorder, player, log.named(link.name), link.catalog, estimated=True)

    def put_from_hand(self, item: StackItem, what: Filter, player: Seat) -> Found | None:
        log = self.log
        if link := self._named_soon(item, what, player):
            card = from_hand(log, Link(link.name, link.catalog), player, 0)
            log.expect(card, link.oid)
            return Found(card)
        spare, piece = log.spare_ids(), hidden_in(player, "hand", 0, log.look.last_seen)
        if spare is None:  # a creature would have been named by now, and a land need not be
            log.doubt(fx.Stake.HAND, fx.Stake.BATTLEFIELD)
            spare = log.guesses.decide(log.now, "puts", _unseen(what)[0].types == "land", ("hand", player.name), -1)
        if piece is None or spare <= 0:
            return None
        key = log.guesses.key(log.action_of[item].index, "from hand")
        if link := log.guesses.revisions.names.get(key):
            log.recorder.identify(piece, log.named(link.name), link.catalog)
            return Found(piece, certain=False)
        log.recorder.identify(piece, None, 0)
        face, needs = _unseen(what)
        log.unnamed[piece] = Unnamed(key, needs)
        return Found(piece, face, certain=False)

    def _named_soon(self, item: StackItem, what: Filter, player: Seat) -> Link | None:
        """A permanent that the log names under an id that must have been given out about now."""
        log, best = self.log, None
        for orphan in log.orphans.due(log.now):
            card, face = log.named(orphan.link.name)
            is_theirs = orphan.player < 0 or log.recorder.seats[orphan.player] is player
            distance = abs(orphan.link.oid - log.ids.last_oid - 1)
            is_nearest = distance < (best[0] if best else ID_NEARBY)
            if (
                is_theirs
                and is_nearest
                and orphan.zone in ("", "battlefield")
                and card.layout != "token"
                and face.types
            ):
                model = Piece(0, "card", card.name, player, player, "library", card=card, facts=face)
                if Scope(log.game, player, item.source, item).fits(model, what):
                    best = distance, orphan.link
        return best[1] if best else None

    def unnamed_permanents(self, player: Seat) -> list[Piece]:
        return [piece for piece in self.log.unnamed if piece.permanent and piece.controller is player]

    # Where the rules' picture may be wrong

    def doubt(self, stakes: Iterable[fx.Stake]) -> None:
        self.log.doubt(*stakes)

    def stays(self, piece: Piece) -> bool:
        return self.log.stays(piece)

    def may_leave(self, piece: Piece, sure: bool) -> bool:
        stays = self.log.stays(piece)
        if stays and sure:
            self.log.contradict(FORCED, fx.Stake.BATTLEFIELD)
        return not stays

    def loses_life(self, player: Seat, life: int, source: Piece) -> bool:
        loses = self.log.guesses.decide(self.log.now, source.name or "", True, ("life", player.name), -life, False)
        if not loses:
            self.log.guesses.doubts[fx.Stake.LIFE] = 1  # the error may lie anywhere before
        return loses

    def dies_of_damage(self, piece: Piece) -> bool:
        return piece.oid > 0 and (self.log.spare_ids() or 0) > 0  # an id says that something died

    def is_still_needed(self, item: StackItem) -> bool:
        return self.log.is_held(item)

    def is_told_of(self, item: StackItem) -> bool:
        return self.log.action_of[item].hold >= 0

    def is_lost(self, item: StackItem) -> bool:
        log = self.log
        return item in log.contested and not log.stays(item.piece) and not log.is_held(item)

    def is_permanent_spell(self, item: StackItem) -> bool:
        action = self.log.action_of[item]
        return not (action.fact.targets or action.told or action.hold >= 0) or self.log.stays(item.piece)

    def triggers_later(self, piece: Piece) -> bool:
        return piece.oid > 0 and self.log.look.last_trigger.get(piece.oid, -1) >= self.log.now

    def counts_counters(self, name: str) -> bool:
        return name in self.log.dialect.tells_counters

    def game_goes_on(self) -> bool:
        return self.log.now < len(self.log.look.facts)


@lru_cache(maxsize=256)
def _unseen(what: Filter) -> tuple[Face, tuple[frozenset[str], ...]]:
    """All that is known of a card that was found by this filter, and the land types that it has one of."""
    options = [term.terms if isinstance(term, AnyOf) else (term,) for term in what.terms]
    words = [frozenset(each.word if isinstance(each, Trait | CardType) else "" for each in terms) for terms in options]
    needs = tuple(each for each in words if each == _BASIC or each <= LAND_TYPES)
    sure = [word for each in (needs or words) if len(each) == 1 for word in each]
    return Face("", " ".join(["land", *sure] if needs else sure)), needs
