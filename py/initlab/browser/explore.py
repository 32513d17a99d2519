"""The calls behind Explore."""

import io
import json
from time import perf_counter
from typing import Any

import numpy as np

from initlab.analysis import network
from initlab.analysis.band import Band
from initlab.analysis.probe import run_probe
from initlab.browser import frames
from initlab.browser.calls import Part
from initlab.settings.table import read
from initlab.types import Json

BAND_SEEDS = 100


class Calls(Part):
    bands: list[Band]

    def probe(self, values: dict[str, str]) -> Json:
        settings, heat_maps = read(values), []
        ticks = 2 * (len(settings.layers) - 1) * len(settings.method) + 1
        done, told = 0, perf_counter()

        def tick() -> None:
            nonlocal done, told
            done += 1
            if perf_counter() - told > 0.2:
                told = perf_counter()
                self.progress(done / ticks)

        report = run_probe(settings, tick, lambda net: heat_maps.append(frames.heat_maps(net)))
        return {"report": report, "heat_maps": heat_maps}

    def start_band(self, values: dict[str, str]) -> None:
        settings = read(values)
        self.bands = [Band(settings, method) for method in settings.method]

    def grow_band(self, tell: bool) -> Json:
        """Add a seed for every method. The bands come back if `tell` is set, and at the end."""
        for band in self.bands:
            band.add_seed()
        seeds = len(self.bands[0].signals)
        done = seeds >= BAND_SEEDS
        return {"done": done, "bands": [band.as_json() for band in self.bands] if tell or done else None}

    def npz(self, values_json: str, method: str) -> bytes:
        """The starting weights. np.load gives them back in order, as W1, W2, …"""
        settings, file = read(json.loads(values_json)), io.BytesIO()
        weights = network.build(settings, method, network.probe_batch(settings)[0]).weights
        named: dict[str, Any] = {f"W{layer}": w for layer, w in enumerate(weights, 1)}
        np.savez(file, **named)
        return file.getvalue()
