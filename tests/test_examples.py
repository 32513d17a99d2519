"""The examples in the docstrings. pytest would import them from a package named `py`, which is its own."""

import doctest
import re
from importlib import import_module

import pytest

from tools.environment import ROOT

SOURCE = ROOT / "py"
WITH_EXAMPLES = [
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(SOURCE.rglob("*.py"))
    if re.search(rb"(?m)^ *>>> ", path.read_bytes())
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_hold(name):
    failed, attempted = doctest.testmod(import_module(name), optionflags=doctest.ELLIPSIS)
    assert (failed, attempted > 0) == (0, True)
