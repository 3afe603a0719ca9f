"""Picks the views that a game is told from, and supplies turns where there is no narration."""

import itertools
from dataclasses import replace

from ...mapping.facts import Fact, Meaning, Verb
from ...mapping.views import View
from ..splitting import Script


def usable_views(views: list[View], script: Script, hide: int | None) -> list[View]:
    """Without what was undone or came after the end; and without what only the seat `hide` saw."""
    if script.endings:
        # A line comes before the state that shows it, and then players may go on drawing cards.
        first = script.endings[0].record
        last = max(fact.record for at, fact in enumerate(script.endings) if fact.record <= first + at)
        views = [v for v in views if v.position <= first] + [v for v in views if first < v.position <= last + 1][:1]
    kept: list[View] = []
    for view in views:
        if hide is not None:
            view = replace(view, things={oid: t for oid, t in view.things.items() if t.zone not in ("hand", "library")})
        while len(kept) > 1 and (_undoes(view, kept[-1], kept[-2]) or _completes(view, kept[-1], kept[-2])):
            kept.pop()
        kept.append(view)
    return kept


def _undoes(view: View, last: View, before: View) -> bool:
    """Whether `last` only tapped something for mana, and `view` has it untapped again."""
    if not (view.exact and last.exact and before.exact and view.position == last.position == before.position):
        return False
    if view.step != last.step or not view.things.keys() == last.things.keys() == before.things.keys():
        return False
    return any(
        t.tapped and not view.things[oid].tapped and not before.things[oid].tapped for oid, t in last.things.items()
    )


def _completes(view: View, last: View, before: View) -> bool:
    """Whether `last` is a snapshot that lacks a card on its way to the battlefield, which `view` has there."""
    if last.exact or last.things.keys() - before.things.keys():
        return False
    arrived = {t.owner for oid, t in view.things.items() if t.zone == "battlefield" and oid not in last.things}
    left_hand = {t.owner for oid, t in before.things.items() if t.zone == "hand" and oid not in last.things}
    return any(
        seat in left_hand or last.hand[seat] + last.library[seat] < before.hand[seat] + before.library[seat]
        for seat in arrived
    )


def turns_from_snapshots(views: list[View]) -> list[Fact]:
    """With no narration, a turn is taken to begin where a player draws while the stack is empty.

    Renumbers the views' positions so that each fact falls before its view.
    """
    facts: list[Fact] = []
    for position, view in enumerate(views):
        view.position = position
    for before, view in itertools.pairwise(views):
        if view.exact or any(thing.zone == "stack" for thing in before.things.values()):
            continue
        for seat in (0, 1):
            drew = (view.hand[seat] - before.hand[seat], before.library[seat] - view.library[seat]) == (1, 1)
            opened = not facts and any(
                t.zone in ("battlefield", "stack") and t.owner == seat for t in view.things.values()
            )
            if not facts and drew:
                facts.append(_turn(1, 1 - seat, before))
            if (drew and facts[-1].player != seat) or (opened and not facts):
                facts.append(_turn(len(facts) // 2 + 1, seat, before))
    return facts


def _turn(count: int, seat: int, before: View) -> Fact:
    return Fact(Verb.TURN, Meaning(Verb.TURN, count=count, text="estimated"), before.time, seat, before.position)
