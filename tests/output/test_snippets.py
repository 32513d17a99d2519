import numpy as np
import pytest

from initlab.analysis import network
from initlab.init.schemes import SCHEMES
from initlab.output.snippets import snippets
from initlab.settings.table import CHOICES, read
from tests.helpers import digest

METHODS = [name if scheme.scale else f"{name}:0.3" for name, scheme in SCHEMES.items()]


@pytest.mark.parametrize("gain", [1, 1.7])
@pytest.mark.parametrize("distribution", CHOICES["distribution"])
@pytest.mark.parametrize("method", METHODS)
def test_the_numpy_code_makes_the_same_weights(method, distribution, gain):
    values = {"layers": "7,12*2,5", "seed": 2**53 + 1, "bias_std": 0.2, "activation": "gelu"}
    settings = read(values | {"distribution": distribution, "gain": gain})
    code, scope = snippets(settings, method), {}
    exec(code["numpy"], scope)
    expected = network.build(settings, method, network.probe_batch(settings)[0]).weights
    if method == "lsuv":
        assert all(np.abs(a - b).max() < 1e-12 for a, b in zip(scope["weights"], expected, strict=True))
    else:
        assert digest(scope["weights"]) == digest(expected)
    for source in code.values():
        compile(source, method, "exec")
