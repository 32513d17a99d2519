"""A fully connected network: one forward and one backward pass, for the probe and for training.

Layer l computes z = h @ W + b. Hidden layers apply the activation; the last layer is linear.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from initlab.init import schemes
from initlab.layers.activations import ACTIVATIONS, Activation
from initlab.numerics.arrays import Array
from initlab.numerics.kernel import matmul
from initlab.numerics.streams import stream
from initlab.settings.table import Settings


class Step(NamedTuple):
    """What one layer saw and made in the forward pass."""

    inputs: Array
    preactivations: Array
    activations: Array


class Network(NamedTuple):
    weights: list[Array]
    biases: list[Array]
    activation: Activation

    def forward(self, inputs: Array) -> Iterator[Step]:
        last = len(self.weights) - 1
        for index, (w, b) in enumerate(zip(self.weights, self.biases, strict=True)):
            z = matmul(inputs, w)
            z += b
            h = z if index == last else self.activation.apply(z)
            yield Step(inputs, z, h)
            inputs = h

    def backward(self, steps: list[Step], gradient: Array) -> Iterator[tuple[int, Array, Array | None]]:
        """From the last layer to the first: its index, the gradient at its z, and its activation's slope."""
        return self.backward_through(map(self.slope, reversed(steps[:-1])), gradient)

    def slope(self, step: Step) -> Array:
        return self.activation.slope(step.preactivations, step.activations)

    def backward_through(
        self, slopes: Iterable[Array], gradient: Array
    ) -> Iterator[tuple[int, Array, Array | None]]:
        """The hidden layers' slopes, last first, are all that the gradient needs of the forward pass."""
        last = len(self.weights) - 1
        yield last, gradient, None
        for index, slope in zip(reversed(range(last)), slopes, strict=True):
            gradient = matmul(gradient, self.weights[index + 1].T)
            gradient *= slope
            yield index, gradient, slope

    def predict(self, inputs: Array) -> Array:
        for step in self.forward(inputs):
            outputs = step.activations
        return outputs


def weight_gradient(step: Step, gradient: Array, out: Array | None = None) -> Array:
    return matmul(step.inputs.T, gradient, out)


def probe_batch(settings: Settings) -> tuple[Array, Array]:
    """Standard normal rows to feed forward, and to feed back from the output."""
    return (
        stream(settings.seed, "inputs").standard_normal((settings.batch, settings.layers[0])),
        stream(settings.seed, "output_gradients").standard_normal((settings.batch, settings.layers[-1])),
    )


def assemble(weights: Iterable[Array], settings: Settings) -> Network:
    rng = stream(settings.seed, "biases")
    biases = [rng.normal(0.0, settings.bias_std, size) for size in settings.layers[1:]]
    return Network(list(weights), biases, ACTIVATIONS[settings.activation])


def build(settings: Settings, method: str, inputs: Array, reuse: bool = True) -> Network:
    """The network that `method` starts with. Only lsuv looks at the inputs."""
    weights = schemes.draw(method, settings.layers, settings.distribution, settings.seed, reuse)
    network = assemble(weights, settings)
    if method == "lsuv":
        _rescale_on_batch(network, inputs)
    if settings.gain != 1:
        for w in network.weights:
            w *= settings.gain
    return network


def _rescale_on_batch(network: Network, h: Array) -> None:
    """Layer by layer, scale the weights so that h @ W has variance 1."""
    for w, b in zip(network.weights, network.biases, strict=True):
        z = matmul(h, w)
        std = z.std() or 1.0
        w /= std
        h = network.activation.apply(z / std + b)
