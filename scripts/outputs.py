"""Shows how the output differs from a commit's, or records its digests.

    python scripts/outputs.py diff COMMIT [--only logs|stories|cards] [--most 20]
    python scripts/outputs.py record

Both need ../shared. The tests fail when output no longer has its digest: read the diff, then record.
"""

import argparse
import difflib
import io
import json
import os
import pickle
import re
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from corpus import DIGESTS, ROOT, Case, card_stories, comparable, digest, real_logs

import mtgo2mtgr

SHARED = ROOT.parent / "shared"
_ENTRY = re.compile(r'\S+ +(?:player |#\d+ (?:".*?" )?(?:hand|battlefield|graveyard|exile|library|command)\b)')
KINDS = ("logs", "stories", "cards")


def converted(cases: Iterable[Case]) -> dict[str, str]:
    outputs = {}
    for name, log, options in cases:
        settings = mtgo2mtgr.Options(**{"timezone": "UTC", **options})
        matches = mtgo2mtgr.convert(log, settings, on_problem=lambda problem: None)
        outputs[name] = comparable("".join(match.text for match in matches))
    return outputs


def digests(outputs: dict[str, str]) -> dict[str, str]:
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for name, text in outputs.items():
        groups[name.partition("#")[0]].append(text)
    return {name: digest("".join(texts)) for name, texts in sorted(groups.items())}


def _stories() -> list[Case]:
    """The tests of the game write down each story that they tell."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pytest", "-q", "--no-header", "--tb=no", "tests/game", "-m", "not fuzz"]
        subprocess.run(
            command, cwd=ROOT, env=os.environ | {"MTGO2MTGR_STORIES": folder}, capture_output=True, check=False
        )
        return [pickle.loads(path.read_bytes()) for path in sorted(Path(folder).iterdir())]


def _cases(kinds: Iterable[str]) -> list[Case]:
    makers: dict[str, Callable[[], list[Case]]] = {
        "logs": lambda: list(real_logs(SHARED)),
        "stories": _stories,
        "cards": lambda: list(card_stories(SHARED)),
    }
    return [case for kind in kinds for case in makers[kind]()]


def _start_at(commit: str, cases: list[Case], folder: Path) -> "subprocess.Popen[bytes]":
    """Runs this script on that commit's package."""
    packed = subprocess.run(
        ["git", "archive", commit, "mtgo2mtgr", "mappings"], cwd=ROOT, capture_output=True, check=True
    )
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as files:
        files.extractall(folder)
    (folder / "cases").write_bytes(pickle.dumps(cases))
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.Popen([sys.executable, __file__, "replace", folder / "cases"], env=environment)


def show_differences(before: dict[str, str], after: dict[str, str], most: int) -> int:
    """Keyframes repeat each difference, so they are shown only where nothing else differs."""
    changed = [name for name in after if before[name] != after[name]]
    for name in changed[:most]:
        old, new = (text[name].splitlines() for text in (before, after))
        events = [[line for line in lines if not _ENTRY.match(line)] for lines in (old, new)]
        old, new = events if events[0] != events[1] else (old, new)
        print(*list(difflib.unified_diff(old, new, name, name, n=2, lineterm=""))[1:30], sep="\n")
    print(f"{len(changed):,} of {len(after):,} outputs differ")
    return len(changed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=("diff", "record", "replace"))
    parser.add_argument("what", nargs="?", default="HEAD")
    parser.add_argument("--only", choices=KINDS, action="append")
    parser.add_argument("--most", type=int, default=20)
    arguments = parser.parse_args()
    if arguments.action == "replace":  # a file of cases with their output; `diff` does this at the other commit
        path = Path(arguments.what)
        path.write_bytes(pickle.dumps(converted(pickle.loads(path.read_bytes()))))
        return 0
    cases = _cases(arguments.only or KINDS)
    if arguments.action == "record":
        kept = json.loads(DIGESTS.read_text()) if arguments.only else {}
        DIGESTS.write_text(json.dumps(kept | digests(converted(cases)), indent=0) + "\n", newline="\n")
        return 0
    with tempfile.TemporaryDirectory() as folder, _start_at(arguments.what, cases, Path(folder)) as other:
        after = converted(cases)
        if other.wait():
            return 2
        return bool(show_differences(pickle.loads(Path(folder, "cases").read_bytes()), after, arguments.most))


if __name__ == "__main__":
    sys.exit(main())
