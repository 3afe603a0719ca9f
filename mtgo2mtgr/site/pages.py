"""Writes a site: a page for each match, and an index of several."""

import contextlib
import os
import time
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from ..cards.database.sources import indexed
from ..errors import Error
from ..export.archive_files import draft_files, results_files
from ..export.batch import Batch, OnProgress, place_of
from ..export.cache import Cache, short_digest
from ..export.reading import OnError, Replay, listed, stamp_of
from ..export.results import stored_drafts, stored_results
from ..export.statistics import find_in_archives
from ..files import cache_folder, discard, head_of, refuse_foreign, sweep
from ..mtgr.io import File, OnWarning
from ..settings.options import Options, StrPath
from ..settings.pseudonyms import is_pseudonym
from ..text import clean
from ..workers import rare_collections
from .draft_pages import draft_pages
from .folder import Site
from .frame import OURS, write_page
from .index_page import index_page
from .looks import Look, Page, look_of, pages_of

_MOST_NAMED = 5


@rare_collections()
def write_pages(
    paths: Iterable[File], output: str | os.PathLike[str] | None = None, *, on_error: OnError | None = None,
    on_warning: OnWarning | None = None, options: Options | None = None, images: bool = False, jobs: int = 1,
    on_progress: OnProgress | None = None, decklists: StrPath | None = None,
    on_note: Callable[[str], None] | None = None,
) -> Path:  # fmt: skip
    """Writes pages for .mtgr files and folders, and returns the one to open.

    `output` is a folder, or an .html file: the match's page, or the index with the others beside it.
    With none, the pages go to the cache folder. The pages of a site's earlier matches are removed, and no
    other program's file is replaced. Of `options`, those count that `view` has flags for. With
    `pairings` it is an event's site, whose `decklists` may be read from a folder, and `on_note`
    hears which of its columns was taken for what. The other arguments are as for `export_tables`.
    """
    given, options = listed(paths), options or Options()
    target = Path(output) if output else cache_folder() / "pages" / short_digest(place_of(given))
    named = target.suffix.lower() in (".html", ".htm")
    folder, index = (target.parent, target) if named else (target, target / "index.html")
    batch, look, started = Batch(jobs, on_error, on_warning, on_progress), look_of(options, images, folder), time.time()
    _check_event_flags(options, decklists, batch)
    replays = find_in_archives(given, batch.report)
    extras = [] if options.pairings else [*results_files(given), *draft_files(given)]
    # One match gets no index, unless it takes the place of a site.
    alone = not options.pairings and len(given) == len(replays) == 1 and not os.path.isdir(place_of(given)[0])
    pages = _one_file(replays[0], look, batch) if alone else []
    if named and len(pages) == 1:
        write_page(target, pages[0].data)
        return target
    wants_index = len(pages) != 1 or bool(output and OURS.match(head_of(index)))
    if wants_index:
        refuse_foreign(index, OURS)
    with contextlib.closing(Cache(("site", os.path.abspath(index)), look.fingerprint())) as cache:
        site = Site(folder, cache)
        if alone:
            pages = site.write(replays[0], pages)
        else:
            for source in look.card_data if jobs > 1 and not cache.has("pages", "") else ():
                indexed(source)  # once, rather than in each worker
            made = batch.run(replays, partial(pages_of, look), cache, keep=site.write, stale=site.is_stale)
            pages = [page for _, own in made for page in own]
        if not pages and not extras:
            batch.finish()
            raise Error("there is no replay to show")
        site.save(replays)
        current = {page.name for page in pages}
        if options.pairings:
            from .event_site import EventSite

            event_site = EventSite(pages, options, batch, on_note)
            current |= event_site.write(index, event_site.decks(decklists, place_of(given)))
            event_site.pack(folder, replays, look)
            site.remove_others(current)
        elif wants_index:
            current |= _write_index(site, index, pages, given, options, look, batch)
            site.remove_others(current)
        if options.anonymize or (pages and all(is_pseudonym(name) for page in pages for name in page.match.players)):
            _clear_of_real_names(site, current, batch, is_its_own=not named, has_download=bool(options.pairings))
    sweep(folder, started)
    batch.finish()
    return folder / pages[0].name if alone and len(pages) == 1 else index


def _check_event_flags(options: Options, decklists: StrPath | None, batch: Batch) -> None:
    if decklists and not os.path.exists(decklists):
        raise Error(clean(f"{decklists}: no such folder of decklists"))
    if options.pairings or not batch.on_warning:
        return
    given = {"players": options.players, "decklists": decklists, "swiss-rounds": options.swiss_rounds is not None}
    for flag in (flag for flag, value in given.items() if value):
        batch.on_warning(f"--{flag} shows only on an event's site, which needs --pairings")


def _clear_of_real_names(site: Site, current: set[str], batch: Batch, is_its_own: bool, has_download: bool) -> None:
    """An anonymized site is published as a folder. One that was only named by a file may hold other things."""
    pages = site.pages_with_real_names(current)
    if not pages:
        return
    names = ", ".join(page.name for page in pages[:_MOST_NAMED]) + (" and more" if len(pages) > _MOST_NAMED else "")
    if is_its_own:
        from .event_site import remove_download

        for page in pages:
            discard(page)
        if not has_download:
            remove_download(site.folder)
    fate = "were removed" if is_its_own else "should not be published with it"
    (batch.on_warning or warnings.warn)(clean(f"{site.folder}: earlier pages with real names {fate}: {names}"))


def _one_file(replay: Replay, look: Look, batch: Batch) -> list[Page]:
    with contextlib.closing(Cache(None)) as cache:
        return [page for _, pages in batch.run([replay], partial(pages_of, look), cache) for page in pages]


def _write_index(
    site: Site, index: Path, pages: list[Page], given: list[File], options: Options, look: Look, batch: Batch
) -> set[str]:
    """With the pages of the drafts. Returns their names."""
    files = [*results_files(given), *draft_files(given)]
    made_from = [options.player, [[str(file), stamp_of(file)] for file in files]]
    earlier = site.cache.get("index", stamp_of(index))
    if not site.changed and earlier and earlier[0] == made_from and all((site.folder / n).exists() for n in earlier[1]):
        return set(earlier[1])
    errors: list[Error] = []
    results = stored_results(given, errors.append)
    drafts = [] if options.public else stored_drafts(given, errors.append)
    player = options.player
    if look.pseudonyms:
        results = [result.hidden(look.pseudonyms) for result in results]
        drafts = [draft.hidden(look.pseudonyms) for draft in drafts]
        player = player and look.pseudonyms.name(player)
    made = draft_pages(drafts, pages, index.name)
    for link, data in made.items():
        write_page(site.folder / link.file, data)
    write_page(index, index_page(pages, results, list(made), player))
    names = [index.name, *(link.file for link in made)]
    for error in errors:
        batch.report(error)
    site.cache.put("index", stamp_of(index), None if errors else [made_from, names])
    if (index.parent / "replays.zip").exists() and index.name == "index.html":
        from .event_site import remove_download

        remove_download(index.parent)
    return set(names)
