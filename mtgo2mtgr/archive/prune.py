"""Lists the replays whose logs are not among a run's inputs, and on request removes them with their evidence."""

from ..settings.results import Finding, Summary
from .folder import Folder
from .plan import Plan


def prune(plan: Plan, folder: Folder, summary: Summary, removes: bool, force: bool) -> None:
    """A match that only its date leaves out has its log, and stays."""
    planner = plan.planner
    wanted = set(map(plan.shown, (*planner.all_tokens(), *planner.out_of_dates)))
    strays = folder.others(wanted)
    summary.without_log = list(strays)
    if not removes:
        return
    # A log that could not be read would seem to be gone, and so would those on a drive that is not plugged in.
    if summary.failed or plan.catalog.has_empty_folder or not plan.catalog.sources:
        if strays:
            message = "Nothing was pruned, since not every input could be read."
            summary.findings.append(Finding(kind="note", message=message))
        return
    staying = {token for relative, token in strays.items() if not folder.remove(relative, force)}
    summary.pruned = sum(token not in staying for token in strays.values())
    plan.withdraws_all = True
    plan.forgotten = {token for token in planner.others if plan.shown(token) not in staying}
    copies = (source for token in plan.forgotten for source in planner.others[token])
    plan.keeper.forget(plan.keeper.matches.keys() - wanted - staying, copies)
