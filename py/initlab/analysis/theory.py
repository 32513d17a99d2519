"""The mean-field prediction (Poole et al., 2016; Schoenholz et al., 2017).

In a wide network each z is a sum of many independent terms, so it is normal, and its size follows from
the layer before:

    forward    E[z²] = fan_in · Var(w) · E[x²] + Var(b)         E[h²] = E[φ(z)²]
    backward   E[g²] = fan_out′ · Var(w′) · E[g′²] · E[φ′(z)²]    where ′ marks the next layer

The code carries RMS values rather than their squares, which would overflow at half the depth.
"""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from initlab.analysis.measure import HUGE, rms
from initlab.init import schemes
from initlab.layers.activations import ACTIVATIONS, saturated_share
from initlab.numerics.arrays import Array
from initlab.settings.table import Settings

# The integrand changes on two scales: the bell curve's, and the activation's own, which is a thin sliver
# of the bell when tanh is saturated. So the panels of the quadrature end at marks on both.
BELL_MARKS = np.array([0, 1, 2, 3, 4, 6, 9.0])
ACTIVATION_MARKS = np.array([0.5, 1, 1.8184464592320666, 3.636892918464133, 6, 10, 20, 40])
# The two odd marks are where tanh and sigmoid begin to count as saturated: that share has a step there.


class Moments(NamedTuple):
    rms: float
    std: float
    slope_rms: float
    saturated: float


class Prediction(NamedTuple):
    """For one layer. The first five are RMS values."""

    weights: float
    preactivations: float
    activations: float
    gradients: float
    weight_gradients: float
    activation_std: float
    saturated: float


@cache
def _gauss_legendre(points: int = 10) -> tuple[Array, Array]:
    """Nodes and weights on [0, 1], from the eigenvectors of the Jacobi matrix (Golub and Welsch, 1969)."""
    k = np.arange(1.0, points)
    nodes, vectors = np.linalg.eigh(np.diag(k / np.sqrt(4 * k * k - 1), -1))
    return (nodes + 1) / 2, vectors[0] ** 2


@lru_cache(maxsize=256)
def moments(activation: str, z_rms: float) -> Moments:
    """What the activation makes of a normal z with mean 0 and this RMS."""
    act = ACTIVATIONS[activation]
    if act.scale_free and z_rms not in (0, 1):
        unit = moments(activation, 1.0)
        return Moments(unit.rms * z_rms, unit.std * z_rms, unit.slope_rms, unit.saturated)
    inner = ACTIVATION_MARKS[BELL_MARKS[-1] * z_rms > ACTIVATION_MARKS] / min(z_rms or 1, HUGE)
    marks = np.sort(np.concatenate([BELL_MARKS, inner]))
    nodes, weights = _gauss_legendre()
    widths = (marks[1:] - marks[:-1])[:, None]
    x = (marks[:-1, None] + widths * nodes).ravel()
    mass = (widths * weights).ravel() * np.exp(-x * x / 2) / math.sqrt(2 * math.pi)
    x, mass = np.concatenate([-x, x]), np.concatenate([mass, mass])

    with np.errstate(all="ignore"):
        z = x * min(z_rms, HUGE * 10)
        h = act.apply(z)
        slope = act.slope(z, h)
        root_mass = np.sqrt(mass * mass.size)  # turns a plain RMS into one weighted by mass
        return Moments(
            rms(h * root_mass),
            rms((h - (h * mass).sum()) * root_mass),
            rms(slope * root_mass),
            saturated_share(act, slope, mass),
        )


def predict(settings: Settings, method: str) -> list[Prediction] | None:
    """None where the theory does not apply: constant weights are not independent, and lsuv fits the batch."""
    if method == "lsuv" or schemes.scheme_of(method).distribution == "constant":
        return None
    sizes = settings.layers
    stds = [scale * settings.gain for scale in schemes.scales(method, sizes)]
    last = len(stds) - 1

    inputs, zs, hs = [1.0], [], []
    for index, std in enumerate(stds):
        zs.append(math.hypot(math.sqrt(sizes[index]) * std * inputs[-1], settings.bias_std))
        hs.append(moments("linear" if index == last else settings.activation, zs[-1]))
        inputs.append(hs[-1].rms)

    gradients = [1.0] * len(stds)
    for index in reversed(range(last)):
        spread = math.sqrt(sizes[index + 2]) * stds[index + 1]
        gradients[index] = gradients[index + 1] * spread * hs[index].slope_rms

    return [
        # A weight's gradient sums `batch` independent products.
        Prediction(std, z, h.rms, g, math.sqrt(settings.batch) * x * g, h.std, h.saturated)
        for std, z, h, g, x in zip(stds, zs, hs, gradients, inputs, strict=False)
    ]
