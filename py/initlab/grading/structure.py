"""Is the result a list of float matrices of the right shapes? If not, what can still be read from it?"""

from binascii import a2b_base64
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from initlab.grading.findings import Findings
from initlab.numerics.arrays import Array
from initlab.types import Json


class Matrix(NamedTuple):
    layer: int
    values: Array  # of shape (d_in, d_out), turned back if it came transposed
    sequence: Array  # the same numbers, in the order they were returned


def _arrays(value: Json) -> list[Json]:
    if value["kind"] == "ndarray":
        return [value]
    return [array for item in value.get("items", ()) for array in _arrays(item)]


def decode(array: Json) -> Array:
    return np.frombuffer(a2b_base64(array["data"]), "<f8").reshape(array["shape"])


def _shapes(shapes: list[tuple[int, ...]]) -> str:
    return ", ".join(map(str, shapes[:8])) or "[]"


def unpack(value: Json, sizes: tuple[int, ...], findings: Findings) -> list[Matrix]:
    """The weight matrices that can be recognised in `value`. Every fault of structure goes to `findings`."""
    expected: list[tuple[int, ...]] = list(pairwise(sizes))
    arrays = _arrays(value)
    matrices = [a for a in arrays if len(a["shape"]) == 2 and 1 not in a["shape"]]
    evidence: Json = {"expected": _shapes(expected), "measured": _shapes([tuple(a["shape"]) for a in arrays])}

    items = value.get("items", [])
    is_list = value["kind"] == "list"
    with_bias_row = [tuple(a["shape"]) for a in arrays] == [(d_in + 1, d_out) for d_in, d_out in expected]
    if with_bias_row or 0 < len(matrices) < len(arrays):
        findings.require("list", False)
        findings.diagnose("returns_biases", **evidence)
        if with_bias_row:
            return []
    elif not is_list:
        findings.require("list", False)
        findings.diagnose("error.not_list", measured=value["kind"].replace("NoneType", "None"))
    elif stray := next((item for item in items if item["kind"] != "ndarray"), None):
        findings.require("list", value["length"] == len(expected))
        findings.require("floats", False)
        findings.diagnose("error.not_array", measured=stray["kind"])
        return []
    else:
        matrices = arrays

    if is_list or findings.has("returns_biases"):
        count = value["length"] if matrices is arrays else len(matrices)
        if not findings.require("list", count == len(expected)):
            findings.diagnose("wrong_count", sizes=str(list(sizes)), expected=len(expected), measured=count)

    found = []
    for layer, shape in enumerate(expected):
        # With a matrix too many or too few, the shapes say which is which.
        in_place = len(matrices) == len(expected)
        candidates = [matrices[layer]] if in_place else matrices
        array = next((a for a in candidates if tuple(a["shape"]) in (shape, shape[::-1])), None)
        if array is None:
            if in_place:
                findings.require("shapes", False)
                findings.diagnose("error.shape", **evidence)
            continue
        upright = findings.require("shapes", tuple(array["shape"]) == shape)
        if not upright:
            findings.diagnose("transposed", **evidence)
        if not findings.require("floats", array["dtype"] == "float64"):
            findings.diagnose("error.dtype", measured=array["dtype"])
        if array["dtype"].startswith("float"):
            values = decode(array)
            if findings.require("floats", bool((np.abs(values) < 1e150).all())):
                found.append(Matrix(layer, values if upright else values.T, values.ravel()))
            else:
                findings.diagnose("error.not_finite")
    return found
