"""The order of the lessons in the page, and what each one opens on."""

from typing import NamedTuple


class Step(NamedTuple):
    answer: int | None = None  # the right one of the three guesses that its words offer
    figure: str | None = None
    quantity: str | None = None
    run: int | None = None  # whose weights the drawn network shows


# These two steps have a view of their own, and no network to set.
OWN_VIEWS = ("neuron", "exercise")

CHAPTERS = {
    "scale": {
        "neuron": Step(1),
        "first": Step(2, "network"),
        "scale": Step(0, "distributions"),
        "xavier_tanh": Step(1, "depth"),
        "relu_two": Step(2, "network", run=1),
        "no_sqrt": Step(2, "network", run=1),
        "wrong_fan": Step(0, "depth"),
        "symmetry": Step(1, "network", run=1),
        "exercise": Step(),
    },
    "depth": {
        "race_deep": Step(0),
        "race_shallow": Step(2),
        "race_symmetry": Step(1),
        "torch_default": Step(1, "depth"),
        "narrow_deep": Step(0, "depth"),
    },
    "today": {
        "norm_forgives": Step(1, "network", run=1),
        "batch_norm_gradient": Step(2, "depth"),
        "skip_doubles": Step(2, "network"),
        "race_skips": Step(0),
        "gpt2_scale": Step(0, "distributions", "preactivations"),
        "conv_fan_in": Step(2, "network"),
        "attention_scale": Step(1, "attention"),
        "first_loss": Step(2, "loss"),
    },
}
