"""A spell or ability on the stack."""

from msgspec import Struct

from ...cards.effects import Effect
from ...cards.model import Ability, Face
from ...cards.terms import Zone
from .objects import GameObject, Player, Subject


class Target(Struct, eq=False):
    """A target as it was chosen, with its share of what is divided."""

    subject: Subject
    moves: int = 0
    share: int | None = None

    @staticmethod
    def at(subject: Subject, share: int | None = None) -> "Target":
        if isinstance(subject, GameObject):
            return Target(subject, subject.moves, share)
        return Target(subject, 0, share)

    def is_there(self) -> bool:
        """Whether it is still the object that was chosen."""
        return isinstance(self.subject, Player) or self.subject.moves == self.moves


class StackItem(Struct, eq=False):
    """A spell or ability, from when it is announced until it has resolved.

    The fields after `done` are the notes that its effects leave for each other while it resolves. They are gone
    by the end of the turn, and are no part of the game's state.
    """

    obj: GameObject
    """The spell's card, or the ability."""
    source: GameObject
    controller: Player
    face: Face
    ability: Ability
    effects: tuple[Effect, ...]
    named_costs: tuple[str, ...] = ()
    """Those that it was cast with, such as kicker."""
    x: int | None = None
    left_to_caller: tuple[int, ...] = ()
    """The numbers of the effects that the rules pass over, because whoever runs the game carries them out."""
    repeats: int = 0
    """How many times a cost such as replicate was paid."""
    colors_spent: int | None = None
    won_flip: bool | None = None
    original: "StackItem | None" = None
    """What it is a copy of."""
    destination: Zone = Zone.GRAVEYARD
    """Where a spell goes when it has resolved."""
    is_flashed_back: bool = False
    """It is exiled however it leaves the stack."""
    source_moves: int = 0
    targets: tuple[Target, ...] = ()

    done: int = 0
    """How many of its effects have been carried out."""
    used_targets: tuple[Target, ...] = ()
    last_targets: tuple[Target, ...] = ()
    """Those of the latest effect that had any."""
    delved: tuple[GameObject, ...] = ()
    chosen: str = ""
    """The creature type or colour that was chosen as it resolved."""
    fighter: GameObject | None = None
    it: tuple[GameObject, ...] = ()
    earlier_it: tuple[GameObject, ...] = ()
    """What "it" meant before the effect that is being carried out named its own objects."""
    that_player: Player | None = None
    that_much: int | None = None
    how_many: int = 0
    """The number of objects that the last effect reached."""
    did: bool = False
    """Whether the last effect happened, for an "if you do"."""
    shown: tuple[GameObject, ...] = ()
    """The cards that a search or a look is known to have turned up."""

    @property
    def is_spell(self) -> bool:
        return self.obj is self.source

    def send_to(self, zone: Zone) -> None:
        """Have the spell go to this zone once it has resolved."""
        self.destination = zone
        self.is_flashed_back = False
