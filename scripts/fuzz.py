"""Damages logs and replays at random, and checks that each gives valid files or a clear refusal.

    python scripts/fuzz.py [--inputs 1000] [--seed 0] [--keep DIR] PATH...

An input that gives a traceback or an invalid file is saved under its seed.
"""

import argparse
import contextlib
import gzip
import io
import os
import random
import re
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from typing import TypeVar

from logwriter import pack_records

import mtgo2mtgr
from mtgo2mtgr.cards.database.lookup import EMBEDDED
from mtgo2mtgr.mapping.players import find_players
from mtgo2mtgr.mapping.sentences import CARD_LINK
from mtgo2mtgr.mapping.tables import Mappings
from mtgo2mtgr.readers.gamelog import read_game_log
from mtgo2mtgr.readers.sniff import sniff

T = TypeVar("T")
_MAPPINGS = Mappings()
_NAMES = re.findall(r"^N(.+?)\t", gzip.decompress(EMBEDDED.read_bytes()).decode(), re.MULTILINE)


def shuffled_a_little(items: list[T], chance: random.Random) -> list[T]:
    """With some dropped, doubled or swapped, and perhaps an end cut off."""
    items = list(items)
    for _ in range(chance.choice((0, 1, 3, 10, 40))):
        at, other = chance.randrange(len(items)), chance.randrange(len(items))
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
    share, with_ids = chance.choice((0, 0.2, 1)), chance.random() < 0.7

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


def _fault_in_log(data: bytes, chance: random.Random) -> str | None:
    flags = {name: chance.random() < 0.15 for name in ("narration_only", "chat", "public", "anonymize")}
    options = mtgo2mtgr.Options(estimates=chance.random() < 0.8, **flags)  # type: ignore[arg-type]
    for match in mtgo2mtgr.convert(data, options, on_problem=lambda refusal: None):
        if fault := _invalid(match.text.encode()):
            return fault
        if not options.estimates and " ; estimated\n" in re.sub(r"turn \d+ .*", "", match.text):
            return "an estimate under --no-estimates"
    return None


def _invalid(replay: bytes) -> str | None:
    problems = mtgo2mtgr.validate(replay)
    return next((f"check {p.check}: {p.message}: {replay.splitlines()[p.line - 1]!r}" for p in problems), None)


def _fault_in_archive(data: bytes, whole: bytes, chance: random.Random) -> str | None:
    """A client log that was cut short is stored, and then the damaged one."""
    with tempfile.TemporaryDirectory() as folder:
        mtgo2mtgr.update_archive(whole[: chance.randrange(len(whole))], folder)
        mtgo2mtgr.update_archive(data, folder, mtgo2mtgr.Options(narration_only=chance.random() < 0.5))
        return next(filter(None, (_invalid(path.read_bytes()) for path in Path(folder).glob("*.mtgr"))), None)


def _show_and_export(data: bytes) -> None:
    mtgo2mtgr.validate(data)
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(mtgo2mtgr.Error):
        mtgo2mtgr.export_tables([io.BytesIO(data)], folder, on_warning=lambda warning: None)
        mtgo2mtgr.write_pages([io.BytesIO(data)], folder, on_warning=lambda warning: None)


def fault_in(data: bytes, whole: bytes, chance: random.Random) -> str | None:
    """`whole` is what the data was made from."""
    try:
        kind = sniff(whole[:2048])
        if kind == "replay":
            _show_and_export(data)
            return None
        if kind == "client log" and chance.random() < 0.3:
            return _fault_in_archive(data, whole, chance)
        return _fault_in_log(data, chance)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{error!r} at {Path(place.filename).name}:{place.lineno}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--inputs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"))
    arguments = parser.parse_args()
    paths = (path for given in arguments.paths for path in (given, *sorted(given.rglob("*"))) if path.is_file())
    files = [data for data in map(Path.read_bytes, paths) if len(data) > 300 and not data.startswith((b"{", b"#"))]
    weights = [(len(data) + 2000) ** -0.6 for data in files]  # or the large ones would take all the time
    faults, kinds = Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"MTGO2MTGR_DEBUG": "1", "MTGO2MTGR_DATA": scratch}
        for seed in range(arguments.seed + 1, arguments.seed + arguments.inputs + 1):
            chance = random.Random(seed)
            [whole] = chance.choices(files, weights)
            kinds[sniff(whole[:2048])] += 1
            if fault := fault_in(data := damage(whole, chance), whole, chance):
                kind = (
                    re.sub(r'"[^"]*"|\d+', "", fault)[:40] if fault.startswith("check") else fault.rpartition(" at ")[2]
                )
                faults[kind] += 1
                if faults[kind] == 1:
                    arguments.keep.mkdir(parents=True, exist_ok=True)
                    (arguments.keep / str(seed)).write_bytes(data)
                    print(f"seed {seed}: {fault}", flush=True)
    print(f"{arguments.inputs:,} inputs {dict(kinds)}, {faults.total()} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
