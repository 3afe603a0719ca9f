"""Ways to damage an input at random, each of which leaves enough of it to get past the first check."""

import gzip
import random
import re
from typing import TypeVar

from logwriter import pack_records

from mtgo2mtgr.cards.database.lookup import EMBEDDED
from mtgo2mtgr.mapping.players import find_players
from mtgo2mtgr.mapping.sentences import CARD_LINK
from mtgo2mtgr.mapping.tables import Mappings
from mtgo2mtgr.readers.gamelog import read_game_log
from mtgo2mtgr.readers.sniff import sniff

T = TypeVar("T")
_MAPPINGS = Mappings()
_NAMES = re.findall(r"^N(.+?)\t", gzip.decompress(EMBEDDED.read_bytes()).decode(), re.MULTILINE)
_WORD = re.compile(r"[\w.]+")
_ODD_NUMBERS = ("0", "1", "-1", "2", "99", "255", "256", "999999", "9" * 30, "9" * 5000, "²", "\u0663", "1.5", "1e9")
_ODD_WORDS = (
    "",
    " ",
    '"',
    "'",
    ",",
    ";",
    ":",
    "{W}",
    "}",
    "\\",
    "\n",
    "\0",
    "\u2028",
    "e\u0301",
    "İ",
    "=A1",
    "<b>",
    "?",
)


def shuffled_a_little(items: list[T], chance: random.Random) -> list[T]:
    """With some dropped, doubled or swapped, and perhaps an end cut off."""
    items = list(items)
    for _ in range(chance.choice((0, 1, 3, 10, 40))):
        at = chance.randrange(len(items))
        other = chance.randrange(len(items))
        near = min(at + chance.randint(1, 3), len(items) - 1)
        match chance.randrange(4):
            case 0 if len(items) > 1:
                del items[at]
            case 1:
                items.insert(at, items[chance.choice((at, other))])
            case _:
                other = chance.choice((near, near, other))
                items[at], items[other] = items[other], items[at]
    cut = chance.randrange(len(items))
    return chance.choice((items, items, items[: cut + 1], items[cut:]))


def _narration(data: bytes, chance: random.Random) -> bytes:
    records = read_game_log(data).records
    players = find_players(records, _MAPPINGS)
    links = [link[0] for _, text in records for link in CARD_LINK.finditer(text)] or ["@[Opt@:2,3:@]"]
    for _ in range(chance.choice((0, 5, 40))):  # every kind of sentence, about this game's cards
        text = re.sub(r"\[.+?\]", lambda _: chance.choice(links), chance.choice(_MAPPINGS.patterns).example)
        text = re.sub(r"\b(?:Ada|Bo)\b", lambda _: chance.choice(players), text)
        at = chance.randrange(len(records))
        records.insert(at, (records[at][0], text))
    others: dict[str, str] = {}
    share = chance.choice((0, 0.2, 1))
    with_ids = chance.random() < 0.7

    def relink(link: re.Match[str]) -> str:
        name = others.setdefault(link[1], chance.choice(_NAMES) if chance.random() < share else link[1])
        return f"@[{name}@:{link[2]},{link[3] if with_ids else 0}:@]"

    return pack_records(shuffled_a_little([(t, CARD_LINK.sub(relink, text)) for t, text in records], chance))


def _client_lines(data: bytes, chance: random.Random) -> bytes:
    lines = [line for line in data.split(b"\n") if b"MetaMessage" in line or b"Twitch" in line]
    without = chance.choice((rb"^$", rb"^$", rb"Play Status", rb":\[\d+,\d+,0,0,44,18", rb":\[\d+,\d+,0,0,3,17"))
    lines = [line for line in lines if not re.search(without, line)]
    thinning = chance.choice((0, 0, 0.3, 0.9))
    lines = [line for line in lines if b"0,0,44,18" in line[:400] or chance.random() >= thinning] or lines
    return b"\n".join(
        line[: chance.randrange(len(line))] if chance.random() < 0.002 else line
        for line in shuffled_a_little(lines, chance)
    )


def _replay_lines(data: bytes, chance: random.Random) -> bytes:
    lines = data.split(b"\n")
    for _ in range(chance.choice((0, 1, 5))):  # most of these still parse, and fail a check
        at = chance.randrange(len(lines))
        lines[at] = re.sub(rb"#\d+", lambda _: b"#%d" % chance.randint(1, 60), lines[at])
        zone, other = chance.sample((b"hand", b"stack", b"battlefield", b"library", b"exile"), 2)
        lines[at] = lines[at].replace(zone, other)
    body = [at for at, line in enumerate(lines) if line[:1].isdigit() and b":" in line]
    for at in chance.sample(body, min(len(body), chance.choice((0, 1, 8)))):
        lines[at] = chance.choice((b"%", lines[chance.choice(body)]))
    return chance.choice((b"\n", b"\r\n")).join(chance.choice((lines, lines, lines, shuffled_a_little(lines, chance))))


def damage(data: bytes, chance: random.Random) -> bytes:
    kind = sniff(data[:2048])
    if kind == "history" or chance.random() < 0.15:
        changed = bytearray(data[: chance.choice((len(data), chance.randrange(len(data)) + 1))])
        for _ in range(chance.choice((1, 5, 50))):
            changed[chance.randrange(len(changed))] = chance.choice((chance.randrange(256), chance.randrange(48, 58)))
        return bytes(changed)
    if kind == "replay":
        return _replay_lines(data, chance)
    if kind == "game log":
        return _narration(data, chance)
    if kind == "client log":
        return _client_lines(data, chance)
    return b"\n".join(shuffled_a_little(data.split(b"\n"), chance))


def mistyped(text: str, chance: random.Random) -> str:
    """With a few words or numbers replaced, by odd ones or by others of the text."""
    for _ in range(chance.choice((0, 1, 1, 3, 10))):
        words = list(_WORD.finditer(text))
        if not words:
            break
        word = chance.choice(words)
        odd = _ODD_NUMBERS if word[0].isdigit() else _ODD_WORDS
        other = chance.choice((chance.choice(odd), chance.choice(words)[0]))
        text = text[: word.start()] + other + text[word.end() :]
    return text


def damage_document(text: str, chance: random.Random) -> bytes:
    """A file that a person has typed or edited, and then saved in some encoding."""
    if chance.random() < 0.4:
        text = "\n".join(shuffled_a_little(text.split("\n"), chance))
    encoding = chance.choice(("utf-8", "utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"))
    return mistyped(text, chance).encode(encoding, "replace")
