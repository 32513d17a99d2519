"""The third chapter's words, held against what each lesson shows."""

import numpy as np
import pytest

from tests.helpers import column
from tests.lessons.words import STABLE, hidden_layers, weight_variance


def per_layer(sizes):
    return (sizes[-1] / sizes[0]) ** (1 / (len(sizes) - 1))


def mean_squares(run):
    return np.square(column(run, "preactivations")[:-1])


def test_norm_forgives(words):
    bare, normed = words.runs()
    words.answer("As much as reaches the first")
    words.say("0.01", column(bare, "weights", "std")[0])
    words.say("8 layers", hidden_layers(bare))
    for signal in column(normed, "activations")[:-1]:
        words.say("RMS 0.7", signal)
        words.say("std 1", signal * 2**0.5)
    assert (bare["verdict"]["forward"], normed["verdict"]) == ("vanishing", STABLE)
    bare_scaled, normed_scaled = words.runs(gain=8)
    assert column(normed_scaled, "activations")[:-1] == pytest.approx(
        column(normed, "activations")[:-1], rel=0.01
    )
    assert column(bare_scaled, "activations")[-2] > 1e6 * column(bare, "activations")[-2]


@pytest.mark.parametrize("gain", [1, 4])
def test_batch_norm_gradient(words, gain):
    batch, layer = words.runs(gain=gain)
    words.answer("It grows")
    words.say("20 layers", hidden_layers(batch))
    words.say("about 1.21", 1 / per_layer(column(batch, "gradients")[1:-1]), rel=0.01)
    assert per_layer(column(layer, "gradients")[1:-1]) == pytest.approx(1, abs=0.03)
    assert batch["verdict"] == {"forward": "stable", "backward": "exploding"}


def test_skip_doubles(words):
    plain, scaled, zero = words.runs()
    words.answer("Over 100 times as large")
    words.above("Over 100 times", column(plain, "activations")[-2])
    words.say("16 plain skips", sum(layer["skip"] for layer in plain["layers"]))
    words.say("doubles the variance", per_layer(mean_squares(plain)), rel=0.06)
    assert scaled["layers"][1]["branch_scale"] == pytest.approx(16**-0.5)
    words.say("starts at 0", zero["layers"][1]["branch_scale"])
    assert scaled["verdict"] == zero["verdict"] == STABLE
    normed, *_ = words.runs(norm="layer")
    words.say("only 1 a layer", np.mean(np.diff(mean_squares(normed))))
    assert normed["verdict"]["forward"] == "stable"


@pytest.mark.full_size
def test_race_skips(words):
    without, with_skips = words.runs()
    words.answer("Only the one with skips")
    for phrase in ("50 layers", "50 hidden layers"):
        words.say(phrase, len(without["distinct_neurons"]) - 1)
    words.above("over 85%", with_skips["test_accuracy"])
    words.below("under 50%", without["test_accuracy"])
    assert [run["verdict"]["backward"] for run in words.probed()] == ["exploding", "stable"]


def test_gpt2_scale(words):
    plain, scaled = words.runs()
    words.answer("It grows steadily")
    assert min(np.diff(mean_squares(plain))) > 0
    blocks = sum(layer["kind"] == "transformer" for layer in plain["layers"])
    branches = scaled["layers"][1]["branch_scale"] ** -2
    words.say("12 blocks", blocks)
    words.say("√24", branches)
    for phrase in ("2N", "twice"):
        words.say(phrase, branches / blocks)
    deep_plain, deep_scaled = words.runs(layers="64*50,10")
    assert np.ptp(mean_squares(deep_scaled)) == pytest.approx(np.ptp(mean_squares(scaled)), rel=0.3)
    assert np.ptp(mean_squares(deep_plain)) > 3 * np.ptp(mean_squares(plain))
    std, width = weight_variance(plain, 1) ** 0.5, plain["layers"][1]["fan_in"]
    words.say("0.07 at width 64", std, width)
    words.say("0.02 at width 768", std * (width / 768) ** 0.5, width * (std / 0.02) ** 2, rel=0.03)


def test_conv_fan_in(words):
    he, slip = words.runs()
    fan_in, channels = he["layers"][1]["fan_in"], he["layers"][-1]["fan_in"]
    words.answer("288")
    words.say("288", fan_in)
    words.say("C = 32", channels)
    words.say("3×3", *[(fan_in / channels) ** 0.5] * 2)
    for phrase in ("9·C", "9 pixels"):
        words.say(phrase, fan_in / channels)
    words.say("std 0.25", weight_variance(slip, 1) ** 0.5)
    assert weight_variance(slip, 1) == pytest.approx(2 / channels)
    words.say("3 times", (weight_variance(slip, 1) / weight_variance(he, 1)) ** 0.5)
    assert 0.5 < he["layers"][-2]["activations"]["theory"]["rms"] < 0.8
    assert (he["verdict"], slip["verdict"]["forward"]) == (STABLE, "exploding")


def test_attention_scale(words):
    (run,) = words.runs()
    blocks = [layer["attention"] for layer in run["layers"] if layer["attention"]]
    mean = {field: np.mean([block[field] for block in blocks]) for field in blocks[0]}
    words.answer("About 80%")
    words.say("About 80%", mean["unscaled_top_probability"], rel=0.03)
    words.say("d = 64", (mean["unscaled_logit_std"] / mean["logit_std"]) ** 2)
    words.say("√d = 8", mean["unscaled_logit_std"])
    words.say("std 1", mean["logit_std"])
    words.say("about 16%", mean["top_probability"], rel=0.05)
    (even,) = words.runs(gain=1e-3)
    words.say("32 tokens", 1 / even["layers"][1]["attention"]["top_probability"])


def test_first_loss(words):
    sure, modest = words.runs()
    classes = sure["layers"][-1]["fan_out"]
    words.answer("Far above ln C")
    words.say("C = 10", classes)
    words.say("ln 10 = 2.3", classes, sure["chance_loss"])
    words.say("0.25", weight_variance(sure, 0) ** 0.5)
    words.say("near 11", sure["initial_loss"])
    words.say("0.05", (weight_variance(modest, -1) / weight_variance(sure, -1)) ** 0.5)
    assert modest["initial_loss"] == pytest.approx(modest["chance_loss"], rel=0.03)
    assert sure["verdict"] == modest["verdict"] == STABLE
