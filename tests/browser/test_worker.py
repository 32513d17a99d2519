"""What the page's own worker does with WebAssembly, on a desktop and on an old iPad."""

from initlab import probe
from tests.browser.workers import before_each_worker
from tests.helpers import assert_same

LAYERS = "9,20*4,3"
# Notes each call into a kernel, and each of Pyodide's two modules that use wasm-gc, which crash older iOS.
WATCH = """
self.seen = { calls: {}, gc: [] };
const note = (made) => seen.gc.push(...["trampoline_call", "JsvError_Check"].filter((name) => made[name]));
WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...parts) {
        const { exports } = super(...parts);
        note(exports);
        if (!exports.matmul) return;
        const counted = Object.entries(exports).map(([name, loop]) => [name, (...values) => {
            seen.calls[name] = (seen.calls[name] ?? 0) + 1;
            return loop(...values);
        }]);
        return { exports: Object.fromEntries(counted) };
    }
};
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...parts) => {
    const made = await instantiate(...parts);
    note((made.instance ?? made).exports);
    return made;
};"""
# iPadOS calls itself a Mac, and only a page is told of its touch points.
AS_A_MAC = 'Object.defineProperty(navigator, "platform", { value: "MacIntel" });'
TOUCH = 'Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });'
NO_SIMD = "WebAssembly.validate = () => false;"


def seen_in_python(lab):
    assert_same(lab.report, probe(LAYERS))
    (worker,) = (worker for worker in lab.workers if worker.url.endswith("worker.js"))
    return worker.evaluate("seen")


def test_a_desktop_multiplies_in_the_simd_kernel(open_lab):
    seen = seen_in_python(open_lab(f"layers={LAYERS}", script=before_each_worker(WATCH + AS_A_MAC)))
    assert seen["calls"]["matmul"] >= 2 * (5 + 4 + 5)  # two methods: forward, backward, weight gradients
    assert sorted(seen["gc"]) == ["JsvError_Check", "trampoline_call"]


def test_an_old_ipad_runs_without_wasm_gc_and_without_simd(open_lab):
    script = TOUCH + before_each_worker(WATCH + AS_A_MAC + NO_SIMD)
    assert seen_in_python(open_lab(f"layers={LAYERS}", script=script)) == {"calls": {}, "gc": []}
