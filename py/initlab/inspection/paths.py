"""The main path: the way from an input to an output that follows every skip and enters no branch."""

import math
from itertools import pairwise
from typing import NamedTuple

from initlab.inspection.trace import Step, Trace, ancestors

NEGLIGIBLE = 1e-3  # a term this much smaller than another of its sum does not carry the signal
SUMS = {"add", "sub", "rsub", "addcmul", "lerp"}
ELEMENTWISE = SUMS | {"mul", "div", "where", "maximum", "minimum"}
JOINS = {"cat", "concat", "concatenate", "stack"}
LAYERS = {"matrix", "norm", "activation", "skip"}


def link(step: Step) -> None:
    """Choose the operand that the main path comes through."""
    step.depth = max((parent.depth for parent in step.parents), default=0) + (step.kind == "matrix")
    signals = [parent for parent in step.parents if parent.carries]
    if step.operation in ELEMENTWISE:  # a smaller operand is broadcast: a gate, a mask or a condition
        signals = [signal for signal in signals if signal.count == step.count] or signals
    if step.operation in SUMS and signals:
        largest = max(signal.rms or 0.0 for signal in signals)
        loud = [signal for signal in signals if (signal.rms or 0.0) >= NEGLIGIBLE * largest] or signals
    else:
        loud = signals
    if loud:
        deepest = max(loud, key=lambda signal: signal.depth)
        if step.operation in ELEMENTWISE | JOINS:
            skips = (signal for signal in loud if signal.source is deepest.source)
            step.trunk = min(skips, key=lambda signal: (signal.depth, signal.index))
        elif values := _attended(step, loud):  # across two inputs, the path stays with the one that asks
            step.trunk = values if values.source is loud[0].source else loud[0]
        else:  # a graph's adjacency matrix is passed over
            step.trunk = loud[0] if loud[0].depth or step.kind == "matrix" else deepest
        same = [signal for signal in signals if signal.source is step.trunk.source]
        if step.operation in SUMS and any(signal.depth > step.trunk.depth for signal in same):
            step.kind = "skip"
    step.source = step.trunk.source if step.trunk else step.parents[0].source if step.parents else step
    step.carries = step.rms is not None and (step.trunk is not None or step.kind in ("input", "embedding"))
    step.carries |= step.kind == "matrix" and bool(step.parents)  # as after a one-hot code


def _attended(step: Step, signals: list[Step]) -> Step | None:
    """The values, if this step is attention. The signal goes through them, and the rest only weighs it."""
    if step.operation == "scaled_dot_product_attention":
        return signals[:3][-1]
    weights = signals[0]
    while weights.trunk and weights.operation in ("dropout", "to", "type_as"):
        weights = weights.trunk
    return signals[-1] if weights.operation == "softmax" else None


class Point(NamedTuple):
    step: Step
    factor: float


class Path:
    """The steps from an input to `end`. Its `body` stops before the head: the last matrix or norm."""

    def __init__(self, end: Step) -> None:
        steps = [end]
        while trunk := steps[-1].trunk:
            steps.append(trunk)
        self.steps = steps[::-1]
        last = next((step for step in steps if step.kind in ("matrix", "norm", "skip")), None)
        self.head = last if last and last.kind != "skip" else None
        self.body = self.steps[: self.steps.index(self.head)] if self.head else self.steps
        first = next((i for i, step in enumerate(self.steps) if step.kind in LAYERS), len(self.steps))
        self.start = self.steps[max(first - 1, 0)]
        self.next = dict(pairwise(self.steps))

    def layer_after(self, step: Step) -> Step | None:
        while (following := self.next.get(step)) and following.kind not in LAYERS:
            step = following
        return following

    def _judged(self, step: Step) -> bool:
        """A norm forgives the scale of the layer before it; a bounded function is judged by saturation."""
        after = self.layer_after(step)
        forgiven = after and (after.kind == "norm" or (after.units and after.units.saturated is not None))
        return step.kind == "skip" or (step.kind in LAYERS and not forgiven)

    def sizes(self, with_head: bool = False) -> list[Point]:
        """The signal's RMS at each layer, with what pooling did to it taken out."""
        points, pooled = [], 1.0
        for before, step in pairwise(self.steps if with_head else self.body):
            if step.kind == "pool" and step.rms and before.rms:
                pooled *= step.rms / before.rms
            elif step.kind == "norm":
                pooled = 1.0
            if step.rms is not None and self._judged(step):
                points.append(Point(step, step.rms / pooled))
        return points

    def gradients(self) -> list[Point]:
        """From the head back: the gradient's length at each layer, over its length before the head."""
        reached = [(step, step.gradient) for step in reversed(self.body) if step.gradient is not None]
        points, factor = [], 1.0
        for (later, start), (step, length) in pairwise(reached):
            if not 0 < start < math.inf:
                break
            # Pooling spreads the gradient thin, and a patch that joins a class token gets only a part of it.
            joined = later.operation in JOINS and len(later.parents) == 1
            factor *= 1.0 if later.kind == "pool" or joined else length / start
            if self._judged(step):
                points.append(Point(step, factor))
        return points


def main_paths(trace: Trace) -> list[Path]:
    """One to each output, deepest first; then one through each other input's own layers, as in an encoder."""
    paths = [Path(end) for end in sorted(trace.ends, key=lambda end: -end.depth)]
    covered = {path.steps[-1].source for path in paths}
    used, mixed = ancestors(trace.ends), set()
    deepest: dict[Step | None, Step] = {}
    for step in trace.steps:
        if any(p in mixed or p.source is not step.source for p in step.parents if p.carries and p.depth):
            mixed.add(step)
        elif step in used and step.carries and step.source not in covered:
            deepest[step.source] = max(step, deepest.get(step.source, step), key=lambda end: end.depth)
    return paths + [Path(end) for end in deepest.values() if end.depth]
