"""A site's folder: naming pages, and knowing which are up to date."""

import os
import re
from pathlib import Path

from ..export.cache import Cache
from ..export.replay_files import Replay, stamp_of
from ..files import discard, head_of
from ..settings.pseudonyms import PSEUDONYM
from .appearance import Page
from .frame import OURS, write_page

_PAGE_NAME = re.compile(r"(?:Match|Player|Draft)_[\w-]+\.html")


class Site:
    """A folder of pages. The cache knows which replay each came from, and whether it is still as it was left."""

    def __init__(self, folder: Path, cache: Cache) -> None:
        self.folder = folder
        self.cache = cache
        self.taken: set[str] = set()
        self._claimed: dict[str, list[str]] = {}
        self.changed = False
        self._written: dict[str, dict[str, str | None]] = cache.get("pages", "") or {}  # by replay: names and stamps

    def is_stale(self, replay: Replay) -> bool:
        pages = self._written.get(replay.name)
        if not pages:
            return True
        for name, stamp in pages.items():
            if name in self.taken or stamp_of(os.path.join(self.folder, name)) != stamp:
                return True
        self.taken.update(pages)
        self._claimed[replay.name] = list(pages)
        return False

    def write(self, replay: Replay, pages: list[Page]) -> list[Page]:
        self.changed = True
        self.taken.difference_update(self._claimed.pop(replay.name, ()))
        named = [Page(page.match, name=self._write(page)) for page in pages]
        self._written[replay.name] = {page.name: stamp_of(self.folder / page.name) for page in named}
        return named

    def _write(self, page: Page) -> str:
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

    def unchanged_index(self, index: Path, made_from: object) -> list[str]:
        """The names of the index and the drafts' pages, if they are there and would come out the same."""
        earlier = self.cache.get("index", stamp_of(index))
        if self.changed or not earlier or earlier[0] != made_from:
            return []
        names: list[str] = earlier[1]
        return names if all((self.folder / name).exists() for name in names) else []

    def remove_others(self, current: set[str]) -> None:
        """A page from an earlier run may show what this one hides. Those that another index lists are its own."""
        ours = self._other_pages(current)
        stale = {page.name for page in ours if _PAGE_NAME.fullmatch(page.name)}
        for other in ours:
            if stale and other.name not in stale:
                stale -= set(_PAGE_NAME.findall(other.read_text("utf-8", "replace")))
        for name in stale:
            discard(self.folder / name)

    def pages_with_real_names(self, current: set[str]) -> list[Path]:
        """The pages of other runs that have no pseudonym. Every page names a player, in its title or its text."""
        pages = self._other_pages(current)
        return [page for page in pages if not PSEUDONYM.search(page.read_text("utf-8", "replace"))]

    def _other_pages(self, current: set[str]) -> list[Path]:
        names = [name for name in sorted(os.listdir(self.folder)) if name.lower().endswith((".html", ".htm"))]
        return [self.folder / name for name in names if name not in current and OURS.match(head_of(self.folder / name))]
