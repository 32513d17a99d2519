"""The inner loops that take most of the time: the one place where the browser and a desktop differ.

Each is written here in NumPy. In the browser NumPy has neither BLAS nor SIMD, so the page lends this module
the same loops in WebAssembly (web/kernel/). They take arrays by address and work on raw memory, where a wrong
shape or type would corrupt the heap.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from initlab.numerics.arrays import Array

FLOAT = np.dtype(np.float64)
CHUNK = 16_384  # values at a time: temporary arrays stay in the processor's cache


class Kernel(NamedTuple):
    matmul: Callable[..., object]
    extremes: Callable[..., object]
    tally: Callable[..., object]
    ramp: Callable[..., object]
    step: Callable[..., object]
    blend: Callable[..., object]
    add_to_rows: Callable[..., object]
    sum_of_rows: Callable[..., object]
    scratch: Array


_kernel: Kernel | None = None


def use_kernel(scratch_size: int, **functions: Callable[..., object]) -> None:
    global _kernel
    _kernel = Kernel(**functions, scratch=np.empty(scratch_size))


def _is_plain(array: Array, shape: tuple[int, ...]) -> bool:
    """Whether the kernel may walk through it as one run of float64 values."""
    return array.shape == shape and array.dtype == FLOAT and array.flags.c_contiguous


def matmul(a: Array, b: Array, out: Array | None = None) -> Array:
    """a @ b for float64 matrices of any layout; `out`, if given, is C-contiguous."""
    if _kernel is None:
        return _even_matmul(a, b, out)
    (m, k), (rows, n) = a.shape, b.shape
    if k != rows or not a.dtype == b.dtype == FLOAT:
        raise ValueError(f"cannot multiply {a.dtype} {a.shape} by {b.dtype} {b.shape}")
    if out is None:
        out = np.empty((m, n))
    elif not _is_plain(out, (m, n)):
        raise ValueError(f"the product needs a contiguous float64 {(m, n)}")
    _kernel.matmul(id(a), id(b), id(out), id(_kernel.scratch))
    return out


def _even_matmul(a: Array, b: Array, out: Array | None) -> Array:
    """A product that treats copies alike, so that equal neurons stay equal to the last bit.

    BLAS works in tiles, and may add up the rows and columns at a tile's edge in another order. Training would
    amplify that rounding until the neurons came apart. So a row or column of copies is computed once.
    """
    rows, columns = _without_copies(a), _without_copies(b.T).T
    if rows.shape == a.shape and columns.shape == b.shape:
        return np.matmul(a, b, out=out)
    out = np.empty((len(a), b.shape[1])) if out is None else out
    out[...] = rows @ columns
    return out


def _without_copies(matrix: Array) -> Array:
    """The first row alone, if every other row is a copy of it."""
    suspect = matrix.size and matrix[0, 0] == matrix[-1, 0] and (matrix[0] == matrix[-1]).all()
    return matrix[:1] if suspect and (matrix == matrix[0]).all() else matrix


def ramp(z: Array) -> Array:
    """z where it is positive, else 0. The NaN that marks an overflow is passed on."""
    return _map(_kernel.ramp, z) if _kernel else np.maximum(z, 0.0)


def step(z: Array) -> Array:
    """1 where z is positive, else 0. Unlike z > 0, this passes on a NaN too."""
    return _map(_kernel.step, z) if _kernel else np.sign(ramp(z))


def _map(loop: Callable[..., object], array: Array) -> Array:
    values = np.asarray(array, np.float64, order="C")
    out = np.empty(values.shape)
    loop(id(values), id(out), out.size)
    return out


def blend(y: Array, keep: float, x: Array, add: float) -> None:
    """y = keep * y + add * x, in place."""
    if _kernel and _is_plain(x, y.shape) and _is_plain(y, x.shape):
        _kernel.blend(id(y), keep, id(x), add, y.size)
    else:
        y *= keep
        y += add * x


def add_to_rows(matrix: Array, row: Array) -> None:
    """matrix += row"""
    rows, columns = matrix.shape
    if _kernel and _is_plain(matrix, (rows, columns)) and _is_plain(row, (columns,)):
        _kernel.add_to_rows(id(matrix), id(row))
    else:
        matrix += row


def sum_of_rows(matrix: Array, out: Array | None = None) -> Array:
    rows, columns = matrix.shape
    out = np.empty(columns) if out is None else out
    if _kernel and _is_plain(matrix, (rows, columns)) and _is_plain(out, (columns,)):
        _kernel.sum_of_rows(id(matrix), id(out))
        return out
    return matrix.sum(axis=0, out=out)


def extremes(array: Array) -> tuple[float, float]:
    """The least and the greatest value. Both are NaN if any value is."""
    values = np.asarray(array, np.float64).ravel()
    if _kernel is None or not values.size:
        return float(values.min()), float(values.max())
    _kernel.extremes(id(values), id(_kernel.scratch))
    low, high = _kernel.scratch[:2].tolist()
    return low, high


class Tally(NamedTuple):
    counts: NDArray[np.int32]
    total: float
    squares: float
    zeros: int


def tally(array: Array, low: float, width: float, bins: int, origin: float) -> Tally:
    """A histogram whose first bin starts at `low`, and whose last bin includes its upper edge.

    The sums are of each value's distance from `origin`, in bins, which is safe to square at any scale.
    """
    values, counts = np.asarray(array, np.float64).ravel(), np.zeros(bins, np.int32)
    if _kernel is not None:
        _kernel.tally(id(values), low, 1 / width, origin, id(counts), id(_kernel.scratch))
        total, squares, zeros = _kernel.scratch[:3].tolist()
        return Tally(counts, total, squares, int(zeros))
    total = squares = 0.0
    for start in range(0, values.size, CHUNK):
        chunk = values[start : start + CHUNK]
        position, distance = (chunk - low) * (1 / width), (chunk - origin) * (1 / width)
        counts += np.bincount(np.minimum(position.astype(np.intp), bins - 1), minlength=bins)
        total += float(distance.sum())
        squares += float(np.einsum("i,i->", distance, distance))
    return Tally(counts, total, squares, int(np.count_nonzero(values == 0)))
