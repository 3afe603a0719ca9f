"""The part of a run that is not about replays: the history's results, and the drafts."""

from dataclasses import replace
from pathlib import Path

from ..errors import Error
from ..export.archive_files import RESULTS, draft_files
from .drafts import path_of, remove_draft, store_draft
from .plan import Plan
from .results import OtherPrivacyError, is_within_dates, store_results
from .tally import Tally


class Extras:
    """An event's archive gets neither, since a player may have sent their whole folder."""

    def __init__(self, archive: Path, plan: Plan, tally: Tally, dry_run: bool) -> None:
        self._archive = archive
        self._plan = plan
        self._context = plan.setup.context
        self._tally = tally
        self._dry_run = dry_run

    def store(self, force: bool) -> None:
        options = self._context.options
        if options.pairings or options.event:
            return
        self._store_results()
        if not options.public:
            self._store_drafts()
        elif force and not self._dry_run:
            for path in draft_files([self._archive]):
                remove_draft(path)
        elif draft_files([self._archive]):
            self._tally.remark("The archive has drafts, which show their owner's cards; --force removes them.")

    def _store_results(self) -> None:
        plan = self._plan
        path = self._archive / RESULTS
        # Without a history among the inputs, this run's flags say nothing of who may see the kept one.
        if not plan.catalog.history:
            return
        kept = list(plan.keeper.history.values())
        given = [plan.keeper.history.get(number, record) for number, record in plan.catalog.history.items()]
        if not plan.planner.has_local_logs:
            given, kept = ([replace(record, imported=False) for record in records] for records in (given, kept))
        try:
            self._tally.summary.results = store_results(self._archive, given, kept, self._context, self._dry_run)
            self._tally.saved(RESULTS)
        except OtherPrivacyError as error:
            self._tally.remark(f"{path}: {error}.")
        except Error as error:
            self._tally.failed_to_save(RESULTS, (str(path),), str(error).removeprefix(f"{path}: "))

    def _store_drafts(self) -> None:
        """Those among the inputs, and those that have a file, which newer card data may improve."""
        plan = self._plan
        given = {plan.planner.drafts.id_of(draft) for draft in plan.catalog.drafts.values()}
        count = 0
        for draft in plan.planner.drafts.all():
            path = path_of(self._archive, draft, self._context)
            is_given = draft.id in given and is_within_dates(draft.start, self._context)
            has_unnamed_cards = any(not card.name for card in draft.pool)
            if not is_given and not (has_unnamed_cards and path.exists()):
                continue
            try:
                store_draft(self._archive, draft, self._context, self._dry_run)
                self._tally.saved(draft.id)
                count += is_given
            except Error as error:
                self._tally.failed_to_save(draft.id, (str(path),), str(error).removeprefix(f"{path}: "))
        self._tally.summary.drafts = count
