"""The inputs whose output is on record: real logs, the tests' stories, and a story for each card."""

import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from logwriter import game_log

ROOT = Path(__file__).resolve().parent.parent
DIGESTS = ROOT / "tests/digests.json"
FLAGS: dict[str, dict[str, Any]] = {
    "": {},
    " --no-estimates": {"estimates": False},
    " --narration-only": {"narration_only": True},
    " --no-estimates --narration-only": {"estimates": False, "narration_only": True},
}
CARD_GROUPS = 64

Case = tuple[str, bytes, dict[str, Any]]
"""A name, a log, and the options to convert it with. Names that are the same up to a `#` share a digest."""

_TABLE = """Ada rolled a 6.\nBo rolled a 1.\nAda chooses to play first.
Ada begins the game with seven cards in hand.\nBo begins the game with seven cards in hand.\nTurn 1: Ada
Ada plays [Forest 415].\nAda casts [Grizzly Bears 416].\nTurn 1: Bo\nBo draws a card.\nBo plays [Island 418].
Bo casts [Hill Giant 419].\nBo casts [Opt 420].\nTurn 2: Ada\nAda draws a card.
"""


def story_key(log: bytes, options: dict[str, Any]) -> str:
    return "story " + hashlib.sha256(log + repr(sorted(options.items())).encode()).hexdigest()[:12]


def comparable(text: str) -> str:
    """A replay without what changes from one release to the next."""
    return re.sub(r"\[(?:Recorder|LOG_Checksum) .*\n", "", text)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def real_logs(shared: Path) -> Iterator[Case]:
    for path in sorted((shared / "logs").rglob("*")):
        if path.suffix in (".dat", ".txt", ".log"):
            for flags, options in FLAGS.items():
                if path.suffix == ".log" or "narration_only" not in options:
                    yield path.relative_to(shared).as_posix() + flags, path.read_bytes(), options


def card_stories(shared: Path, groups: range = range(CARD_GROUPS)) -> Iterator[Case]:
    seen = set()
    with gzip.open(shared / "cards/default-cards.jsonl.gz", "rt", encoding="utf-8") as lines:
        for card in map(json.loads, lines):
            face = {**card, **card.get("card_faces", [{}])[0]}
            name = face["name"]
            group = zlib.crc32(name.encode()) % CARD_GROUPS
            if group in groups and name not in seen and "token" not in card["layout"]:
                seen.add(name)
                yield f"cards {group}#{name}", game_log(_card_story(face)), {}


def _card_story(face: dict[str, Any]) -> str:
    """It is cast, each of its abilities is used, and there is an attack."""
    link = f"[{face['name']} 423]"
    types = face.get("type_line", "")
    text = re.sub(r" ?\(.*?\)|[\[\]]", "", face.get("oracle_text", ""))
    lines = [f"Ada plays {link}." if "Land" in types else f"Ada casts {link}{_aim(text, types)}."]
    if "Instant" not in types and "Sorcery" not in types:
        lines += filter(None, (_use_of(ability, link) for ability in text.split("\n")))
    attacker = link if "Creature" in types else "[Grizzly Bears 416]"
    lines += [
        "Turn 2: Bo",
        "Bo draws a card.",
        "Turn 3: Ada",
        "Ada draws a card.",
        f"Bo is being attacked by {attacker}",
    ]
    return _TABLE + "\n".join([*lines, "Turn 3: Bo"])


def _use_of(ability: str, link: str) -> str | None:
    """MTGO's sentence for an ability that is triggered or activated."""
    if re.match(r"(?:[\w ]+ — )?(?:When|At )", ability):
        verb = f"puts a triggered ability from {link} onto the stack"
        quoted = ability
    else:
        verb = f"activates an ability of {link}"
        quoted = ability.partition(": ")[2]
    if not quoted:
        return None
    if len(quoted) > 100:  # MTGO cuts it short
        quoted = quoted[:97] + "..."
    return f"Ada {verb} ({quoted}){_aim(ability, 'Instant')}."


def _aim(text: str, types: str) -> str:
    """The end of a sentence that names a fitting target, if the text has one."""
    if not re.search("Instant|Sorcery|Aura", types) or not re.search("[Tt]arget|Enchant ", text):
        return ""
    if re.search("any target|[Tt]arget (?:player|opponent)", text):
        return " targeting Bo"
    if re.search("target [^.]* card", text):
        return " targeting [Opt 421]"
    return " targeting " + ("[Grizzly Bears 416]" if re.search(r"you control|\+\d", text) else "[Hill Giant 419]")
