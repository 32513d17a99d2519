"""The first chapter's words, held against what each lesson shows."""

import numpy as np
import pytest

from init_weights import std_for
from initlab.lessons import neuron
from tests.helpers import column
from tests.lessons.words import STABLE, forward, hidden_layers, weight_variance

TABLE = neuron.table()


def stop(d_in, std):
    row = next(row for row in TABLE["rows"] if row["d_in"] == d_in)
    return row["stops"][np.argmin(np.abs(np.log(np.divide(TABLE["stds"], std))))]


def test_neuron(words):
    words.answer("About 8")
    words.say(
        "std) of 1, and 4 inputs give a sum of std 2", stop(1, 1)["sum"]["rms"], 4, stop(4, 1)["sum"]["rms"]
    )
    words.say("64", 64 * stop(64, 1 / 8)["sum"]["rms"] ** 2, rel=0.03)
    words.say("About 8", stop(64, 1)["sum"]["rms"])
    words.say("from 0", np.mean(TABLE["unit_weights"]))
    words.say("std 1", stop(64, 1 / 8)["sum"]["rms"])
    words.say("√(1/d_in)", stop(256, (1 / 256) ** 0.5)["sum"]["rms"])
    relu, linear = stop(64, 1 / 8)["relu"], stop(64, 1 / 8)["sum"]
    words.say("into 0", min(each["relu"]["example"] for row in TABLE["rows"] for each in row["stops"]))
    for phrase in ("Half of the mean square", "the half"):
        words.say(phrase, (relu["rms"] / linear["rms"]) ** 2)
    words.say("0.71", relu["expected"])
    words.say("RMS is 1", stop(64, std_for("he", 64, 1))["relu"]["rms"])
    for phrase in ("√(2/d_in)", "The 2"):
        words.say(phrase, 64 * std_for("he", 64, 1) ** 2)
    words.say("√(2/(d_in + d_out))", (64 + 16) * std_for("xavier", 64, 16) ** 2)


def test_the_neuron_is_measured_near_its_rule_at_every_stop():
    for row in TABLE["rows"]:
        assert row["zero_share"] == pytest.approx(0.5, abs=0.015)
        assert sum(row["counts"]) > 0.98 * TABLE["draws"]
        for std, each in zip(TABLE["stds"], row["stops"], strict=True):
            assert each["sum"]["rms"] ** 2 == pytest.approx(row["d_in"] * std**2, rel=0.06)
            assert each["relu"]["rms"] ** 2 == pytest.approx(row["d_in"] * std**2 / 2, rel=0.08)


@pytest.mark.parametrize("d_in", [1, 2, 4, 8])
def test_the_drawn_neuron_adds_up_by_hand(d_in):
    for std, weights in zip(TABLE["stds"], TABLE["weights"], strict=True):
        by_hand = np.dot(TABLE["inputs"][:d_in], weights[:d_in])
        assert stop(d_in, std)["sum"]["example"] == pytest.approx(by_hand, abs=0.02 * std)


def test_first(words):
    he, xavier = words.runs()
    first, second = (layer["shape"] for layer in he["layers"])
    words.answer("16 × 1")
    words.say("16 × 1", *second)
    words.say("2 inputs, 16 hidden neurons and 1 output", *first, second[1])
    words.say("std 1", weight_variance(he, 0) ** 0.5)
    words.say("16 outputs, and gets 0.33", first[1], weight_variance(xavier, 0) ** 0.5)
    assert he["verdict"] == xavier["verdict"] == STABLE


def test_scale(words):
    small, large = words.runs()
    words.answer("Less than 1%")
    words.below("Less than 1%", column(small, "activations")[-2])
    words.say("8 layers", hidden_layers(small))
    words.say("0.03", column(small, "weights", "std")[0])
    words.say("0.25", column(large, "weights", "std")[0])
    words.say("about halves", forward(small, "factor"), rel=0.1)
    edges = large["layers"][3]["activations"]["histogram"]["edges"]
    for phrase in ("−1 and 1", "−1 or 1"):
        words.say(phrase, edges[0], edges[-1])
    assert min(layer["saturated"] for layer in large["layers"][:-1]) > 0.5
    assert (small["verdict"]["forward"], large["verdict"]["forward"]) == ("vanishing", "saturated")


def test_xavier_tanh(words):
    xavier, lecun = words.runs()
    words.say("1/d_in", 512 * weight_variance(lecun, 0))
    words.say("2/(d_in + d_out)", (512 + 128) * weight_variance(xavier, 0))
    assert xavier["verdict"] == STABLE
    assert 0.8 < forward(xavier, "factor") < 1
    for ours, theirs in zip(xavier["layers"], lecun["layers"], strict=True):
        square = ours["shape"][0] == ours["shape"][1]
        assert (ours["weights"]["std"] == pytest.approx(theirs["weights"]["std"])) == square

    words.answer("1/d_out")
    (back,) = words.runs(layers="8,64,256", activation="linear", method=f"normal:{256**-0.5}")
    words.say("1/d_out", 256 * weight_variance(back, 1))
    assert column(back, "gradients") == pytest.approx([1, 1], rel=0.03)


def test_relu_two(words):
    he, lecun = words.runs()
    words.answer("About 4%")
    words.say("About 4%", column(lecun, "activations")[-2])
    words.say("10 such layers", hidden_layers(lecun))
    words.say("0.71", forward(lecun, "factor"), rel=0.04)
    words.say("1/d_in", 256 * weight_variance(lecun, 0))
    for phrase in ("2/d_in", "the 2"):
        words.say(phrase, 256 * weight_variance(he, 0))
    after, before = (lecun["layers"][0][quantity] for quantity in ("activations", "preactivations"))
    words.say("half of its inputs", after["zeros"] / sum(after["histogram"]["counts"]))
    words.say("halves the mean square", (after["rms"] / before["rms"]) ** 2)
    assert he["verdict"] == STABLE


def test_no_sqrt(words):
    he, slip = words.runs()
    words.answer("The signal vanishes")
    assert slip["verdict"]["forward"] == "vanishing"
    words.say("128", slip["layers"][0]["shape"][0])
    words.say("2/d_in", 128 * weight_variance(slip, 0) ** 0.5)
    words.say("8 times", column(he, "weights", "std")[0] / column(slip, "weights", "std")[0])
    words.say("6 layers", hidden_layers(slip))
    words.below("less than 0.001%", column(slip, "activations")[-2])


def test_wrong_fan(words):
    he, out = words.runs()
    words.answer("The gradient only")
    assert (he["verdict"], out["verdict"]) == (STABLE, {"forward": "vanishing", "backward": "stable"})
    assert column(out, "gradients") == pytest.approx([1] * 5, rel=0.05)
    (ratio,) = {d_out / d_in for d_in, d_out in (layer["shape"] for layer in out["layers"][:-1])}
    words.say("4 times as wide", ratio)
    words.say("2/d_in", 4 * weight_variance(he, 0))
    words.say("2/d_out", 16 * weight_variance(out, 0))
    words.say("halves the signal", forward(out, "factor"), rel=0.1)
    words.say("from 1024 to 10", *out["layers"][-1]["shape"])
    assert column(out, "activations")[-1] > 10 * column(out, "activations")[-2]
    he, out = words.runs(layers="32*4")
    assert column(he, "activations") == pytest.approx(column(out, "activations"))


def test_symmetry(words):
    _, constant, zeros = words.runs()
    words.answer("Just 1")
    words.say("0.1", column(constant, "weights", "mean")[0])
    words.say("16", constant["layers"][0]["shape"][1])
    signal = column(constant, "activations")
    for growth in np.divide(signal[1:], signal[:-1]):
        words.say("1.6 times", growth)
    (single,) = words.runs(method="constant:0.1", batch=1)
    states = column(single, "preactivations", "std")
    words.say("Just 1", 1 if max(states) < 1e-12 else 16)
    assert constant["verdict"]["forward"] == zeros["verdict"]["forward"] == "symmetric"
    assert set(column(zeros, "activations", "state")) == {"zero"}
