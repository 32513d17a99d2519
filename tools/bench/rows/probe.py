"""One probe, as the page asks for it, beside textbook NumPy in the same Pyodide."""

from collections.abc import Iterator

from tools.bench.figure import Figure
from tools.bench.rig import Rig, by_turns

DENSE = "seconds(lambda: probe(layers='512*11'))"


def measure(rig: Rig) -> Iterator[Figure]:
    with rig.python() as run, rig.released_python() as run_released:
        ours, released = by_turns(lambda: run(DENSE), lambda: run_released(DENSE), rounds=9)
        (base,) = by_turns(lambda: run("seconds(lambda: textbook.probe([512] * 11))"), rounds=2)
    yield Figure("Probe of `512*11`: speed against release 1", released / ours, least=1.4).of(
        "{:.3f} s", ours, released
    )
    yield Figure("The same against textbook NumPy", base / ours, least=20).of(
        "{:.3f} s", ours, released, base
    )
