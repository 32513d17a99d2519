"""Puts the site together in dist/, and zips it. Every file but the entry points has its hash in its name."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tools import licences, runtime
from tools.environment import CACHE, DIST, PYTHON, ROOT, empty, files_under, run, step, together

ZIP = ROOT / "initlab-site.zip"
CATALOGUE, KERNEL = CACHE / "catalogue.json", CACHE / "kernel"
TOOLS, LOCK = ROOT / "tools", ROOT / "package-lock.json"


def write_catalogue() -> None:
    from tools import catalogue

    previews = [{"view": view, "values": values, "text": text} for view, values, text in catalogue.previews()]
    CATALOGUE.write_text(json.dumps({**catalogue.catalogue(), "previews": previews}))


def _catalogue() -> None:
    command = (PYTHON, "-c", "from tools.site import write_catalogue; write_catalogue()")
    course = os.environ.get("INITLAB_COURSE")  # from `build.py --course`
    sources: list[Path | str] = [*files_under("py"), *sorted(TOOLS.glob("*.py"))]
    sources += [Path(course).read_bytes().hex() if course else "no course"]
    step("previews", sources, [CATALOGUE], lambda: run(*command))


def _kernel() -> None:
    def make() -> None:
        empty(KERNEL)
        run("node", TOOLS / "kernel.mjs")

    step("kernel", [*files_under("web/kernel"), TOOLS / "kernel.mjs", LOCK], [KERNEL], make)


def _assemble(files: dict[str, Path]) -> None:
    (empty(DIST) / "assets").mkdir()
    (CACHE / "sources.json").write_text(json.dumps({name: str(path) for name, path in files.items()}))
    (DIST / "licences.txt").write_text(licences.text(), "utf-8")
    # For a site that is kept in git: with autocrlf, a checkout would no longer match its hashes.
    (DIST / ".gitattributes").write_text("* -text\n", newline="\n")
    run("node", TOOLS / "bundle.mjs")
    with zipfile.ZipFile(ZIP, "w") as archive:
        for path in files_under("dist"):
            method = zipfile.ZIP_STORED if path.suffix == ".bin" else zipfile.ZIP_DEFLATED
            archive.write(path, path.relative_to(DIST), method)


def build() -> None:
    files: dict[str, Path] = {}
    together(lambda: files.update(runtime.build()), _catalogue, _kernel)
    files |= {path.stem: path for path in sorted(KERNEL.iterdir())}
    sources = [*files_under("web", "tools", "licences"), ROOT / "LICENSE", LOCK, CATALOGUE]
    step("site", [*sources, *files.values()], [DIST / "index.html", ZIP], lambda: _assemble(files))
    print(f"initlab: the site is in {DIST.name}/ and {ZIP.name}", flush=True)


if __name__ == "__main__":
    try:
        build()
    except subprocess.CalledProcessError as error:  # the step has said why
        sys.exit(error.returncode)
