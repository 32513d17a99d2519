"""The baselines, in the NumPy that a textbook would use."""

import itertools
from typing import Any

import numpy as np

from initlab.data import datasets
from initlab.numerics.arrays import Array
from tools.bench.in_browser.work import seeds


def probe(sizes: list[int], batch: int = 256) -> list[Any]:
    def summary(x: Array) -> tuple[Any, ...]:
        return x.mean(), x.std(), np.sqrt(np.mean(x**2)), np.histogram(x, 40)

    rng = np.random.default_rng(next(seeds))
    weights = [rng.normal(0, np.sqrt(2 / a), (a, b)) for a, b in itertools.pairwise(sizes)]
    hs, found = [rng.normal(size=(batch, sizes[0]))], []
    for w in weights:
        z = hs[-1] @ w
        hs.append(z if w is weights[-1] else np.maximum(z, 0))
        found += [summary(w), summary(z), summary(hs[-1])]
    gradient = rng.normal(size=hs[-1].shape)
    for layer in reversed(range(len(weights))):
        found += [summary(gradient), summary(hs[layer].T @ gradient)]
        if layer:
            gradient = (gradient @ weights[layer].T) * (hs[layer] > 0)
    return found


def race(steps: int) -> None:
    """Both methods on 30 layers. Unlike the page, it neither tests nor draws."""
    data, sizes, rng = datasets.load("digits"), [64] * 30 + [10], np.random.default_rng(0)
    for he in (True, False):
        weights = [
            rng.normal(0, np.sqrt(2 / (a if he else a + b)), (a, b)) for a, b in itertools.pairwise(sizes)
        ]
        biases = [np.zeros(size) for size in sizes[1:]]
        velocities = [[np.zeros_like(w), np.zeros_like(b)] for w, b in zip(weights, biases, strict=True)]
        for _ in range(steps):
            rows = rng.integers(len(data.train_x), size=64)
            hs = [data.train_x[rows]]
            for w, b in zip(weights, biases, strict=True):
                z = hs[-1] @ w + b
                hs.append(np.maximum(z, 0))
            gradient = np.exp(z - z.max(axis=1, keepdims=True))
            gradient = (gradient / gradient.sum(axis=1, keepdims=True) - np.eye(10)[data.train_y[rows]]) / 64
            for layer in reversed(range(len(weights))):
                velocity = velocities[layer]
                velocity[0] = 0.9 * velocity[0] + hs[layer].T @ gradient
                velocity[1] = 0.9 * velocity[1] + gradient.sum(axis=0)
                if layer:
                    gradient = (gradient @ weights[layer].T) * (hs[layer] > 0)
                weights[layer] -= 0.002 * velocity[0]
                biases[layer] -= 0.002 * velocity[1]
