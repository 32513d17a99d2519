"""Packs the browser's Python for a quick start. Runs inside Pyodide, from pack.mjs.

It uses the lab as the page does, notes which modules that imports, and writes those as bytecode:

    stdlib, numpy, initlab      only what the lab imports, without docstrings
    stdlib-whole, numpy-rest    for students' code: the same with docstrings, and the rest as source
"""

import importlib
import importlib.util
import io
import json
import marshal
import sys
import traceback
import warnings
import zipfile
import zlib
from pathlib import Path

CACHE = Path("/project/.cache")
SITE = Path(next(path for path in sys.path if path.endswith("site-packages")))
STDLIB = next(path for path in sys.path if path.endswith(".zip"))
NEVER_RUNS = ("/tests/", "/include/", "/f2py/", "/_examples/", "/_pyinstaller/", "_tests.cpython", "/_simd.")


def read(archive: Path | str) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as file:
        return {name: file.read(name) for name in file.namelist() if not name.endswith("/")}


def install(files: dict[str, bytes]) -> None:
    for name, data in files.items():
        (SITE / name).parent.mkdir(parents=True, exist_ok=True)
        (SITE / name).write_bytes(data)
    importlib.invalidate_caches()


def imported() -> set[str]:
    files = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    return {file.removeprefix(f"{SITE}/").removeprefix(f"{STDLIB}/") for file in files}


def use_the_lab() -> None:
    from initlab.browser.session import Session
    from initlab.settings.table import CHOICES

    session, small = Session(), {"layers": "64,8,8,10", "batch": "8", "steps": "2", "method": "he,lsuv,zeros"}
    for name, choices in CHOICES.items():
        for choice in choices:
            values = small | {name: choice}
            session.call("settings.plan", json.dumps([values, "train", True]))
            session.call("explore.probe", json.dumps([values]))
    session.part("explore").start_band(small)
    session.part("explore").grow_band(tell=True)
    for values in (small, small | {"layers": "2,4,1", "dataset": "moons", "optimizer": "adam"}):
        session.part("train").start_race(values)
        session.part("train").run_race(2)
    session.part("explore").npz(json.dumps(small), "he")
    session.part("exercise").judge("{}")
    traceback.format_exception(ValueError())
    warnings.formatwarning("", UserWarning, "", 1)


def compiled(files: dict[str, bytes], names: set[str], docstrings: bool = False) -> dict[str, bytes]:
    """The named files, with each .py as a .pyc that needs no source beside it."""
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552: unchecked
    chosen = {name: data for name, data in files.items() if name in names}
    for name in [name for name in chosen if name.endswith(".py")]:
        code = compile(chosen.pop(name), name, "exec", optimize=0 if docstrings else 2)
        chosen[f"{name}c"] = header + marshal.dumps(code)
    return chosen


def without(files: dict[str, bytes], names: set[str]) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if name not in names}


def write(name: str, files: dict[str, bytes]) -> None:
    """A pack is a plain zip, gzipped as a whole: smaller, and the browser inflates it natively."""
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as archive:
        for path in sorted(files):  # a bare ZipInfo has a fixed date, so equal contents give an equal hash
            archive.writestr(zipfile.ZipInfo(path), files[path])
    (CACHE / "packed" / f"{name}.pack").write_bytes(zlib.compress(plain.getvalue(), 9, wbits=31))


def main() -> None:
    stdlib = read(STDLIB)
    numpy, micropip, initlab = (
        read(next(CACHE.glob(f"wheel*/{name}-*.whl"))) for name in ("numpy", "micropip", "initlab")
    )
    numpy = {
        name: data
        for name, data in numpy.items()
        if name.endswith((".py", ".so", "METADATA")) and not any(part in name for part in NEVER_RUNS)
    }
    install(numpy | micropip | initlab)

    use_the_lab()
    used = imported()
    write("stdlib", compiled(stdlib, used))
    write("numpy", compiled(numpy, used))
    # Unpacked over "numpy". Without the docstrings of the core, numpy.ma refuses to import.
    modules = {name for name in used if name.endswith(".py")}
    write("numpy-rest", compiled(numpy, modules, docstrings=True) | without(numpy, used))
    write("initlab", compiled(initlab, used))

    importlib.import_module("micropip")
    used = imported()
    write("stdlib-whole", compiled(stdlib, used, docstrings=True) | without(stdlib, used))


main()
