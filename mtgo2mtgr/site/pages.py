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
from ..export.replay_files import OnError, Replay, listed, stamp_of
from ..export.results import stored_drafts, stored_results
from ..export.statistics import find_in_archives
from ..files import cache_folder, discard, head_of, refuse_foreign, sweep
from ..mtgr.io import File, OnWarning
from ..settings.options import Options, StrPath
from ..settings.pseudonyms import is_pseudonym
from ..text import clean
from ..workers import rare_collections
from .appearance import Page, look_of, pages_of
from .draft_pages import draft_pages
from .folder import Site
from .frame import OURS, write_page
from .index_page import index_page

_MOST_NAMED = 5


@rare_collections()
def write_pages(
    paths: Iterable[File],
    output: str | os.PathLike[str] | None = None,
    *,
    on_error: OnError | None = None,
    on_warning: OnWarning | None = None,
    options: Options | None = None,
    images: bool = False,
    jobs: int = 1,
    on_progress: OnProgress | None = None,
    decklists: StrPath | None = None,
    on_note: Callable[[str], None] | None = None,
    to_come: int = 0,
) -> Path:
    """Writes pages for .mtgr files and folders, and returns the one to open.

    `output` is a folder, or an .html file: the match's page, or the index with the others beside it.
    With none, the pages go to the cache folder. The pages of a site's earlier matches are removed, and no
    other program's file is replaced. Of `options`, those count that `view` has flags for. With
    `pairings` it is an event's site, whose `decklists` may be read from a folder, and `on_note`
    hears which of its columns was taken for what. `to_come` is how many matches are still being converted; the list
    then says so, and loads itself again now and then. The other arguments are as for `export_tables`.
    """
    started = time.time()
    given = listed(paths)
    options = options or Options()
    batch = Batch(jobs, on_error, on_warning, on_progress)
    writer = _SiteWriter(given, Path(output) if output else None, options, images, batch)
    _check_event_flags(options, decklists, batch)
    opened = writer.write(decklists, on_note, to_come)
    sweep(writer.folder, started)
    batch.finish()
    return opened


class _SiteWriter:
    """One call of `write_pages`."""

    def __init__(self, given: list[File], output: Path | None, options: Options, images: bool, batch: Batch) -> None:
        self.given = given
        self.options = options
        self.batch = batch
        self.has_output = output is not None
        target = output or cache_folder() / "pages" / short_digest(place_of(given))
        self.names_a_file = target.suffix.lower() in (".html", ".htm")
        self.index = target if self.names_a_file else target / "index.html"
        self.folder = self.index.parent
        self.look = look_of(options, images, self.folder)

    def write(self, decklists: StrPath | None, on_note: Callable[[str], None] | None, to_come: int) -> Path:
        """Return the page to open."""
        replays = find_in_archives(self.given, self.batch.report)
        is_one_file = self._is_one_file(replays)
        pages = self._pages_of_one_file(replays[0]) if is_one_file else []
        is_one_match = len(pages) == 1
        if is_one_match and self.names_a_file:
            write_page(self.index, pages[0].data)
            return self.index
        # One match gets no index, unless it takes the place of a site.
        wants_index = not is_one_match or bool(self.has_output and OURS.match(head_of(self.index)))
        if wants_index:
            refuse_foreign(self.index, OURS)
        with contextlib.closing(Cache(("site", os.path.abspath(self.index)), self.look.fingerprint())) as cache:
            site = Site(self.folder, cache)
            pages = site.write(replays[0], pages) if is_one_file else self._write_match_pages(site, replays)
            self._check_that_there_is_something(pages)
            site.save(replays)
            current = {page.name for page in pages}
            if self.options.pairings:
                current |= self._write_event_site(pages, replays, decklists, on_note)
            elif wants_index:
                current |= self._write_index(site, pages, to_come)
            if wants_index:
                site.remove_others(current)
            if self.options.anonymize or _are_anonymous(pages):
                self._clear_of_real_names(site, current)
        return self.folder / pages[0].name if is_one_match else self.index

    def _is_one_file(self, replays: list[Replay]) -> bool:
        if self.options.pairings or len(self.given) != 1 or len(replays) != 1:
            return False
        return not os.path.isdir(place_of(self.given)[0])

    def _pages_of_one_file(self, replay: Replay) -> list[Page]:
        with contextlib.closing(Cache(None)) as cache:
            return [
                page for _, pages in self.batch.run([replay], partial(pages_of, self.look), cache) for page in pages
            ]

    def _write_match_pages(self, site: Site, replays: list[Replay]) -> list[Page]:
        if self.batch.jobs > 1 and not site.cache.has("pages", ""):
            for source in self.look.card_data:
                indexed(source)  # once, rather than in each worker
        made = self.batch.run(replays, partial(pages_of, self.look), site.cache, keep=site.write, stale=site.is_stale)
        return [page for _, pages in made for page in pages]

    def _results_and_drafts(self) -> list[Path]:
        return [*results_files(self.given), *draft_files(self.given)]

    def _check_that_there_is_something(self, pages: list[Page]) -> None:
        if not pages and (self.options.pairings or not self._results_and_drafts()):
            self.batch.finish()
            raise Error("there is no replay to show")

    def _write_event_site(
        self, pages: list[Page], replays: list[Replay], decklists: StrPath | None, on_note: Callable[[str], None] | None
    ) -> set[str]:
        """Return the names of its pages."""
        from .event_site import EventSite

        event_site = EventSite(pages, self.options, self.batch, on_note)
        names = event_site.write(self.index, event_site.decks(decklists, place_of(self.given)))
        event_site.pack(self.folder, replays, self.look)
        return names

    def _write_index(self, site: Site, pages: list[Page], to_come: int) -> set[str]:
        """Write the list and the pages of the drafts. Return their names."""
        made_from = [self.options.player, to_come, [[str(file), stamp_of(file)] for file in self._results_and_drafts()]]
        if names := site.unchanged_index(self.index, made_from):
            return set(names)
        errors: list[Error] = []
        results = stored_results(self.given, errors.append)
        drafts = [] if self.options.public else stored_drafts(self.given, errors.append)
        player = self.options.player
        if pseudonyms := self.look.pseudonyms:
            results = [result.hidden(pseudonyms) for result in results]
            drafts = [draft.hidden(pseudonyms) for draft in drafts]
            player = player and pseudonyms.name(player)
        made = draft_pages(drafts, pages, self.index.name)
        for link, data in made.items():
            write_page(self.folder / link.file, data)
        write_page(self.index, index_page(pages, results, list(made), player, to_come))
        names = [self.index.name, *(link.file for link in made)]
        for error in errors:
            self.batch.report(error)
        site.cache.put("index", stamp_of(self.index), None if errors else [made_from, names])
        if (self.folder / "replays.zip").exists() and self.index.name == "index.html":
            self._remove_download()
        return set(names)

    def _clear_of_real_names(self, site: Site, current: set[str]) -> None:
        """An anonymized site is published as a folder. One that was only named by a file may hold other things."""
        pages = site.pages_with_real_names(current)
        if not pages:
            return
        names = ", ".join(page.name for page in pages[:_MOST_NAMED])
        if len(pages) > _MOST_NAMED:
            names += " and more"
        fate = "should not be published with it"
        if not self.names_a_file:
            fate = "were removed"
            for page in pages:
                discard(page)
            if not self.options.pairings:
                self._remove_download()
        warn = self.batch.on_warning or warnings.warn
        warn(clean(f"{self.folder}: earlier pages with real names {fate}: {names}"))

    def _remove_download(self) -> None:
        from .event_site import remove_download

        remove_download(self.folder)


def _are_anonymous(pages: list[Page]) -> bool:
    return bool(pages) and all(is_pseudonym(name) for page in pages for name in page.match.players)


def _check_event_flags(options: Options, decklists: StrPath | None, batch: Batch) -> None:
    if decklists and not os.path.exists(decklists):
        raise Error(clean(f"{decklists}: no such folder of decklists"))
    if options.pairings or not batch.on_warning:
        return
    given = {"players": options.players, "decklists": decklists, "swiss-rounds": options.swiss_rounds is not None}
    for flag, value in given.items():
        if value:
            batch.on_warning(f"--{flag} shows only on an event's site, which needs --pairings")
