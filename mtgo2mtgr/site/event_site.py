"""Gathers what an event's site shows, and packs its replays for download."""

import contextlib
import io
import zipfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..archive.file_names import relative_path
from ..errors import Error
from ..event.event import OnNote, read_event
from ..event.registered import kept_decklists, match_decklists
from ..export.batch import Batch
from ..export.replay_files import Replay, read_text
from ..export.sides import without_copies
from ..files import discard, not_ours, write_atomically
from ..inputs.catalog import Catalog
from ..inputs.event.decklists import Decklist
from ..inputs.event.pairings import round_title
from ..mtgr.quick import split_matches
from ..settings.context import Context
from ..settings.options import Options, StrPath
from ..text import clean
from .appearance import Look, Page
from .event_pages import DOWNLOAD, EventPages
from .frame import write_page

_COMMENT = b"Replays packed by mtgo2mtgr"


class EventSite:
    """Raises Error for sheets or a key that cannot be used."""

    def __init__(self, pages: list[Page], options: Options, batch: Batch, on_note: OnNote | None) -> None:
        self._options = options
        self._batch = batch
        names = {id(page.match): page.name for page in pages}
        self._matches = without_copies([page.match for page in pages])
        self._replay_pages = {match.tags["Match"]: names[id(match)] for match in self._matches}
        self._event = read_event(self._matches, options, batch, on_note)

    def decks(self, folder: StrPath | None, archives: list[str]) -> dict[str, Decklist]:
        """Those in the folder, or else those that the archives keep, by the player's name on the site in lowercase."""
        pseudonyms = self._event.pseudonyms
        decks: dict[str, Decklist] = {}
        if folder:
            decks = self._decks_in(folder)
        elif not self._options.public:
            for archive in archives:
                decks |= kept_decklists(Path(archive))
        shown = pseudonyms.hidden if pseudonyms else str
        return {shown(player).casefold(): deck for player, deck in decks.items()}

    def _decks_in(self, folder: StrPath) -> dict[str, Decklist]:
        options = self._options
        context = Context(Options(pairings=options.pairings, players=options.players, cards=options.cards))
        catalog = Catalog(context, lambda outcome: None)
        catalog.add_all(folder)
        players = {name.casefold(): name for name in sorted(self._event.mtgo_names)}
        decks, findings = match_decklists(catalog, players.values(), kept={})
        warnings = [finding.message for finding in findings] or ([] if decks else [f"{folder} holds no decklist"])
        if self._batch.on_warning:
            for warning in warnings:
                self._batch.on_warning(clean(warning))
        return decks

    def write(self, home: Path, decks: dict[str, Decklist]) -> set[str]:
        """Returns the names of its pages."""
        matches = [meeting.match for meeting in self._event.meetings if meeting.match]
        events = Counter(filter(None, (match.tag("Event") for match in matches)))
        title = self._options.event or (events.most_common(1)[0][0] if events else "Standings and rounds")
        made = EventPages(title, home.name, self._event, decks, self._replay_pages).all()
        for name, data in made.items():
            write_page(home.parent / name, data)
        return set(made)

    def pack(self, folder: Path, replays: list[Replay], look: Look) -> None:
        """Puts the replays into one download, as the pages show them."""
        chosen = {(match.tags["Match"], match.file) for match in self._matches}
        rounds = {each.match.tags["Match"]: each.pairing.round for each in self._event.meetings if each.match}
        texts: dict[str, str] = {}
        taken: set[str] = set()
        for replay in replays:
            with contextlib.suppress(Error):  # which has been reported
                for text, games in split_matches(look.shown(read_text(replay).text)):
                    tags = games[0].tags
                    if (tags["Match"], replay.shown(tags)) in chosen:
                        name = _download_name(tags, rounds.get(tags["Match"]), taken)
                        texts[name] = text
        _write_download(folder, sorted(texts.items()))


def _download_name(tags: dict[str, str], round_: str | None, taken: set[str]) -> str:
    """Adds it to `taken`, in lowercase, since Windows does not tell case apart."""
    tags = tags | {"Round": round_title(round_) if round_ else "No pairing", "Date": "?"}
    suffixes = ("", *(f" ({number})" for number in range(2, len(taken) + 2)))
    names = (relative_path("{round} - {player1} vs {player2}", tags, 0, suffix) for suffix in suffixes)
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    return name


def _is_ours(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _COMMENT
    except (OSError, zipfile.BadZipFile):
        return False


def _write_download(folder: Path, replays: Iterable[tuple[str, str]]) -> None:
    """`replays` are names and texts."""
    if (folder / DOWNLOAD).exists() and not _is_ours(folder / DOWNLOAD):
        raise not_ours(folder / DOWNLOAD, "folder")
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.comment = _COMMENT
        for name, text in replays:
            archive.writestr(zipfile.ZipInfo(name), text.encode("utf-8", "replace"), zipfile.ZIP_DEFLATED)
    write_atomically(folder / DOWNLOAD, data.getvalue())


def remove_download(folder: Path) -> None:
    """Delete the zip of replays, since it may show what the pages now hide."""
    if _is_ours(folder / DOWNLOAD):
        discard(folder / DOWNLOAD)
