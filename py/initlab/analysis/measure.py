"""Summaries of arrays, correct from 1e-300 to 1e300 and explicit about what lies outside."""

import math
from collections.abc import Callable

import numpy as np

from initlab.analysis.network import Network, weight_gradient
from initlab.layers.activations import dead_share, saturated_share
from initlab.numerics import kernel
from initlab.numerics.arrays import Array
from initlab.types import Json

BINS = 40
HUGE, TINY = 1e300, 1e-300
QUANTITIES = ("weights", "preactivations", "activations", "gradients", "weight_gradients")


def rms(array: Array) -> float:
    """The root mean square, without squaring a value that would overflow or underflow."""
    values = array.ravel()
    mean_square = float(np.einsum("i,i->", values, values)) / values.size
    if 1e-280 < mean_square < math.inf:
        return math.sqrt(mean_square)
    peak = float(np.abs(values).max())
    if not peak < HUGE:
        return math.inf
    return peak * rms(values / peak) if peak else 0.0


def finite(value: float) -> float | None:
    """For strict JSON: None stands for a number too large to hold."""
    return value if abs(value) < HUGE else None


def summarise(array: Array) -> Json:
    """Mean, std, RMS, and a histogram with its two outer edges.

    `state` is ok, constant, zero, underflow or overflow.
    """
    values = array.ravel()
    low, high = kernel.extremes(values)
    peak = max(-low, high)
    if not peak < HUGE:  # also true for NaN
        empty: Json = {"edges": [], "counts": []}
        return {"state": "overflow", "mean": None, "std": None, "rms": None, "zeros": 0, "histogram": empty}
    if peak < TINY:
        return _one_value("underflow" if peak else "zero", 0.0, values.size)
    if high - low < max(1e-12 * peak, 1e-5 * TINY):
        return _one_value("constant", high, values.size)

    width = (high - low) / BINS
    # As near zero as the values allow, so that a small mean keeps its digits.
    origin = min(max(low, 0.0), high)
    counts, total, squares, zeros = kernel.tally(values, low, width, BINS, origin)
    centre = total / values.size
    mean, std = origin + centre * width, math.sqrt(max(squares / values.size - centre**2, 0)) * width
    return {
        "state": "ok",
        "mean": mean,
        "std": std,
        "rms": math.hypot(mean, std),
        "zeros": zeros,
        "histogram": {"edges": [low, high], "counts": counts.tolist()},
    }


def fill_edges(summary: Json) -> None:
    """Put in a histogram's inner edges. They are most of a report's bytes, so the page adds its own."""
    histogram = summary["histogram"]
    if histogram["edges"]:
        low, *_, high = histogram["edges"]
        histogram["edges"] = np.linspace(low, high, len(histogram["counts"]) + 1).tolist()


def _one_value(state: str, value: float, count: int) -> Json:
    half = abs(value) * 1e-6 or 0.5
    return {
        "state": state,
        "mean": value,
        "std": 0.0,
        "rms": abs(value),
        "zeros": 0 if value else count,
        "histogram": {"edges": [value - half, value + half], "counts": [count]},
    }


def _product(array: Array, *factors: Json) -> Json:
    """The summary of a product, which tells a true zero from one that is only too small to hold."""
    summary = summarise(array)
    if summary["state"] == "zero" and all(f["state"] not in ("zero", "overflow") for f in factors):
        summary["state"] = "underflow" if math.prod(f["rms"] for f in factors) < TINY else "zero"
    return summary


def measure_layers(
    network: Network,
    inputs: Array,
    output_gradient: Array,
    tick: Callable[[], None] = lambda: None,
) -> list[Json]:
    """Run both passes and summarise every layer. `tick` is called once a layer in each direction."""
    layers: list[Json] = []
    steps, incoming = [], [summarise(inputs)]
    for w, step in zip(network.weights, network.forward(inputs), strict=True):
        weights = summarise(w)
        z = _product(step.preactivations, incoming[-1], weights)
        h = dict(z) if step.activations is step.preactivations else _product(step.activations, z)
        layers.append({"shape": list(w.shape), "weights": weights, "preactivations": z, "activations": h})
        steps.append(step)
        incoming.append(h)
        tick()

    for index, gradient, slope in network.backward(steps, output_gradient):
        layer = layers[index]
        if slope is None:
            layer |= {"gradients": summarise(gradient), "dead": 0.0, "saturated": 0.0}
        else:
            above = layers[index + 1]
            layer["gradients"] = _product(gradient, above["gradients"], above["weights"])
            layer["dead"] = dead_share(slope)
            layer["saturated"] = saturated_share(network.activation, slope)
        product = weight_gradient(steps[index], gradient)
        layer["weight_gradients"] = _product(product, incoming[index], layer["gradients"])
        layer["input_rms"] = incoming[index]["rms"]
        tick()
    last_hidden = steps[max(len(steps) - 2, 0)].activations
    layers[max(len(steps) - 2, 0)]["varying"] = _varying_share(last_hidden)
    return layers


def _varying_share(h: Array) -> float | None:
    """How much of the signal differs from one input to the next: 0 if every input gives the same row."""
    size = rms(h)
    return rms(h - h.mean(axis=0)) / size if len(h) > 1 and TINY < size < 1e290 else None
