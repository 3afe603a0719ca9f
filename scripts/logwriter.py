"""Writes MTGO's files from the declared layouts, for the sample logs and the tests.

Narration is written with `[Name]` or `[Name 123]` for a card link, where 123 is its object id.
"""

import datetime as dt
import json
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from mtgo2mtgr.mapping.tables import Mappings
from mtgo2mtgr.readers import frames, layouts, states
from mtgo2mtgr.readers.records import SECOND, ticks_of

TOKEN = "0a1b2c3d-0000-4000-8000-000000000001"
START = dt.datetime(2026, 3, 14, 19, 30)

_MAPPINGS = Mappings()
_IDS = _MAPPINGS.properties["objects"]
_STEPS = {name: code for code, name in _MAPPINGS.steps.items()}


def catalog_id(name: str) -> int:
    """Made up, and above every real one."""
    return 900_000 + zlib.crc32(name.encode()) % 90_000


def sentence(text: str) -> str:
    def link(found: re.Match[str]) -> str:
        return f"@[{found[1]}@:{2 * catalog_id(found[1])},{found[2] or 0}:@]"

    return "@P" * (1 + text.endswith("joined the game.")) + re.sub(r"\[([^\]]+?)(?: (\d+))?\]", link, text)


def lines_of(story: str) -> list[str]:
    return [line.strip() for line in story.splitlines() if line.strip()]


def pack_records(records: Iterable[tuple[int, str]], token: str = TOKEN) -> bytes:
    rows = [{"ticks": ticks, "text": text} for ticks, text in records]
    return bytes(layouts.GameLog.build({"token": token, "records": rows}))


def game_log(story: str, token: str = TOKEN, start: dt.datetime = START, pace: int = 4) -> bytes:
    """`pace` is the seconds from one sentence to the next."""
    first = ticks_of(start)
    return pack_records([(first + n * pace * SECOND, sentence(line)) for n, line in enumerate(lines_of(story))], token)


def properties(values: dict[int, Any]) -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = []
    for key, value in values.items():
        if isinstance(value, dict):
            entries.append({"key": key | 0x08000000, "value": properties(value)})
        elif isinstance(value, str):
            entries.append({"key": key | 0x40000000, "value": value.encode("latin-1")})
        else:
            entries.append({"key": key | (0x20000000 if -128 <= value < 128 else 0x28000000), "value": value})
    return [*entries, {"key": 0, "value": None}]


def delta(base: bytes, state: bytes) -> bytes:
    """Copies what the two share at each end."""
    most = min(len(base), len(state), 0xFFFF)
    head = next((at for at in range(most) if base[at] != state[at]), most)
    tail = next((at for at in range(most - head) if base[-1 - at] != state[-1 - at]), most - head)
    middle = state[head : len(state) - tail]
    instructions: list[dict[str, Any]] = [
        {"count": head, "skip": 0},
        {"count": len(middle), "literal": middle},
        {"count": tail, "skip": len(base) - tail - head},
    ]
    return b"".join(_instruction(each) for each in instructions if each["count"])


def _instruction(instruction: dict[str, Any]) -> bytes:
    forms = layouts.Delta.subcon.subcons
    return bytes(forms[1 if "literal" in instruction else 4].build(instruction))


def state_update(
    state: bytes, base: bytes | None, priority: int, elements: int, clocks: list[int], game: int = 1
) -> bytes:
    fields = {
        "body": state if base is None else delta(base, state),
        "clocks": [64 * seconds for seconds in clocks] + [0] * 6,
        "running": priority,
        "game": game,
        "state_size": len(state),
        "elements": elements,
        "priority": priority,
        "checksum": states.checksum(state),
        "base_checksum": states.checksum(base or b""),
        "flags": states.FIRST_PIECE | states.LAST_PIECE | (base is not None),
        "sequence": 0,
    }
    return bytes(layouts.StateUpdate.build(fields))


@dataclass
class Object:
    name: str
    zone: str
    seat: int
    came_from: str = ""
    more: dict[str, Any] = field(default_factory=dict)
    """By the names in properties.yaml."""


class ClientLog:
    """One game of mtgo.log. Change the table, say what the log says, then `show` the state."""

    def __init__(
        self,
        players: tuple[str, str],
        token: str = TOKEN,
        match: int = 700_001,
        game: int = 800_001,
        start: dt.datetime = START,
    ) -> None:
        self.players = players
        self.token = token
        self.match = match
        self.game = game
        self.now = start
        self.lines = [self._entry(f"Login|MtGO Login Success) Username: {players[0]} (100)")]
        self.narration: list[tuple[int, str]] = []
        self.objects: dict[int, Object] = {}
        self.life = [20, 20]
        self.hand = [0, 0]
        self.library = [60, 60]
        self.clocks = [1500, 1500]
        self.round = 1
        self.active = 0
        self.step = "pregame"
        self.last_id = 400
        self._bases: dict[int, bytes] = {}

    def data(self) -> bytes:
        return "".join(self.lines).encode()

    def _entry(self, text: str) -> str:
        return f"{self.now:%H:%M:%S} [INF] ({text}\n"

    def frame(self, opcode: int, payload: bytes) -> None:
        data = layouts.Frame.build({"opcode": opcode, "fingerprint": frames.FINGERPRINTS[opcode], "payload": payload})
        message = {"MatchToken": self.token, "MatchID": self.match, "GameID": self.game, "MetaMessage": list(data)}
        text = json.dumps(message, separators=(",", ":"))
        self.lines.append(self._entry(f"Game Management|GsMessageMessage in LeagueMatchState) Message: {text}"))
        self.lines.append(f"Match Id:{self.match}\nMatch Token:{self.token}\nPlayFormatCd=CMODERN\n")

    def deck(self, main: list[str]) -> None:
        cards = [2 * catalog_id(name) for name in main]
        self.frame(frames.DECK, layouts.Deck.build({"game": self.game, "main": cards, "side": []}))

    def say(self, *texts: str, speaker: int = 0) -> None:
        for text in texts:
            self.now += dt.timedelta(seconds=3)
            spoken = text if speaker else sentence(text)
            if not speaker:
                self.narration.append((ticks_of(self.now), spoken))
            line = {"game": self.game, "speaker": speaker, "text": spoken.encode("latin-1")}
            self.frame(frames.LINE, layouts.Line.build(line))

    def new(self, name: str, zone: str, seat: int, came_from: str = "", **more: Any) -> int:
        """An object that comes into sight. The opponent's hand is only counted."""
        self.last_id += 1
        self._count(came_from, seat, -1)
        self._count(zone, seat, 1)
        if zone != "library" and (zone, seat) != ("hand", 1):
            self.objects[self.last_id] = Object(
                name, zone, seat, came_from, {k.replace("_", "-"): v for k, v in more.items()}
            )
        return self.last_id

    def move(self, oid: int, zone: str, **more: Any) -> int:
        old = self.objects.pop(oid)
        if (old.zone, zone) == ("stack", "battlefield"):
            self.objects[oid] = Object(old.name, zone, old.seat, "entering", {"previous-id": oid, **more})
            return oid
        return self.new(old.name, zone, old.seat, old.zone, previous_id=oid, **more)

    def _count(self, zone: str, seat: int, change: int) -> None:
        if zone in ("hand", "library"):
            getattr(self, zone)[seat] += change

    def _object(self, oid: int, obj: Object) -> bytes:
        def code(zone: str) -> int:
            codes = [code for code, name in _MAPPINGS.zones.items() if name == zone and isinstance(code, int)]
            return codes[obj.seat % len(codes)] if codes else -1

        texture = "source-texture" if "ability-text" in obj.more else "texture"
        values = {
            "id": oid,
            texture: 2 * catalog_id(obj.name),
            "zone": code(obj.zone),
            "owner": obj.seat,
            "controller": obj.seat,
        }
        listed = properties({_IDS[name]: value for name, value in (values | obj.more).items()})
        return bytes(layouts.Object.build({"previous_zone": code(obj.came_from), "properties": listed}))

    def show(self, priority: int | None = None, paying: bool = False) -> None:
        """A state frame, and the snapshot that follows it."""
        priority = self.active if priority is None else priority
        self.clocks[priority] -= 2 * (self.step != "pregame")
        seats = {
            name: values + [0] * 14
            for name, values in (("life", self.life), ("hand", self.hand), ("library", self.library))
        }
        moment = {
            "round": self.round,
            "step": _STEPS[self.step],
            "viewer": 0,
            "deciding": 255,
            "picking": 0,
            "paying": paying,
        }
        choosing = paying or self.step == "pregame"
        elements = [
            (states.PLAYERS, layouts.Players.build({**seats, "graveyard": [0] * 16, "active": self.active})),
            (states.CHOICE, layouts.Choice.build(moment))
            if choosing
            else (states.PROMPT, layouts.Prompt.build(moment)),
            *((states.OBJECT, self._object(oid, obj)) for oid, obj in sorted(self.objects.items(), reverse=True)),
        ]
        state = layouts.State.build([{"type": kind, "payload": payload} for kind, payload in elements])
        self.frame(
            frames.STATE,
            state_update(state, self._bases.get(priority), priority, len(elements), self.clocks, self.game),
        )
        self._bases[priority] = state
        players = [
            {
                "Id": seat,
                "Name": name,
                "LibraryCount": self.library[seat],
                "HandCount": self.hand[seat],
                "Life": self.life[seat],
            }
            for seat, name in enumerate(self.players)
        ]
        cards = [
            {
                "Id": oid,
                "CatalogID": catalog_id(obj.name),
                "Zone": obj.zone.title(),
                "Owner": obj.seat,
                "Controller": obj.seat,
            }
            for oid, obj in self.objects.items()
        ]
        snapshot = json.dumps({"Players": players, "Cards": cards}, separators=(",", ":"))
        about = f"Game Play Status Update for Game ID: {self.game}, Match ID: {self.match}, Event ID: 1"
        self.lines.append(self._entry(f"Twitch Info|{about}) {snapshot}"))

    def end(self, winner: int) -> None:
        seats = [{"result": 2 if seat == winner else 3, "seconds": left} for seat, left in enumerate(self.clocks)]
        self.frame(frames.RESULT, layouts.Result.build({"game": self.game, "first": 0, "seats": seats}))
