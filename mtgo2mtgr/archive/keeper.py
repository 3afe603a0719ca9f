"""Keeps all the evidence that an archive has seen, and hands it to later runs."""

import contextlib
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import asdict, astuple, replace
from pathlib import Path

from ..errors import Error, WriteError
from ..files import head_of
from ..inputs.file_access import Place
from ..inputs.saved_decks import Grouping
from ..inputs.saved_lines import saved_files, saved_source, token_in_name
from ..inputs.sources import Source, digest_of, origin_of
from ..readers.drafts import Draft, draft_of
from ..readers.history import PastMatch
from .circumstances import Circumstances
from .identity import Home, claim_home, find_home, is_default
from .kept_copies import KeptCopies, Key, key_of, supersedes
from .store import DamagedError, Fields, Shelf, Store, set_aside

_COMMIT_EVERY = 200  # changes


class Keeper:
    """An archive's evidence. What cannot be kept never stops a run: `failure` then says why.

    It only reads until `begin` is called.
    """

    def __init__(self, archive: Path) -> None:
        self._archive = archive
        self.home: Home | None = find_home(archive)
        self.failure: str | None = None
        self.damaged: Path | None = None
        """Where a database that could not be read was put."""
        self._store: Store | None = None
        self._writes = False
        self._changes = 0
        self._has_removed = False
        self._deck_digests: dict[int, tuple[tuple[Grouping, ...], str]] = {}  # by the id of the decks
        self._load()
        if self.home:
            with contextlib.suppress(WriteError):  # `begin` makes a database, or deals with its fault
                self._open(self.home, read_only=True)

    def _open(self, home: Home, read_only: bool) -> None:
        self.close()
        try:
            self._store = Store(home.folder, read_only)
            self._load()
        except WriteError:
            self.close()
            self._load()
            raise

    def _load(self) -> None:
        self.copies = KeptCopies(self._store)
        self.matches = {token: Circumstances.of(fields) for token, fields in self._records(Shelf.MATCHES).items()}
        """By the replay's token."""
        self.history = {int(number): _past_match(fields) for number, fields in self._records(Shelf.HISTORY).items()}
        self.drafts = {key: draft_of(fields) for key, fields in self._records(Shelf.DRAFTS).items()}
        self._adopted = set(self._records(Shelf.ADOPTED))
        self._saved_lines: dict[str, str] = {}  # by origin, the name of each file that is still to be adopted
        self._edition = self._store.edition if self._store else 0

    def _records(self, shelf: Shelf) -> dict[str, Fields]:
        return self._store.records(shelf) if self._store else {}

    def begin(self, flags: dict[str, str]) -> None:
        """Makes ready to write, for a run with these flags. The caller holds the archive's lock, if it can be had."""
        is_sound = not self.failure
        self.failure = None
        self._writes = True
        with self._writing():
            home = self.home = claim_home(self._archive)
            home.flags = flags
            home.save()
            store = self._store
            if not (is_sound and store and store.path.parent == home.folder and store.edition == self._edition):
                self._open_or_replace(home)

    def _open_or_replace(self, home: Home) -> None:
        try:
            self._open(home, read_only=False)
        except DamagedError:
            self.damaged = set_aside(home.folder)
            self._open(home, read_only=False)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except WriteError as error:
            self.failure = str(error)
            self._writes = False

    def _change(self, action: Callable[[Store], None]) -> None:
        if self._writes and self._store:
            with self._writing():
                action(self._store)
                self._changes += 1
                if not self._changes % _COMMIT_EVERY:
                    self._store.commit()

    def finish(self) -> None:
        if self._has_removed:
            self._change(Store.remove_unused_contents)
            self._has_removed = False
        self._change(Store.commit)
        self._writes = False

    def close(self) -> None:
        if self._store:
            self._store.close()
        self._store = None
        self._deck_digests.clear()

    def absent_copies(self, present: Iterable[Source], shown: Callable[[str], str]) -> dict[str, list[Source]]:
        """By token, the kept copies that are not among these. `shown` gives a replay's token.

        A match that the archive holds under another token, anonymized or not, stays out unless it is present.
        """
        seen: set[Key] = set()
        tokens: set[str] = set()
        for source in present:
            tokens.add(source.token)
            if not source.digest and (kept := self.copies.unchanged(source.origin, source.stamp)):
                source.digest = kept.digest
            if self.copies.has(source):
                seen.add(key_of(source))
        absent: defaultdict[str, list[Source]] = defaultdict(list)
        for key, kept in self.copies.by_key.items():
            if key not in seen and (kept.token in tokens or shown(kept.token) in self.matches):
                absent[kept.token].append(kept)
        return absent

    def lines_to_adopt(self, holds: Callable[[str], bool]) -> Iterator[Source]:
        """What earlier releases saved: all of it for the default archive, and for another, of the matches it holds."""
        files = [path for path in saved_files() if path.name not in self._adopted]
        takes_all = bool(files) and is_default(self._archive)
        for path in files:
            if takes_all or holds(token_in_name(path)):
                with contextlib.suppress(Error):  # one that is locked is tried again by the next run
                    if source := saved_source(head_of(path, 2048), str(path), 0, Place(str(path))):
                        source.origin = origin_of(source.label)
                        self._saved_lines[source.origin] = path.name
                        yield replace(source, kept=True, local=takes_all)

    def keep(self, sources: tuple[Source, ...]) -> tuple[Source, ...]:
        """Keeps the copies of one match. Returns them without those that a new one has made needless."""
        for source in [source for source in sources if not self.copies.has(source)]:
            try:
                content = source.place.read()
            except Error:
                continue  # converting it will say why
            if source.kind != "text":  # a text has the digest of its lines already
                source.digest = digest_of(content)
            needless = [kept for kept in sources if kept.kept and self.copies.has(kept) and kept is not source]
            needless = [kept for kept in needless if supersedes(source, content, kept)]
            _take_date(source, needless)
            self._replace(needless, source, content)
            sources = tuple(other for other in sources if not any(other is kept for kept in needless))
        return sources

    def _replace(self, needless: list[Source], source: Source, content: bytes) -> None:
        self.withdraw(map(key_of, needless))
        self._change(lambda _: self.copies.add(source, content))
        self._note_adopted(source)
        if source.kind == "client log":  # which MTGO will overwrite
            self._change(Store.commit)

    def _note_adopted(self, source: Source) -> None:
        if name := self._saved_lines.get(source.origin):
            self._adopted.add(name)
            self._change(lambda store: store.put(Shelf.ADOPTED, name, {}))

    def withdraw(self, keys: Iterable[Key]) -> None:
        if listed := list(keys):
            self._has_removed = True
            self._change(lambda _: self.copies.remove(listed))

    def keep_history(self, history: dict[int, PastMatch]) -> None:
        """A record of this computer's MTGO is not given up for a friend's of the same match."""
        history = {
            number: record
            for number, record in history.items()
            if not record.imported or self.history.get(number, record).imported
        }

        def put(store: Store) -> None:
            for number, record in history.items():
                if self.history.get(number) != record:
                    store.put(Shelf.HISTORY, str(number), asdict(record))

        self._change(put)
        self.history |= history

    def keep_drafts(self, drafts: Iterable[Draft]) -> None:
        changed = {draft.id: draft for draft in drafts if self.drafts.get(draft.id) != draft}

        def put(store: Store) -> None:
            for key, draft in changed.items():
                store.put(Shelf.DRAFTS, key, asdict(draft))

        self._change(put)
        self.drafts |= changed

    def keep_decks(self, decks: tuple[Grouping, ...]) -> str:
        """Returns the digest that `decks_of` takes. The matches of one folder share the same decks."""
        if id(decks) not in self._deck_digests:
            content = json.dumps(list(map(astuple, decks))).encode()
            digest = digest_of(content)
            self._deck_digests[id(decks)] = decks, digest
            self._change(lambda store: store.put_content(digest, content))
        return self._deck_digests[id(decks)][1]

    def decks_of(self, digest: str) -> tuple[Grouping, ...]:
        try:
            decks = json.loads(self._store.content(digest)) if self._store else []
        except Error:
            return ()
        return tuple(Grouping(name, format_code, tuple(cards)) for name, format_code, cards in decks)

    def note(self, replay: str, circumstances: Circumstances) -> None:
        """`replay` is the replay's token."""
        if self.matches.get(replay) != circumstances:
            self.matches[replay] = circumstances
            self._change(
                lambda store: store.put(Shelf.MATCHES, replay, circumstances.fields(), circumstances.saved_decks)
            )

    def rename(self, earlier: Iterable[str], replay: str) -> None:
        """A text has grown, and its replay has this token in place of the earlier ones."""
        self._remove_records((self.matches.keys() & earlier) - {replay})

    def forget(self, replays: Collection[str], copies: Iterable[Source]) -> None:
        """Forgets these replays, with all evidence that no other rests on. Their `copies` are never adopted again."""
        self._remove_records(replays)
        for source in copies:
            self._note_adopted(source)
        in_use = {circumstances.token for circumstances in self.matches.values()}
        self.withdraw(key for key, kept in self.copies.by_key.items() if kept.token not in in_use)

    def _remove_records(self, replays: Collection[str]) -> None:
        for replay in replays:
            del self.matches[replay]
        self._change(lambda store: store.remove(Shelf.MATCHES, replays))


def _take_date(source: Source, earlier: list[Source]) -> None:
    """A client log's date that was known is not given up for a guess."""
    for kept in earlier:
        if kept.dated and not source.dated:
            source.start = kept.start
            source.dated = True


def _past_match(fields: Fields) -> PastMatch:
    tuples: Fields = {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
    return PastMatch(**(fields | tuples))
