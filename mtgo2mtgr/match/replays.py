"""Our own .mtgr files as text, and their seal.

The seal is a checksum among the first game's tags. It shows, with no index, whether a file is
still as this program wrote it.
"""

import re
import zlib
from dataclasses import dataclass

from ..mtgr.values import quote, seconds_of, spell_tags, unquote

PUBLIC = "LOG_Public"
DISPUTED = "LOG_Disputed"
OWNER = "LOG_Perspective"
IMPORTED = "LOG_Imported"
SET = "LOG_Set"
DRAFT = "LOG_Draft"
ANNOTATOR = "Annotator"
CORRECTED_LIFE = "LOG_CorrectedLife"
CORRECTED_ARCHETYPE = "LOG_Player{seat}Corrected"
SEAL = "LOG_Checksum"
FIRST_RELEASE = '[Recorder "mtgo2mtgr 0.1.0"]'
"""That release sealed files which are not valid."""

_BLANK = f'[{SEAL} "00000000"]\n'.encode()
_SEALED = re.compile(rf'\[{SEAL} "([0-9a-f]{{8}})"\]\n'.encode())
_TAG = re.compile(r"^\[(\w+) (\".*\")\]$", re.MULTILINE)
_DECK = re.compile(r"0:00 deck .*\n(?:0:00   (?:main|side) .*\n)*")
_UNKNOWN_DECK = re.compile(r'\A0:00 deck "(?:[^"\\]|\\.)*" unknown\n')
_TURN = re.compile(r"^\S+ turn ", re.MULTILINE)
_SEATS = ("Player1", "Player2")
_ESTIMATES = "turns life hand library battlefield graveyard mana result date format archetype".split()
_RANKS = {"narration": 0, "snapshots": 1, "states": 2}


@dataclass(slots=True)
class GameText:
    """One game. The body has no line for an unknown deck: `seal` adds it, since merging may change the Perspective."""

    tags: dict[str, str]
    body: str

    @property
    def deck(self) -> str:
        """The lines of the decklist, if there is one."""
        return found[0] if (found := _DECK.match(self.body)) else ""

    def is_estimated(self, word: str) -> bool:
        return word in self.tags.get("LOG_Estimated", "").split()

    def mark(self, word: str, estimated: bool) -> None:
        words = {*self.tags.pop("LOG_Estimated", "").split()} - {word} | ({word} if estimated else set())
        if words:
            self.tags["LOG_Estimated"] = " ".join([w for w in _ESTIMATES if w in words] + sorted(words - {*_ESTIMATES}))

    @property
    def archetypes(self) -> dict[str, str | None]:
        """By player."""
        return {self.tags[seat]: self.tags.get(f"{seat}Archetype") for seat in _SEATS}

    def set_decks(self, format_: str, guessed: bool, archetypes: dict[str, str | None]) -> None:
        self.tags["Format"] = format_
        for seat in _SEATS:
            self.tags.pop(f"{seat}Archetype", None)
            if name := archetypes.get(self.tags[seat]):
                self.tags[f"{seat}Archetype"] = name
        self.mark("format", guessed)
        self.mark("archetype", any(self.archetypes.values()))

    @property
    def has_decklist(self) -> bool:
        return self.deck.count("\n") > 1

    def name_deck(self, name: str, estimated: bool) -> None:
        entries = self.deck.partition("\n")[2]
        heading = f"0:00 deck {quote(self.tags['Perspective'])} name {quote(name)}" + " unknown" * (not entries)
        self.body = heading + " ; estimated" * estimated + "\n" + entries + self.body[len(self.deck) :]

    @property
    def finished(self) -> bool:
        return self.tags.get("Result") != "*"

    @property
    def winner(self) -> str | None:
        return self.tags.get({"1-0": "Player1", "0-1": "Player2"}.get(self.tags.get("Result", ""), ""))

    @property
    def seconds(self) -> float:
        return seconds_of(self.body.rpartition("\n")[2].split()[0])

    @property
    def turns(self) -> int:
        return len(_TURN.findall(self.body))

    @property
    def rank(self) -> int:
        """How good the evidence is for the part that the client log showed; 0 if there is none."""
        if "LOG_ObservedTurns" in self.tags:
            return _RANKS["states" if "mana" in self.tags.get("Partial", "") else "snapshots"]
        return _RANKS.get(self.tags.get("LOG_Evidence", ""), 0)

    @property
    def observed_turns(self) -> int:
        stated = self.tags.get("LOG_ObservedTurns", "")
        return int(stated) if stated.isdecimal() else self.turns if self.rank else 0


def seal(games: list[GameText]) -> bytes:
    """The games as a file. The first one's tags get the checksum."""
    for game in games:
        game.tags.pop(SEAL, None)
    games[0].tags[SEAL] = "00000000"
    parts = [part for game in games for part in (spell_tags(game.tags), _with_deck(game), game.tags["Result"], "")]
    data = b"\n".join([part.encode() for part in parts])
    checksum = games[0].tags[SEAL] = f"{zlib.crc32(data):08x}"
    return data.replace(_BLANK, _BLANK.replace(b"00000000", checksum.encode()), 1)


def _with_deck(game: GameText) -> str:
    return game.body if game.deck else f"0:00 deck {quote(game.tags['Perspective'])} unknown\n{game.body}"


def is_sealed(data: bytes) -> bool:
    """False if the file is another program's, or has been changed."""
    found = _SEALED.search(data)
    return bool(found and int(found[1], 16) == zlib.crc32(data[: found.start()] + _BLANK + data[found.end() :]))


def unseal(data: bytes) -> list[GameText] | None:
    return split_file(data.decode("utf-8", "replace")) if is_sealed(data) else None


def split_file(text: str) -> list[GameText]:
    """The games of any file, however little of it parses."""
    games = []
    for part in re.split(r"^(?=\[Mtgr )", text, flags=re.MULTILINE)[1:]:
        body = part.partition("\n\n")[2].rstrip("\n").rpartition("\n")[0]
        games.append(GameText(read_tags(part), _UNKNOWN_DECK.sub("", body)))
    return games


def read_tags(text: str) -> dict[str, str]:
    section = text.partition("\n\n")[0].replace("\r", "").partition("\n\n")[0]
    return {name: unquote(value) for name, value in _TAG.findall(section)}
