"""Writes self-contained HTML: a page for each match, and an index of several."""

import html
import json
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import Error
from ..files import cache_folder, write_atomically
from ..mtgr.io import File
from ..mtgr.model import Game
from .reading import OnError, raise_any, read_matches
from .rows import match_row
from .steps import game_steps

_ASSETS = Path(__file__).with_name("page")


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


def write_pages(
    paths: Iterable[File], output: str | os.PathLike[str] | None = None, *, on_error: OnError | None = None
) -> Path:
    """Writes pages for .mtgr files and folders, and returns the one to open.

    `output` is a folder, or an .html file: the match's page, or the index with the others beside it.
    With none, the pages go to the cache folder. Errors are handled as by `export_tables`.
    """
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    target = Path(output) if output else cache_folder() / "pages"
    named = target.suffix.lower() in (".html", ".htm")
    folder = target.parent if named else target
    errors: list[Error] = []
    matches = read_matches(given, on_error or errors.append)
    single = len(given) == 1 and not (isinstance(given[0], str | os.PathLike) and os.path.isdir(given[0]))
    held = list(matches) if single else []
    rows: list[dict[str, Any]] = []
    taken: set[str] = set()
    for file, games in held or matches:
        name = stem = "Match_" + re.sub(r"[^a-z0-9_-]", "_", games[0].tags["Match"].lower())[:64]
        while name in taken:
            name = f"{stem}-{len(taken)}" if name == stem else name + "_"
        taken.add(name)
        page = target if named and len(held) == 1 else folder / f"{name}.html"
        write_atomically(page, _match_page(games, indexed=len(held) != 1 and not named))
        rows.append(match_row(file, games) | {"file": page.name})
    if not rows:
        raise_any(errors)
        raise Error("there is no valid replay to show")
    if len(held) != 1:
        page = target if named else folder / "index.html"
        write_atomically(page, _page("index", "Matches", rows))
    raise_any(errors)
    return page
