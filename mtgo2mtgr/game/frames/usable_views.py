"""Picks the views that a game is written from."""

from dataclasses import replace

from ...mapping.facts import Fact
from ...mapping.views import View
from ..logged_game import LoggedGame


def usable_views(views: list[View], game: LoggedGame, is_public: bool) -> list[View]:
    """Leave out what was undone or came after the end, and for a public replay what only one player saw."""
    kept: list[View] = []
    for view in _until_the_ending(views, game.endings):
        if is_public:
            view = _without_hidden_zones(view)
        while len(kept) > 1 and (_undoes(view, kept[-1], kept[-2]) or _completes(view, kept[-1], kept[-2])):
            kept.pop()
        kept.append(view)
    return kept


def _until_the_ending(views: list[View], endings: list[Fact]) -> list[View]:
    """A sentence comes before the state that shows it. After that state, players may go on drawing cards."""
    if not endings:
        return views
    first = endings[0].record
    last = max(fact.record for at, fact in enumerate(endings) if fact.record <= first + at)
    before = [view for view in views if view.position <= first]
    showing_it = [view for view in views if first < view.position <= last + 1]
    return before + showing_it[:1]


def _without_hidden_zones(view: View) -> View:
    things = {oid: thing for oid, thing in view.things.items() if thing.zone not in ("hand", "library")}
    return replace(view, things=things)


def _undoes(view: View, last: View, before: View) -> bool:
    """Whether `last` only tapped something for mana, and `view` has it untapped again."""
    if not (view.exact and last.exact and before.exact and view.position == last.position == before.position):
        return False
    if view.step != last.step or not view.things.keys() == last.things.keys() == before.things.keys():
        return False
    tapped = (oid for oid, thing in last.things.items() if thing.tapped)
    return any(not view.things[oid].tapped and not before.things[oid].tapped for oid in tapped)


def _completes(view: View, last: View, before: View) -> bool:
    """Whether `last` is a snapshot that lacks a card on its way to the battlefield, which `view` has there."""
    if last.exact or last.things.keys() - before.things.keys():
        return False
    arrived = {thing.owner for thing in view.things_in("battlefield") if thing.oid not in last.things}
    left_hand = {thing.owner for thing in before.things_in("hand") if thing.oid not in last.things}
    return any(seat in left_hand or _hidden_cards(last, seat) < _hidden_cards(before, seat) for seat in arrived)


def _hidden_cards(view: View, seat: int) -> int:
    return view.hand[seat] + view.library[seat]
