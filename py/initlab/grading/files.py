"""Grades files on a teacher's machine: one subprocess a file, several at a time.

The subprocess limits time and memory. It is no sandbox: the code runs with the teacher's rights.
"""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from initlab.grading import observe
from initlab.grading.judge import failure, judge
from initlab.limits import LIMITS
from initlab.output.tables import Grades
from initlab.types import Json

TIMEOUT = 10.0  # seconds a file
PathLike = str | os.PathLike[str]


def check(
    *paths: PathLike | Iterable[PathLike],
    timeout: float = TIMEOUT,
    jobs: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Grades:
    """Check each file, and each .py file under each folder. One result a file, in order."""
    given = [Path(p) for group in paths for p in ([group] if isinstance(group, str | os.PathLike) else group)]
    files = list(dict.fromkeys(file for path in given for file in _files(path)))
    grades = Grades()
    pool = ThreadPoolExecutor(jobs or os.cpu_count())
    try:
        for file, result in zip(files, pool.map(lambda file: _grade(file, timeout), files), strict=True):
            grades.append({"file": str(file), **result})
            progress(len(grades), len(files))
    finally:
        pool.shutdown(cancel_futures=True)
    return grades


def _files(path: Path) -> list[Path]:
    """A folder with nothing to check stands for itself, so that it shows up as a failure."""

    def wanted(file: Path) -> bool:
        hidden = (part.startswith((".", "__MACOSX")) or part == "site-packages" for part in file.parts)
        return file.suffix.lower() == ".py" and not any(hidden)

    inside = (file for file in path.rglob("*") if wanted(file.relative_to(path)) and not file.is_dir())
    return (sorted(inside) if path.is_dir() else []) or [path]


def _grade(file: Path, timeout: float) -> Json:
    if not file.is_file() or not os.access(file, os.R_OK):
        return failure("error.empty_folder" if file.is_dir() else "error.no_file")
    if file.suffix.lower() == ".ipynb":
        return failure("error.notebook")
    if file.stat().st_size > LIMITS["code"]:
        return failure("error.too_large", limit=LIMITS["code"])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        result = Path(scratch, "observed.json")
        process = subprocess.Popen(
            # -P keeps the script's own folder off the import path.
            [sys.executable, "-P", "-X", "utf8", observe.__file__, file.absolute(), result],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=scratch,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"},
            start_new_session=True,
        )
        try:
            process.wait(timeout)
        except subprocess.TimeoutExpired:
            return failure("timeout", seconds=timeout)
        finally:
            _kill(process)
        return (
            judge(result.read_text("ascii", errors="replace")) if result.is_file() else failure("error.crash")
        )


def _kill(process: subprocess.Popen[bytes]) -> None:
    """End the process and, where the system has process groups, whatever it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
