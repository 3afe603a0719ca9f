"""The list of an archive's matches. page/archive.js reads its data."""

import time
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

from ..export.archive_files import Result
from ..export.card_facts import is_basic_land
from ..export.results import with_results
from ..export.runs import Run, runs_of
from ..export.sides import Side, last_replays, sides_of, without_copies
from ..export.summaries import GameSummary
from ..mtgr.own_tags import DISPUTED
from .appearance import Page
from .draft_pages import DraftLink
from .frame import as_json, asset, built, page

_FIRST_LETTER = 0x100  # none from here on needs escaping
_LETTERS = 0xD800 - _FIRST_LETTER
_RESULTS = {"won": "w", "lost": "l", "drawn": "d", None: "-"}


class _Data:
    """Each text is stored once, and rows give its number. A card's number is a letter, so a list of cards is a text."""

    def __init__(self) -> None:
        self.words: defaultdict[str, int] = defaultdict(count().__next__)
        self.cards: defaultdict[str, int] = defaultdict(count().__next__)

    def letters(self, cards: Iterable[str]) -> str:
        numbers = map(self.cards.__getitem__, cards)
        return "".join([chr(_FIRST_LETTER + number) for number in numbers if number < _LETTERS])

    def row(self, side: Side, file: str, run: int | None) -> list[Any]:
        match = side.match
        used = match.seconds_used
        row = [
            file,
            match.moment.strip(),
            _RESULTS[side.result],
            [self._game(side, game) for game in match.games],
            [self.words[text or ""] for text in _texts(side)],
            run,
            used and [used[side.seat], used[1 - side.seat]],
            None if match.out_of_time is None else match.out_of_time == side.seat,
        ]
        return _trimmed(row)

    def _game(self, side: Side, game: GameSummary) -> list[Any]:
        result = "d" if game.drawn else "-"
        if game.winner is not None:
            result = "w" if game.winner == side.seat else "l"
        if not side.match.has_replay:
            return [result]
        own = side.own_view(game)
        changes = game.sideboarded if side.is_the_perspective else None
        row = [
            result,
            game.number,
            None if game.first is None else game.first == side.seat,
            game.mulligans and game.mulligans[side.seat],
            self.letters(game.cards[side.seat].cast.splitlines()),
            self.letters(game.cards[1 - side.seat].cast.splitlines()),
            side.hand_size(game),
            own and [self.letters(own.opening), self.letters(own.drawn), own.lands],
            None if changes is None else [[self.letters([card]), change] for card, change in changes],
        ]
        return _trimmed(row)


def _trimmed(row: list[Any]) -> list[Any]:
    while row[-1] is None:
        row.pop()
    return row


def _texts(side: Side) -> list[str | None]:
    match = side.match
    own = side.own_deck
    theirs = side.their_deck
    flags = {
        "date": match.is_estimated("date"),
        "format": match.is_estimated("format"),
        "deck": not own.name or own.name_estimated,
        "owner": side.guessed,
        "disputed": DISPUTED in match.tags,
        "exact": match.evidence == "states",
        "apart": not side.in_record,
    }
    texts = [
        " ".join(flag for flag, holds in flags.items() if holds),
        side.player,
        side.opponent,
        match.format_and_set,
        match.tag("Event"),
        match.tag("Round"),
    ]
    if match.has_replay:
        key_cards = "" if theirs.archetype else "; ".join(theirs.key_cards)
        texts += [side.deck, own.archetype, theirs.label, key_cards]
    return texts


def _run(run: Run) -> dict[str, Any]:
    return {"name": run.name, "deck": run.deck, "trophy": run.is_a_trophy, "estimated": run.estimated}


def index_page(
    pages: list[Page], results: list[Result], drafts: list[DraftLink], player: str | None, to_come: int
) -> bytes:
    replays = without_copies([each.match for each in pages])
    page_of = {(each.match.file, each.match.tags["Match"]): each.name for each in pages}
    sides = sides_of(with_results(replays, results), player) if replays or results else []
    own = [side for side in sides if side.in_record]
    runs = runs_of(own)
    run_of = {id(side): number for number, run in enumerate(runs) for side in run.sides}
    data = _Data()
    rows = [
        data.row(side, page_of.get((side.match.file, side.match.tags["Match"]), ""), run_of.get(id(side)))
        for side in sides
    ]
    last_seen = [
        [data.words[opponent], data.letters(card for card, copies in side.their_cards().items() for _ in range(copies))]
        for opponent, side in last_replays(own).items()
    ]
    everything: dict[str, Any] = {
        "rows": rows,
        "words": list(data.words),
        "cards": list(data.cards),
        "basics": data.letters(filter(is_basic_land, list(data.cards))),
        "runs": list(map(_run, runs)),
        "lastSeen": last_seen,
        "drafts": [link._asdict() for link in drafts],
    }
    if to_come:
        everything["toCome"] = {"matches": to_come, "since": int(time.time())}
    return page(
        "Matches", asset("index.html"), css=built("index.css"), data=as_json(everything), code=built("index.js")
    )
