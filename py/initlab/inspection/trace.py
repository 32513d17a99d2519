"""The record of one forward and one backward pass: plain numbers, and no tensor."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from initlab.numerics.summaries import Summary

Kind = Literal["input", "embedding", "matrix", "norm", "activation", "skip", "pool", "other"]


@dataclass(eq=False)
class Parameter:
    """A parameter or a buffer. A shared one appears once, under its first name."""

    name: str
    shape: list[int]
    trainable: bool
    buffer: bool
    finite: bool
    values: Summary
    gradient: Summary | None = None

    @property
    def module(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def is_bias(self) -> bool:
        return "bias" in self.name.rpartition(".")[2]


class Fans(NamedTuple):
    fan_in: float
    fan_out: float
    usual: bool = False  # whether torch.nn.init reads this fan-in from the shape


@dataclass
class Weight:
    """A matrix or kernel as one operation uses it: a tied one has other fans in each place."""

    parameter: Parameter
    direct: bool  # False if it is computed from the parameter, as with weight normalisation
    fans: Fans
    values: Summary
    equal_units: bool = False  # every output has the same weights
    equal_inputs: bool = False  # every input has the same weights


class Units(NamedTuple):
    """What an activation function does to its units."""

    function: str
    number: int
    dead: float
    saturated: float | None  # None for a function that has no flat ends
    varying: float | None = None


@dataclass(eq=False)
class Step:
    """A tensor that the forward pass made, and the operation that made it."""

    index: int
    operation: str
    kind: Kind
    module: str
    shape: list[int]
    parents: list["Step"]  # the operands that depend on the model's inputs
    trunk: "Step | None" = None  # the one of them that is on the main path
    source: "Step | None" = None  # the input that the trunks lead back to
    depth: int = 0  # matrices on the longest way from an input
    carries: bool = False  # a real-valued signal, and not a mask or an index
    rms: float | None = None
    has_nan: bool = False
    gradient: float | None = None  # its length
    weights: list[Weight] = field(default_factory=list)
    scale: Parameter | None = None  # of a norm
    bias: Parameter | None = None
    bias_mean: float = 0.0
    unit_axis: int = -1
    spread: float | None = None  # of a matrix's output: the std across its units
    units: Units | None = None
    outputs: Summary | None = None  # histograms are made only for the steps that a `Call` shows
    gradients: Summary | None = None

    @property
    def parameters(self) -> list[Parameter]:
        """Those that set the size of what it makes."""
        return [weight.parameter for weight in self.weights] + ([self.scale] if self.scale else [])

    @property
    def count(self) -> int:
        return math.prod(self.shape)


@dataclass
class Call:
    """A row of the report."""

    name: str
    type: str
    shape: list[int]
    step: Step | None
    own: bool = True  # False if it only passes on another call's output, as Identity does


@dataclass
class Trace:
    model: str
    parameters: list[Parameter]
    steps: list[Step] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    ends: list[Step] = field(default_factory=list)  # the outputs that no other output is made from
    zero_products: list[tuple[Step | None, list[Parameter]]] = field(default_factory=list)
    fresh_norms_trained: bool = False
    smallest_batch: float = math.inf  # the fewest values from which a batch norm took a mean


def ancestors(steps: Iterable[Step]) -> set[Step]:
    """Every step that one of these is made from."""
    found: set[Step] = set()
    waiting = [parent for step in steps for parent in step.parents]
    while waiting:
        if (step := waiting.pop()) not in found:
            found.add(step)
            waiting += step.parents
    return found
