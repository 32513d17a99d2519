"""Luck against design: how the signal varies from one seed to the next."""

import numpy as np

from initlab.analysis.measure import HUGE, finite, rms
from initlab.analysis.verdict import Signal, is_stable, measured_signal
from initlab.settings.table import Settings
from initlab.types import Json


class Band:
    """One method's signal over the seeds `seed`, `seed + 1`, …, gathered one seed at a time."""

    def __init__(self, settings: Settings, method: str) -> None:
        self.settings, self.method = settings, method
        self.signals: list[Signal] = []

    def add_seed(self) -> None:
        seed = self.settings.seed + len(self.signals)
        self.signals.append(measured_signal(self.settings._replace(seed=seed), self.method))

    def as_json(self) -> Json:
        stable = sum(is_stable(signal, self.settings.layers) for signal in self.signals)
        spread = {name: self._spread(name) for name in ("activations", "gradients")}
        return {"seeds": len(self.signals), "stable": stable, **spread}

    def _spread(self, quantity: str) -> Json:
        """By layer: the 5%, 50% and 95% points of the RMS, and the root of the mean of its square."""
        sizes = np.sort(np.minimum([getattr(signal, quantity) for signal in self.signals], HUGE), axis=0)
        last = len(sizes) - 1
        rows = {
            name: sizes[round(share * last)]
            for name, share in (("low", 0.05), ("median", 0.5), ("high", 0.95))
        }
        rows["mean"] = np.array([rms(layer) for layer in sizes.T])
        return {name: [finite(size) for size in row.tolist()] for name, row in rows.items()}
