"""Lesson 0: one neuron, z = x₁w₁ + … + xₙwₙ, measured at every stop of its two sliders.

The inputs x have std 1 and the weights w have std σ. The terms are independent, so their variances add up
to d_in · σ². The build stores the whole table, so the lesson answers before Python has started.
"""

from math import sqrt
from typing import TypedDict

import numpy as np

from initlab.numerics.arrays import Array

INPUTS = [2**k for k in range(9)]
STDS = [2 ** (k / 2) for k in range(-9, 2)]  # steps of √2, so that 1/√d_in and √(2/d_in) are always stops
DRAWS = 20_000
BINS, REACH = 40, 4  # a histogram covers this many expected stds on either side of zero
LABELLED = 8  # the inputs that the drawing has room to write out


class NeuronOutput(TypedDict):
    example: float  # for the inputs and weights that are drawn
    rms: float  # measured over DRAWS draws of both
    expected: float


class NeuronStop(TypedDict):
    sum: NeuronOutput
    relu: NeuronOutput


class NeuronRow(TypedDict):
    d_in: int
    counts: list[int]  # of the sum; σ stretches the histogram and leaves its shape
    zero_share: float  # after ReLU
    stops: list[NeuronStop]  # one for each σ


class NeuronTable(TypedDict):
    stds: list[float]
    draws: int
    reach: int
    inputs: list[float]
    weights: list[list[float]]  # the first few, for each σ
    unit_weights: list[float]  # all of them, for σ = 1
    rows: list[NeuronRow]


def table() -> NeuronTable:
    rng = np.random.default_rng(16)  # its first draw, which is the drawn example, is a typical one
    # Two digits, so that a reader who multiplies out the drawn example gets the sum that is shown.
    x, w = rng.normal(size=(2, DRAWS, max(INPUTS))).round(2)
    sums = np.cumsum(x * w, axis=1)
    return {
        "stds": STDS,
        "draws": DRAWS,
        "reach": REACH,
        "inputs": x[0, :LABELLED].tolist(),
        "weights": [[_short(std * weight) for weight in w[0, :LABELLED]] for std in STDS],
        "unit_weights": w[0].tolist(),
        "rows": [_row(d_in, sums[:, d_in - 1]) for d_in in INPUTS],
    }


def _row(d_in: int, z: Array) -> NeuronRow:
    """`z` holds the sums for σ = 1."""
    counts, _ = np.histogram(z / sqrt(d_in), BINS, (-REACH, REACH))
    return {
        "d_in": d_in,
        "counts": counts.tolist(),
        "zero_share": _short(float(np.mean(z <= 0))),
        "stops": [
            {
                "sum": _output(std * z, std * sqrt(d_in)),
                "relu": _output(np.maximum(std * z, 0), std * sqrt(d_in / 2)),
            }
            for std in STDS
        ],
    }


def _output(values: Array, expected: float) -> NeuronOutput:
    return {
        "example": _short(values[0]),
        "rms": _short(sqrt(np.mean(values**2))),
        "expected": _short(expected),
    }


def _short(value: float) -> float:
    return float(f"{value:.3g}")
