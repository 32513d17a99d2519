"""A student's weights, for the charts."""

from collections.abc import Sequence

from initlab.analysis.probe import run_probe
from initlab.analysis.report import ProbeReport
from initlab.exercises.course import Course
from initlab.grading.findings import Findings
from initlab.grading.judge import read_record
from initlab.grading.plan import PICTURE
from initlab.grading.record import Outcome
from initlab.grading.report import Grade
from initlab.grading.structure import unpack
from initlab.numerics.arrays import Array
from initlab.settings.table import read


class PicturedGrade(Grade):
    picture: dict[str, ProbeReport]  # by method


def usable_matrices(outcome: Outcome, sizes: Sequence[int], course: Course) -> list[Array] | None:
    """One (d_in, d_out) matrix for each layer, if the call gave that much, whatever else is wrong."""
    matrices = unpack(outcome["value"], sizes, Findings(course)) if "value" in outcome else []
    if len(matrices) < len(sizes) - 1:
        return None
    return [matrix.values.T if course.transposed else matrix.values for matrix in matrices]


def pictures(observed: str, course: Course) -> dict[str, ProbeReport]:
    """For each method, a probe's report with two runs: the right weights and the student's."""
    outcomes = read_record(observed).get("extra_calls", {})
    found = {method: usable_matrices(outcome, PICTURE, course) for method, outcome in outcomes.items()}
    return {method: _probe(method, course, matrices) for method, matrices in found.items() if matrices}


def _probe(method: str, course: Course, yours: list[Array]) -> ProbeReport:
    settings = read({"layers": PICTURE, "method": "he", "batch": 128})
    right, own = (run_probe(settings, yours=each) for each in (course.weights(PICTURE, method, 0), yours))
    right["runs"][-1]["method"] = method
    own["runs"][0] = right["runs"][-1]
    return own
