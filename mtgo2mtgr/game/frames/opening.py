"""The start of a game that has views: its pregame, or the table as a late log finds it."""

from ...mapping.facts import ASIDES, Fact
from ...mapping.views import Thing, View
from ..output.pieces import Piece, Seat
from ..output.reasons import UNKNOWN, Reason
from ..output.unseen import card_from_library, draw
from .attributes import write_taps, write_traits
from .scene import Scene

_HAND = 7


def write_pregame(scene: Scene, facts: list[Fact], views: list[View]) -> None:
    """`views` are those from before the last keep, and the one after it."""
    recorder = scene.recorder
    hands = [_hands(views, seat) for seat in (0, 1)]
    for seat, player in enumerate(recorder.seats):
        player.life, player.library = views[0].life[seat], views[0].hand[seat] + views[0].library[seat]
    recorder.pregame()
    scene.ids.go_on_from(min((hand[0].oid for seen in hands for hand in seen), default=_HAND) - _HAND)
    first, dealt = recorder.seats[0], False
    for fact in [*facts, None]:
        if fact and fact.verb in ASIDES:
            scene.table.aside(fact)
            continue
        if not dealt and (fact.verb in ("mulligan", "keep") if fact else any(any(view.hand) for view in views)):
            dealt = True
            for player in (first, recorder.other(first)):
                _deal(scene, player, hands[scene.seat(player)], recorder.causes["opening-hand"])
        if fact is None:
            break
        recorder.set_time(fact.time)
        player = recorder.seats[max(fact.player, 0)]
        if fact.verb in ("roll", "play-first", "play-last"):
            scene.table.opening(fact)
            first = {"play-first": player, "play-last": recorder.other(player)}.get(fact.verb, first)
        elif fact.verb == "mulligan":
            recorder.note(f"{player.quoted} mulligan")
            for piece in list(player.zones["hand"].values()):
                scene.things.pop(piece.oid, None)
                recorder.move(piece, "library", recorder.causes["mulligan"])
            recorder.shuffle(player, recorder.causes["mulligan"])
            _deal(scene, player, hands[fact.player], recorder.causes["mulligan"])
        elif fact.verb == "keep":
            _keep(scene, player, fact.says.count, views)
        elif fact.verb == "companion" or (fact.verb == "reveal" and not dealt):
            for link in fact.cards:
                scene.ids.bind(recorder.companion(scene.table.cards.named(link.name), link.catalog, player), link.oid)


def _hands(views: list[View], seat: int) -> list[list[Thing]]:
    """Each hand of seven that the views show a player holding."""
    hands: list[list[Thing]] = []
    for view in views:
        hand = sorted((t for t in view.things.values() if t.zone == "hand" and t.owner == seat), key=lambda t: t.oid)
        if hand and (not hands or hand[0].oid > hands[-1][-1].oid):
            hands.append(hand)
    return hands


def _deal(scene: Scene, player: Seat, hands: list[list[Thing]], by: Reason) -> None:
    recorder, hand = scene.recorder, hands.pop(0) if hands else []
    for thing in hand[: player.library]:
        piece = card_from_library(recorder, player, scene.named(thing), thing.catalog)
        recorder.move(piece, "hand", by, "draw")
        scene.track(piece, thing)
    for _ in range(min(_HAND - len(hand), player.library)):
        draw(recorder, player, by)


def _keep(scene: Scene, player: Seat, size: int, views: list[View]) -> None:
    def last_shown(piece: Piece) -> int:
        return max((at for at, view in enumerate(views) if piece.oid in view.things), default=-1)

    hand = sorted(player.zones["hand"].values(), key=last_shown)
    for piece in hand[: len(hand) - size] if 0 < size < len(hand) else ():
        scene.things.pop(piece.oid, None)
        scene.recorder.move(piece, "library", scene.recorder.causes["mulligan"], place="bottom")
    scene.recorder.note(f"{player.quoted} keep")


def write_late_start(scene: Scene) -> None:
    """Makes the table match the scene's view, whatever narration had made of it so far."""
    recorder, view = scene.recorder, scene.view
    if not recorder.lines:
        for seat, player in enumerate(recorder.seats):
            player.life, player.library = view.life[seat], max(view.library[seat], 0)
        recorder.pregame()
    recorder.note('incomplete "the client log starts in mid-game"')
    for piece in list(recorder.state.objects.values()):
        thing = view.things.get(piece.oid)
        if thing and thing.zone == piece.zone != "stack":
            scene.track(piece, thing)
        else:
            recorder.untrack(piece)
    for oid in sorted(view.things.keys() - scene.things.keys()):
        _introduce(scene, view.things[oid])
    for seat, player in enumerate(recorder.seats):
        recorder.life(player, view.life[seat], UNKNOWN)
        player.library = max(view.library[seat], 0)
        for _ in range(min(view.hand[seat], 500) - len(player.zones["hand"])):
            recorder.new_hidden(player, "hand")
    write_taps(scene, UNKNOWN)
    write_traits(scene, UNKNOWN)


def _introduce(scene: Scene, thing: Thing) -> None:
    """The stack is left out: what is on it is announced when the first turn has begun."""
    if thing.zone in ("library", "stack"):
        return
    recorder, named, owner = scene.recorder, scene.named(thing), scene.recorder.seats[thing.owner]
    if thing.zone == "battlefield" and (thing.token or (named and named[0].layout == "token")):
        piece = recorder.new_token(named, thing.catalog, owner, thing.zone, UNKNOWN)
    else:
        piece = recorder.new_card(named, thing.catalog, owner, thing.zone)
    scene.track(piece, thing)
