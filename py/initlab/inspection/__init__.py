"""Does a real model start well? `pytorch/` traces one step of it; the rest judges the trace and shows it."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from initlab.inspection.describe import describe
from initlab.inspection.display import Inspection
from initlab.messages import LANGUAGES

if TYPE_CHECKING:
    import torch


def inspect(
    model: "torch.nn.Module",
    inputs: object,
    *,
    loss: "Callable[[Any], torch.Tensor] | None" = None,
    seed: int = 0,
    lang: str = "en",
) -> Inspection:
    """Run `model` once forward and once backward, and report how it starts. It is left as it was.

    `inputs` is one argument, a tuple of arguments or a dict of keyword arguments. `loss` takes what the
    model returns and gives one number; without it the gradient at the output is random. `seed` fixes that
    gradient and dropout. `lang` is the language that the report shows itself in. See docs/inspect.md.
    """
    if lang not in LANGUAGES:
        raise ValueError(f"lang is one of {', '.join(LANGUAGES)}, not {lang!r}.")
    if find_spec("torch") is None:
        raise ModuleNotFoundError("inspect needs PyTorch: install initlab's extra [torch].", name="torch")
    from initlab.inspection.pytorch.passes import trace

    return Inspection(describe(trace(model, inputs, loss, seed), lang))
