"""Objects that come into the game, change zones, or are seen."""

from enum import StrEnum, auto

from ....cards.model import Face, Named
from ....cards.terms import InLibrary, Zone
from ..causes import Cause
from ..game import GameState
from ..objects import GameObject, Kind, Player, Status, Subject
from .base import Event

_LIBRARY = Zone.LIBRARY
_HAND = Zone.HAND
_STACK = Zone.STACK
_BATTLEFIELD = Zone.BATTLEFIELD


class MoveKind(StrEnum):
    """The game's word for a move, spelled as .mtgr does."""

    DISCARD = auto()
    SACRIFICE = auto()
    DESTROY = auto()
    MILL = auto()


def add_to_game(game: GameState, obj: GameObject, zone: Zone) -> None:
    obj.number = len(game.objects)
    game.objects.append(obj)
    put_in(obj, zone)


def put_in(obj: GameObject, zone: Zone) -> None:
    obj.zone = zone
    obj.owner.zones[zone][obj] = None


def take_out(game: GameState, obj: GameObject) -> None:
    """Take an object out of its zone. It forgets what it was there."""
    del obj.owner.zones[obj.zone][obj]
    game.other_changes += 1
    if obj.is_permanent:
        _leave_battlefield(game, obj)
    elif obj.zone is _LIBRARY:
        _leave_library(obj)
    elif game.stack and obj.zone is _STACK:
        _leave_stack(game, obj)
    elif game.playable:
        game.playable.pop(obj, None)
    obj.counters = {}
    if obj.card:
        obj.face = obj.card.faces[0]
    obj.traits = obj.face.traits


def _leave_battlefield(game: GameState, obj: GameObject) -> None:
    obj.is_permanent = False
    game.changes += 1
    obj.status.last_traits = obj.traits
    obj.status.last_counters = sum(obj.counters.values())
    game.with_statics.pop(obj, None)
    if game.combat:
        game.combat.attackers.pop(obj, None)
    if obj.printed:
        obj.card, obj.face = obj.printed
        obj.printed = None


def _leave_stack(game: GameState, obj: GameObject) -> None:
    for place in range(len(game.stack) - 1, -1, -1):
        if game.stack[place].obj is obj:
            del game.stack[place]
            return


def _leave_library(card: GameObject) -> None:
    owner = card.owner
    _shrink_library(owner)
    if card in owner.top_cards:
        owner.top_cards = tuple(other for other in owner.top_cards if other is not card)


def _shrink_library(player: Player) -> None:
    player.library_size -= 1
    if player.library_size < player.least_library_size:
        player.least_library_size = player.library_size


def _padded_top(player: Player, length: int) -> list[GameObject | None]:
    return [*player.top_cards, *[None] * (length - len(player.top_cards))]


def show_face(game: GameState, permanent: GameObject, face: Face) -> None:
    """Give a permanent the face that it is to have from now on."""
    permanent.face = face
    game.changes += 1
    if face.has_lasting_statics:
        game.with_statics[permanent] = None
    else:
        game.with_statics.pop(permanent, None)


def _arrive(game: GameState, obj: GameObject, face: Face, is_tapped: bool) -> None:
    obj.is_permanent = True
    obj.traits = face.traits
    obj.status = Status(game.turn, face.types or "?", face.size, is_tapped)
    show_face(game, obj, face)
    if face.toughness == 0 or "legendary" in face.traits:
        game.unchecked[obj] = None


class Introduce(Event):
    """A card that has been in a zone all along becomes an object. It has no name if `named` is None."""

    card: GameObject
    zone: Zone
    named: Named | None = None
    catalog: int = 0
    """MTGO's number for its printing."""
    depth: int = 0
    """How far from the top of the library it is, if that is known."""
    is_hidden: bool = False
    is_certain: bool = True

    def happen(self, game: GameState) -> None:
        card = self.card
        card.is_hidden = self.is_hidden
        add_to_game(game, card, self.zone)
        if self.depth:
            top = _padded_top(card.owner, self.depth)
            top[self.depth - 1] = card
            card.owner.top_cards = tuple(top)
        if self.zone is _BATTLEFIELD:
            _arrive(game, card, card.face, is_tapped=False)


class Identify(Event):
    """A hidden card is seen. With no name, it is public from now on, but nobody has said what it is."""

    card: GameObject
    named: Named | None
    catalog: int = 0

    def happen(self, game: GameState) -> None:
        card = self.card
        card.is_hidden = False
        if self.named is None:
            return
        card.card, face = self.named
        if card.is_permanent:
            show_face(game, card, face)
        else:
            card.face = face
            card.traits = face.traits


class Draw(Event):
    """A player draws a card. A card that is no object yet becomes a hidden one."""

    card: GameObject
    cause: Cause

    def happen(self, game: GameState) -> None:
        card = self.card
        if card.zone is _LIBRARY:
            take_out(game, card)
            put_in(card, _HAND)
            card.moves += 1
            return
        card.is_hidden = True
        card.owner.top_cards = card.owner.top_cards[1:]
        _shrink_library(card.owner)
        add_to_game(game, card, _HAND)
        game.other_changes += 1


class Move(Event):
    """An object goes to any zone but the battlefield and the stack."""

    obj: GameObject
    zone: Zone
    cause: Cause
    kind: MoveKind | None = None
    place: InLibrary | None = None
    depth: int = 1
    """How far from that end of the library it goes; 0 if that is not known."""
    holder: GameObject | None = None
    """The source of the effect that exiles it."""
    is_conditional: bool = False
    """The text moves it only on a condition that could not be checked."""
    is_sure_to_leave: bool = False
    """Only where it goes is an estimate."""
    origin: Zone = Zone.NOWHERE
    controller: Player | None = None
    """Who controlled it. This and `origin` are filled in as it happens."""

    def happen(self, game: GameState) -> None:
        obj = self.obj
        self.origin = obj.zone
        self.controller = obj.controller
        take_out(game, obj)
        put_in(obj, self.zone)
        obj.moves += 1
        if self.zone is _LIBRARY:
            obj.owner.library_size += 1
            self._take_place()

    def _take_place(self) -> None:
        owner = self.obj.owner
        if self.place is InLibrary.TOP:
            top = _padded_top(owner, self.depth - 1)
            top.insert(self.depth - 1, self.obj)
            owner.top_cards = tuple(top)
        elif self.place is not InLibrary.BOTTOM:
            owner.top_cards = ()


class Enter(Event):
    """An object enters the battlefield. With no cause, it is a land that is played."""

    obj: GameObject
    cause: Cause | None
    face: Face
    is_tapped: bool = False
    named_costs: tuple[str, ...] = ()
    x: int = 0
    repeats: int = 0
    origin: Zone = Zone.NOWHERE
    """Filled in as it happens."""

    def happen(self, game: GameState) -> None:
        obj = self.obj
        self.origin = obj.zone
        was_cast = obj.zone is _STACK
        take_out(game, obj)
        put_in(obj, _BATTLEFIELD)
        _arrive(game, obj, self.face, self.is_tapped)
        if was_cast:
            obj.status.was_cast = True
            obj.status.named_costs = self.named_costs
            obj.status.x = self.x
            obj.status.repeats = self.repeats
        else:
            obj.moves += 1
        if self.cause is None:
            game.active.lands_played += 1


class CreateToken(Event):
    """A token comes to be."""

    obj: GameObject
    named: Named
    cause: Cause
    zone: Zone = Zone.BATTLEFIELD
    is_tapped: bool = False
    attacking: Subject | None = None
    catalog: int = 0

    def happen(self, game: GameState) -> None:
        add_to_game(game, self.obj, self.zone)
        if self.zone is _BATTLEFIELD:
            _arrive(game, self.obj, self.named[1], self.is_tapped)
        if self.attacking and game.combat:
            game.combat.attackers[self.obj] = self.attacking


class CopyCard(Event):
    """A copy of a card, or of one part of it, is made in exile to be cast."""

    obj: GameObject
    original: GameObject
    face: Face
    cause: Cause

    def happen(self, game: GameState) -> None:
        add_to_game(game, self.obj, Zone.EXILE)


class CreateEmblem(Event):
    """A player gets an emblem."""

    obj: GameObject
    text: str
    cause: Cause

    def happen(self, game: GameState) -> None:
        add_to_game(game, self.obj, Zone.COMMAND)


class Cease(Event):
    """A token, copy or ability ceases to exist."""

    obj: GameObject
    cause: Cause

    def happen(self, game: GameState) -> None:
        take_out(game, self.obj)
        self.obj.zone = Zone.NOWHERE
        if self.obj.kind is not Kind.TOKEN:
            self.obj.moves += 1


class Untrack(Event):
    """An object is lost sight of. A card in a library still counts towards its size."""

    obj: GameObject

    def happen(self, game: GameState) -> None:
        obj = self.obj
        if obj.zone is _LIBRARY:
            del obj.owner.zones[_LIBRARY][obj]
            obj.owner.top_cards = tuple(None if card is obj else card for card in obj.owner.top_cards)
        else:
            take_out(game, obj)
        obj.zone = Zone.NOWHERE
        obj.moves += 1


class Shuffle(Event):
    """A player shuffles, and all that was known of their library is lost."""

    player: Player
    cause: Cause

    def happen(self, game: GameState) -> None:
        library = self.player.zones[_LIBRARY]
        for card in library:
            card.zone = Zone.NOWHERE
        library.clear()
        self.player.top_cards = ()


class SearchLibrary(Event):
    """A player searches their library."""

    player: Player
    cause: Cause


class PickUp(Event):
    """A player takes up the top cards of their library, to choose among them."""

    count: int


class BottomUnseen(Event):
    """Cards that nobody else has seen go from the top of a library to its bottom."""

    player: Player
    count: int

    def happen(self, game: GameState) -> None:
        self.player.top_cards = ()


class Reveal(Event):
    """A card is shown to both players."""

    card: GameObject
    cause: Cause


class Look(Event):
    """A player looks at a card."""

    card: GameObject
    player: Player
    cause: Cause


class DeclareCompanion(Event):
    """A player shows a card from outside the game as their companion."""

    card: GameObject
    named: Named
    catalog: int

    def happen(self, game: GameState) -> None:
        add_to_game(game, self.card, Zone.SIDEBOARD)


class Link(Event):
    """These become the objects that a source's later abilities refer to."""

    source: GameObject
    objects: tuple[GameObject, ...]
    returns_to: Zone | None = None
    """Where they go back to when the source leaves the battlefield."""

    def happen(self, game: GameState) -> None:
        if self.objects:
            game.linked[self.source] = self.objects
        else:
            game.linked.pop(self.source, None)
            game.jailers.pop(self.source, None)
        if self.returns_to:
            game.jailers[self.source] = (self.returns_to, self.source.moves)


class AllowPlay(Event):
    """A player may play an exiled card, up to and including some turn."""

    card: GameObject
    player: Player
    last_turn: int

    def happen(self, game: GameState) -> None:
        game.playable[self.card] = (self.player, self.last_turn)
