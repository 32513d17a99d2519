"""A race: several methods train the same network on the same batches."""

import math
from collections.abc import Iterator
from itertools import chain

import numpy as np

from initlab.analysis import network
from initlab.data import datasets
from initlab.data.datasets import DATASETS, Data, Labels
from initlab.init.schemes import weight_count
from initlab.messages import SettingError
from initlab.numerics.arrays import Array
from initlab.numerics.optimizers import OPTIMIZERS
from initlab.numerics.streams import stream
from initlab.output.tables import Report
from initlab.settings import readers
from initlab.settings.table import TRAIN_SETTINGS, Settings, read, refuse_above
from initlab.types import Json

DIVERGED = 1e6  # a run has diverged once its loss is this many times its first loss, or this many times 1
TESTS = 50  # how often in a run the test accuracy is measured
ROUNDING = 1e-9  # two neurons are the same if they differ by less than this share of the largest weight


def train(layers: object = Settings().layers, **settings: object) -> Report:
    """Train one network from each method's start. See docs/reference.md for the settings and the report.

    >>> report = train([2, 16, 1], dataset="moons", method="he", lr=0.1, steps=300)
    >>> report["runs"][0]["test_accuracy"] > 0.95
    True
    """
    race = Race(read({"layers": layers, **settings}))
    while not race.done:
        race.advance()
    return Report(race.report())


def trainable(settings: Settings) -> Settings:
    """Refuse a network whose ends do not fit the data, or a run past the limits."""
    source = DATASETS[settings.dataset]
    first, *hidden, last = settings.layers
    last_fits = last == source.classes or (last, source.classes) == (1, 2)
    if first != source.features or not last_fits:
        fix = readers.layers_text([source.features, *hidden, last if last_fits else source.classes])
        facts = {"dataset": settings.dataset, "features": source.features, "classes": source.classes}
        raise SettingError("ends_do_not_fit", "layers", **facts, fix=fix)
    weights = weight_count(settings.layers)
    refuse_above("train_weights", weights, "layers")
    refuse_above("train_work", settings.steps * settings.batch * weights * len(settings.method), "steps")
    return settings


def logits(outputs: Array) -> Array:
    """One score a class. A single output is the score of class 1, against 0 for class 0."""
    return np.hstack([np.zeros_like(outputs), outputs]) if outputs.shape[1] == 1 else outputs


def log_probabilities(outputs: Array) -> Array:
    scores = logits(outputs)
    scores = scores - scores.max(axis=1, keepdims=True)
    return scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))


def cross_entropy(outputs: Array, labels: Labels) -> tuple[float, Array]:
    """The mean loss over the batch, and its gradient at the outputs."""
    log_p, rows = log_probabilities(outputs), np.arange(len(labels))
    gradient = np.exp(log_p)
    gradient[rows, labels] -= 1
    return -float(log_p[rows, labels].mean()), gradient[:, -outputs.shape[1] :] / len(labels)


def distinct_neurons(weights: Array, biases: Array) -> int:
    """How many different units a layer has, within rounding."""
    units = np.vstack([weights, biases])
    # Equal units give equal sums, so after sorting by one they are neighbours.
    order = np.argsort((units * np.sqrt(np.arange(1, len(units) + 1))[:, None]).sum(axis=0))
    gaps = np.abs(np.diff(units[:, order], axis=1)).max(axis=0)
    return 1 + int(np.count_nonzero(gaps > ROUNDING * np.abs(units).max()))


def _views(flat: Array, like: list[Array]) -> list[Array]:
    parts = np.split(flat, np.cumsum([array.size for array in like])[:-1])
    return [part.reshape(array.shape) for part, array in zip(parts, like, strict=True)]


class Learner:
    """One method's network and curves. Its matrices are views into one vector, which the optimiser moves."""

    def __init__(self, settings: Settings, method: str, first_batch: Array) -> None:
        start = network.build(settings, method, first_batch)
        self.method, self.start, depth = method, start, len(start.weights)
        arrays = [*start.weights, *start.biases]
        self.parameters = np.concatenate([array.ravel() for array in arrays])
        self.gradient = np.zeros_like(self.parameters)
        views, gradient_views = _views(self.parameters, arrays), _views(self.gradient, arrays)
        self.network = start._replace(weights=views[:depth], biases=views[depth:])
        self.weight_gradients, self.bias_gradients = gradient_views[:depth], gradient_views[depth:]
        self.optimizer = OPTIMIZERS[settings.optimizer](self.parameters.size, settings.lr, settings.momentum)
        self.losses: list[float] = []
        self.accuracies: list[tuple[int, float]] = []
        self.diverged_at: int | None = None

    def learn(self, inputs: Array, labels: Labels) -> None:
        steps = list(self.network.forward(inputs))
        loss, output_gradient = cross_entropy(steps[-1].activations, labels)
        first_loss = self.losses[0] if self.losses else loss
        if not math.isfinite(loss) or loss > DIVERGED * max(first_loss, 1):
            self.diverged_at = len(self.losses) + 1
            return
        self.losses.append(loss + 0.0)
        for index, gradient, _ in self.network.backward(steps, output_gradient):
            network.weight_gradient(steps[index], gradient, out=self.weight_gradients[index])
            gradient.sum(axis=0, out=self.bias_gradients[index])
        self.optimizer.step(self.parameters, self.gradient)

    def test(self, data: Data) -> None:
        guesses = logits(self.network.predict(data.test_x)).argmax(axis=1)
        self.accuracies.append((len(self.losses), float(np.mean(guesses == data.test_y))))

    def curves(self, after_step: int = 0) -> Json:
        return {
            "method": self.method,
            "test_accuracy": self.accuracies[-1][1],
            "diverged_at": self.diverged_at,
            "loss": self.losses[after_step:],
            "accuracy": [list(pair) for pair in self.accuracies],
        }

    @np.errstate(all="ignore")
    def symmetry(self) -> Json:
        """By layer: how many different units it has, and whether its weights and its biases have moved."""
        now, start = self.network, self.start
        return {
            "distinct_neurons": list(map(distinct_neurons, now.weights, now.biases)),
            "weights_moved": [bool((a != b).any()) for a, b in zip(now.weights, start.weights, strict=True)],
            "biases_moved": [bool((a != b).any()) for a, b in zip(now.biases, start.biases, strict=True)],
        }


def batches(settings: Settings, rows: int) -> Iterator[Labels]:
    """Row numbers for each step: shuffled passes over the training set, one after another."""
    rng, waiting = stream(settings.seed, "batches"), np.empty(0, np.intp)
    while True:
        while len(waiting) < settings.batch:
            waiting = np.concatenate([waiting, rng.permutation(rows)])
        batch, waiting = waiting[: settings.batch], waiting[settings.batch :]
        yield batch


class Race:
    @np.errstate(all="ignore")
    def __init__(self, settings: Settings) -> None:
        self.settings, self.step = trainable(settings), 0
        self.data = datasets.load(settings.dataset)
        upcoming = batches(settings, len(self.data.train_x))
        self.first_batch = next(upcoming)
        self.batches = chain([self.first_batch], upcoming)
        self.learners = [Learner(settings, m, self.data.train_x[self.first_batch]) for m in settings.method]
        for learner in self.learners:
            learner.test(self.data)

    @property
    def done(self) -> bool:
        return self.step == self.settings.steps or all(learner.diverged_at for learner in self.learners)

    def at_mark(self, marks: int) -> bool:
        """Whether this step is one of about `marks` evenly spaced ones, the last included."""
        return self.done or self.step % math.ceil(self.settings.steps / marks) == 0

    @np.errstate(all="ignore")  # divergence is a result, which `learn` records
    def advance(self) -> None:
        rows = next(self.batches)
        inputs, labels = self.data.train_x[rows], self.data.train_y[rows]
        self.step += 1
        for learner in self.learners:
            if not learner.diverged_at:
                learner.learn(inputs, labels)
            if not learner.diverged_at and self.at_mark(TESTS):
                learner.test(self.data)

    def report(self) -> Json:
        return {
            "version": 1,
            "settings": self.settings.as_json(TRAIN_SETTINGS),
            "step": self.step,
            "runs": [learner.curves() | learner.symmetry() for learner in self.learners],
        }
