"""The optimisers. Each changes one flat vector of parameters in place."""

import numpy as np

from initlab.numerics.arrays import Array
from initlab.numerics.kernel import blend


class Sgd:
    """Stochastic gradient descent with momentum, in PyTorch's form."""

    def __init__(self, size: int, lr: float, momentum: float) -> None:
        self.lr, self.momentum = lr, momentum
        self.velocity = np.zeros(size)

    def step(self, parameters: Array, gradient: Array) -> None:
        blend(self.velocity, self.momentum, gradient, 1)  # velocity = momentum * velocity + gradient
        blend(parameters, 1, self.velocity, -self.lr)  # parameters -= lr * velocity


class Adam:
    """Kingma and Ba, 2015. `momentum` is their β₁."""

    BETA_2, EPSILON = 0.999, 1e-8

    def __init__(self, size: int, lr: float, momentum: float) -> None:
        self.lr, self.beta_1 = lr, momentum
        self.mean, self.mean_square = np.zeros(size), np.zeros(size)
        self.steps = 0

    def step(self, parameters: Array, gradient: Array) -> None:
        self.steps += 1
        self.mean += (1 - self.beta_1) * (gradient - self.mean)
        self.mean_square += (1 - self.BETA_2) * (gradient * gradient - self.mean_square)
        # Both averages start at zero; these divisions take that pull out.
        size = np.sqrt(self.mean_square / (1 - self.BETA_2**self.steps))
        parameters -= self.lr / (1 - self.beta_1**self.steps) * self.mean / (size + self.EPSILON)


OPTIMIZERS: dict[str, type[Sgd] | type[Adam]] = {"sgd": Sgd, "adam": Adam}
