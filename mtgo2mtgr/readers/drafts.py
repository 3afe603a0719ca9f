"""One player's draft, as either of MTGO's records of it gives it."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(slots=True, frozen=True)
class Offered:
    """A card in a pack. The text log gives only its name, and mtgo.log only its catalog id."""

    name: str = ""
    catalog: int = 0
    picked: bool = False


@dataclass(slots=True, frozen=True)
class Pick:
    """One look at a pack. `pack` and `number` count from 1."""

    pack: int
    number: int
    cards: tuple[Offered, ...]


@dataclass(slots=True, frozen=True)
class Draft:
    """It is kept as evidence, so fields may only be added."""

    id: str
    player: str
    start: int
    """In ticks of local time, or 0 if it is unknown."""
    picks: tuple[Pick, ...]
    pod: tuple[str, ...] = ()
    event: int = 0
    """The id of its league or tournament."""
    format_code: str = ""
    title: str = ""
    """MTGO's name for its first pack."""
    utc_offset: int | None = None
    """In minutes."""

    @property
    def pool(self) -> list[Offered]:
        return [card for pick in self.picks for card in pick.cards if card.picked]

    @property
    def fullness(self) -> tuple[int, int]:
        """Orders two records of one draft by how much they tell."""
        return len(self.pool), sum(bool(card.name) for pick in self.picks for card in pick.cards)


def draft_of(fields: dict[str, Any]) -> Draft:
    """Undoes `dataclasses.asdict`."""
    picks = tuple(
        Pick(pick["pack"], pick["number"], tuple(Offered(**card) for card in pick["cards"])) for pick in fields["picks"]
    )
    return replace(Draft(**fields), picks=picks, pod=tuple(fields["pod"]))
