"""Code to take home. NumPy draws the very same weights; the frameworks, the same distribution."""

from initlab.init import schemes
from initlab.init.distributions import TRUNCATED_STD
from initlab.layers.activations import ACTIVATIONS
from initlab.numerics.streams import STREAMS
from initlab.settings.readers import layers_text, real_text
from initlab.settings.table import Settings

# Lines that leave a matrix of std 1 in w. A test holds them equal to distributions.py.
_DRAW = {
    "normal": ["w = rng.standard_normal((d_in, d_out))"],
    "constant": ["w = np.ones((d_in, d_out))"],
    "uniform": ["w = rng.uniform(-np.sqrt(3), np.sqrt(3), (d_in, d_out))"],
    "truncated": [
        "w = rng.standard_normal((d_in, d_out))",
        "while (outside := np.abs(w) > 2).any():",
        "    w[outside] = rng.standard_normal(outside.sum())",
        f"w /= {TRUNCATED_STD}",
    ],
    "orthogonal": [
        "q, r = np.linalg.qr(rng.standard_normal((max(d_in, d_out), min(d_in, d_out))))",
        "q *= np.sign(np.diag(r)) * np.sqrt(max(d_in, d_out))",
        "w = q if d_in >= d_out else q.T",
    ],
}

# How each framework draws a matrix whose entries have the given `std`.
_ORTHOGONAL_GAIN = "std * max(d_in, d_out) ** 0.5"
_CUT = f"std / {TRUNCATED_STD:.5f}"
_TORCH = {
    "normal": "normal_(layer.weight, 0.0, std)",
    "constant": "constant_(layer.weight, std)",
    "uniform": "uniform_(layer.weight, -(3**0.5) * std, 3**0.5 * std)",
    "truncated": f"trunc_normal_(layer.weight, 0.0, {_CUT}, -2 * {_CUT}, 2 * {_CUT})",
    "orthogonal": f"orthogonal_(layer.weight, {_ORTHOGONAL_GAIN})",
}
_KERAS = {
    "normal": "RandomNormal(0.0, std)",
    "constant": "Constant(std)",
    "uniform": "RandomUniform(-(3**0.5) * std, 3**0.5 * std)",
    "truncated": f"TruncatedNormal(0.0, {_CUT})",
    "orthogonal": f"Orthogonal({_ORTHOGONAL_GAIN})",
}
_JAX = {
    "normal": "normal(std)",
    "constant": "constant(std)",
    "uniform": 'variance_scaling(std**2 * d_in, "fan_in", "uniform")',
    "truncated": f"truncated_normal({_CUT})",
    "orthogonal": f"orthogonal({_ORTHOGONAL_GAIN})",
}
# The schemes that the frameworks know by name: PyTorch's call, and the others' scale and mode.
_NAMED = {
    "he": ('kaiming_{}_(layer.weight, nonlinearity="relu")', 2.0, "fan_in"),
    "xavier": ("xavier_{}_(layer.weight)", 1.0, "fan_avg"),
    "lecun": ('kaiming_{}_(layer.weight, nonlinearity="linear")', 1.0, "fan_in"),
    "he_fan_out": ('kaiming_{}_(layer.weight, mode="fan_out", nonlinearity="relu")', 2.0, "fan_out"),
}
_LOOP = "for d_in, d_out in zip(sizes, sizes[1:]):"


def snippets(settings: Settings, method: str) -> dict[str, str]:
    """Code by library. No framework has lsuv built in, so it has NumPy alone."""
    code = {"numpy": _numpy(settings, method)}
    if method != "lsuv":
        code |= _frameworks(settings, method)
    return {library: "\n".join(lines) + "\n" for library, lines in code.items()}


def _sizes(settings: Settings) -> str:
    runs = (part.partition("*") for part in layers_text(settings.layers).split(","))
    text = " + ".join(f"[{size}]" + (f" * {count}" if count else "") for size, _, count in runs)
    return f"sizes = {text if '*' in text else list(settings.layers)}"


def _scale(method: str) -> str:
    return schemes.scheme_of(method).code or method.partition(":")[2]


def _indent(*lines: str) -> list[str]:
    return [f"    {line}" for line in lines]


def _numpy(settings: Settings, method: str) -> list[str]:
    distribution = schemes.distribution_of(method, settings.distribution)
    before, body = [], [*_DRAW[distribution], f"w = w * ({_scale(method)})"]
    if distribution == "normal":
        body = [f"w = rng.normal(0.0, {_scale(method)}, (d_in, d_out))"]
    if method == "lsuv":
        before = [
            f"{name} = np.random.default_rng(np.random.SeedSequence({settings.seed}, spawn_key=({key},)))"
            for key, name in enumerate(STREAMS[:2])
        ] + [f"h = inputs.standard_normal(({settings.batch}, sizes[0]))"]
        body[-1:] = [
            "w = w / ((h @ w).std() or 1.0)",
            f"z = h @ w + biases.normal(0.0, {settings.bias_std}, d_out)",
            f"h = {ACTIVATIONS[settings.activation].code}",
        ]
    gain = f" * {real_text(settings.gain)}" if settings.gain != 1 else ""
    return [
        "import numpy as np",
        "",
        _sizes(settings),
        f"rng = np.random.default_rng({settings.seed})",
        *before,
        "weights = []",
        _LOOP,
        *_indent(*body, f"weights.append(w{gain})"),
    ]


def _frameworks(settings: Settings, method: str) -> dict[str, list[str]]:
    distribution = schemes.distribution_of(method, settings.distribution)
    gain = f"{real_text(settings.gain)} * " if settings.gain != 1 else ""
    std = [f"std = {gain}{_scale(method).replace('np.', 'math.')}"]
    torch, keras, jax = _TORCH[distribution], _KERAS[distribution], _JAX[distribution]
    if method in _NAMED and not gain and distribution in ("normal", "uniform"):
        call, scale, mode = _NAMED[method]
        uncut = "untruncated_normal" if distribution == "normal" else distribution
        std, torch = [], call.format(distribution)
        keras = f'VarianceScaling({scale}, "{mode}", "{uncut}")'
        jax = f'variance_scaling({scale}, "{mode}", "{distribution}")'
    maths = ["import math"] if "math." in "".join(std) else []
    bias = settings.bias_std
    return {
        "pytorch": [
            *maths,
            *("from torch import nn", "", _sizes(settings), "layers = []", _LOOP),
            *_indent(*std, "layer = nn.Linear(d_in, d_out)", f"nn.init.{torch}"),
            *_indent(f"nn.init.normal_(layer.bias, 0.0, {bias})" if bias else "nn.init.zeros_(layer.bias)"),
            *_indent("layers.append(layer)"),
        ],
        "keras": [
            *maths,
            *("from keras import initializers", "from keras.layers import Dense", ""),
            *(_sizes(settings), "layers = []", _LOOP),
            *_indent(*std, f"init = initializers.{keras}"),
            *_indent(
                f"bias = initializers.RandomNormal(0.0, {bias})" if bias else "bias = initializers.Zeros()"
            ),
            *_indent("layers.append(Dense(d_out, kernel_initializer=init, bias_initializer=bias))"),
        ],
        "jax": [
            *maths,
            *("import jax", "", _sizes(settings), "key = jax.random.key(0)", "weights = []", _LOOP),
            *_indent(*std, f"init = jax.nn.initializers.{jax}", "key, subkey = jax.random.split(key)"),
            *_indent("weights.append(init(subkey, (d_in, d_out)))"),
        ],
    }
