import numpy as np
import pytest
from autograd import elementwise_grad
from scipy import integrate, optimize, stats

from initlab import probe
from initlab.analysis import network, phase, theory
from initlab.analysis.band import Band
from initlab.analysis.measure import rms
from initlab.init import schemes
from initlab.layers.activations import ACTIVATIONS
from initlab.settings.table import read
from tests import oracle


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("z_rms", [0.01, 1, 30])
@np.errstate(over="ignore")  # autograd takes the slope of tanh as 1 / cosh²
def test_the_quadrature_agrees_with_scipy(activation, z_rms):
    def root_mean_square(f):
        cuts = [cut for cut in (0.5 / z_rms, 4 / z_rms) if cut < 12]
        both = lambda x: (f(np.float64(x * z_rms)) ** 2 + f(np.float64(-x * z_rms)) ** 2) * stats.norm.pdf(x)  # noqa: E731
        return np.sqrt(integrate.quad(both, 0, 12, points=cuts or None, limit=200)[0])

    f, ours = oracle.ACTIVATIONS[activation], theory.moments(activation, z_rms)
    assert [ours.rms, ours.slope_rms] == pytest.approx(
        [root_mean_square(f), root_mean_square(elementwise_grad(f))], rel=1e-6
    )


@pytest.mark.parametrize("z_rms", [1e3, 1e8, 1e100])
def test_deeply_saturated_tanh_meets_its_limit(z_rms):
    # The bell is flat across the sliver where tanh has any slope, and the integral of sech⁴ is 4/3.
    assert theory.moments("tanh", z_rms).slope_rms ** 2 == pytest.approx(
        4 / 3 / (z_rms * np.sqrt(2 * np.pi)), rel=1e-5, abs=0
    )


def test_xavier_with_tanh_does_not_level_off():
    layers = theory.predict(read({"layers": "64*102", "activation": "tanh"}), "xavier")
    assert [layers[i].activations ** 2 for i in (0, 19, 99)] == pytest.approx(
        [0.394, 0.0259, 0.00507], rel=2e-3
    )


def test_the_critical_point_of_tanh():
    z_rms = optimize.brentq(lambda z: phase.point("tanh", z)[1] - 0.05, 0.1, 3)
    assert [z_rms**2, phase.point("tanh", z_rms)[0] ** 2] == pytest.approx([0.57005, 1.76095], abs=1e-5)


@pytest.mark.parametrize("activation", ["tanh", "sigmoid"])
def test_a_real_network_on_a_line_of_the_phase_diagram_has_that_lines_factor(activation):
    for line in phase.diagram(activation)["lines"][:3]:
        gain, bias_std = line["points"][12]
        settings = read(
            {"layers": "400*25", "activation": activation, "gain": gain, "bias_std": bias_std, "batch": 32}
        )
        band = Band(settings, "lecun")
        for _ in range(4):
            band.add_seed()
        sizes = band.as_json()["gradients"]["mean"]
        assert (sizes[6] / sizes[22]) ** (1 / 16) == pytest.approx(line["factor"], rel=0.04)


def test_unequal_widths_and_biases():
    (run,) = probe("300,900,200,600,100", method="xavier", activation="tanh", bias_std=0.3, gain=1.5)["runs"]
    for layer in run["layers"]:
        for quantity in ("weights", "preactivations", "activations", "gradients", "weight_gradients"):
            assert layer[quantity]["rms"] == pytest.approx(layer[quantity]["theory"]["rms"], rel=0.05)
        assert layer["variance"]["measured"] == pytest.approx(layer["variance"]["predicted"], rel=0.1)


@pytest.mark.parametrize("method", ["zeros", "constant:0.1", "lsuv"])
def test_where_the_theory_does_not_apply(method):
    assert theory.predict(read({}), method) is None


@pytest.mark.parametrize("method", ["he", "xavier", "lecun"])
def test_at_width_1024_the_mean_over_seeds_is_within_5_percent(method):
    seeds, squares = range(24), {name: np.zeros((2, 10)) for name in ACTIVATIONS}
    for seed in seeds:  # drawing takes most of the time, so every activation uses the same draw
        settings = read({"layers": "1024*11", "batch": 8, "seed": seed})
        inputs, output_gradient = network.probe_batch(settings)
        weights = schemes.draw(method, settings.layers, "normal", seed)
        for name, total in squares.items():
            net = network.assemble(weights, settings._replace(activation=name))
            steps = list(net.forward(inputs))
            for index, gradient, _ in net.backward(steps, output_gradient):
                total[:, index] += np.square([rms(steps[index].activations), rms(gradient)])
    for name, total in squares.items():
        expected = [
            [p.activations, p.gradients] for p in theory.predict(settings._replace(activation=name), method)
        ]
        assert pytest.approx(np.array(expected), rel=0.05) == np.sqrt(total / len(seeds)).T, name
