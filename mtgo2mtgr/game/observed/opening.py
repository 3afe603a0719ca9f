"""The start of a game that has views: its pregame, or the table as a late log finds it."""

from ...mapping.facts import Fact
from ...mapping.views import Thing, View
from ..pieces import Piece, Seat
from ..splitting import ASIDES
from .attributes import write_taps, write_traits
from .scene import Scene

_HAND = 7


def write_pregame(scene: Scene, facts: list[Fact], views: list[View]) -> None:
    """`views` are those from before the last keep, and the one after it."""
    table = scene.table
    hands = [_hands(views, seat) for seat in (0, 1)]
    for seat, player in enumerate(table.seats):
        player.life, player.library = views[0].life[seat], views[0].hand[seat] + views[0].library[seat]
    table.pregame()
    table.clock = min((hand[0].oid for seen in hands for hand in seen), default=_HAND) - _HAND
    first, dealt = table.seats[0], False
    for fact in [*facts, None]:
        if fact and fact.verb in ASIDES:
            table.aside(fact)
            continue
        if not dealt and (fact.verb in ("mulligan", "keep") if fact else any(any(view.hand) for view in views)):
            dealt = True
            for player in (first, table.other(first)):
                _deal(scene, player, hands[scene.seat(player)], table.causes["opening-hand"])
        if fact is None:
            break
        table.set_time(fact.time)
        player = table.seats[max(fact.player, 0)]
        if fact.verb in ("roll", "play-first", "play-last"):
            table.opening(fact)
            first = {"play-first": player, "play-last": table.other(player)}.get(fact.verb, first)
        elif fact.verb == "mulligan":
            table.note(f"{player.quoted} mulligan")
            for piece in list(player.zones["hand"].values()):
                scene.things.pop(piece.oid, None)
                table.move(piece, "library", table.causes["mulligan"])
            table.shuffle(player, table.causes["mulligan"])
            _deal(scene, player, hands[fact.player], table.causes["mulligan"])
        elif fact.verb == "keep":
            _keep(scene, player, fact.says.count, views)
        elif fact.verb == "companion" or (fact.verb == "reveal" and not dealt):
            for link in fact.cards:
                table.bind(table.companion(table.cards.named(link.name), link.catalog, player), link.oid)


def _hands(views: list[View], seat: int) -> list[list[Thing]]:
    """Each hand of seven that the views show a player holding."""
    hands: list[list[Thing]] = []
    for view in views:
        hand = sorted((t for t in view.things.values() if t.zone == "hand" and t.owner == seat), key=lambda t: t.oid)
        if hand and (not hands or hand[0].oid > hands[-1][-1].oid):
            hands.append(hand)
    return hands


def _deal(scene: Scene, player: Seat, hands: list[list[Thing]], by: str) -> None:
    table, hand = scene.table, hands.pop(0) if hands else []
    for thing in hand[: player.library]:
        piece = table.card_from_library(player, scene.named(thing), thing.catalog)
        table.move(piece, "hand", by, "draw")
        scene.track(piece, thing)
    for _ in range(min(_HAND - len(hand), player.library)):
        table.draw(player, by)


def _keep(scene: Scene, player: Seat, size: int, views: list[View]) -> None:
    def last_shown(piece: Piece) -> int:
        return max((at for at, view in enumerate(views) if piece.oid in view.things), default=-1)

    hand = sorted(player.zones["hand"].values(), key=last_shown)
    for piece in hand[: len(hand) - size] if 0 < size < len(hand) else ():
        scene.things.pop(piece.oid, None)
        scene.table.move(piece, "library", scene.table.causes["mulligan"], place="bottom")
    scene.table.note(f"{player.quoted} keep")


def write_late_start(scene: Scene) -> None:
    """Makes the table match the scene's view, whatever narration had made of it so far."""
    table, view = scene.table, scene.view
    if not table.lines:
        for seat, player in enumerate(table.seats):
            player.life, player.library = view.life[seat], max(view.library[seat], 0)
        table.pregame()
    table.note('incomplete "the client log starts in mid-game"')
    for piece in list(table.state.objects.values()):
        thing = view.things.get(piece.oid)
        if thing and thing.zone == piece.zone != "stack":
            scene.track(piece, thing)
        else:
            table.untrack(piece)
    for oid in sorted(view.things.keys() - scene.things.keys()):
        _introduce(scene, view.things[oid])
    for seat, player in enumerate(table.seats):
        table.life(player, view.life[seat], "?")
        player.library = max(view.library[seat], 0)
        for _ in range(min(view.hand[seat], 500) - len(player.zones["hand"])):
            table.new_hidden(player, "hand")
    write_taps(scene, "?")
    write_traits(scene, "?")


def _introduce(scene: Scene, thing: Thing) -> None:
    """The stack is left out: what is on it is announced when the first turn has begun."""
    if thing.zone in ("library", "stack"):
        return
    table, named, owner = scene.table, scene.named(thing), scene.table.seats[thing.owner]
    if thing.zone == "battlefield" and (thing.token or (named and named[0].layout == "token")):
        piece = table.new_token(named, thing.catalog, owner, thing.zone, "?")
    else:
        piece = table.new_card(named, thing.catalog, owner, thing.zone)
    scene.track(piece, thing)
