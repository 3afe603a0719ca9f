"""The list of an archive's matches. page/archive.js reads its rows."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from typing import Any

from ..export.sides import Side, sides_of, without_copies
from ..match.replays import DISPUTED
from .frame import as_json, asset, page, script, style
from .looks import Page


def _result(winner: int | None, drawn: bool, seat: int) -> str:
    return ("d" if drawn else "-") if winner is None else "w" if winner == seat else "l"


def _row(side: Side, file: str, words: Mapping[str, int]) -> list[Any]:
    match, seat = side.match, side.seat
    own, theirs = match.decks[seat], match.decks[1 - seat]
    estimated = match.tags.get("LOG_Estimated", "").split()
    flags = {
        "date": "date" in estimated, "format": "format" in estimated, "deck": not own.name or own.name_estimated,
        "owner": side.guessed, "disputed": DISPUTED in match.tags, "exact": match.evidence == "states",
        "apart": not side.in_record,
    }  # fmt: skip
    texts = (
        side.player, side.opponent, match.format_and_set, match.tag("Event"), match.tag("Round"), side.deck,
        theirs.label, own.archetype, "" if own.name or own.archetype else "; ".join(own.telling),
        "" if theirs.archetype else "; ".join(theirs.telling), " ".join(flag for flag, on in flags.items() if on),
    )  # fmt: skip
    games = [
        [
            _result(g.winner, g.drawn, seat),
            g.number,
            None if g.first is None else g.first == seat,
            g.mulligans and g.mulligans[seat],
        ]
        for g in match.games
    ]
    cards = set("\n".join([names for game in match.games for names in game.cards]).split("\n"))
    return [
        file, match.moment.strip(), _result(match.winner, match.drawn, seat), games,
        [words[text or ""] for text in texts], list(map(words.__getitem__, sorted(cards))),
    ]  # fmt: skip


def index_page(pages: list[Page], player: str | None = None) -> bytes:
    """Each text is stored once, and rows give its number."""
    words: defaultdict[str, int] = defaultdict(count().__next__)
    files = {id(each.match): each.name for each in pages}
    sides = sides_of(without_copies([each.match for each in pages]), player)
    rows = [_row(side, files[id(side.match)], words) for side in sides]
    data = as_json({"rows": rows, "words": list(words)})
    return page("Matches", asset("index.html"), css=style("index.css"), data=data, code=script("index.js"))
