"""The probe: send a random signal through a fresh network, both ways, and report what becomes of it."""

import math
from collections.abc import Callable

import numpy as np

from initlab.analysis import network, phase, remedy, theory, verdict
from initlab.analysis.band import Band
from initlab.analysis.measure import QUANTITIES, fill_edges, finite, measure_layers
from initlab.analysis.network import Network
from initlab.init import distributions, schemes
from initlab.output.snippets import snippets
from initlab.output.tables import Report
from initlab.settings.table import PROBE_SETTINGS, Settings, read, read_one
from initlab.types import Json


def probe(layers: object = Settings().layers, *, seeds: object = 0, **settings: object) -> Report:
    """Compare initialisation methods on one network. See docs/reference.md for the settings and the report.

    With `seeds`, each run also has a `band`: the spread of its signal over that many seeds.

    >>> probe([2, 16, 1], method="he")["runs"][0]["verdict"]
    {'forward': 'stable', 'backward': 'stable'}
    """
    chosen = read({"layers": layers, **settings}, PROBE_SETTINGS)
    count = read_one("seeds", seeds)
    report = run_probe(chosen)
    for layer in (layer for run in report["runs"] for layer in run["layers"]):
        for quantity in QUANTITIES:
            fill_edges(layer[quantity])
    for run in report["runs"] if count else ():
        band = Band(chosen, run["method"])
        for _ in range(count):
            band.add_seed()
        run["band"] = band.as_json()
    return Report(report)


@np.errstate(all="ignore")  # overflow is a result here, and the summaries name it
def run_probe(
    settings: Settings,
    tick: Callable[[], None] = lambda: None,
    inspect: Callable[[Network], None] = lambda _: None,
) -> Json:
    """`tick` is called twice for each layer of each method; `inspect` sees each network."""
    inputs, output_gradient = network.probe_batch(settings)

    def measure(method: str) -> list[Json]:
        net = network.build(settings, method, inputs)
        inspect(net)
        return measure_layers(net, inputs, output_gradient, tick)

    runs = [describe(settings, method, measure(method)) for method in settings.method]
    stable = [run["method"] for run in runs if set(run["verdict"].values()) == {"stable"}]
    for run in runs:
        method, unlucky = run["method"], "unlucky" in run["evidence"]["notes"]
        run["remedy"] = None if method in stable else remedy.find(settings, method, unlucky, stable)
        run["code"] = snippets(settings, method)
    return {
        "version": 1,
        "settings": settings.as_json(PROBE_SETTINGS),
        "runs": runs,
        "phase": phase.diagram(settings.activation),
    }


def describe(settings: Settings, method: str, layers: list[Json]) -> Json:
    """A run: the measured layers, with the theory beside them and the verdict on them."""
    prediction = theory.predict(settings, method)
    distribution = schemes.distribution_of(method, settings.distribution)
    for index, layer in enumerate(layers):
        layer["variance"] = _variance_rule(layer, settings.bias_std)
        for quantity in QUANTITIES:
            size = finite(getattr(prediction[index], quantity)) if prediction else None
            layer[quantity]["theory"] = {"rms": size, "std": size}
        if prediction:
            layer["activations"]["theory"]["std"] = finite(prediction[index].activation_std)
            layer["weights"]["theory"]["density"] = distributions.density(distribution, max(layer["shape"]))
    return {
        "method": method,
        **verdict.explain(layers, prediction, settings.layers, verdict.is_symmetric(settings, method)),
        "has_theory": prediction is not None,
        "unit_scale": phase.unit_scale(settings, method) if prediction else None,
        "layers": layers,
    }


def _variance_rule(layer: Json, bias_std: float) -> Json:
    """Var(z) = fan_in · Var(w) · E[x²] + Var(b), with this layer's measured numbers."""
    sizes = (layer["weights"]["std"], layer["input_rms"], layer["preactivations"]["std"])
    w, x, z = (math.inf if size is None else size * size for size in sizes)
    terms = {"weights": w, "inputs": x, "biases": bias_std**2, "measured": z}
    terms["predicted"] = layer["shape"][0] * w * x + bias_std**2
    return {name: finite(value) for name, value in terms.items()}
