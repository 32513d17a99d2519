"""A student's weights, for the charts."""

from collections.abc import Sequence

from initlab.analysis import network
from initlab.analysis import probe as probing
from initlab.analysis.measure import measure_layers
from initlab.exercises.course import Course
from initlab.grading.findings import Findings
from initlab.grading.judge import read_record
from initlab.grading.plan import PICTURE
from initlab.grading.record import Outcome
from initlab.grading.report import Grade
from initlab.grading.structure import unpack
from initlab.numerics.arrays import Array
from initlab.settings.table import PROBE_SETTINGS, Settings
from initlab.types import Json


class PicturedGrade(Grade):
    picture: dict[str, Json]  # by method


def usable_matrices(outcome: Outcome, sizes: Sequence[int], course: Course) -> list[Array] | None:
    """One (d_in, d_out) matrix for each layer, if the call gave that much, whatever else is wrong."""
    matrices = unpack(outcome["value"], sizes, Findings(course)) if "value" in outcome else []
    if len(matrices) < len(sizes) - 1:
        return None
    return [matrix.values.T if course.transposed else matrix.values for matrix in matrices]


def pictures(observed: str, course: Course) -> dict[str, Json]:
    """For each method, a probe's report with two runs: the right weights and the student's."""
    outcomes = read_record(observed).get("extra_calls", {})
    found = {method: usable_matrices(outcome, PICTURE, course) for method, outcome in outcomes.items()}
    return {method: _probe(method, course, matrices) for method, matrices in found.items() if matrices}


def _probe(method: str, course: Course, yours: list[Array]) -> Json:
    settings = Settings(layers=PICTURE, method=(method,), batch=128)
    inputs, gradient = network.probe_batch(settings)
    runs = []
    for name, weights in ((method, course.weights(PICTURE, method, 0)), ("yours", yours)):
        layers = measure_layers(network.assemble(weights, settings), inputs, gradient)
        runs.append(probing.describe(settings, method, layers) | {"method": name})
    return {"version": 1, "settings": settings.as_json(PROBE_SETTINGS), "runs": runs}
