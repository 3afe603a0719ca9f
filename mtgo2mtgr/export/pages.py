"""Writes self-contained HTML: a page for each match, and an index of several."""

import html
import json
import os
import re
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import Error
from ..files import cache_folder, discard, head_of, refuse_foreign, sweep, write_atomically
from ..mtgr.io import File, OnWarning
from ..mtgr.model import Game
from .reading import OnError, raise_any, read_matches
from .rows import match_row
from .steps import game_steps

_ASSETS = Path(__file__).with_name("page")
_OURS = re.compile(  # every release's pages start with these lines
    rb'<!doctype html>\s+<html lang="en">\s+<head>\s+<meta charset="utf-8">\s+<meta name="viewport"[^>]*>\s+'
    rb"""<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline';"""
)


@cache
def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _page(kind: str, title: str, data: Any) -> bytes:
    # The data stands in a script element, which any "<" could end. The scripts set only textContent.
    parts = {
        "title": html.escape(title),
        "style": _asset("style.css"),
        "body": _asset(f"{kind}.html"),
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "script": _asset("common.js") + _asset(f"{kind}.js"),
    }
    return re.sub(r"@(\w+)@", lambda slot: parts[slot[1]], _asset("frame.html")).encode()


def _match_page(games: list[Game], indexed: bool) -> bytes:
    data = [
        {
            "tags": game.tags,
            "players": game.players,
            "outcome": f"{game.winner} won" if game.winner else "drawn" if game.result != "*" else "unfinished",
            "steps": game_steps(game),
        }
        for game in games
    ]
    return _page("match", " vs ".join(games[0].players), {"games": data, "indexed": indexed})


def _write(page: Path, data: bytes) -> None:
    refuse_foreign(page, _OURS)
    write_atomically(page, data)


def _remove_stale(folder: Path, current: set[str]) -> None:
    """A page from an earlier run may show what this one hides. Those that another index lists are its own."""
    ours = [page for page in folder.glob("*.html") if page.name not in current and _OURS.match(head_of(page))]
    stale = {page.name for page in ours if page.name.startswith("Match_")}
    for other in ours:
        if stale and not other.name.startswith("Match_"):
            stale -= set(re.findall(r'"file":"([^"]+)"', other.read_text("utf-8", "replace")))
    for name in stale:
        discard(folder / name)


def write_pages(
    paths: Iterable[File],
    output: str | os.PathLike[str] | None = None,
    *,
    on_error: OnError | None = None,
    on_warning: OnWarning | None = None,
) -> Path:
    """Writes pages for .mtgr files and folders, and returns the one to open.

    `output` is a folder, or an .html file: the match's page, or the index with the others beside it.
    With none, the pages go to the cache folder. The pages of a site's earlier matches are removed, and no
    other program's file is replaced. Errors and warnings are handled as by `export_tables`.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    target = Path(output) if output else cache_folder() / "pages"
    named = target.suffix.lower() in (".html", ".htm")
    folder, index = (target.parent, target) if named else (target, target / "index.html")
    errors: list[Error] = []
    started, report = time.time(), on_error or errors.append
    matches = read_matches(given, report, on_warning)
    single = len(given) == 1 and not (isinstance(given[0], str | os.PathLike) and os.path.isdir(given[0]))
    held = list(matches) if single else []
    # One match gets no index, unless it takes the place of a site.
    indexed = len(held) != 1 or bool(output and not named and _OURS.match(head_of(index)))
    if indexed or named:
        refuse_foreign(index, _OURS)
    rows: list[dict[str, Any]] = []
    taken: set[str] = set()
    for file, games in held or matches:
        name = stem = "Match_" + re.sub(r"[^a-z0-9_-]", "_", games[0].tags["Match"].lower())[:64]
        while name in taken:
            name = f"{stem}-{len(taken)}" if name == stem else name + "_"
        taken.add(name)
        page = target if named and not indexed else folder / f"{name}.html"
        try:
            _write(page, _match_page(games, indexed and not named))
        except Error as error:
            report(error)
        else:
            rows.append(match_row(file, games) | {"file": page.name})
    if not rows:
        raise_any(errors)
        raise Error("there is no replay to show")
    if indexed:
        _write(index, _page("index", "Matches", rows))
        _remove_stale(folder, {index.name, *(row["file"] for row in rows)})
    sweep(folder, started)
    raise_any(errors)
    return page if len(held) == 1 else index
