"""Builds dist/mtgo2mtgr.exe. Run it on Windows, after: pip install -e ".[exe]" """

import subprocess
import sys
import tempfile
from pathlib import Path

from mtgo2mtgr.version import DIGEST_FILE, PACKAGE, program_digest

ROOT = PACKAGE.parent
ENTRY = """
import multiprocessing
multiprocessing.freeze_support()
from mtgo2mtgr.cli import main_of_exe
main_of_exe()
"""
LEFT_OUT = "tkinter setuptools pyarrow numpy pandas pytest hypothesis".split()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        (work / "entry.py").write_text(ENTRY)
        (work / DIGEST_FILE).write_bytes(program_digest())
        data = {work / DIGEST_FILE: "mtgo2mtgr", ROOT / "mappings": "mtgo2mtgr/mappings"}
        for path in (*PACKAGE.glob("*/**/*.gz"), *PACKAGE.glob("game/**/*.json"), PACKAGE / "site/page"):
            data[path] = str((path if path.is_dir() else path.parent).relative_to(ROOT))
        flags = [
            *("--onefile", "--noconfirm", "--log-level=WARN", "--name=mtgo2mtgr", f"--paths={ROOT}"),
            *(f"--distpath={ROOT / 'dist'}", f"--workpath={work}", f"--specpath={work}"),
            *("--collect-submodules=mtgo2mtgr", "--collect-data=tzdata"),
            *(f"--add-data={source}:{folder}" for source, folder in data.items()),
            *(f"--exclude-module={module}" for module in LEFT_OUT),
        ]
        subprocess.run([sys.executable, "-m", "PyInstaller", *flags, work / "entry.py"], check=True)


if __name__ == "__main__":
    main()
