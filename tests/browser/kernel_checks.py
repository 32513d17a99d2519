"""Runs inside Pyodide, where `kernel` uses the WebAssembly kernel and NumPy is the reference."""

import itertools

import numpy as np

from initlab.numerics import kernel

rng = np.random.default_rng(0)


def agree(a, b):
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(kernel.matmul(a, b), a @ b, rtol=1e-12, atol=1e-11, strict=True)
    return 1


def odd_shapes_and_empty_edges():
    shapes = [*itertools.product([0, 1, 3, 4, 5, 9], repeat=3), (129, 257, 7), (261, 515, 131), (128, 256, 4)]
    return sum(agree(rng.normal(size=(m, k)), rng.normal(size=(k, n))) for m, k, n in shapes)


def transposes_and_strides():
    x = rng.normal(size=(26, 26))
    views = [x[:13, :13], x[:13, :13].T, x[::2, 1::2], x[::-2, ::-2], np.broadcast_to(x[0, :13], (13, 13))]
    return sum(agree(a, b) for a in views for b in views)


def rectified(*shape):
    return np.maximum(rng.normal(size=shape), 0)


def zeros_that_are_skipped():
    shapes = [*itertools.product([1, 5], [1, 2, 7], [16, 17, 35]), (259, 131, 33), (256, 128, 16)]
    for m, k, n in shapes:
        a, b = rectified(m, k), rng.normal(size=(k, n))
        agree(a, b), agree(np.asfortranarray(a), np.asfortranarray(b)), agree(0 * a, b)
        # Fewer than 16 columns are multiplied in full.
        np.testing.assert_array_equal(kernel.matmul(a, b)[:, :9], kernel.matmul(a, b[:, :9]))
    return len(shapes)


def zero_times_infinity_is_not_skipped():
    places = list(itertools.product([0, 129], [0, 17, 18]))
    for (row, column), value in itertools.product(places, (np.inf, np.nan)):
        a, b = rectified(6, 130), rng.normal(size=(130, 19))
        a[0, row], a[5, 3], b[row, column] = 0, np.nan, value
        assert np.isnan(kernel.matmul(a, b)[0, column])
        agree(a, b)
    return len(places)


def copies_stay_equal_to_the_last_bit():
    cases = list(
        itertools.product([3, 13, 261], [7, 27, 131], [rectified, lambda *shape: rng.normal(size=shape)])
    )
    for count, k, draw in cases:
        rows = kernel.matmul(np.repeat(draw(1, k), count, axis=0), rng.normal(size=(k, 21)))
        columns = kernel.matmul(draw(21, k), np.repeat(rng.normal(size=(k, 1)), count, axis=1))
        assert (rows == rows[:1]).all() and (columns == columns[:, :1]).all()
    return len(cases)


def infinities():
    a, b = rng.normal(size=(7, 5)), rng.normal(size=(5, 6))
    a[6, 4], a[0, 0], a[2, 1], b[4, 5], b[1, 0] = np.inf, np.nan, -np.inf, 0, np.inf
    return agree(a, b) + agree(b.T, a.T)


def nothing_outside_the_result_is_written():
    room = np.full(5 * 7 + 16, 9.0)
    kernel.matmul(np.ones((5, 3)), np.ones((3, 7)), out=room[8:-8].reshape(5, 7))
    np.testing.assert_array_equal(room, [9.0] * 8 + [3.0] * 35 + [9.0] * 8)
    return 1


def tallies():
    arrays = [rng.normal(size=size) for size in (2, 3, 4, 5, 4096, 4097, 30_001)]
    arrays += [
        np.maximum(arrays[-1], 0),
        rng.normal(size=(9, 8)).T[::2],
        arrays[4] * 1e-290,
        arrays[4] * 1e290,
    ]
    for x in arrays:
        low, high = kernel.extremes(x)
        assert (low, high) == (x.min(), x.max())
        counts, total, squares, zeros = kernel.tally(x, low, (high - low) / 40, 40, high)
        distance = (x - high) / (high - low) * 40
        np.testing.assert_array_equal(counts, np.histogram(x, 40)[0])
        np.testing.assert_allclose([total, squares], [distance.sum(), (distance**2).sum()], rtol=1e-12)
        assert zeros == (x == 0).sum()
    return len(arrays)


def elementwise():
    odd = np.array([np.nan, np.inf, -np.inf, 0, -0.0, 1e-320, -1e-320])
    arrays = [rng.normal(size=size) for size in (0, 1, 2, 3, (5, 7))]
    arrays += [arrays[-1].T, arrays[-1][::2, ::3], odd, odd[::-1].copy()]
    for x in arrays:
        np.testing.assert_array_equal(kernel.ramp(x), np.maximum(x, 0), strict=True)
        np.testing.assert_array_equal(kernel.step(x), np.heaviside(x, 0), strict=True)
        y = rng.normal(size=x.shape)
        expected = 0.9 * y - 0.3 * x
        kernel.blend(y, 0.9, x, -0.3)
        np.testing.assert_array_equal(y, expected)
    return len(arrays)


def rows():
    matrices = [rng.normal(size=shape) for shape in itertools.product([0, 1, 5], [1, 2, 7])]
    for x in [*matrices, matrices[-1].T, matrices[-1][::2, ::3]]:
        np.testing.assert_allclose(kernel.sum_of_rows(x), x.sum(axis=0), atol=1e-14, strict=True)
        row = rng.normal(size=x.shape[1])
        expected = x + row
        kernel.add_to_rows(x, row)
        np.testing.assert_array_equal(x, expected)
    return len(matrices)


def what_would_corrupt_the_heap_is_refused():
    x = np.ones((4, 4))
    calls = [(x, x[:3]), (x.astype(np.float32), x), (x, x, x[:3].copy()), (x, x, x.copy().T), (x, x, x > 0)]
    for arguments in calls:
        np.testing.assert_raises(ValueError, kernel.matmul, *arguments)
    return len(calls)


def extremes_wherever_they_lie():
    cases = [(size, at) for size in range(1, 6) for at in range(size)]
    for (size, at), value in itertools.product(cases, (np.nan, np.inf, -np.inf, 9.0, -9.0)):
        x = rng.normal(size=size)
        x[at] = value
        np.testing.assert_array_equal(kernel.extremes(x), (x.min(), x.max()))
    return len(cases)


def heap_growth():
    """Past 2 GiB, an address no longer fits a signed integer."""
    ballast = [np.empty(2**26) for _ in range(5)]
    high = max(ballast, key=lambda array: array.ctypes.data)
    assert high.ctypes.data > 2**31
    a = high[:600].reshape(20, 30)
    a[:] = rng.normal(size=a.shape)
    assert kernel.extremes(a) == (a.min(), a.max())
    assert kernel.tally(a, -10, 20, 1, 0).counts.tolist() == [600]
    high[600:1200] = rectified(600)
    return agree(a, a.T) + agree(high[600:1200].reshape(30, 20), a)
