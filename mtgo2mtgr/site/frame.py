"""Puts a page together from the files in page/, so that it needs no other file."""

import base64
import html
import json
import re
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..files import refuse_foreign, write_atomically

OURS = re.compile(  # every release's pages start with these lines
    rb'<!doctype html>\s+<html lang="en">\s+<head>\s+<meta charset="utf-8">\s+<meta name="viewport"[^>]*>\s+'
    rb"""<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline';"""
)

_ASSETS = Path(__file__).with_name("page")


@cache
def asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def built(name: str) -> str:
    """A script or style sheet of page/ with all that it imports, as `.ci/pages --write` has joined them.

    Browsers load no modules from a file on disk.
    """
    return asset(f"built/{name}")


def as_json(data: object) -> str:
    """It stands in a script element, which any "<" could end."""
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", "\\u003c")


def packed(data: object) -> str:
    """What unpack.js undoes."""
    return base64.b64encode(zlib.compress(as_json(data).encode("utf-8", "replace"))).decode()


def page(title: str, body: str, *, css: str = "", data: str = "", code: str = "", origins: Iterable[str] = ()) -> bytes:
    """`origins` are those that pictures may come from."""
    parts = {
        "title": html.escape(title),
        "style": css,
        "body": body,
        "data": data,
        "script": code,
        "pictures": " ".join(("data:", *sorted(origins))),
    }
    return re.sub(r"@(\w+)@", lambda slot: parts[slot[1]], asset("frame.html")).encode("utf-8", "replace")


def write_page(path: Path, data: bytes) -> None:
    refuse_foreign(path, OURS)
    write_atomically(path, data, durable=False)
