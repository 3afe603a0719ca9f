"""Damages inputs at random, and checks that each gives valid files or a clear refusal.

    python scripts/fuzz.py [--inputs 1000] [--seed 0] [--keep DIR] [--documents 0.3] [--whole 1] PATH...

The paths hold logs, replays, draft logs, sheets and a card file (.jsonl.gz). `--documents` is the share of the inputs
that are no logs or replays. `--whole` is the share of those that go on into an archive, its tables and its pages, which
takes far longer than only reading them. An input that gives a traceback or an invalid file is saved under its seed.
"""

import argparse
import contextlib
import io
import os
import random
import re
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from damaging import damage
from fuzz_documents import TRIALS, Originals, first_problem

import mtgo2mtgr
from mtgo2mtgr.readers.sniff import sniff


def _fault_in_log(data: bytes, chance: random.Random) -> str | None:
    flags = {name: chance.random() < 0.15 for name in ("narration_only", "chat", "public", "anonymize")}
    options = mtgo2mtgr.Options(estimates=chance.random() < 0.8, **flags)  # type: ignore[arg-type]
    for match in mtgo2mtgr.convert(data, options, on_problem=lambda refusal: None):
        if fault := first_problem(match.text.encode()):
            return fault
        if not options.estimates and " ; estimated\n" in re.sub(r"turn \d+ .*", "", match.text):
            return "an estimate under --no-estimates"
    return None


def _fault_in_archive(data: bytes, whole: bytes, chance: random.Random) -> str | None:
    """A client log that was cut short is stored, and then the damaged one."""
    with tempfile.TemporaryDirectory() as folder:
        mtgo2mtgr.update_archive(whole[: chance.randrange(len(whole))], folder)
        mtgo2mtgr.update_archive(data, folder, mtgo2mtgr.Options(narration_only=chance.random() < 0.5))
        return next(filter(None, (first_problem(path.read_bytes()) for path in Path(folder).glob("*.mtgr"))), None)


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
        return _described(error)


def _described(error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{error!r:.200} at {Path(place.filename).name}:{place.lineno}"


class Result(NamedTuple):
    """What became of one damaged input."""

    kind: str
    data: bytes
    fault: str | None


def _try_a_log(logs: list[bytes], chance: random.Random) -> Result:
    weights = [(len(data) + 2000) ** -0.6 for data in logs]  # or the large ones would take all the time
    [whole] = chance.choices(logs, weights)
    data = damage(whole, chance)
    return Result(sniff(whole[:2048]), data, fault_in(data, whole, chance))


def try_a_document(kind: str, originals: Originals, chance: random.Random, whole: float = 1) -> Result:
    trial = TRIALS[kind]
    data = trial.make(originals, chance)
    use = trial.use
    if chance.random() >= whole:
        kind += ", only read"
        use = trial.read
    with tempfile.TemporaryDirectory() as folder:
        try:
            return Result(kind, data, use(data, Path(folder)))
        except mtgo2mtgr.Error:
            return Result(f"{kind} (refused)", data, None)
        except Exception as error:
            return Result(kind, data, _described(error))


def _kind_of_fault(fault: str) -> str:
    if fault.startswith("check"):
        return re.sub(r'"[^"]*"|\d+', "", fault)[:40]
    return fault.rpartition(" at ")[2]


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--inputs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"))
    parser.add_argument("--documents", type=float, default=0.3)
    parser.add_argument("--whole", type=float, default=1)
    return parser.parse_args()


def main() -> int:
    arguments = _arguments()
    paths = [path for given in arguments.paths for path in (given, *sorted(given.rglob("*"))) if path.is_file()]
    files = [path.read_bytes() for path in paths if path.suffix not in (".csv", ".gz")]
    logs = [data for data in files if len(data) > 300 and not data.startswith((b"{", b"#"))]
    originals = Originals.among(paths)
    faults: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"MTGO2MTGR_DEBUG": "1", "MTGO2MTGR_DATA": scratch, "MTGO2MTGR_CACHE": scratch}
        for seed in range(arguments.seed + 1, arguments.seed + arguments.inputs + 1):
            chance = random.Random(seed)
            if chance.random() < arguments.documents:
                result = try_a_document(chance.choice(list(TRIALS)), originals, chance, arguments.whole)
            else:
                result = _try_a_log(logs, chance)
            kinds[result.kind] += 1
            if result.fault is None:
                continue
            faults[_kind_of_fault(result.fault)] += 1
            if faults[_kind_of_fault(result.fault)] == 1:
                arguments.keep.mkdir(parents=True, exist_ok=True)
                (arguments.keep / str(seed)).write_bytes(result.data)
                print(f"seed {seed}, {result.kind}: {result.fault:.300}", flush=True)
    print(f"{arguments.inputs:,} inputs {dict(kinds)}, {faults.total()} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
