"""Every field that release 1 reported is still there with its value. New fields are allowed."""

import json
import lzma
import math

import pytest

import initlab
from tests.released import calls

ANSWERS = json.loads(lzma.decompress(calls.ANSWERS.read_bytes()))


def differences(now, then, path=""):
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(now[key], value, f"{path}.{key}") if key in now else [f"{path}.{key}"]
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        for index, pair in enumerate(zip(now, then, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif isinstance(then, float) and isinstance(now, int | float):
        if not math.isclose(now, then, rel_tol=1e-9, abs_tol=1e-13):
            yield f"{path}: {now} was {then}"
    elif path.endswith(".code.pytorch"):  # it may do more after the released lines
        if not now.startswith(then):
            yield path
    elif now != then or type(now) is not type(then):
        yield f"{path}: {now!r} was {then!r}"


def plain(report):
    return json.loads(json.dumps(report, allow_nan=False))


def test_the_comparison_allows_new_fields_and_nothing_else():
    then = {"a": [1.0, "x"], "b": None}
    assert not list(differences(then | {"c": 1}, then))
    for now in ({"a": [1.0, "x"]}, then | {"a": [1.00001, "x"]}, then | {"a": [1.0]}, then | {"b": 0}):
        assert list(differences(now, then))


@pytest.mark.parametrize("index", range(len(calls.PROBES)))
def test_probe(index):
    assert not list(differences(plain(initlab.probe(**calls.PROBES[index])), ANSWERS["probe"][index]))


@pytest.mark.parametrize("index", range(len(calls.RACES)))
def test_train(index):
    assert not list(differences(plain(initlab.train(**calls.RACES[index])), ANSWERS["train"][index]))


def test_check():
    assert not list(differences(plain(calls.grades()), ANSWERS["check"]))
