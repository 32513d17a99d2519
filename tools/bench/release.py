"""Release 1, built from this repository's history, to be measured in the same run."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

from tools.environment import CACHE, ROOT, empty, step

COMMIT = "b264b2d"
FOLDER = CACHE / "release"
SOURCES = FOLDER / "py"


def _python(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, *arguments], cwd=FOLDER, stdout=sys.stderr, check=True)


def _build() -> None:
    archive = subprocess.run(["git", "archive", "--format=zip", COMMIT], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"The benchmark needs a clone whose history holds commit {COMMIT}.")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(empty(FOLDER))
    _python("build.py")


def lay_out(folder: Path) -> None:
    """Its site in lab/, beside its own harness."""
    step("release 1", [COMMIT], [FOLDER / "dist" / "index.html"], _build)
    _python("-c", "import sys, tools.harness as h; h.lay_out(h.Path(sys.argv[1]))", folder)
