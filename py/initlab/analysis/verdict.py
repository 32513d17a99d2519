"""Turns the size of the signal at each layer into a word for each direction."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from initlab.analysis import network, theory
from initlab.analysis.measure import HUGE, TINY, finite, rms
from initlab.init import schemes
from initlab.layers.activations import saturated_share
from initlab.settings.table import Settings
from initlab.types import Json

TOLERANCE = 10.0  # a signal is stable while it ends within this factor of where it began
SATURATED = 1 / 3  # the share of hidden activations in a flat end, above which a network is saturated
LUCK = 2.0  # a draw is put down to luck only if it is at least this factor away from the theory
FORGETS = 0.01  # below this varying share, the last hidden layer hardly depends on the input


class Signal(NamedTuple):
    """What a verdict needs to know of each layer, measured or predicted."""

    activations: Sequence[float]  # RMS; infinite after an overflow
    gradients: Sequence[float]
    saturated: Sequence[float]


class Trend(NamedTuple):
    word: str
    total: float  # the size at the end, over the size at the start
    factor: float | None  # the same, per layer
    out_of_range_at: int | None  # layers passed before the numbers overflowed or became zero


def _trend(path: Sequence[float]) -> Trend:
    """`path` is the signal's size before each layer that it crosses, and after the last."""
    held = next((i for i, size in enumerate(path) if not TINY <= size < HUGE), len(path))
    factor = math.exp(math.log(path[held - 1] / path[0]) / (held - 1)) if held > 1 else None
    total = path[-1] / path[0]
    word = "vanishing" if total < 1 / TOLERANCE else "stable" if total <= TOLERANCE else "exploding"
    return Trend(word, total, factor, held if held < len(path) else None)


def trends(signal: Signal, sizes: Sequence[int]) -> tuple[Trend, Trend]:
    """Forward, from the input to the last hidden layer; backward, from the output to the first layer."""
    hidden = max(len(sizes) - 2, 1)
    forward = _trend([1.0, *signal.activations[:hidden]])
    if sum(signal.saturated[:hidden]) / hidden > SATURATED:
        forward = forward._replace(word="saturated")
    # Backward, compare the length of the whole gradient vector. Its RMS would also fall with a mere
    # change of width, and a narrow output layer is not a vanishing gradient.
    lengths = [size * math.sqrt(width) for size, width in zip(signal.gradients, sizes[1:], strict=True)]
    return forward, _trend(lengths[::-1])


def is_stable(signal: Signal, sizes: Sequence[int]) -> bool:
    return all(trend.word == "stable" for trend in trends(signal, sizes))


def predicted_signal(prediction: list[theory.Prediction]) -> Signal:
    return Signal(*([getattr(layer, name) for layer in prediction] for name in Signal._fields))


def reported_signal(layers: list[Json]) -> Signal:
    def sizes(quantity: str) -> list[float]:
        return [math.inf if layer[quantity]["rms"] is None else layer[quantity]["rms"] for layer in layers]

    return Signal(sizes("activations"), sizes("gradients"), [layer["saturated"] for layer in layers])


@np.errstate(all="ignore")
def measured_signal(settings: Settings, method: str) -> Signal:
    """Both passes without the histograms: for trying many seeds, or a remedy."""
    inputs, output_gradient = network.probe_batch(settings)
    net = network.build(settings, method, inputs, reuse=False)
    activations, slopes, gradients, flat = [], [], [], []
    for step in net.forward(inputs):  # keeping the slopes alone halves the memory
        activations.append(rms(step.activations))
        slopes.append(net.slope(step))
    for _, gradient, slope in net.backward_through(reversed(slopes[:-1]), output_gradient):
        gradients.append(rms(gradient))
        flat.append(0.0 if slope is None else saturated_share(net.activation, slope))
    return Signal(activations, gradients[::-1], flat[::-1])


def is_symmetric(settings: Settings, method: str) -> bool:
    """Equal weights and equal biases make every unit of a hidden layer a copy of the first."""
    constant = schemes.scheme_of(method).distribution == "constant"
    equal = constant or settings.gain == 0 or method == "normal:0"
    return equal and settings.bias_std == 0 and max(settings.layers[1:-1], default=1) > 1


def explain(
    layers: list[Json], prediction: list[theory.Prediction] | None, sizes: Sequence[int], symmetric: bool
) -> Json:
    """A run's `verdict`, and the `evidence` for it, each part with the message that says it."""
    measured = trends(reported_signal(layers), sizes)
    expected = trends(predicted_signal(prediction), sizes) if prediction else None
    verdict, evidence = {}, {}
    for direction, trend in zip(("forward", "backward"), measured, strict=True):
        verdict[direction] = "symmetric" if symmetric else trend.word
        evidence[direction] = _sentence(direction, verdict[direction], trend, layers)
    notes = [_cause(measured, expected)] if expected and not symmetric else []
    varying = layers[max(len(layers) - 2, 0)]["varying"]
    if verdict["forward"] == "stable" and varying is not None and varying < FORGETS:
        notes.append("forgets")
    return {"verdict": verdict, "evidence": evidence | {"notes": [note for note in notes if note]}}


def _sentence(direction: str, word: str, trend: Trend, layers: list[Json]) -> Json:
    params: Json = {"factor": trend.factor, "total": finite(trend.total)}
    if word == "saturated":
        shares = [layer["saturated"] for layer in layers[:-1]]
        params["percent"] = round(100 * sum(shares) / len(shares))
    elif word != "symmetric" and trend.out_of_range_at is not None:
        forward = direction == "forward"
        index = trend.out_of_range_at - 1 if forward else len(layers) - 1 - trend.out_of_range_at
        state = layers[index]["activations" if forward else "gradients"]["state"]
        word = state if state in ("zero", "underflow") else "overflow"
        params["layer"] = index + 1
        if trend.factor is None and word != "zero":
            word = f"{word}_at_once"
    elif word != "symmetric" and trend.factor is None:
        word = "single"
    return {"code": f"verdict.{direction}.{word}", "params": params}


def _cause(measured: tuple[Trend, Trend], expected: tuple[Trend, Trend]) -> str | None:
    """Whether the verdict comes from the scheme (design) or from this one draw (unlucky, lucky)."""
    fine, fine_in_theory = (all(t.word == "stable" for t in pair) for pair in (measured, expected))
    near = all(e.total / LUCK <= m.total <= e.total * LUCK for m, e in zip(measured, expected, strict=True))
    if fine == fine_in_theory:
        return None if fine else "design"
    if near:
        return "borderline"
    return "lucky" if fine else "unlucky"
