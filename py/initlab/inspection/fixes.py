"""The `torch.nn.init` lines that mend a fault. They name each parameter, and so touch nothing else."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from initlab.inspection.paths import Path
from initlab.inspection.trace import Parameter, Step, Trace, Weight

NEAR = 1.1  # a std within this factor of the right one is left alone
SIGMOID_GAIN = 4.0  # makes up for a slope of 1/4; too much for a layer that is saturated already
GENTLE_LAYERS = 10
NORM_FLOOR = 0.01  # below this RMS a norm's ε, usually 1e-5, starts to outweigh the signal


class Fix(NamedTuple):
    parameter: Parameter
    function: str
    arguments: str = ""

    @property
    def module(self) -> str:
        return self.parameter.module


def _normal(weight: Weight, std: float) -> list[Fix]:
    return [Fix(weight.parameter, "normal_", f", std={std:.3g}")] if weight.direct else []


def _gain(layer_after: Step | None) -> float:
    """ReLU and its kin pass on half of the variance. Other functions, and none, have slope 1 near zero."""
    units = layer_after.units if layer_after else None
    halves = units and units.saturated is None and units.function not in ("elu", "celu", "selu")
    return math.sqrt(2) if halves else 1.0


def _with_gain(weight: Weight, gain: float) -> list[Fix]:
    if weight.direct and weight.fans.usual and gain != SIGMOID_GAIN:
        return [
            Fix(weight.parameter, "kaiming_normal_", f', nonlinearity="{"relu" if gain > 1 else "linear"}"')
        ]
    return _normal(weight, gain / math.sqrt(weight.fans.fan_in))


def _excess(weight: Weight, gain: float) -> float:
    """The weights' size over the size that keeps the signal's."""
    return (weight.values["rms"] or 0.0) * math.sqrt(weight.fans.fan_in) / gain


def _activation_after(layer: Step, steps: list[Step]) -> Step | None:
    for step in steps:
        if step.trunk is layer:
            if step.kind in ("activation", "matrix"):
                return step
            layer = step
    return None


def rescale(layer: Step, trace: Trace) -> list[Fix]:
    gain = _gain(_activation_after(layer, trace.steps))
    return [fix for weight in layer.weights for fix in _with_gain(weight, gain)]


def afresh(parameter: Parameter, trace: Trace) -> list[Fix]:
    """A sound start for a parameter that has none."""
    if parameter.buffer:
        start = {"running_mean": "zeros_", "running_var": "ones_"}.get(parameter.name.rpartition(".")[2])
        return [Fix(parameter, start)] if start else []
    for step in trace.steps:
        own = (weight.direct and weight.parameter is parameter for weight in step.weights)
        if step.kind == "matrix" and any(own):
            return [fix for fix in rescale(step, trace) if fix.parameter is parameter]
    if parameter.is_bias:
        return [Fix(parameter, "zeros_")]
    return [Fix(parameter, "ones_") if len(parameter.shape) < 2 else Fix(parameter, "normal_", ", std=0.02")]


def revive(layer: Step, trace: Trace) -> list[Fix]:
    """Units die of a bias that outweighs their inputs, or else of their weights."""
    if layer.bias and layer.bias_mean < -(layer.rms or 0.0) / 2:
        return [Fix(layer.bias, "zeros_")]
    return [Fix(layer.scale, "ones_")] if layer.scale else rescale(layer, trace)


def calm(layer: Step, trace: Trace) -> list[Fix]:
    """For a layer that drives a bounded function into its flat ends."""
    mend = rescale(layer, trace) if any(_excess(weight, 1.0) > NEAR for weight in layer.weights) else []
    return [*mend, Fix(layer.bias, "zeros_")] if layer.bias and abs(layer.bias_mean) > 1 else mend


def soften(head: Step, logit_std: float) -> list[Fix]:
    weight = head.weights[0]
    return _normal(weight, min((weight.values["rms"] or 0.0) / logit_std, weight.fans.fan_in**-0.5))


def _matrices(path: Path, steps: list[Step]) -> Iterator[tuple[Step, Weight, float]]:
    """The weights whose scale matters, each with its right gain."""
    for step in steps:
        after = path.layer_after(step)
        if step.kind == "matrix" and not (after and after.kind == "norm" and (step.rms or 0) > NORM_FLOOR):
            gain = SIGMOID_GAIN if after and after.operation == "sigmoid" else _gain(after)
            yield from ((step, weight, gain) for weight in step.weights)


def enlarge(path: Path) -> list[Fix]:
    hidden = path.steps if path.head and path.layer_after(path.head) else path.body
    small = [(w, gain) for _, w, gain in _matrices(path, hidden) if _excess(w, gain) < 1 / NEAR]
    scales = [Fix(step.scale, "ones_") for step in path.body if step.scale and (step.rms or 0) < 0.5]
    return [fix for weight, gain in small for fix in _with_gain(weight, gain)] + scales


def may_not_suffice(trace: Trace) -> bool:
    """Near zero these have a slope of at most 1/2, so that a deep stack can fade at any sound scale."""
    gentle = sum(step.operation in ("sigmoid", "silu", "gelu") for step in trace.steps)
    return gentle > GENTLE_LAYERS and not any(step.kind in ("skip", "norm") for step in trace.steps)


def _branch(skip: Step, on_path: set[Step]) -> list[Step]:
    """The steps that `skip` adds to the main path, last first."""
    steps, waiting = set(), list(skip.parents)
    while waiting:
        step = waiting.pop()
        if step not in on_path and step not in steps and step.source is skip.source:
            steps.add(step)
            waiting += step.parents
    return sorted(steps, key=lambda step: -step.index)


def shrink(path: Path) -> list[Fix]:
    """Bring large weights to size, and end each of N branches 1/√N smaller, as GPT-2 does."""
    skips, on_path, mend = [step for step in path.steps if step.kind == "skip"], set(path.steps), []
    for _, weight, gain in _matrices(path, path.steps):
        mend += _with_gain(weight, gain) if _excess(weight, gain) > NEAR else []
    for skip in skips:
        last, *inner = [step for step in _branch(skip, on_path) if step.weights or step.scale] or [skip]
        for weight in (weight for step in reversed(inner) for weight in step.weights):
            mend += _with_gain(weight, 1.0) if _excess(weight, math.sqrt(2)) > NEAR else []
        for weight in last.weights:
            gain = 1 / math.sqrt(len(skips)) if weight is last.weights[-1] else 1.0
            if _excess(weight, gain) > NEAR:
                mend += _normal(weight, gain / math.sqrt(weight.fans.fan_in))
        mend += [Fix(last.scale, "zeros_")] if last.scale else []
    return mend


def _quoted(text: str) -> str:
    return f'"{text}"' if re.fullmatch(r"[\w.]*", text) else repr(text)


def as_code(fixes: Iterable[Fix]) -> str | None:
    """One line for each parameter, or for each run of them whose names differ in one number."""
    runs: dict[tuple[str, str, str, str], list[int]] = {}
    for fix in {fix.parameter: fix for fix in fixes}.values():
        name = fix.parameter.name
        numbered = re.fullmatch(r"((?:\w+\.)*?)(0|[1-9][0-9]*)((?:\.\w+)+)", name, re.ASCII)
        before, number, after = numbered.groups() if numbered else (name, "", "")
        getter = "get_buffer" if fix.parameter.buffer else "get_parameter"
        key = (before, after, f"torch.nn.init.{fix.function}(model.{getter}(", f"){fix.arguments})")
        runs.setdefault(key, []).extend([int(number)] if number else [])
    lines = []
    for (before, after, opening, closing), numbers in runs.items():
        if len(numbers) < 2:
            lines.append(opening + _quoted(before + "".join(map(str, numbers)) + after) + closing)
            continue
        numbers.sort()
        even = range(numbers[0], numbers[-1] + 1, numbers[1] - numbers[0])
        over = even if len(numbers) > 3 and list(even) == numbers else tuple(numbers)
        lines.append(f'for i in {over}: {opening}f"{before}{{i}}{after}"{closing}')
    return "\n".join(lines) or None
