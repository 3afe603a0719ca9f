"""Fetches Scryfall's bulk file. The only code in the package that uses the network."""

import http.client
import json
import os
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from ... import limits
from ...errors import Error, explain
from ...files import TEMPORARY, discard, replace
from ...version import VERSION
from .scryfall import read_bulk_file
from .sources import downloaded_file, indexed

API = "https://api.scryfall.com"
_HEADERS = {"User-Agent": f"mtgo2mtgr/{VERSION}", "Accept": "*/*"}
_FRESH_SECONDS = 24 * 3600  # Scryfall asks for at least this
_MOST_BYTES = 4096 * limits.MB


def update_cards(
    *, force: bool = False, api: str | None = None, on_progress: Callable[[int, int], None] | None = None
) -> tuple[Path, bool]:
    """Downloads and indexes Scryfall's card data, which later conversions then use.

    Returns the file, and whether it was fetched: one less than a day old is kept unless `force`.
    `on_progress` is called with the bytes so far and in all.
    """
    target = downloaded_file()
    temporary = target.with_name(f"{os.getpid()}{TEMPORARY}")
    try:
        if not force and target.exists() and 0 <= time.time() - target.stat().st_mtime < _FRESH_SECONDS:
            return target, False
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("wb") as stream:
            _download(api or API, stream, on_progress or (lambda done, total: None))
        try:
            sum(1 for _ in read_bulk_file(temporary))
        except Error:
            raise Error("the download is damaged, so the earlier card data was kept; try again") from None
        replace(str(temporary), target)
    except urllib.error.HTTPError as error:
        advice = "wait a minute before you try again" if error.code == 429 else "try again later"
        raise Error(f"Scryfall answered {error.code}; {advice}") from error
    except (urllib.error.URLError, http.client.HTTPException, TimeoutError, ConnectionError) as error:
        raise Error(f"cannot reach Scryfall ({getattr(error, 'reason', error)}); check the connection") from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Error("Scryfall's answer is not understood; download the file yourself and use --cards") from error
    except OSError as error:
        raise Error(f"{target}: {explain(error)}") from error
    finally:
        discard(temporary)
    indexed(target)
    return target, True


def _open(url: str, api: str) -> Any:
    if not url.startswith(("https://", api.partition(":")[0] + "://")) or not url.startswith("http"):
        raise ValueError(url)
    return urllib.request.urlopen(urllib.request.Request(url, headers=_HEADERS), timeout=60)


def _download(api: str, stream: IO[bytes], progress: Callable[[int, int], None]) -> None:
    with _open(f"{api.rstrip('/')}/bulk-data/default_cards", api) as answer:
        entry = json.loads(answer.read(limits.MB))
    with _open(entry.get("jsonl_download_uri") or entry["download_uri"], api) as answer:
        total = int(answer.headers.get("Content-Length") or entry.get("compressed_size") or 0)
        while chunk := answer.read(limits.MB // 4):
            stream.write(chunk)
            if stream.tell() > _MOST_BYTES:
                raise Error(limits.too_large("the download", _MOST_BYTES))
            progress(stream.tell(), total)
