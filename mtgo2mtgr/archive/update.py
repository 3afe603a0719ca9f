"""Brings an archive up to date with a set of logs."""

import contextlib
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from ..files import sweep
from ..inputs.catalog import Input
from ..settings.options import Options, StrPath
from ..settings.results import Outcome, Summary
from ..workers import rare_collections
from .remembered_flags import flags_of
from .run import Run
from .setup import Setup
from .tally import check_report


@rare_collections()
def update_archive(
    inputs: Iterable[Input] | Input,
    folder: StrPath,
    options: Options | None = None,
    *,
    name: str | None = None,
    force: bool = False,
    dry_run: bool = False,
    jobs: int = 1,
    keep_client_logs: bool = False,
    report: StrPath | None = None,
    on_outcome: Callable[[Outcome], None] | None = None,
    on_progress: Callable[[int, int], None] | None = None,
    on_wait: Callable[[], None] | None = None,
    mymtgo: bool = False,
    prune: bool = False,
    without: Iterable[str] = (),
) -> Summary:
    """Converts logs into a folder, one file a match, doing only what has changed.

    Each match's logs are kept in the user's data folder, and its replay is made from all that were ever kept. With
    no inputs, every kept match counts as one. With `keep_client_logs`, those do that have lines of mtgo.log.
    Settings that are not given are those that the archive remembers, except the flags that `without` names.

    Raises Error only for settings that cannot be used: bad input is counted, and `on_outcome` hears
    of it. With `jobs` above 1, a game must guard its entry point with `if __name__ == "__main__"`.
    `on_wait` is called if another run has the folder. `mymtgo` also copies exact replays to where MyMTGO imports them.
    `prune` removes the replays that the summary lists as `without_log`, and forgets their evidence.
    """
    started = time.time()
    if report is not None:
        check_report(Path(report))
    run = Run(
        setup=Setup(Path(folder), flags_of(options or Options(), name, mymtgo), without),
        force=force,
        dry_run=dry_run,
        jobs=jobs,
        own_logs=keep_client_logs,
        prune=prune,
        reporting=report is not None,
        notify=on_outcome,
        progress=on_progress,
        waiting=on_wait,
    )
    with contextlib.closing(run):
        run.catalog.add_all(inputs)
        run.store(review=True)
    if report is not None:
        run.tally.write_report(Path(report), run.folder)
        sweep(Path(report).parent, started)
    return run.tally.summary
