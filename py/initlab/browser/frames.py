"""What the page draws beside the reports: heat maps, decision boundaries and guesses, as small byte grids."""

from binascii import b2a_base64

import numpy as np

from initlab.analysis.measure import measure_layers
from initlab.analysis.network import Network
from initlab.numerics.arrays import Array
from initlab.training import race as training
from initlab.training.race import Learner, Race
from initlab.types import Json

CORNER = 32  # a heat map shows at most this many rows and columns
GRID, REACH = 40, 2.6  # the decision boundary: cells a side, and the distance from the centre to an edge
GUESSES = 12


def _grid(values: Array, peak: float) -> Json:
    """Values from -peak to peak, as signed bytes in base 64."""
    cells = np.rint(values / peak * 127) if 0 < peak < np.inf else np.zeros_like(values)
    cells[np.isnan(cells)] = 0
    text = b2a_base64(cells.astype(np.int8).tobytes(), newline=False).decode()
    return {"shape": list(values.shape), "peak": peak if peak < np.inf else None, "cells": text}


def heat_maps(network: Network) -> list[Json]:
    corners = [w[:CORNER, :CORNER] for w in network.weights]
    return [_grid(corner, float(np.abs(corner).max())) for corner in corners]


def samples(race: Race) -> Json:
    """The test data to draw under each method's answers."""
    data = race.data
    if data.test_x.shape[1] == 2:
        return {"reach": REACH, "points": np.round(data.test_x, 3).tolist(), "labels": data.test_y.tolist()}
    return {
        "images": data.raw_test_x[:GUESSES].astype(int).tolist(),
        "labels": data.test_y[:GUESSES].tolist(),
    }


def _answers(race: Race, learner: Learner) -> Json:
    if race.data.test_x.shape[1] != 2:
        outputs = learner.network.predict(race.data.test_x[:GUESSES])
        return {"guesses": outputs.argmax(axis=1).tolist()}
    axis = (np.arange(GRID) + 0.5) / GRID * 2 * REACH - REACH
    points = np.column_stack([np.tile(axis, GRID), np.repeat(-axis, GRID)])  # row by row, from the top
    chance = np.exp(training.log_probabilities(learner.network.predict(points))[:, 1])
    return {"boundary": _grid((2 * chance - 1).reshape(GRID, GRID), 1.0)}


@np.errstate(all="ignore")
def frame(race: Race) -> Json:
    """Every network as it is now, measured on the first batch so that frames can be compared."""
    inputs, labels = race.data.train_x[race.first_batch], race.data.train_y[race.first_batch]

    def measure(network: Network) -> list[Json]:
        _, loss_gradient = training.cross_entropy(network.predict(inputs), labels)
        return measure_layers(network, inputs, loss_gradient)

    runs = [
        {
            "method": learner.method,
            "layers": measure(learner.network),
            "heat_maps": heat_maps(learner.network),
            **learner.symmetry(),
            **_answers(race, learner),
        }
        for learner in race.learners
    ]
    return {"step": race.step, "runs": runs}
