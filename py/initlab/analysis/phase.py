"""The phase diagram of a bounded activation (Poole et al., 2016).

Deep in a network of equal widths, with Var(w) = scale² / fan_in, the variance of z settles at q*, where
q* = scale² · E[φ(z)²] + Var(b). From there on, each layer multiplies the gradient's RMS by
scale · √E[φ′(z)²]. Choosing q* first gives both coordinates of a line, with no equation to solve.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from initlab.analysis.theory import moments
from initlab.analysis.verdict import SATURATED
from initlab.init import schemes
from initlab.layers.activations import ACTIVATIONS
from initlab.settings.table import Settings
from initlab.types import Json

FACTORS = (0.5, 0.75, 1.0, 1.25)


def point(activation: str, z_rms: float, factor: float = 1.0) -> tuple[float, float]:
    """The weight scale and bias variance that settle at this RMS of z, with this gradient factor a layer."""
    m = moments(activation, z_rms)
    scale = factor / m.slope_rms
    return scale, z_rms**2 - (scale * m.rms) ** 2


def _root(rising: Callable[[float], float]) -> float:
    low, high = 1e-3, 1e3
    for _ in range(30):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return high


def _line(activation: str, factor: float, top: float) -> list[list[float]]:
    start = _root(lambda z: point(activation, z, factor)[1])
    end = _root(lambda z: point(activation, z, factor)[1] - top**2)
    points = (point(activation, start + (end - start) * (i / 24) ** 2, factor) for i in range(25))
    return [[round(scale, 3), round(math.sqrt(max(variance, 0)), 3)] for scale, variance in points]


@cache
def diagram(activation: str) -> Json | None:
    """Lines of equal gradient factor, and the line beyond which units saturate, as [scale, bias std]."""
    steepest = ACTIVATIONS[activation].steepest
    if steepest is None:
        return None
    top = 1.5 / math.sqrt(steepest)
    z = _root(lambda z: moments(activation, z).saturated - SATURATED)
    angles = np.linspace(0, math.pi / 2, 25)  # a fixed q* is an ellipse in this plane
    ellipse = np.column_stack([z / moments(activation, z).rms * np.cos(angles), z * np.sin(angles)])
    return {
        "extent": [4.5 / steepest, top],
        "lines": [{"factor": factor, "points": _line(activation, factor, top)} for factor in FACTORS],
        "saturation": np.round(ellipse, 3).tolist(),
    }


def unit_scale(settings: Settings, method: str) -> float:
    """√fan_in · std of the middle layer, before the gain."""
    middle = (len(settings.layers) - 2) // 2
    return math.sqrt(settings.layers[middle]) * schemes.scales(method, settings.layers)[middle]
