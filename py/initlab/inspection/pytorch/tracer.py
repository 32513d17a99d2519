"""Watches every tensor operation of the forward pass, and writes down what it made.

Hooks on modules would not do: a skip is a `+`, and many activations are a call of `F.relu`.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils.weak import WeakTensorKeyDictionary

from initlab.inspection import paths
from initlab.inspection.pytorch import reduce
from initlab.inspection.pytorch.fans import CONVOLUTIONS, EMBEDDINGS, MATRICES, layout
from initlab.inspection.pytorch.loan import Loan
from initlab.inspection.pytorch.nests import tensors_in
from initlab.inspection.trace import Call, Kind, Parameter, Step, Trace, Units, Weight

ACTIVATIONS = {
    *("relu", "relu6", "leaky_relu", "prelu", "elu", "celu", "selu", "gelu", "silu", "mish"),
    *("hardswish", "hardtanh", "softplus", "tanh", "sigmoid"),
}
NORMS = {"batch_norm", "layer_norm", "group_norm", "instance_norm", "rms_norm"}
# These hand on the numbers of their first operand, in another shape or type.
VIEWS = {
    *("view", "view_as", "reshape", "reshape_as", "flatten", "unflatten", "squeeze", "unsqueeze", "contiguous"),
    *("transpose", "permute", "movedim", "swapaxes", "t", "get", "getitem", "clone"),
    *("to", "type", "type_as", "float", "double", "half", "bfloat16"),
}
STRETCHES = {"expand", "expand_as", "broadcast_to"}
KEEP_ZERO_APART = paths.SUMS | paths.JOINS | {"where", "setitem", "copy"}


class Origin(NamedTuple):
    """What a tensor is made from."""

    step: Step | None = None  # set if it depends on the model's inputs
    parameter: Parameter | None = None  # set if it depends on parameters alone
    direct: bool = False
    zeroed_by: Parameter | None = None  # set if it is all zero because this parameter is


class Tracer(TorchFunctionMode):
    def __init__(self, trace: Trace, loan: Loan) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.trace, self.loan = trace, loan
        self.origins = WeakTensorKeyDictionary()
        self.modules = [""]  # the names of the modules that are running
        self.resting = False
        self.gradient_scale = 1.0

    @contextmanager
    def rest(self) -> Iterator[None]:
        """For our own arithmetic."""
        before, self.resting = self.resting, True
        try:
            yield
        finally:
            self.resting = before

    def step_of(self, tensor: Tensor) -> Step | None:
        return self.origins.get(tensor, Origin()).step

    def __torch_function__(
        self, func: Any, types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        options, name = kwargs or {}, getattr(func, "__name__", "")
        if self.resting or not (operands := list(tensors_in((args, options)))):
            return func(*args, **options)
        operation = name.strip("_")
        in_place = name.endswith("_") and not name.endswith("__")
        if name in ("__iadd__", "__isub__", "__imul__", "__itruediv__", "__idiv__"):
            operation, in_place = operation[1:], True
        written = operands[:1] if in_place or operation == "setitem" or func.__module__ == "torch.nn.init" else []
        for tensor in (*written, *tensors_in(options.get("out")), *(operands if options.get("max_norm") else ())):
            self.loan.before_write(tensor)
        if operation in ACTIVATIONS and args and reduce.is_real(args[0]) and self.step_of(args[0]):
            rest = [item.detach().float() if isinstance(item, Tensor) and args[0].element_size() < 4 else item for item in args[1:]]
            units = self.units(operation, lambda z: func(z, *rest, **options), args[0])
        else:
            units = None
        result = func(*args, **options)
        return self.record(operation, operands, written if result is None else result, (args, options), units, result)

    def units(self, name: str, function: Callable[[Tensor], Tensor], z: Tensor) -> Units:
        """The units lie along the axis that the last matrix made, if that can still be found."""
        layer = self.step_of(z)
        while layer and layer.kind != "matrix":
            layer = layer.trunk
        count = layer.shape[layer.unit_axis] if layer and layer.shape else 0
        axes = (layer.unit_axis if layer else -1, 1, -1)
        axis = next((axis for axis in axes if z.dim() > 1 and z.shape[axis] == count), -1)
        return reduce.units(name, function, z, axis)
