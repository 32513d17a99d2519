import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from initlab import probe
from initlab.numerics.summaries import fill_edges, rms, summarise


@given(st.integers(2, 40_000), st.floats(-5, 5), st.integers(-280, 280), st.integers(0, 99))
def test_a_summary_agrees_with_numpy_at_any_magnitude(size, mean, exponent, seed):
    values, scale = np.random.default_rng(seed).normal(mean, 1, size), 2.0 ** (3 * exponent)
    summary = summarise(values * scale)
    expected = [values.mean(), values.std(), np.sqrt(np.mean(values**2))]
    assert [summary[name] / scale for name in ("mean", "std", "rms")] == pytest.approx(expected, rel=1e-10)
    assert rms(values * scale) / scale == pytest.approx(expected[2], rel=1e-10)
    fill_edges(summary)
    counts, edges = np.histogram(values, 40)
    assert summary["histogram"]["counts"] == counts.tolist()
    assert np.divide(summary["histogram"]["edges"], scale) == pytest.approx(edges)


@pytest.mark.parametrize(
    ("values", "state"),
    [
        ([0, 0], "zero"),
        ([0.3, 0.1 + 0.2], "constant"),
        ([1e-310, 0], "underflow"),
        ([1, np.inf], "overflow"),
        ([1, np.nan], "overflow"),
        ([-1e308, 1e308], "overflow"),
    ],
)
def test_what_has_no_distribution_is_named(values, state):
    assert summarise(np.array(values, float))["state"] == state


def test_underflow_is_not_mistaken_for_a_true_zero():
    tiny, zeros = probe("8*8", method="normal:1e-100,zeros", activation="linear")["runs"]
    assert [layer["activations"]["state"] for layer in tiny["layers"][3:]] == ["underflow"] * 4
    assert {layer["activations"]["state"] for layer in zeros["layers"]} == {"zero"}


def test_dead_and_saturated_shares():
    # With a bias this much larger than the signal, its sign alone decides whether a unit lives.
    (run,) = probe("4,4000,2", method="he", bias_std=1e4)["runs"]
    assert run["layers"][0]["dead"] == pytest.approx(0.5, abs=0.03)
    # tanh's slope is below 0.1 beyond |z| = 1.818, and a normal with std 2 is there 36.3% of the time.
    (run,) = probe("400,400,2", method="normal:0.1", activation="tanh")["runs"]
    assert run["layers"][0]["saturated"] == pytest.approx(0.363, abs=0.01)
