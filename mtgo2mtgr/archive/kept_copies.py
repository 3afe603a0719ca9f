"""The copies of logs that an archive has seen: a record of where each was, and its content."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from ..errors import Error
from ..inputs.file_access import Place
from ..inputs.saved_lines import inflated
from ..inputs.sources import Source, digest_of
from .store import Fields, Shelf, Store

_FIELDS = (
    "kind", "label", "token", "stamp", "size", "players", "start", "match_id", "dated", "frameless", "digest", "origin",
    "inner_path", "local", "reader",
)  # fmt: skip
_START_OF_LINES = 600  # bytes, which tell apart the parts of a match from before and after a restart of MTGO

Key = tuple[str, str]
"""A copy's origin and digest."""


def key_of(source: Source) -> Key:
    return source.origin, source.digest


class KeptCopies:
    """The copies of logs that a store holds. With no store there are none."""

    def __init__(self, store: Store | None) -> None:
        self._store = store
        self.by_key: dict[Key, Source] = {}
        if store:
            for fields in store.records(Shelf.COPIES).values():
                source = self._source(fields)
                self.by_key[key_of(source)] = source
        self._by_stamp = {(source.origin, source.stamp): source for source in self.by_key.values()}
        self._text_tokens = {source.digest: source.token for source in self.by_key.values() if source.kind == "text"}

    def _source(self, fields: Fields) -> Source:
        assert self._store
        fields["players"] = tuple(fields["players"])
        return Source(place=Place(partial(self._store.content, fields["digest"])), kept=True, **fields)

    def unchanged(self, origin: str, stamp: int) -> Source | None:
        """The copy that was kept of a file which is still as it was then."""
        source = self._by_stamp.get((origin, stamp))
        return source if source and key_of(source) in self.by_key else None

    def token_of_text(self, digest: str) -> str | None:
        return self._text_tokens.get(digest)

    def has_any_from(self, folder: str) -> bool:
        return any(origin.startswith(folder + os.sep) for origin, _ in self.by_key)

    def has(self, source: Source) -> bool:
        """Whether it is on record just as it is."""
        kept = self.by_key.get(key_of(source))
        return kept is not None and _particulars(kept) == _particulars(source)

    def add(self, source: Source, content: bytes) -> None:
        assert self._store
        fields = {name: getattr(source, name) for name in _FIELDS}
        self._store.put_content(source.digest, content)
        self._store.put(Shelf.COPIES, _spelled(key_of(source)), fields, source.digest)
        kept = self.by_key[key_of(source)] = self._source(fields)
        self._by_stamp[source.origin, source.stamp] = kept

    def remove(self, keys: Iterable[Key]) -> None:
        assert self._store
        there = [key for key in keys if self.by_key.pop(key, None)]
        self._store.remove(Shelf.COPIES, map(_spelled, there))


def _particulars(source: Source) -> tuple[object, ...]:
    return source.token, source.stamp, source.start, source.dated, source.inner_path, source.reader


def _spelled(key: Key) -> str:
    return digest_of(ascii(key).encode())


def supersedes(source: Source, content: bytes, kept: Source) -> bool:
    """Whether a copy is the kept one once more: moved from its place, or grown in it."""
    is_in_its_place = source.origin == kept.origin
    if source.digest == kept.digest:
        return is_in_its_place or not os.path.exists(kept.origin)
    if not (is_in_its_place and source.origin and source.kind == kept.kind and source.size >= kept.size):
        return False
    if source.kind == "text":
        return source.token != kept.token  # within one match, that is a text which has grown
    try:
        earlier = kept.place.read()
    except Error:
        return False
    if source.kind == "game log":
        return content.startswith(earlier)
    return inflated(content, _START_OF_LINES) == inflated(earlier, _START_OF_LINES)


def with_content(source: Source) -> Source:
    """A copy that can be sent to a worker, which has no store to read from."""
    if not callable(source.place.within):
        return source
    try:
        return replace(source, place=Place(source.place.read()))
    except Error as error:
        return replace(source, place=Place(partial(_fail, str(error))))


def _fail(message: str) -> bytes:
    raise Error(message)
