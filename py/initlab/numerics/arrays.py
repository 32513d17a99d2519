"""The kinds of array that pass between modules."""

from typing import Any, cast

import numpy as np

Array = np.ndarray[Any, np.dtype[np.float64]]
Labels = np.ndarray[Any, np.dtype[np.intp]]


class Pair(list[float]):
    """The type of a plain list of exactly two numbers, as a report holds a shape or a point."""


def pair(first: float, second: float) -> Pair:
    return cast(Pair, [first, second])
