import numpy as np
import pytest
from autograd import grad

from initlab import probe
from initlab.analysis import network
from initlab.layers.activations import ACTIVATIONS
from initlab.numerics import kernel
from initlab.settings.table import read
from tests import oracle
from tests.helpers import column


@pytest.mark.parametrize("activation", ACTIVATIONS)
@np.errstate(over="ignore")  # autograd takes the slope of tanh as 1 / cosh²
def test_both_passes_agree_with_autograd(activation):
    settings = read(
        {"layers": "7,9,5,8,3", "activation": activation, "bias_std": 0.5, "batch": 11, "gain": 1.5}
    )
    inputs, output_gradient = network.probe_batch(settings)
    net = network.build(settings, "he", inputs)
    steps = list(net.forward(inputs))

    # With a bias for every row, the gradient of that bias is the gradient at z.
    biases = [np.tile(b, (11, 1)) for b in net.biases]
    assert (
        np.abs(steps[-1].activations - oracle.outputs(net.weights, biases, inputs, activation)).max() < 1e-10
    )
    total = grad(lambda p: (oracle.outputs(*p, inputs, activation) * output_gradient).sum())
    at_weights, at_z = total((net.weights, biases))
    for index, gradient, _ in net.backward(steps, output_gradient):
        assert np.abs(gradient - at_z[index]).max() < 1e-10
        assert np.abs(network.weight_gradient(steps[index], gradient) - at_weights[index]).max() < 1e-10

    (run,) = probe(**settings.as_json(["layers", "activation", "bias_std", "batch", "gain"]), method="he")[
        "runs"
    ]
    assert column(run, "gradients", "std") == pytest.approx([g.std() for g in at_z], rel=1e-10)
    assert column(run, "weight_gradients", "std") == pytest.approx([g.std() for g in at_weights], rel=1e-10)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_an_activations_code_is_the_activation(activation):
    z = np.linspace(-6, 6, 101)
    assert eval(ACTIVATIONS[activation].code, {"np": np, "z": z}) == pytest.approx(
        oracle.ACTIVATIONS[activation](z)
    )


@pytest.mark.parametrize("activation", ["relu", "tanh", "gelu"])
def test_lsuv_gives_every_layer_variance_1_and_has_no_theory(activation):
    (run,) = probe("20,50*6,5", method="lsuv", activation=activation)["runs"]
    assert column(run, "preactivations", "std") == pytest.approx([1] * 7)
    assert not run["has_theory"]


def test_inputs_biases_and_weights_do_not_share_draws():
    settings = read({"layers": "8,8,8", "batch": 8, "bias_std": 1})
    inputs, gradient = network.probe_batch(settings)
    he, lecun = (network.build(settings, method, inputs) for method in ("normal:1", "lecun"))
    assert len({array.flat[0] for array in (inputs, gradient, he.weights[0], he.biases[0])}) == 4
    assert np.array_equal(he.biases, lecun.biases)
