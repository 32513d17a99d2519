"""Each lesson's words, held against its own report."""

import numpy as np
import pytest

from initlab import probe, train
from initlab.analysis.start import started
from initlab.layers.base import Tape
from initlab.lessons import LESSONS
from initlab.settings.table import read
from tests.helpers import column

STABLE = {"forward": "stable", "backward": "stable"}


def runs(name, **changes):
    lesson = LESSONS[name]
    return (train if lesson.view == "train" else probe)(**lesson.settings | changes)["runs"]


def forward(run, field):
    return run["evidence"]["forward"]["params"][field]


def test_every_lesson_has_a_test_here():
    assert [name for name in LESSONS if f"test_{name}" not in globals()] == []


def test_first():
    he, xavier = runs("first")
    assert [run["layers"][0]["weights"]["theory"]["std"] for run in (he, xavier)] == pytest.approx([1, 1 / 3])
    assert he["verdict"] == xavier["verdict"] == STABLE


def test_scale():
    small, large = runs("scale")
    assert (small["verdict"]["forward"], large["verdict"]["forward"]) == ("vanishing", "saturated")
    assert forward(small, "factor") == pytest.approx(0.5, abs=0.05)
    assert forward(large, "percent") > 50


def test_xavier_tanh():
    xavier, lecun = runs("xavier_tanh")
    assert xavier["verdict"] == STABLE
    assert 0.8 < forward(xavier, "factor") < 1
    for ours, theirs in zip(xavier["layers"], lecun["layers"], strict=True):
        square = ours["shape"][0] == ours["shape"][1]
        assert (ours["weights"]["std"] == pytest.approx(theirs["weights"]["std"])) == square


def test_relu_two():
    he, lecun = runs("relu_two")
    assert he["verdict"] == STABLE
    assert forward(lecun, "factor") == pytest.approx(0.71, abs=0.03)
    assert 1 / 45 < forward(lecun, "total") < 1 / 20


def test_no_sqrt():
    he, slip = runs("no_sqrt")
    assert np.divide(column(he, "weights", "std"), column(slip, "weights", "std")) == pytest.approx(8)
    assert column(slip, "activations")[5] < 1e-5


def test_wrong_fan():
    he, slip = runs("wrong_fan")
    assert (he["verdict"], slip["verdict"]) == (STABLE, {"forward": "vanishing", "backward": "stable"})
    assert forward(slip, "factor") == pytest.approx(0.5, abs=0.05)
    he, slip = runs("wrong_fan", layers="32*4")
    assert column(he, "activations") == pytest.approx(column(slip, "activations"))


def test_symmetry():
    _, constant, zeros = runs("symmetry")
    assert constant["verdict"]["forward"] == zeros["verdict"]["forward"] == "symmetric"
    assert 0.5 < forward(constant, "total") < 2
    assert set(column(zeros, "activations", "state")) == {"zero"}
    network, inputs, _ = started(read(LESSONS["symmetry"].settings | {"method": constant["method"]}))
    for _, activations in network.forward(inputs, Tape()):
        assert np.ptp(activations, axis=1).max() < 1e-12


def test_torch_default():
    he, torch = runs("torch_default")
    assert (column(he, "weights", "std")[0] / column(torch, "weights", "std")[0]) ** 2 == pytest.approx(
        6, rel=0.04
    )
    assert forward(torch, "factor") == pytest.approx(0.41, abs=0.02)
    assert (he["verdict"], torch["verdict"]["forward"]) == (STABLE, "vanishing")


def test_narrow_deep():
    (he,) = runs("narrow_deep", seeds=500, batch=32)
    assert [layer["activations"]["theory"]["rms"] for layer in he["layers"][:-1]] == pytest.approx([1] * 49)
    assert (he["verdict"]["forward"], he["evidence"]["notes"]) == ("vanishing", ["unlucky"])
    band = he["band"]["activations"]
    assert [forward(he, "total"), band["median"][-2]] == pytest.approx([0.02, 0.02], abs=0.01)
    wide = runs("narrow_deep", seeds=20, **he["remedy"]["settings"], batch=16)[0]["band"]["activations"]
    assert wide["high"][-2] / wide["low"][-2] < band["high"][-2] / band["low"][-2] / 10


@pytest.mark.parametrize("seed", range(3))
def test_race_deep(seed):
    he, xavier = runs("race_deep", seed=seed)
    assert he["test_accuracy"] >= 0.93
    assert xavier["test_accuracy"] <= 0.5


@pytest.mark.parametrize("seed", range(3))
def test_race_shallow(seed):
    he, xavier = runs("race_shallow", seed=seed)
    assert min(he["test_accuracy"], xavier["test_accuracy"]) >= 0.97
    assert np.mean(xavier["loss"][:50]) > np.mean(he["loss"][:50])


def test_race_symmetry():
    he, constant, zeros = runs("race_symmetry")
    assert (he["distinct_neurons"], constant["distinct_neurons"]) == ([16, 16, 1], [1, 1, 1])
    assert (
        0.8 < constant["test_accuracy"] < 0.92 < 0.96 < he["test_accuracy"]
    )  # a straight line's best is about 0.9
    assert (zeros["weights_moved"], zeros["biases_moved"]) == ([False] * 3, [False, False, True])
