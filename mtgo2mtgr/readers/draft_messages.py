"""The picks of a draft among mtgo.log's entries. Some of their JSON is cut short, so they are read by patterns."""

import datetime as dt
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ..text import clean
from .drafts import Draft, Offered, Pick
from .records import ticks_of

SUBJECT = re.compile(
    rb"FlsBoosterDraft(?:PendingPick|PickSucceeded)Message|LeagueStanding_t|FlsLeagueUserJoinDraftRespMessage"
    rb"|FlsDraftConnectInfoMessage"
)

_DRAFT = re.compile(rb'"?Draft(?:Group)?ID"? ?[:=] ?(\d{1,18})')
_EVENT = re.compile(rb'"?(?:League|Tournament)ID"? ?[:=] ?(\d{1,18})')
_NAME = re.compile(rb'"ScreenName":"([^"\\]{1,100})"')
_PACK = re.compile(rb'"PackID":(\d{1,18})')
_BOOSTER = re.compile(rb'"BoosterIndex":(\d)')
_AVAILABLE = re.compile(rb'"CardsAvailable":\[([^\]]{0,20000})\]')
_CATALOG = re.compile(rb'"CatalogID":(\d{1,9})')
_PICK_MADE = re.compile(rb'\{[^{}\[\]]*"Selections":\[[^\]]*\][^{}\[\]]*\}')
_TIME = re.compile(rb'"Time":"(2\d{3}-\d\d-\d\dT\d\d:\d\d:\d\d)[.\d]*([+-]\d\d:\d\d)"')
_MOST_LOOKS = 1000


@dataclass(slots=True, frozen=True)
class _Look:
    """A pack as it was offered. `pack_id` names one booster, which comes round again."""

    pack_id: int
    pack: int
    cards: tuple[int, ...]


@dataclass(slots=True)
class _Record:
    """What has been heard of one draft."""

    event: int = 0
    player: str = ""
    looks: list[_Look] = field(default_factory=list)
    picks_made: bytes = b""
    """The last list of them, which has all so far."""


class DraftMessages:
    """Hears the entries that `SUBJECT` fits."""

    def __init__(self) -> None:
        self._records: defaultdict[int, _Record] = defaultdict(_Record)
        self.changes = 0

    def feed(self, subject: bytes, line: bytes) -> None:
        number = _DRAFT.search(line)
        if not number or not int(number[1]):
            return
        record = self._records[int(number[1])]
        if subject == b"FlsBoosterDraftPendingPickMessage":
            _add_look(record, line)
        elif subject == b"FlsBoosterDraftPickSucceededMessage":
            made = line.partition(b'"PicksMade":[')[2]
            if len(_PICK_MADE.findall(made)) > len(_PICK_MADE.findall(record.picks_made)):  # else it was only reserved
                record.picks_made = made
                self.changes += 1
        elif event := _EVENT.search(line):
            record.event = int(event[1])
            if subject == b"LeagueStanding_t" and (name := _NAME.search(line)):
                record.player = clean(name[1].decode("utf-8", "replace"))

    def drafts(self, login: str) -> list[Draft]:
        """The drafts that have a pick, and so are not other people's. `login` is the log's owner, if it names one."""
        made = {number: _picks_made(record) for number, record in self._records.items()}
        return [_draft(number, self._records[number], made[number], login) for number in made if made[number]]


def _add_look(record: _Record, line: bytes) -> None:
    available = _AVAILABLE.search(line)
    pack_id = _PACK.search(line)
    booster = _BOOSTER.search(line)
    if not available or not pack_id or not booster or len(record.looks) >= _MOST_LOOKS:
        return
    cards = _CATALOG.findall(available[1]) or re.findall(rb"\d{1,9}", available[1])
    look = _Look(int(pack_id[1]), int(booster[1]) + 1, tuple(map(int, cards)))
    if look not in record.looks:  # it is sent again after a reconnect
        record.looks.append(look)


def _picks_made(record: _Record) -> list[bytes]:
    return [entry for entry in _PICK_MADE.findall(record.picks_made) if _PACK.search(entry) and _CATALOG.search(entry)]


def _draft(number: int, record: _Record, made: list[bytes], login: str) -> Draft:
    start = 0
    offset = None
    if time := _TIME.search(made[0]):
        try:
            moment = dt.datetime.fromisoformat((time[1] + time[2]).decode())
            start = ticks_of(moment)
            offset = (moment.utcoffset() or dt.timedelta()) // dt.timedelta(minutes=1)
        except ValueError:
            pass
    picks = _picks(made, record.looks)
    return Draft(f"mtgo-{number}", record.player or login or "?", start, picks, event=record.event, utc_offset=offset)


def _picks(made: list[bytes], looks: list[_Look]) -> tuple[Pick, ...]:
    """A log that starts in mid-draft has every pick, but not the packs of the earlier ones."""
    unused = list(looks)
    found: list[tuple[int | None, list[Offered]]] = []
    for entry in reversed(made):
        pack_id = int(next(_PACK.finditer(entry))[1])
        taken = Counter(map(int, _CATALOG.findall(entry)))
        fitting = [look for look in unused if look.pack_id == pack_id and taken <= Counter(look.cards)]
        if fitting:
            later = [look for look in unused[unused.index(fitting[-1]) :] if look.pack_id == pack_id]
            unused = [look for look in unused if look not in later]
        look = fitting[-1] if fitting else None
        found.append((look.pack if look else None, _offered(look.cards if look else tuple(taken.elements()), taken)))
    return _numbered(found[::-1])


def _offered(cards: tuple[int, ...], taken: Counter[int]) -> list[Offered]:
    left = taken.copy()
    offered = []
    for catalog in cards:
        offered.append(Offered(catalog=catalog, picked=left[catalog] > 0))
        left[catalog] -= 1
    return offered


def _numbered(found: list[tuple[int | None, list[Offered]]]) -> tuple[Pick, ...]:
    """A pick whose pack was not seen is placed by how many picks a pack has."""
    size = _picks_in_a_pack(found)
    counts: Counter[int] = Counter()
    picks = []
    for place, (seen, cards) in enumerate(found):
        pack = seen or place // size + 1
        counts[pack] += 1
        picks.append(Pick(pack, counts[pack], tuple(cards)))
    return tuple(picks)


def _picks_in_a_pack(found: list[tuple[int | None, list[Offered]]]) -> int:
    for place, (pack, cards) in enumerate(found):
        if pack:
            still_to_come = len(cards) // sum(card.picked for card in cards)
            return max((place + still_to_come) // pack, 1)
    return max(-(-len(found) // 3), 1)
