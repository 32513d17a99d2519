"""Reads what `observe` saw, and says which requirements hold and which mistakes were made."""

import json
from itertools import pairwise

import numpy as np

from init_weights import init_weights
from initlab.analysis import network
from initlab.analysis import probe as probing
from initlab.analysis.measure import measure_layers
from initlab.grading.findings import Findings
from initlab.grading.numbers import ROUNDING, judge_numbers
from initlab.grading.observe import CALLS, DEEP, METHODS, SEEDS, SIZES, Call
from initlab.grading.structure import Matrix, decode, unpack
from initlab.numerics.arrays import Array
from initlab.settings.table import PROBE_SETTINGS, Settings
from initlab.types import Json

_SPECIAL_ERRORS = {
    "MemoryError": "memory",
    "SystemExit": "exit",
    "InputCalled": "input",
    "SyntaxError": "syntax",
}
# Each of these changes the draws by itself, so other draws are its consequence and no second mistake.
_EXPLAINS_DRAWS = (
    *("uniform", "constant", "reseeded_each_layer", "global_rng", "seed_ignored"),
    *("returns_biases", "wrong_count", "error.shape", "error.dtype"),
)


def failure(key: str, **params: object) -> Json:
    """The result for code that gave nothing to judge: "timeout", "error.crash", and so on."""
    findings = Findings()
    findings.diagnose(key, None, **params)
    return findings.as_json() | {"output": "", "output_cut": False}


@np.errstate(all="ignore")
def judge(observed: str, with_picture: bool = False) -> Json:
    try:
        seen = json.loads(observed)
        result = _judge(seen).as_json() | {
            "output": str(seen["output"]),
            "output_cut": bool(seen["output_cut"]),
        }
        return result | {"picture": _picture(seen["calls"])} if with_picture else result
    except (ValueError, LookupError, TypeError, AttributeError):
        # The record comes from the student's interpreter, and their code can garble it.
        return failure("error.crash")


def _judge(seen: Json) -> Findings:
    findings, calls = Findings(), seen["calls"]
    if "raised" in seen:
        if seen["unreadable"] and {"SyntaxError", "ValueError"} & {*seen["raised"]["kinds"]}:
            findings.diagnose("error.encoding")
        else:
            _diagnose_error(seen["raised"], findings)
        return findings
    if not calls:
        findings.diagnose("error.no_function")
        return findings

    samples: dict[str, dict[int, list[Matrix]]] = {}
    for method in METHODS:
        for seed in SEEDS:
            call = calls[f"{method} {seed}"]
            if "raised" in call:
                _diagnose_error(call["raised"], findings)
            elif matrices := unpack(call["value"], SIZES, findings):
                samples.setdefault(method, {})[seed] = matrices
    if all("raised" in calls[f"{method} 0"] for method in METHODS):
        return findings

    judge_numbers(samples, findings)
    _judge_side_effects(calls, findings)
    _judge_repeats(calls, findings)
    if findings.requirements["draws"] is False and not findings.has(*_EXPLAINS_DRAWS):
        findings.diagnose("draw_order", None, **_first_other_draw(samples))
    if samples:
        _judge_bad_methods(calls, findings)
    if not findings.diagnoses:
        _judge_other_sizes(calls, findings)
    return findings


def _call_text(call: Call) -> str:
    sizes = list(call.sizes) if len(call.sizes) < 8 else f"[{call.sizes[0]}, …, {call.sizes[-1]}]"
    keywords = (f"{name}={value!r}" for name, value in (call.keywords or {}).items())
    return f"init_weights({', '.join([str(sizes), *map(repr, call.args), *keywords])})"


def _diagnose_error(raised: Json, findings: Findings) -> None:
    reason = next((_SPECIAL_ERRORS[kind] for kind in raised["kinds"] if kind in _SPECIAL_ERRORS), "raised")
    trace = [{"line": int(frame["line"]), "text": str(frame["text"])} for frame in raised["trace"]]
    findings.diagnose(f"error.{reason}", trace, type=str(raised["type"]), text=str(raised["message"]))


def _judge_side_effects(calls: Json, findings: Findings) -> None:
    for name, record in calls.items():
        if not findings.require("input", "sizes_after" not in record):
            before = str(list(CALLS[name].sizes))
            findings.diagnose("mutates_input", expected=before, measured=str(record["sizes_after"]))
        if not findings.require("global", not record["touched_global"]):
            findings.diagnose("global_rng")


def _judge_repeats(calls: Json, findings: Findings) -> None:
    """The same call twice, and the same call with its defaults left out or its arguments named."""
    repeatable = calls["again"].get("value") == calls["he 0"].get("value")
    if not repeatable:
        findings.require("draws", False)
        if not findings.has("global_rng"):
            findings.diagnose("seed_ignored.unrepeatable")
    for name, twin in (("defaults", "he 0"), ("keywords", "xavier 1")):
        if "raised" in calls[twin] or not (repeatable or "raised" in calls[name]):
            continue
        if not findings.require("defaults", calls[name].get("value") == calls[twin]["value"]):
            findings.diagnose("error.defaults", call=_call_text(CALLS[name]), twin=_call_text(CALLS[twin]))


def _first_other_draw(samples: dict[str, dict[int, list[Matrix]]]) -> Json:
    """The first entry that is not the reference's, once the scale is set aside."""
    pairs = [
        (method, seed, matrix, init_weights(SIZES, method, seed)[matrix.layer])
        for method, by_seed in samples.items()
        for seed, matrices in by_seed.items()
        for matrix in matrices
    ]
    for method, seed, matrix, right in pairs:
        differs = np.abs(matrix.values / matrix.values.std() - right / right.std()) > ROUNDING
        row, column = np.unravel_index(differs.argmax(), differs.shape)
        entry = f"{_call_text(Call(SIZES, (method, seed)))}[{matrix.layer}][{row}, {column}]"
        if differs.any():
            break
    return {
        "entry": entry,
        "expected": float(right[row, column]),
        "measured": float(matrix.values[row, column]),
    }


def _judge_bad_methods(calls: Json, findings: Findings) -> None:
    for name in (name for name in CALLS if name.startswith("bad")):
        raised = calls[name].get("raised")
        if not findings.require("value_error", bool(raised) and "ValueError" in raised["kinds"]):
            key = "no_value_error.other" if raised else "no_value_error"
            findings.diagnose(
                key, call=_call_text(CALLS[name]), measured=str(raised["type"]) if raised else ""
            )


def _judge_other_sizes(calls: Json, findings: Findings) -> None:
    """Code that is right so far must also match the reference on a tiny network, a deep one and none."""
    for name in (name for name in CALLS if name.startswith(("single", "small", "deep"))):
        call, record = CALLS[name], calls[name]
        right = init_weights(call.sizes, *call.args)
        items = record.get("value", {}).get("items")
        if name == "single":
            if not findings.require("list", items == [] and record["value"]["kind"] == "list"):
                findings.diagnose("wrong_count.single", call=_call_text(call))
        elif "raised" in record:
            _diagnose_error(record["raised"], findings)
        elif not (
            findings.require("shapes", [item.get("shape") for item in items or ()] == _shapes(call))
            and findings.require("draws", all(map(_close, map(decode, items), right)))
        ):
            findings.diagnose("error.other_sizes", call=_call_text(call))


def _shapes(call: Call) -> list[list[int]]:
    return [list(shape) for shape in pairwise(call.sizes)]


def _close(values: Array, right: Array) -> bool:
    return bool(np.abs(values - right).max() <= 10 * ROUNDING * np.abs(right).max())


def _picture(calls: Json) -> Json:
    """For each method, a probe's report with two runs: the reference's weights and the student's."""
    reports = {}
    for method in METHODS:
        value = calls.get(f"deep {method}", {}).get("value")
        matrices = unpack(value, DEEP, Findings()) if value else []
        if len(matrices) < len(DEEP) - 1:
            continue
        settings = Settings(layers=DEEP, method=(method,), batch=128)
        inputs, gradient = network.probe_batch(settings)
        runs = []
        for name, weights in ((method, init_weights(DEEP, method)), ("yours", [m.values for m in matrices])):
            layers = measure_layers(network.assemble(weights, settings), inputs, gradient)
            runs.append(probing.describe(settings, method, layers) | {"method": name})
        reports[method] = {"version": 1, "settings": settings.as_json(PROBE_SETTINGS), "runs": runs}
    return reports
