"""The pregame of a game that has views: the rolls, the opening hands and the mulligans."""

from collections import Counter
from operator import attrgetter

from ...mapping.facts import ASIDES, Fact, Verb
from ...mapping.views import SEATS, Thing, View
from ..output.objects import RecordedObject, Seat
from ..output.reasons import Reason
from ..output.unseen import card_from_library, draw
from .scene import Scene

_HAND = 7
_PREGAME = frozenset({Verb.ROLL, Verb.PLAY_FIRST, Verb.PLAY_LAST, Verb.MULLIGAN, Verb.KEEP})


def write_pregame(scene: Scene, facts: list[Fact], views: list[View]) -> tuple[list[Fact], list[View]]:
    """Return the facts and the views that come after it."""
    own = max((place + 1 for place, fact in enumerate(facts) if fact.verb in _PREGAME), default=0)
    last_record = facts[own - 1].record if own else -1
    header = next((fact for fact in facts[own:] if fact.verb is Verb.TURN and fact.says.count == 1), None)
    silent = set(SEATS) - {fact.player for fact in facts[:own] if fact.verb is Verb.KEEP}
    if silent and header:
        last_record = header.record
    count = sum(view.position <= last_record for view in views)
    pregame = _Pregame(scene, views[: count + 1])
    for fact in facts[:own]:
        pregame.read(fact)
    if any(any(view.hand) for view in pregame.views):
        pregame.deal_opening_hands()
        if header:
            pregame.keep_without_a_sentence(silent)
    return facts[own:], views[count:]


class _Pregame:
    """Writes the sentences before the first turn, with the cards that the views show in the hands."""

    def __init__(self, scene: Scene, views: list[View]) -> None:
        self.scene = scene
        self.recorder = scene.recorder
        self.views = views
        self.hands = {player: _hands(views, seat) for seat, player in enumerate(self.recorder.seats)}
        self.first = scene.starting_player
        self.is_dealt = False
        self.mulligans: Counter[Seat] = Counter()
        for seat, player in enumerate(self.recorder.seats):
            player.life = views[0].life[seat]
            player.library = views[0].hand[seat] + views[0].library[seat]
        self.recorder.pregame()
        first_ids = [hand[0].oid for hands in self.hands.values() for hand in hands]
        scene.ids.go_on_from(min(first_ids, default=_HAND) - _HAND)

    def read(self, fact: Fact) -> None:
        if fact.verb in ASIDES:
            self.scene.recording.aside(fact)
            return
        if fact.verb in (Verb.MULLIGAN, Verb.KEEP):
            self.deal_opening_hands()
        self.recorder.set_time(fact.time)
        player = self.recorder.seats[max(fact.player, 0)]
        match fact.verb:
            case Verb.ROLL:
                self.scene.recording.opening(fact)
            case Verb.PLAY_FIRST | Verb.PLAY_LAST:
                self.scene.recording.opening(fact)
                self.first = player if fact.verb is Verb.PLAY_FIRST else self.recorder.other(player)
            case Verb.MULLIGAN:
                self._mulligan(player)
            case Verb.KEEP:
                self._keep(player, fact.says.count)
            case Verb.COMPANION:
                self._declare_companion(player, fact)
            case Verb.REVEAL if not self.is_dealt:
                self._declare_companion(player, fact)

    def deal_opening_hands(self) -> None:
        if not self.is_dealt:
            self.is_dealt = True
            for player in (self.first, self.recorder.other(self.first)):
                self._deal(player, self.recorder.causes["opening-hand"])

    def keep_without_a_sentence(self, seats: set[int]) -> None:
        """The game has begun, so these players have kept. The size of a library shows how many mulligans they took."""
        first_view = self.views[0]
        for player in (self.first, self.recorder.other(self.first)):
            seat = self.scene.seat(player)
            if seat not in seats:
                continue
            library = max(view.library[seat] for view in self.views[-2:])  # the last view may come after a draw
            size = first_view.hand[seat] + first_view.library[seat] - library
            if not 0 < size <= _HAND:
                size = _HAND
            missing = _HAND - size - self.mulligans[player]
            hands = self.hands[player]
            hands[:0] = [[] for _ in range(missing - len(hands))]  # those that no view has shown
            for _ in range(missing):
                self._mulligan(player)
            self._keep(player, size)

    def _deal(self, player: Seat, by: Reason) -> None:
        hand = self.hands[player].pop(0) if self.hands[player] else []
        for thing in hand[: player.library]:
            card = card_from_library(self.recorder, player, self.scene.named(thing), thing.catalog)
            self.recorder.move(card, "hand", by, "draw")
            self.scene.track(card, thing)
        for _ in range(min(_HAND - len(hand), player.library)):
            draw(self.recorder, player, by)

    def _mulligan(self, player: Seat) -> None:
        by = self.recorder.causes["mulligan"]
        self.mulligans[player] += 1
        self.recorder.note(f"{player.quoted} mulligan")
        for card in list(player.zones["hand"].values()):
            self.scene.written.pop(card.oid, None)
            self.recorder.move(card, "library", by)
        self.recorder.shuffle(player, by)
        self._deal(player, by)

    def _keep(self, player: Seat, size: int) -> None:
        """The cards that go to the bottom are those that the views stop showing first. A size of 0 is not known."""
        hand = sorted(player.zones["hand"].values(), key=self._last_shown)
        if size:
            for card in hand[:-size]:
                self.scene.written.pop(card.oid, None)
                self.recorder.move(card, "library", self.recorder.causes["mulligan"], place="bottom")
        self.recorder.note(f"{player.quoted} keep")

    def _last_shown(self, card: RecordedObject) -> int:
        return max((at for at, view in enumerate(self.views) if card.oid in view.things), default=-1)

    def _declare_companion(self, player: Seat, fact: Fact) -> None:
        for link in fact.cards:
            companion = self.recorder.companion(self.scene.cards.named(link.name), link.catalog, player)
            self.scene.ids.bind(companion, link.oid)


def _hands(views: list[View], seat: int) -> list[list[Thing]]:
    """Each hand of seven that the views show a player holding."""
    hands: list[list[Thing]] = []
    for view in views:
        hand = sorted((thing for thing in view.things_in("hand") if thing.owner == seat), key=attrgetter("oid"))
        if hand and (not hands or hand[0].oid > hands[-1][-1].oid):
            hands.append(hand)
    return hands
