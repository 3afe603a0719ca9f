"""Times whole processes beside a baseline, and reports ratios and peak memory.

    python scripts/benchmark.py TOOLS [--runs 3] [--skip-large]

TOOLS is the folder that holds baseline.py (the yardstick) and multiply.py (which makes the input).
Each time is the least of the runs, which alternate with the baseline's.
"""

import argparse
import compileall
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import psutil

import mtgo2mtgr

Command = list[str | Path]


def measure(command: Command, memory: bool = False) -> float:
    """Seconds; or with `memory`, the peak MB of the process and its workers together."""
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen([sys.executable, *map(str, command)], stdout=subprocess.DEVNULL)
    while memory and process.poll() is None:
        with contextlib.suppress(psutil.Error):
            main = psutil.Process(process.pid)
            peak = max(peak, sum(each.memory_info().rss for each in (main, *main.children(recursive=True))))
        time.sleep(0.02)
    if process.wait():
        sys.exit(f"failed: {command}")
    return peak / 1e6 if memory else time.perf_counter() - start


def compare(name: str, command: Command, baseline: Command, runs: int, before: Callable[[], object]) -> None:
    ours, theirs = [], []
    for _ in range(runs):
        before()
        ours.append(measure(command))
        theirs.append(measure(baseline))
    before()
    peak = measure(command, memory=True)
    print(
        f"{name:38} {min(ours):7.2f} s {min(theirs):7.2f} s {min(ours) / min(theirs):7.1f} {peak:6.0f} MB", flush=True
    )


def scaling(small: Command, large: Command, before: Callable[[], object]) -> None:
    """A long run cannot dodge a busy machine as the best of several short ones can, so it is set against their mean."""

    def fresh(command: Command, memory: bool = False) -> float:
        before()
        return measure(command, memory)

    times = [fresh(command) for command in (*[small] * 4, large, *[small] * 4)]
    long, peak = times.pop(4), fresh(large, memory=True)
    print(f"20,000 game logs, --jobs 1: {long:.0f} s and {peak:.0f} MB")
    print(f"against 2,000: {long / fmean(times):.1f} times the time, {peak / fresh(small, True):.2f} times the memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--skip-large", action="store_true", help="leave out the 20,000 logs")
    arguments = parser.parse_args()
    baseline, multiply, runs = (arguments.tools / "baseline.py", arguments.tools / "multiply.py", arguments.runs)
    compileall.compile_dir(Path(mtgo2mtgr.__file__).parent, quiet=1)  # as pip does when it installs
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"MTGO2MTGR_CACHE": scratch, "MTGO2MTGR_DATA": scratch}
        logs, many, client, out = (Path(scratch, name) for name in ("logs", "many", "mtgo.log", "out"))
        measure(["-B", multiply, "varied", "2000", logs])
        measure(["-B", multiply, "client", "40", client])

        def convert(source: Path, *flags: str) -> Command:
            return ["-m", "mtgo2mtgr", "convert", source, "-o", out, "--quiet", *flags]

        def empty() -> None:
            shutil.rmtree(out, ignore_errors=True)

        print(f"{'work':38} {'time':>9} {'baseline':>9} {'ratio':>7} {'peak':>9}")
        compare("2,000 game logs, --jobs 1", convert(logs, "--jobs", "1"), [baseline, logs], runs, empty)
        compare("the same, default jobs", convert(logs), [baseline, logs], runs, empty)
        compare("the same again, nothing changed", convert(logs), [baseline, logs], runs, lambda: None)
        compare("a client log of 40 games, --jobs 1", convert(client, "--jobs", "1"), [baseline, client], runs, empty)
        compare(
            "one match, start to exit",
            convert(min(logs.iterdir())),
            ["-c", "import click, construct, yaml"],
            3 * runs,
            empty,
        )
        if not arguments.skip_large:
            measure(["-B", multiply, "varied", "20000", many])
            scaling(convert(logs, "--jobs", "1"), convert(many, "--jobs", "1"), empty)


if __name__ == "__main__":
    main()
