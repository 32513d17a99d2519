"""One forward and one backward pass of a borrowed model."""

import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack, nullcontext
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor, nn

from initlab.inspection.pytorch import reduce
from initlab.inspection.pytorch.loan import Loan, seeded
from initlab.inspection.pytorch.modules import ModuleWatcher
from initlab.inspection.pytorch.nests import map_tensors, tensors_in
from initlab.inspection.pytorch.origins import Origin
from initlab.inspection.pytorch.tracer import Tracer
from initlab.inspection.trace import Parameter, Step, Trace, ancestors

HALF_SCALE = 2.0**-6  # a weight's gradient sums over the batch, and float16 ends at 65,504


def trace(model: nn.Module, inputs: object, loss: Callable[[Any], Tensor] | None, seed: int) -> Trace:
    _refuse_unready(model, inputs)
    devices = {tensor.device for tensor in (*model.parameters(), *tensors_in(inputs))}
    with ExitStack() as stack:
        stack.enter_context(torch.inference_mode(False))
        stack.enter_context(torch.enable_grad())
        if "torch._dynamo" in sys.modules:  # or nothing can have been compiled, and the import is slow
            stack.enter_context(torch.compiler.set_stance("force_eager"))
        stack.enter_context(seeded(seed, devices))
        loan = stack.enter_context(Loan(model))
        tracer = Tracer(Trace(type(model).__name__, []), loan)
        _enrol(model, tracer)
        output = _forward(model, inputs, tracer)
        ends = _ends(output, tracer)
        if loss:
            with nullcontext() if ends else tracer:  # the loss may be the only way into an opaque output
                roots, gradients = [_one_number(loss(output))], None
            ends = ends or _ends(roots, tracer)
        else:
            roots = [tensor for tensor in ends.values() if tensor.requires_grad]
            if any(root.dtype == torch.float16 for root in roots):
                tracer.gradient_scale = HALF_SCALE
            gradients = [_random_like(root).mul_(tracer.gradient_scale) for root in roots]
        del output, ends
        loan.before_backward(roots)
        torch.autograd.backward(roots, gradients)
    return tracer.trace


def _refuse_unready(model: nn.Module, inputs: object) -> None:
    if not isinstance(model, nn.Module):
        raise TypeError(f"inspect takes a torch.nn.Module, not {model!r:.60}.")
    if any(isinstance(module, torch.jit.ScriptModule) for module in model.modules()):
        raise TypeError("TorchScript hides its operations. Inspect the model before it is scripted.")
    for name, tensor in (*model.named_parameters(), *model.named_buffers()):
        if nn.parameter.is_lazy(tensor):
            raise ValueError(f"{name} is lazy and has no numbers yet. Call the model once, then inspect it.")
        if tensor.is_meta:
            raise ValueError(f"{name} is on the meta device. Call to_empty() and initialise it first.")
    if hasattr(inputs, "__array__") and not isinstance(inputs, Tensor):
        raise TypeError("inputs is an array, not a tensor. Pass torch.as_tensor(inputs, dtype=...).")


def _enrol(model: nn.Module, tracer: Tracer) -> None:
    def take_gradient(parameter: Parameter, tensor: Tensor) -> None:
        """It is dropped at once, so that the gradients of all the weights are never held together."""
        if (gradient := tensor.grad) is not None:
            values = gradient.to_dense() if gradient.is_sparse else gradient
            parameter.gradient, tensor.grad = reduce.summary(values, 1 / tracer.gradient_scale), None

    for name, tensor in (*model.named_parameters(), *model.named_buffers()):
        if reduce.is_real(tensor):
            tracer.trace.parameters.append(parameter := tracer.origins.enrol(name, tensor))
            if tensor.requires_grad:
                tensor.register_post_accumulate_grad_hook(partial(take_gradient, parameter))


def _forward(model: nn.Module, inputs: object, tracer: Tracer) -> Any:
    @cache  # one tensor given twice stays one tensor, as attention's `query is key` asks
    def admit(tensor: Tensor) -> Tensor:
        copy = tensor.detach().clone()  # the model may change it in place
        copy = copy.requires_grad_().clone() if tensor.requires_grad else copy
        tracer.origins[copy] = Origin(tracer.add_step("input", "input", [], copy))
        return copy

    watcher = ModuleWatcher(model, tracer)
    given = map_tensors(admit, dict(inputs) if isinstance(inputs, Mapping) else inputs)
    with tracer:
        if isinstance(given, dict):
            output = model(**given)
        else:
            output = model(*given) if isinstance(given, tuple) else model(given)
    watcher.active = False
    return output


def _ends(output: Any, tracer: Tracer) -> dict[Step, Tensor]:
    """An output that another is made from, such as a hidden state, gets its gradient through that one."""
    found = ((tracer.origins[tensor].step, tensor) for tensor in tensors_in(output))
    outputs = {step: tensor for step, tensor in found if step and step.carries and reduce.is_real(tensor)}
    inner = ancestors(outputs)
    ends = {step: tensor for step, tensor in outputs.items() if step not in inner}
    tracer.trace.ends = list(ends)
    return ends


def _one_number(loss: object) -> Tensor:
    if not isinstance(loss, Tensor) or loss.numel() != 1:
        got = f"shape {list(loss.shape)}" if isinstance(loss, Tensor) else type(loss).__name__
        raise ValueError(f"loss must return a tensor of one number, not {got}.")
    if not loss.requires_grad:
        raise ValueError("loss returned a number that has no gradient: it is detached from the model.")
    return loss


def _random_like(output: Tensor) -> Tensor:
    """One number is a loss that the model worked out itself."""
    return torch.randn_like(output) if output.dim() else torch.ones_like(output)
