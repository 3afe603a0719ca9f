"""The tags that say what a game's replay rests on, and which of its values are estimates."""

from typing import TYPE_CHECKING

from msgspec import Struct

from ..mapping.facts import count_turns
from ..mtgr.own_tags import ESTIMATED, EVIDENCE, OBSERVED_TURNS, PLACEHOLDERS
from ..mtgr.quick import GameText
from .stretches import Stretch

if TYPE_CHECKING:
    from .partial_replay import PartialReplay


_ESTIMATED_VALUES = ("life", "hand", "library", "battlefield", "graveyard")
_UNKNOWN_IF_LATE = ("life", "library")
_FAMILIES_WITH_STATES = {"Partial": "mana costs priority damage library effects"}
_FAMILIES_WITHOUT = {"Partial": "damage library", "Omits": "mana costs priority effects"}


class _Basis(Struct):
    """How much of a game comes from views, and how much from narration."""

    are_exact: list[bool]
    """For each view."""
    observed_turns: int
    has_narration: bool
    is_mostly_narrated: bool

    @property
    def evidence(self) -> str:
        if not self.are_exact or self.is_mostly_narrated:
            return "narration"
        return "states" if all(self.are_exact) else "snapshots"


def _basis(stretches: list[Stretch], partial: "PartialReplay | None") -> _Basis:
    observed = [fact for stretch in stretches if stretch.views for fact in stretch.facts]
    narrated = [fact for stretch in stretches if not stretch.views for fact in stretch.facts]
    are_exact = [view.exact for stretch in stretches for view in stretch.views]
    if partial is None:
        has_narration = bool(narrated) or not are_exact
        return _Basis(are_exact, count_turns(observed), has_narration, len(narrated) > len(observed))
    observed_turns = count_turns(observed) + partial.observed_turns
    narrated_turns = count_turns(narrated) + partial.narrated_turns
    has_narration = bool(narrated) or partial.narrated_turns > 0
    return _Basis([*are_exact, partial.exact], observed_turns, has_narration, narrated_turns > observed_turns)


def evidence_tags(
    body: str, stretches: list[Stretch], partial: "PartialReplay | None", estimates: bool, starts_late: bool
) -> dict[str, str]:
    basis = _basis(stretches, partial)
    tags = {EVIDENCE: basis.evidence}
    tags |= _FAMILIES_WITH_STATES if any(basis.are_exact) else _FAMILIES_WITHOUT
    estimated: list[str] = []
    if basis.has_narration:
        unknown = _unknown_values(estimates, starts_late)
        estimated += [value for value in _ESTIMATED_VALUES if value not in unknown]
        if basis.are_exact:
            tags[OBSERVED_TURNS] = str(basis.observed_turns)
        if unknown:
            tags[PLACEHOLDERS] = " ".join(unknown)
    marked = GameText({}, body).estimates() if basis.are_exact else set()
    if "turns" in marked and not basis.has_narration:
        estimated.append("turns")
    if "mana" in marked:
        estimated.append("mana")
    if estimated:
        tags[ESTIMATED] = " ".join(estimated)
    return tags


def _unknown_values(estimates: bool, starts_late: bool) -> tuple[str, ...]:
    if not estimates:
        return _ESTIMATED_VALUES
    return _UNKNOWN_IF_LATE if starts_late else ()
