"""The project's own Python environment and npm packages. Uses the standard library alone."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE, DIST = ROOT / ".cache", ROOT / "dist"
VENV = CACHE / "venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: str | Path) -> None:
    env = os.environ | {
        "PYTHONPATH": str(ROOT / "py"),
        "PYTHONUTF8": "1",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    }
    # Packages are installed without bytecode. Under this, every process would compile NumPy again.
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    subprocess.run(command, cwd=ROOT, env=env, check=True)


def node_tool(script: str) -> tuple[str, Path]:
    return "node", ROOT / "node_modules" / script


def files_under(*folders: str) -> list[Path]:
    found = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    return sorted(path for path in found if path.is_file() and "__pycache__" not in path.parts)


def step(
    name: str, inputs: Iterable[Path | str], outputs: Iterable[Path], make: Callable[[], object]
) -> None:
    """Run `make`, unless it last finished with these same inputs and its outputs are still there."""
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path):
            digest.update(item.relative_to(ROOT).as_posix().encode() + item.read_bytes())
        else:
            digest.update(item.encode())
    stamp = CACHE / "stamps" / re.sub(r"\W+", "-", name)
    if all(path.exists() for path in (stamp, *outputs)) and stamp.read_text() == digest.hexdigest():
        return
    print(f"initlab: {name}", flush=True)
    stamp.unlink(missing_ok=True)
    make()
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.write_text(digest.hexdigest())


def together(*jobs: Callable[[], object]) -> None:
    """Runs the jobs at once. When all have ended, raises the first failure."""
    with ThreadPoolExecutor(len(jobs)) as pool:
        for running in [pool.submit(job) for job in jobs]:
            running.result()


def empty(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def _npm() -> str:
    npm, node = shutil.which("npm"), shutil.which("node")
    if not npm or not node or int(subprocess.check_output([node, "--version"])[1:].split(b".")[0]) < 20:
        sys.exit(
            "initlab needs Node 20 or newer, with npm. Install it from https://nodejs.org and try again."
        )
    return npm


def install_npm() -> None:
    # Both follow the lock file, but `ci` would first delete what is there.
    verb = ("install", "--no-save") if (ROOT / "node_modules").exists() else ("ci",)
    command = (_npm(), *verb, "--ignore-scripts", "--no-audit", "--no-fund")
    step("npm packages", [ROOT / "package-lock.json"], [ROOT / "node_modules"], lambda: run(*command))


def install(*groups: str) -> None:
    """These dependency groups of pyproject.toml, into the project's own environment."""
    venv = (sys.executable, "-m", "venv", "--clear", VENV)
    step("python environment", [sys.version, str(VENV)], [PYTHON], lambda: run(*venv))
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    for group in groups:
        _install(group, listed[group])


def _install(group: str, requirements: list[str]) -> None:
    marker = VENV / f"{group}-installed"  # goes with the environment when that is made again

    def make() -> None:
        # Most of these modules are never imported, and compiling them all would double the time.
        run(PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", *requirements)
        marker.touch()

    step(f"{group} packages", requirements, [marker], make)
