"""Reads the page's settings, and says what a run would take."""

from initlab.browser.calls import Part
from initlab.init import schemes
from initlab.limits import LIMITS
from initlab.messages import SettingError
from initlab.settings.table import Settings, read, read_one
from initlab.training.race import trainable
from initlab.types import Json

# Costs are in multiply-adds of the fast kernel, which does several billion a second.
DRAW_COST, STATISTICS_COST, QR_COST = 300, 600, 15
HEAVY_COST, HEAVY_BYTES = 8e9, 2**27  # past either, a run gets a worker of its own
QUICK_BAND_COST = 1.5e9  # below this, the band over seeds starts by itself


class Calls(Part):
    def plan(self, values: dict[str, str], view: str, lenient: bool = False) -> Json:
        """Read the settings and say what a run would take. `lenient`, for a link, drops each bad value."""
        values, dropped = dict(values), []
        for name in list(values) if lenient else ():
            try:
                read_one(name, values[name])
            except SettingError as error:
                dropped.append(error.as_problem())
                del values[name]
        settings = read(values)
        weights = schemes.weight_count(settings.layers)
        activations = settings.batch * sum(settings.layers)
        largest = max(a * b for a, b in zip(settings.layers, settings.layers[1:], strict=False))
        memory = 8 * (weights + largest + 2 * activations)
        cost = sum(_cost(settings, method, weights, activations) for method in settings.method)
        problem = None
        if view == "train":
            memory += 8 * 6 * weights * len(settings.method)
            try:
                trainable(settings)
            except SettingError as error:
                problem = error.as_problem()
        return {
            "values": settings.as_text(),
            "layers": list(settings.layers),
            "weights": weights,
            "memory": memory,
            "dropped": dropped,
            "problem": problem,
            "ask": weights > LIMITS["ask_weights"],
            "heavy": cost > HEAVY_COST or memory > HEAVY_BYTES,
            "quick_band": cost < QUICK_BAND_COST,
        }


def _cost(settings: Settings, method: str, weights: int, activations: int) -> float:
    cost = weights * (3 * settings.batch + DRAW_COST) + activations * STATISTICS_COST
    if schemes.distribution_of(method, settings.distribution) == "orthogonal":
        cost += QR_COST * weights * sorted(settings.layers)[-2]
    return cost
