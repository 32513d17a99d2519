"""Are the numbers right? The draws and their scale are judged apart, so one mistake gives one diagnosis."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from initlab.grading.findings import Findings
from initlab.grading.observe import SIZES
from initlab.grading.structure import Matrix
from initlab.init import schemes
from initlab.numerics.arrays import Array

ROUNDING = 1e-5  # of the std
STANDARD_ERRORS = 4.5  # how far a sampled std may stray: about one false alarm in 100,000
# The std of a uniform draw, for a std used as the std, as the bound, or as the width.
UNIFORM_READINGS = (1.0, 1 / math.sqrt(3), 1 / math.sqrt(12))

# The mistakes that a wrong formula shows, and the scheme that has that formula.
FORMULAS = {
    "he": {(): "he", ("fan_out",): "he_fan_out", ("other",): "xavier"},
    "xavier": {(): "xavier", ("lecun_for_xavier",): "lecun", ("other",): "he"},
}


class Fit(NamedTuple):
    """One matrix as mean + scale · draws."""

    layer: int
    mean: float
    scale: float
    tolerance: float  # relative to the scale
    right_draws: bool


def _fit(matrix: Matrix, draws: Array) -> Fit:
    """Exact if the matrix is made of the right draws; otherwise an estimate, with its sampling error."""
    z = draws.ravel()
    for x in (matrix.values.ravel(), matrix.sequence):
        scale = float(((x - x.mean()) * z).mean() / z.var())
        mean = float(x.mean() - scale * z.mean())
        if scale > 0 and np.abs(x - mean - scale * z).max() <= ROUNDING * scale:
            return Fit(matrix.layer, mean, scale, ROUNDING, True)
    return Fit(matrix.layer, float(x.mean()), float(x.std()), STANDARD_ERRORS / math.sqrt(2 * x.size), False)


def _fits_scale(fits: list[Fit], stds: list[float]) -> bool:
    return all(abs(fit.scale / stds[fit.layer] - 1) <= fit.tolerance for fit in fits)


def _same_draws(a: Matrix, b: Matrix) -> bool:
    x, y = a.sequence[:500], b.sequence[:500]
    return bool(((x - x.mean()) * (y - y.mean())).mean() > 0.999 * x.std() * y.std())


def _kurtosis(values: Array) -> float:
    """1.8 for a uniform distribution, 3 for a normal one."""
    return float((((values - values.mean()) / values.std()) ** 4).mean())


def judge_numbers(samples: dict[str, dict[int, list[Matrix]]], findings: Findings) -> None:
    """`samples` holds the matrices that each method returned for each seed."""
    mistakes: dict[str, tuple[tuple[str, ...] | None, dict[str, object]]] = {}
    for method, by_seed in samples.items():
        stds = schemes.scales(method, SIZES)
        matrices = [matrix for group in by_seed.values() for matrix in group]
        if flat := next((m for m in matrices if np.ptp(m.values) == 0), None):
            findings.require(f"scale_{method}", False)
            findings.require("draws", False)
            value = float(flat.sequence[0])
            findings.diagnose("constant", method=method, expected=stds[flat.layer], measured=value)
            continue
        fits = _judge_draws(method, by_seed, findings)
        uniform = 1.6 < _kurtosis(matrices[0].sequence) < 2.05
        if uniform:
            findings.diagnose("uniform", method=method, measured=_peak(matrices[0].sequence))
        findings.require(f"scale_{method}", _fits_scale(fits, stds))

        worst = max(fits, key=lambda fit: round(abs(math.log(fit.scale / stds[fit.layer])), 4))
        shape = str(list(pairwise(SIZES))[worst.layer])
        where = {"method": method, "shape": shape, "expected": stds[worst.layer]}
        evidence = where | {"measured": worst.scale, "factor": worst.scale / stds[worst.layer]}
        mistakes[method] = _name_formula(method, fits, uniform), evidence
        off_centre = next((f for f in fits if abs(f.mean) > math.sqrt(2) * f.tolerance * f.scale), None)
        if off_centre and not uniform:
            findings.require(f"scale_{method}", False)
            findings.diagnose("wrong_scale.mean", method=method, measured=off_centre.mean)

    # One method with the other's formula is no swap: the method is being ignored.
    swapped = sum("other" in (names or ()) for names, _ in mistakes.values()) == 2
    for names, evidence in mistakes.values():
        for name in ("wrong_scale",) if names is None else names:
            other = "methods_swapped" if swapped else "wrong_scale.same"
            findings.diagnose(other if name == "other" else name, None, **evidence)


def _peak(values: Array) -> float:
    return float(np.abs(values - values.mean()).max() / values.std())


def _name_formula(method: str, fits: list[Fit], uniform: bool) -> tuple[str, ...] | None:
    """The mistakes that explain these scales: none if they are right, None if no known formula gives them."""
    for power, slip in ((1, ()), (2, ("missing_sqrt",))):
        for names, scheme in FORMULAS[method].items():
            for reading in UNIFORM_READINGS if uniform else (1.0,):
                if _fits_scale(fits, [reading * std**power for std in schemes.scales(scheme, SIZES)]):
                    return slip + names
    return None


def _judge_draws(method: str, by_seed: dict[int, list[Matrix]], findings: Findings) -> list[Fit]:
    fits = []
    for seed, matrices in by_seed.items():
        draws = schemes.draw("normal:1", SIZES, "normal", seed)
        fits += [_fit(matrix, draws[matrix.layer]) for matrix in matrices]
    findings.require("draws", all(fit.right_draws for fit in fits))

    zero, one = by_seed.get(0, []), by_seed.get(1, [])
    if zero and one and _same_draws(zero[0], one[0]):
        findings.diagnose("seed_ignored")
    if len(zero) > 1 and _same_draws(zero[0], zero[1]):
        findings.diagnose("reseeded_each_layer")
    elif len(zero) > 1 and one and _same_draws(zero[1], one[0]):
        findings.diagnose("reseeded_each_layer.shifted")
    return fits
