"""Writes a site: a page for each match, and an index of several."""

import contextlib
import os
import re
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..cards.database.sources import downloaded_file, find_install, indexed, stamp
from ..errors import Error
from ..export.batch import Batch, OnProgress, place_of
from ..export.cache import Cache, short_digest
from ..export.reading import OnError, Replay, Text, find_all, listed, read_text, stamp_of
from ..export.sides import sides_of, without_copies
from ..export.summaries import MatchSummary, split_matches, summarize
from ..files import cache_folder, discard, head_of, refuse_foreign, sweep
from ..inputs.discovery import install_roots
from ..mtgr.io import File, OnWarning
from ..settings.options import Options, StrPath
from ..settings.pseudonyms import Pseudonyms, key_path
from .frame import OURS, write_page
from .index_page import index_page

_PAGE_NAME = re.compile(r"(?:Match|Player)_[\w-]+\.html")


@dataclass(frozen=True)
class Look:
    """What a match's page shows."""

    public: bool
    pseudonyms: Pseudonyms | None
    card_data: dict[Path, str]
    """With each source's stamp."""
    pictures: bool

    def shown(self, text: str) -> str:
        from .redaction import redacted

        return redacted(text, self.public, self.pseudonyms) if self.public or self.pseudonyms else text

    def fingerprint(self) -> object:
        return self.public, self.pseudonyms and self.pseudonyms.token(""), self.card_data, self.pictures


class _Page(NamedTuple):
    """A match's page: made and still to be written, or written."""

    match: MatchSummary
    data: bytes = b""
    name: str = ""


def _text_of(games: list[tuple[dict[str, str], str]]) -> str:
    return "\n".join(body.rstrip("\n") + "\n" for _, body in games)


def _pages_of(look: Look, replay: Replay, text: Text) -> list[_Page]:
    from .match_page import match_page

    pages = []
    for games in split_matches(look.shown(text.text)):
        match, own = summarize(replay, games), _text_of(games)
        pages.append(_Page(match, match_page(" vs ".join(match.players), own, look.card_data, look.pictures)))
    return pages


def _look(options: Options, pictures: bool, folder: Path) -> Look:
    if options.anonymize and key_path(options.key).resolve().is_relative_to(folder.resolve()):
        raise Error("the key would be published with the pages; give a --key outside the output folder")
    bulk = Path(options.cards) if options.cards else downloaded_file()
    sources = [*filter(None, [find_install(install_roots())]), *([bulk] if options.cards or bulk.exists() else [])]
    if pictures and bulk not in sources:
        raise Error("pictures need Scryfall's card data; run 'mtgo2mtgr cards update', or give --cards")
    pseudonyms = Pseudonyms.load(options.key) if options.anonymize else None
    return Look(options.public, pseudonyms, {source: stamp(source) for source in sources}, pictures)


class _Site:
    """A folder of pages. The cache knows which replay each came from, and whether it is still as it was left."""

    def __init__(self, folder: Path, cache: Cache) -> None:
        self.folder, self.cache = folder, cache
        self.taken: set[str] = set()
        self._claimed: dict[str, list[str]] = {}
        self.changed = False
        self._written: dict[str, dict[str, str | None]] = cache.get("pages", "") or {}  # by replay: names and stamps

    def is_stale(self, replay: Replay) -> bool:
        pages = self._written.get(replay.name)
        if not pages or any(
            n in self.taken or stamp_of(os.path.join(self.folder, n)) != was for n, was in pages.items()
        ):
            return True
        self.taken.update(pages)
        self._claimed[replay.name] = list(pages)
        return False

    def write(self, replay: Replay, pages: list[_Page]) -> list[_Page]:
        self.changed = True
        self.taken.difference_update(self._claimed.pop(replay.name, ()))
        named = [_Page(page.match, name=self._write(page)) for page in pages]
        self._written[replay.name] = {page.name: stamp_of(self.folder / page.name) for page in named}
        return named

    def _write(self, page: _Page) -> str:
        stem = "Match_" + re.sub(r"[^a-z0-9_-]", "_", page.match.tags["Match"].lower())[:64]
        names = (f"{stem}-{number}.html" if number > 1 else f"{stem}.html" for number in range(1, len(self.taken) + 2))
        name = next(name for name in names if name not in self.taken)
        write_page(self.folder / name, page.data)
        self.taken.add(name)
        return name

    def save(self, replays: list[Replay]) -> None:
        current = {replay.name: self._written[replay.name] for replay in replays if replay.name in self._written}
        if self.changed or len(current) != len(self._written):
            self.changed = True
            self.cache.put("pages", "", current)
            self.cache.keep_only([*current, "pages", "index"])

    def remove_others(self, current: set[str]) -> None:
        """A page from an earlier run may show what this one hides. Those that another index lists are its own."""
        others = [
            self.folder / name for name in os.listdir(self.folder) if name.endswith(".html") and name not in current
        ]
        ours = [page for page in others if OURS.match(head_of(page))]
        stale = {page.name for page in ours if _PAGE_NAME.fullmatch(page.name)}
        for other in ours:
            if stale and other.name not in stale:
                stale -= set(_PAGE_NAME.findall(other.read_text("utf-8", "replace")))
        for name in stale:
            discard(self.folder / name)


def write_pages(
    paths: Iterable[File], output: str | os.PathLike[str] | None = None, *, on_error: OnError | None = None,
    on_warning: OnWarning | None = None, options: Options | None = None, images: bool = False, jobs: int = 1,
    on_progress: OnProgress | None = None, decklists: StrPath | None = None,
) -> Path:  # fmt: skip
    """Writes pages for .mtgr files and folders, and returns the one to open.

    `output` is a folder, or an .html file: the match's page, or the index with the others beside it.
    With none, the pages go to the cache folder. The pages of a site's earlier matches are removed, and no
    other program's file is replaced. Of `options`, those count that `view` has flags for. With
    `pairings` it is an event's site, whose `decklists` may be read from a folder. The other
    arguments are as for `export_tables`.
    """
    given, options = listed(paths), options or Options()
    target = Path(output) if output else cache_folder() / "pages" / short_digest(place_of(given))
    named = target.suffix.lower() in (".html", ".htm")
    folder, index = (target.parent, target) if named else (target, target / "index.html")
    batch, look, started = Batch(jobs, on_error, on_warning, on_progress), _look(options, images, folder), time.time()
    replays = find_all(given, batch.report)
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
        site = _Site(folder, cache)
        if alone:
            pages = site.write(replays[0], pages)
        else:
            for source in look.card_data if jobs > 1 and not cache.has("pages", "") else ():
                indexed(source)  # once, rather than in each worker
            made = batch.run(replays, partial(_pages_of, look), cache, keep=site.write, stale=site.is_stale)
            pages = [page for _, own in made for page in own]
        if not pages:
            batch.finish()
            raise Error("there is no replay to show")
        site.save(replays)
        current = {page.name for page in pages}
        if options.pairings:
            site.remove_others(current | _write_event(index, pages, replays, place_of(given), options, look, decklists))
        elif wants_index:
            _write_index(site, index, pages, options, look)
            site.remove_others(current | {index.name})
    sweep(folder, started)
    batch.finish()
    return folder / pages[0].name if alone and len(pages) == 1 else index


def _one_file(replay: Replay, look: Look, batch: Batch) -> list[_Page]:
    with contextlib.closing(Cache(None)) as cache:
        return [page for _, pages in batch.run([replay], partial(_pages_of, look), cache) for page in pages]


def _write_index(site: _Site, index: Path, pages: list[_Page], options: Options, look: Look) -> None:
    if site.changed or site.cache.get("index", stamp_of(index)) != [options.player]:
        names = {id(page.match): page.name for page in pages}
        player = look.pseudonyms.name(options.player) if look.pseudonyms and options.player else options.player
        sides = sides_of(without_copies([page.match for page in pages]), player)
        write_page(index, index_page(sides, [names[id(side.match)] for side in sides]))
        site.cache.put("index", stamp_of(index), [options.player])
        if (index.parent / "replays.zip").exists() and index.name == "index.html":
            from .event_site import remove_download

            remove_download(index.parent)


def _write_event(
    index: Path, pages: list[_Page], replays: list[Replay], archives: list[str], options: Options, look: Look,
    decklists: StrPath | None,
) -> set[str]:  # fmt: skip
    """Returns the names of its pages."""
    from .event_pages import MATCH_LIST
    from .event_site import event_pages, write_download

    names = {id(page.match): page.name for page in pages}
    matches = without_copies([page.match for page in pages])
    files = {match.tags["Match"]: names[id(match)] for match in matches}
    made = event_pages(matches, files, index.name, archives, options, decklists)
    made[MATCH_LIST] = index_page(sides_of(matches, None), [names[id(match)] for match in matches], index.name)
    texts: dict[str, str] = {}
    for replay in replays:
        with contextlib.suppress(Error):  # which has been reported
            for games in split_matches(look.shown(read_text(replay).text)):
                texts[files[games[0][0]["Match"]].replace(".html", ".mtgr")] = _text_of(games)
    write_download(index.parent, texts.items())
    for name, data in made.items():
        write_page(index.parent / name, data)
    return set(made)
