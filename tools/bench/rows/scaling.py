"""Time and memory at ten times the work."""

from collections.abc import Iterator
from functools import partial

from tools.bench.figure import Figure
from tools.bench.rig import Rig, by_turns

PAIRS: dict[str, tuple[dict[str, object], dict[str, object]]] = {
    "50 layers against 5": ({"layers": "256*6"}, {"layers": "256*51"}),
    "Batch 2,560 against 256": ({"layers": "256*6"}, {"layers": "256*6", "batch": 2560}),
    "Width 810 against 256": ({"layers": "256*6"}, {"layers": "810*6"}),
}


def measure(rig: Rig) -> Iterator[Figure]:
    with rig.python() as run:
        for name, pair in PAIRS.items():
            for what, gauge, rounds in (("time", "seconds", 3), ("memory", "peak_bytes", 1)):
                calls = (partial(run, f"{gauge}(lambda: probe(**{values}))") for values in pair)
                small, large = by_turns(*calls, rounds=rounds)
                yield Figure(f"{name}: {what}", large / small, most=12)
