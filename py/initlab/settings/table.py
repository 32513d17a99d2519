"""The settings. Each has one name in links, flags and Python, one default and one reader."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from initlab.data.datasets import DATASETS
from initlab.init.distributions import DISTRIBUTIONS
from initlab.init.schemes import SCHEMES, weight_count
from initlab.layers.activations import ACTIVATIONS
from initlab.limits import LIMITS
from initlab.messages import SettingError
from initlab.numerics.optimizers import OPTIMIZERS
from initlab.settings import readers
from initlab.types import Json


class Settings(NamedTuple):
    """Links leave defaults out, so a default is part of the link format and never changes."""

    layers: tuple[int, ...] = (64,) + (80,) * 14 + (10,)
    method: tuple[str, ...] = ("he", "xavier")
    distribution: str = "normal"
    gain: float = 1.0
    bias_std: float = 0.0
    activation: str = "relu"
    seed: int = 0
    batch: int = 256
    dataset: str = "digits"
    steps: int = 1000
    lr: float = 0.002
    momentum: float = 0.9
    optimizer: str = "sgd"

    def as_json(self, names: Iterable[str]) -> Json:
        """For a report. The seed is text, since JavaScript would round one above 2^53."""
        special = {"layers": list(self.layers), "method": list(self.method), "seed": str(self.seed)}
        return {name: special.get(name, getattr(self, name)) for name in names}

    def as_text(self) -> dict[str, str]:
        """For a link."""
        texts = {
            k: readers.real_text(v) if isinstance(v, float) else str(v) for k, v in self._asdict().items()
        }
        return texts | {"layers": readers.layers_text(self.layers), "method": ",".join(self.method)}


TRAIN_SETTINGS = Settings._fields
PROBE_SETTINGS = TRAIN_SETTINGS[: TRAIN_SETTINGS.index("dataset")]


def _method(text: str) -> str:
    name, colon, value = text.partition(":")
    name = readers.name(name, SCHEMES)
    scheme = SCHEMES[name]
    if scheme.scale:
        if colon:
            raise SettingError("takes_no_value", method=name)
        return name
    if not value.strip():
        raise SettingError("needs_value", method=name, example=scheme.example)
    low = -LIMITS["scale"] if scheme.distribution == "constant" else 0
    return f"{name}:{readers.real_text(readers.real(value, low, LIMITS['scale']))}"


def _methods(value: object) -> tuple[str, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        value = ";".join(map(str, value))
    text = re.sub(r"\s*:\s*", ":", readers.clean(value))
    # A comma before a digit is a decimal comma: "he,normal:0,01".
    parts = re.split(r"(?:[;\s\[\]'\"]|[,+](?!\d))+", text)
    methods = tuple(dict.fromkeys(_method(part) for part in parts if part))
    if not 1 <= len(methods) <= LIMITS["methods"]:
        raise SettingError("method_count", limit=LIMITS["methods"])
    return methods


CHOICES = {
    "distribution": list(DISTRIBUTIONS),
    "activation": list(ACTIVATIONS),
    "dataset": list(DATASETS),
    "optimizer": list(OPTIMIZERS),
}
_scale = partial(readers.real, low=0, high=LIMITS["scale"])
READERS: dict[str, Callable[[object], Any]] = {
    "layers": readers.layers,
    "method": _methods,
    "gain": _scale,
    "bias_std": _scale,
    "seed": partial(readers.whole, low=0),
    "batch": partial(readers.whole, low=1, high=LIMITS["batch"]),
    "steps": partial(readers.whole, low=1, high=LIMITS["steps"]),
    "lr": _scale,
    "momentum": partial(readers.real, low=0, high=0.9999),
    **{name: partial(readers.name, choices=choices) for name, choices in CHOICES.items()},
    # Options of one command each, which no link holds.
    "seeds": partial(readers.whole, low=0, high=LIMITS["seeds"]),
    "timeout": partial(readers.real, low=0.1, high=3600),
    "jobs": partial(readers.whole, low=1, high=256),
}


def read_one(name: str, value: object) -> Any:
    try:
        return READERS[name](value)
    except SettingError as error:
        error.setting = name
        raise


def read(values: Mapping[str, object], names: tuple[str, ...] = TRAIN_SETTINGS) -> Settings:
    """Settings from what a user typed or passed. Those left out take their defaults."""
    for name in values:
        if name not in names:
            raise SettingError("unknown_name", name, value=name, choices=", ".join(names))
    return within_limits(Settings(**{name: read_one(name, value) for name, value in values.items()}))


def within_limits(settings: Settings) -> Settings:
    refuse_above("weights", weight_count(settings.layers), "layers")
    refuse_above("activations", settings.batch * sum(settings.layers), "batch")
    return settings


def refuse_above(limit: str, amount: int, setting: str) -> None:
    if amount > LIMITS[limit]:
        raise SettingError(f"too_many_{limit}", setting, amount=amount, limit=LIMITS[limit])
