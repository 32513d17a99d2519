"""The kinds of array that pass between modules."""

from typing import Any

import numpy as np

Array = np.ndarray[Any, np.dtype[np.float64]]
