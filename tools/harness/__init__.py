"""A page for tests and the benchmark that runs any Python in the lab's runtime, or in a stock one."""

import json
import shutil
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from tools import runtime
from tools.environment import CACHE, DIST, ROOT, run


def lay_out(folder: Path) -> None:
    """The site in lab/, stock Pyodide with NumPy's own wheel in stock/, and the harness beside them."""
    shutil.copytree(DIST, folder / "lab")
    shutil.copytree(runtime.PYODIDE, folder / "stock")
    shutil.copy(runtime.wheel("numpy"), folder / "stock")
    shutil.copy(ROOT / "node_modules/@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm", folder)
    (folder / "unpacked").mkdir()
    for name, path in _sources().items():
        shutil.copy(path, folder / "unpacked" / name)
    (folder / "index.html").write_text('<!doctype html><link rel="icon" href="data:,"><title>harness</title>')
    run("node", Path(__file__).with_name("bundle.mjs"), folder)


def _sources() -> dict[str, str]:
    return json.loads((CACHE / "sources.json").read_bytes())


def runtime_urls() -> dict[str, str]:
    files = json.loads((CACHE / "files.json").read_bytes())
    return {name: f"lab/{file['url']}" for name, file in files.items()}


class Worker:
    """One of the harness's workers, in a page that is open at the harness."""

    def __init__(self, page: Page, name: str) -> None:
        self.handle = page.evaluate_handle("name => new Worker(name + '.js', { type: 'module' })", name)

    def ask(self, message: object) -> Any:
        return self.handle.evaluate(
            """(worker, message) => new Promise((resolve, reject) => {
                worker.onerror = (event) => reject(new Error(event.message));
                worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.value));
                worker.postMessage(message);
            })""",
            message,
        )


def python_worker(page: Page, kernel: str = "kernel_fused") -> Worker:
    """`ask({"code": …})` runs Python, and gives back its last expression."""
    worker = Worker(page, "python")
    if not worker.ask({"names": list(_sources()), "kernel": kernel}):
        raise RuntimeError(f"This browser cannot run {kernel}")
    return worker
