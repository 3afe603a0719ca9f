"""Choice points: whatever the log leaves open, each with weighted options and what they affect."""

import math
from collections.abc import Hashable, Mapping, Sequence
from enum import Enum, auto

from msgspec import Struct, field

from ..state.objects import GameObject, Player

_DEAREST = 350
"""Priors are for choices that no check settles. So no option may cost more than a check that it would let pass."""


class Affects(Enum):
    """A kind of thing that an option changes and that a check can object to."""

    LIFE = auto()
    HAND = auto()
    LIBRARY = auto()
    IDS = auto()
    """How many of MTGO's ids are used."""
    MANA = auto()
    """How much a player has until their next untap step."""
    COLOR = auto()
    """Whether a player has a source of a colour."""
    PRESENCE = auto()
    """Whether an object stays where it is."""
    FACE = auto()
    """Which face of a permanent is up."""
    ORDER = auto()
    """In which order things happen."""

    __hash__ = object.__hash__  # an Enum's own is slow, and these are keys in every option


Topic = tuple[Affects, Hashable]
"""One thing that is affected, such as one player's life."""
Effects = Mapping[Topic, int]

IDS: Topic = (Affects.IDS, None)
ORDER: Topic = (Affects.ORDER, None)
NO_EFFECTS: Effects = {}


def life_of(player: Player) -> Topic:
    return Affects.LIFE, player.seat


def hand_of(player: Player) -> Topic:
    return Affects.HAND, player.seat


def library_of(player: Player) -> Topic:
    return Affects.LIBRARY, player.seat


def mana_of(player: Player) -> Topic:
    return Affects.MANA, player.seat


def color_of(player: Player, letter: str) -> Topic:
    return Affects.COLOR, (player.seat, letter)


def presence_of(obj: GameObject) -> Topic:
    return Affects.PRESENCE, obj.number


def face_of(obj: GameObject) -> Topic:
    return Affects.FACE, obj.number


class Option(Struct):
    """One way in which a choice may have gone."""

    label: Hashable
    """It names the option in every run."""
    weight: float
    """In proportion to its chance, before any check is made."""
    effects: Effects
    hint: float = 1.0
    """How well it looks like doing in the checks to come. It only decides which option is tried first."""


class Key(Struct, frozen=True):
    """The name of a choice point, which is the same in every run."""

    moment: int
    """The sentence that it belongs to."""
    question: str
    repeat: int


class Decision(Struct):
    """A choice point as one run has met it."""

    key: Key
    now: int
    """The sentence that was being read."""
    options: Sequence[Option]
    chosen: Option

    def cost_of(self, option: Option) -> int:
        """How much less likely an option is than the likeliest. Costs are hundredths of a natural logarithm.

        They are whole numbers, so that every machine compares them alike.
        """
        best = max([each.weight for each in self.options])
        if option.weight == best:
            return 0
        return min(round(100 * math.log(best / option.weight)), _DEAREST)


Revisions = Mapping[Key, Hashable]
"""The choices that the search has settled, each with its option's label."""


class Choices(Struct):
    """The choices of one turn of one run."""

    revisions: Revisions
    decisions: list[Decision] = field(default_factory=list)
    _repeats: dict[tuple[int, str], int] = field(default_factory=dict)

    def key(self, moment: int, question: str) -> Key:
        repeat = self._repeats[moment, question] = self._repeats.get((moment, question), 0) + 1
        return Key(moment, question, repeat)

    def choose(self, key: Key, now: int, options: Sequence[Option]) -> Option:
        """Take the option that the search has settled on or, failing that, the most promising one."""
        chosen = max(options, key=_promise)
        if key in self.revisions:
            label = self.revisions[key]
            chosen = next((option for option in options if option.label == label), chosen)
        self.decisions.append(Decision(key, now, options, chosen))
        return chosen


def _promise(option: Option) -> float:
    return option.weight * option.hint
