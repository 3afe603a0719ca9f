"""The check of the count of ids, at each land and spell whose new id the log gives."""

from msgspec import Struct

from ...cards.terms import Zone
from ...mapping.facts import Link
from ..state.objects import GameObject
from .checks import Check, Need
from .choice_points import IDS, presence_of
from .forced_moves import bring
from .lookalikes import lookalike
from .observations import Orphan
from .run import Run


class Gap(Struct):
    """How many more ids were used than were counted, between two lands or spells."""

    size: int
    since: int
    is_blind: bool
    """Text that is not understood took effect in between."""

    def explain(self, run: Run, count: int) -> None:
        """Take up to this many ids that are counted after the spell's own as having been used before it."""
        explained = max(min(self.size, count), 0)
        self.size -= explained
        run.ids.skip(-explained)

    def check(self, run: Run) -> None:
        if self.size:
            run.fail(
                Check.BLIND_ID_GAP if self.is_blind else Check.ID_GAP, Need(IDS, self.size, self.since, is_exact=True)
            )


def sync_ids(run: Run, obj: GameObject, link: Link | None) -> Gap:
    """Give a land or spell its id, and go on counting from that."""
    ids = run.ids
    gap = Gap(0, ids.anchored_at, ids.is_blind)
    if link and link.oid:
        ids.bind(obj, link.oid)
        ids.likely[obj] = link.oid
        size = ids.sync(link.oid, run.at)
        gap.size = size if run.seen.id_counts.add_up else 0
    return gap


def move_the_missed(run: Run, last_id: int) -> None:
    """Move the cards that will turn up under the ids up to this one, and that nothing has moved yet."""
    if not run.counts_ids or not run.background.estimates:
        return
    for orphan in run.orphans.between(run.ids.anchor, last_id):
        obj = _missed(run, orphan)
        if obj and isinstance(orphan.place, Zone) and run.ids.likely.get(obj, 0) < orphan.link.oid:
            run.fail(Check.UNEXPLAINED_MOVE, Need(presence_of(obj), since=run.ids.anchored_at))
            bring(run, obj, orphan.link, orphan.place)


def _missed(run: Run, orphan: Orphan) -> GameObject | None:
    link = orphan.link
    if orphan.place is Zone.GRAVEYARD and not lookalike(run, link, (Zone.GRAVEYARD,), None):
        return lookalike(run, link, (Zone.BATTLEFIELD,), None, is_moving=True)
    if orphan.place is Zone.BATTLEFIELD and not lookalike(run, link, (Zone.BATTLEFIELD, Zone.STACK), None):
        return lookalike(run, link, (Zone.GRAVEYARD, Zone.EXILE), None, is_moving=True)
    return None
