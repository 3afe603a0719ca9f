"""Stand-ins for what MTGO keeps beside its logs: the history, and drafts in both of their forms."""

import datetime as dt
import json
import struct
from functools import cache

from logwriter import START

from mtgo2mtgr.cards.database.lookup import EMBEDDED
from mtgo2mtgr.cards.database.table import Table
from mtgo2mtgr.readers.layouts import NetString
from mtgo2mtgr.readers.records import ticks_of


def net_string(text):
    """A string as .NET writes it, after its length."""
    return NetString.build(text)


class _Formatter:
    """Enough of .NET's BinaryFormatter: every value is written in place, with its type."""

    def __init__(self):
        self.ids = 0

    def new_id(self):
        self.ids += 1
        return struct.pack("<i", self.ids)

    def value(self, value):
        if isinstance(value, int):
            return b"\x08\x09" + struct.pack("<q", value)
        if isinstance(value, str):
            return b"\x06" + self.new_id() + net_string(value)
        count = struct.pack("<i", len(value))
        if isinstance(value, list):
            return b"\x10" + self.new_id() + count + b"".join(map(self.value, value))
        head = b"\x04" + self.new_id() + net_string("HistoricalMatch") + count + b"".join(map(net_string, value))
        return head + b"\x02" * len(value) + b"".join(map(self.value, value.values()))


def past(number, opponent, games=(2, 0), start=None, league=False, player="Ada", code="CMODERN"):
    """The record of `archives.match_log(number)`, unless `start` is given."""
    start = start or START + dt.timedelta(hours=number, seconds=-20)
    winner, loser = (player, opponent) if games[0] > games[1] else (opponent, player)
    return {
        "Id": 5000 + number,
        "StartTime": ticks_of(start),
        "Opponents": [opponent],
        "MatchWinners": [winner],
        "MatchLosers": [loser],
        "GameWins": games[0],
        "GameLosses": games[1],
        "PlayIntensity": 0 if league else 4,
        "Description": "a private title",
        "GameStructure": {"GameStructureCd": code, "Description": " Modern" if code == "CMODERN" else ""},
    }


def history(records):
    return b"\0" + struct.pack("<iiii", 1, -1, 1, 0) + _Formatter().value(list(records)) + b"\x0b"


POOL = [
    "Grizzly Bears",
    "Shock",
    "Llanowar Elves",
    "Giant Growth",
    "Hill Giant",
    "Opt",
    "Duress",
    "Murder",
    "Divination",
]
FIRST_PACK = [POOL[0], *(["Cancel"] * 7), POOL[8], "Naturalize"]
PACKS = [FIRST_PACK, *([card, *(["Plains"] * (9 - at))] for at, card in enumerate(POOL[1:8], 1)), [POOL[8], "Cancel"]]
"""The first card of each is picked. The first pack comes round again as the last."""


def draft_log(time="3/14/2026 6:00:00 PM", packs=PACKS):
    lines = ["Event #: 77", f"Time:    {time}", "Players:", *(f"    Mate{n}" for n in range(7)), "--> Ada", ""]
    for pack in packs:
        lines += ["------ Pack 1: Some Set ------ ", "", "Pack 1 pick 2:", f"--> {pack[0]}"]
        lines += [*(f"    {card}" for card in pack[1:]), "", f"Picked: {pack[0]}", ""]
    return "\r\n".join(lines).encode()


@cache
def _catalog_ids():
    table = Table.open(EMBEDDED)
    return {table.get(f"I{number}"): int(number) for number in table.keys("I")}


def draft_entries(first_seen=0):
    """The same draft in mtgo.log. A log that starts late lacks the earlier entries."""

    def entry(name, message, whole=True):
        text = json.dumps(message, separators=(",", ":"))
        heading = f"18:00:00 [INF] (Game Management|Processing Registered Handler for {name} in State)"
        return f"{heading} Processor: P Message: {text if whole else text[:-1]} Receiver: R\r\n"

    lines = [entry("LeagueStanding_t", {"LeagueID": 77, "CourseID": 5, "DraftGroupID": 9, "ScreenName": "Ada"})]
    made = []
    for at, pack in enumerate(PACKS):
        cards = [_catalog_ids()[card] for card in pack]
        pending = {"CardsAvailable": cards, "PackID": 100 + at % 8, "BoosterInfo": {"BoosterIndex": 0}}
        reserved = {"Selections": [{"CatalogID": cards[1], "IsReservation": True}], "PicksMade": list(made)}
        selection = [{"CatalogID": cards[0], "CardID": at}]
        made.append({"PackID": 100 + at % 8, "Time": "2026-03-14T18:00:30.5+00:00", "Selections": selection})
        if at >= first_seen:
            lines.append(entry("FlsBoosterDraftPendingPickMessage", {"DraftID": 9, "PendingPick": pending}, False))
            lines.append(entry("FlsBoosterDraftPickSucceededMessage", {"DraftID": 9} | reserved))
            picked = {"DraftID": 9, "Selections": selection, "PicksMade": made}
            lines.append(entry("FlsBoosterDraftPickSucceededMessage", picked))
    return "".join(lines).encode()
