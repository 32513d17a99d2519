"""The initialisation schemes: one row each, and one rule that draws them all."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

import numpy as np

from init_weights import init_weights, std_for
from initlab.init.distributions import DISTRIBUTIONS
from initlab.numerics.arrays import Array


class Scheme(NamedTuple):
    # The size of a weight, from fan_in and fan_out. None: the user gives it, as in "normal:0.01".
    scale: Callable[[int, int], float] | None
    code: str  # the same as NumPy code, to take home; a test holds the two equal
    tex: str  # and for the page to show
    distribution: str | None = None  # None: the `distribution` setting chooses
    example: str = ""  # the value that the page offers first


_IN, _OUT = r"d_\text{in}", r"d_\text{out}"


def _root(top: int, bottom: str) -> str:
    return rf"\sigma = \sqrt{{{top} / {bottom}}}"


SCHEMES = {
    "he": Scheme(partial(std_for, "he"), "np.sqrt(2 / d_in)", _root(2, _IN)),
    "xavier": Scheme(
        partial(std_for, "xavier"), "np.sqrt(2 / (d_in + d_out))", _root(2, f"({_IN} + {_OUT})")
    ),
    "lecun": Scheme(lambda fan_in, _: sqrt(1 / fan_in), "np.sqrt(1 / d_in)", _root(1, _IN)),
    # nn.Linear draws from U(-1/√fan_in, 1/√fan_in), and a uniform's variance is a third of its bound squared.
    "torch_default": Scheme(
        lambda fan_in, _: sqrt(1 / (3 * fan_in)), "np.sqrt(1 / (3 * d_in))", _root(1, f"(3 {_IN})"), "uniform"
    ),
    # Only a starting point: network.build rescales it on the batch (Mishkin and Matas, 2016).
    "lsuv": Scheme(lambda *_: 1.0, "1.0", r"\operatorname{Var}(hW) = 1", "orthogonal"),
    "zeros": Scheme(lambda *_: 0.0, "0.0", "w = 0", "constant"),
    "constant": Scheme(None, "", "w = c", "constant", example="0.02"),
    "normal": Scheme(None, "", r"\sigma = c", "normal", example="0.1"),
    "he_no_sqrt": Scheme(lambda fan_in, _: 2 / fan_in, "2 / d_in", rf"\sigma = 2 / {_IN}", "normal"),
    "he_fan_out": Scheme(
        lambda _, fan_out: sqrt(2 / fan_out), "np.sqrt(2 / d_out)", _root(2, _OUT), "normal"
    ),
}

REUSE_UP_TO = 2**20  # weights; a larger network's draws are not worth their memory


def scheme_of(method: str) -> Scheme:
    return SCHEMES[method.partition(":")[0]]


def distribution_of(method: str, chosen: str) -> str:
    return scheme_of(method).distribution or chosen


def scales(method: str, sizes: tuple[int, ...]) -> list[float]:
    """Each layer's std before any gain; for a constant scheme, its value.

    >>> scales("he", (50, 200)), scales("he_no_sqrt", (50, 200)), scales("normal:0.5", (50, 200))
    ([0.2], [0.04], [0.5])
    """
    scale = scheme_of(method).scale
    return [scale(*shape) if scale else float(method.partition(":")[2]) for shape in pairwise(sizes)]


def weight_count(sizes: tuple[int, ...]) -> int:
    return sum(fan_in * fan_out for fan_in, fan_out in pairwise(sizes))


def draw(
    method: str, sizes: tuple[int, ...], distribution: str, seed: int, reuse: bool = True
) -> list[Array]:
    """Fresh weight matrices, which the caller may change. With `reuse`, a small network's draws are kept."""
    distribution = distribution_of(method, distribution)
    exact = method in ("he", "xavier") and distribution == "normal"
    source = method if exact else distribution
    if reuse and weight_count(sizes) <= REUSE_UP_TO:
        weights = [w.copy() for w in _remembered(source, sizes, seed)]
    else:
        weights = _draw(source, sizes, seed)
    if not exact:
        for w, scale in zip(weights, scales(method, sizes), strict=True):
            w *= scale
    return weights


def _draw(source: str, sizes: tuple[int, ...], seed: int) -> list[Array]:
    if source in ("he", "xavier"):
        return init_weights(sizes, source, seed)
    if source == "constant":
        return [np.ones(shape) for shape in pairwise(sizes)]
    rng = np.random.default_rng(seed)
    return [DISTRIBUTIONS[source](rng, shape) for shape in pairwise(sizes)]


_remembered = lru_cache(maxsize=4)(_draw)
