"""Supplies the turns of a game that has snapshots and no narration."""

from itertools import pairwise

from ...mapping.facts import Fact, Meaning, Verb
from ...mapping.views import SEATS, View

ESTIMATED_TURN = "estimated"
"""The text of a turn's header that the log does not have."""


def turns_from_snapshots(views: list[View]) -> list[Fact]:
    """A turn is taken to begin where a player draws while the stack is empty.

    The views' positions are numbered anew, so that each header falls before its view.
    """
    headers: list[Fact] = []
    for position, view in enumerate(views):
        view.position = position
    for before, view in pairwise(views):
        if view.exact or before.things_in("stack"):
            continue
        for seat in SEATS:
            if _has_drawn(before, view, seat):
                if not headers:  # whoever plays first does not draw
                    headers.append(_header(1, 1 - seat, before))
                if headers[-1].player != seat:
                    headers.append(_header(len(headers) // 2 + 1, seat, before))
            elif not headers and _has_played(view, seat):
                headers.append(_header(1, seat, before))
    return headers


def _has_drawn(before: View, view: View, seat: int) -> bool:
    return view.hand[seat] == before.hand[seat] + 1 and view.library[seat] == before.library[seat] - 1


def _has_played(view: View, seat: int) -> bool:
    return any(thing.zone in ("battlefield", "stack") and thing.owner == seat for thing in view.things.values())


def _header(round_: int, seat: int, before: View) -> Fact:
    return Fact(Verb.TURN, Meaning(Verb.TURN, count=round_, text=ESTIMATED_TURN), before.time, seat, before.position)
