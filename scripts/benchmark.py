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
from playwright.sync_api import sync_playwright

import mtgo2mtgr
from mtgo2mtgr.mtgr.seal import seal, unseal

Command = list[str | Path]
TYPING = """(word) => Math.max(...[...word].map((_, at) => {
  const start = performance.now(), search = document.getElementById("search");
  search.value = word.slice(0, at + 1);
  search.dispatchEvent(new Event("input"));
  document.body.offsetHeight;
  return performance.now() - start;
}))"""


def measure(command: Command, memory: bool = False) -> float:
    """Seconds; or with `memory`, the peak MB of the process and its workers together."""
    start = time.perf_counter()
    peak = 0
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
    own = []
    theirs = []
    for _ in range(runs):
        before()
        own.append(measure(command))
        theirs.append(measure(baseline))
    before()
    peak = measure(command, memory=True)
    print(f"{name:38} {min(own):7.2f} s {min(theirs):7.2f} s {min(own) / min(theirs):7.1f} {peak:6.0f} MB", flush=True)


def scaling(small: Command, large: Command, before: Callable[[], object]) -> None:
    """A long run cannot dodge a busy machine as the best of several short ones can, so it is set against their mean."""

    def fresh(command: Command, memory: bool = False) -> float:
        before()
        return measure(command, memory)

    times = [fresh(command) for command in (*[small] * 4, large, *[small] * 4)]
    long = times.pop(4)
    peak = fresh(large, memory=True)
    print(f"20,000 game logs, --jobs 1: {long:.0f} s and {peak:.0f} MB")
    print(f"against 2,000: {long / fmean(times):.1f} times the time, {peak / fresh(small, True):.2f} times the memory")


def processor_seconds(command: Command) -> float:
    """The processor time of a process and its workers. Windows does not count them."""
    before = sum(os.times()[2:4])
    measure(command)
    return sum(os.times()[2:4]) - before


def ours(*arguments: str | Path) -> Command:
    return ["-m", "mtgo2mtgr", *arguments]


def reading(logs: Path, scratch: Path, runs: int) -> None:
    """The commands that read replays, each against the conversion that made them."""
    replays = scratch / "replays"
    site = scratch / "site"
    commands = {"export": ours("export", replays, "-o", scratch / "tables"), "view": ours("view", replays, "-o", site)}
    commands |= {"stats": ours("stats", replays)}
    commands = {"convert": ours("convert", logs, "-o", replays, "-q")} | commands
    commands |= {f"{name}, nothing changed": commands[name] for name in ("export", "view", "stats")}
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs):
        for folder in (replays, site, scratch / "derived"):
            shutil.rmtree(folder, ignore_errors=True)
        for name, command in commands.items():
            times[name].append(processor_seconds(command))
    for name, own in times.items():
        print(
            f"{name:38} {min(own):7.2f} s of processor, {min(own) / min(times['convert']):.2f} of convert's", flush=True
        )
    pages = [page.stat().st_size for page in site.iterdir()]
    print(f"a site takes {sum(pages) / (len(pages) - 1) / 1000:.0f} KB a match")


def large_archive(scratch: Path, copies: int, runs: int) -> None:
    """The replays of `reading`, several times over under new tokens."""
    archive = scratch / "large"
    site = scratch / "large-site"
    archive.mkdir()
    for number, path in enumerate(sorted((scratch / "replays").glob("*.mtgr")) * copies):
        games = unseal(path.read_bytes()) or []
        for game in games:
            game.tags["Match"] = str(number)
        (archive / f"{number}.mtgr").write_bytes(seal(games))
    for name, command in {"view": ours("view", archive, "-o", site), "stats": ours("stats", archive)}.items():
        measure(command)
        seconds = min(measure(command) for _ in range(runs))
        print(f"{name} of {number + 1:,} matches, nothing changed: {seconds:.2f} s, {measure(command, True):.0f} MB")
    if chromium := shutil.which("chromium"):
        index_in_a_browser(chromium, site / "index.html")


def index_in_a_browser(chromium: str, index: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        start = time.perf_counter()
        page.goto(index.as_uri())
        page.wait_for_selector("#rows li")
        opened = time.perf_counter() - start
        typed = page.evaluate(TYPING, "lightning")
    print(f"its index opens in {opened:.2f} s, and the slowest letter of a search takes {typed:.0f} ms")


def idle_watcher(logs: Path, scratch: Path, seconds: int = 30) -> None:
    command = [sys.executable, *map(str, ours("watch", "-q", logs, "-o", scratch / "replays"))]
    with subprocess.Popen(command) as process:
        watcher = psutil.Process(process.pid)
        while watcher.cpu_percent(3) > 5 or len(watcher.children()) > 1:  # it catches up first
            pass
        print(f"a watcher of these logs idles at {watcher.cpu_percent(seconds):.1f}% of a core")
        process.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--skip-large", action="store_true", help="leave out the 20,000 logs")
    arguments = parser.parse_args()
    baseline = arguments.tools / "baseline.py"
    multiply = arguments.tools / "multiply.py"
    runs = arguments.runs
    compileall.compile_dir(Path(mtgo2mtgr.__file__).parent, quiet=1)  # as pip does when it installs
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"MTGO2MTGR_CACHE": scratch, "MTGO2MTGR_DATA": scratch}
        logs, many, client, out = (Path(scratch, name) for name in ("logs", "many", "mtgo.log", "out"))
        measure(["-B", multiply, "varied", "2000", logs])
        measure(["-B", multiply, "client", "40", client])

        def convert(source: Path, *flags: str) -> Command:
            return ours("convert", source, "-o", out, "--quiet", *flags)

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
        reading(logs, Path(scratch), runs)
        large_archive(Path(scratch), 5, runs)
        for log in sorted(logs.iterdir())[10:]:  # a player has a few recent logs
            os.utime(log, (time.time() - 86400,) * 2)
        idle_watcher(logs, Path(scratch))
        if not arguments.skip_large:
            measure(["-B", multiply, "varied", "20000", many])
            scaling(convert(logs, "--jobs", "1"), convert(many, "--jobs", "1"), empty)


if __name__ == "__main__":
    main()
