import pytest

from initlab import check
from initlab.grading.judge import judge
from initlab.messages import LANGUAGES
from tests.helpers import CORRECT, PROGRAMS, WRONG, changed, codes

ALL_CODES = """missing_sqrt fan_out lecun_for_xavier methods_swapped transposed uniform constant
reseeded_each_layer global_rng seed_ignored draw_order mutates_input no_value_error returns_biases
wrong_count wrong_scale error timeout"""


@pytest.fixture
def grade(tmp_path):
    def grade(source, **options):
        file = tmp_path / "ödev.py"
        file.write_bytes(source if isinstance(source, bytes) else source.encode())
        grades = check(file, **options)
        assert all(grades.tables(lang) for lang in LANGUAGES)
        return grades[0]

    return grade


def test_every_code_has_two_differently_written_programs():
    for code in ALL_CODES.split():
        assert len({base for found, base, _ in WRONG if found == {code}}) >= 2, code


@pytest.mark.parametrize(("source", "expected"), PROGRAMS)
def test_each_program_gets_its_diagnoses_and_no_others(grade, source, expected):
    result = grade(source, timeout=1 if "timeout" in expected else 30)
    assert codes(result) == expected
    assert result["passed"] == all(result["requirements"].values()) == (not expected)


def test_the_evidence_has_both_numbers_and_only_that_requirement_fails(grade):
    result = grade(changed(CORRECT["loop"], "2 / (d_in + d_out)", "6 / (d_in + d_out)"))
    params = result["diagnoses"][0]["params"]
    assert [params["factor"], params["measured"] / params["expected"]] == pytest.approx([3**0.5] * 2)
    assert [name for name, met in result["requirements"].items() if not met] == ["scale_xavier"]


def test_an_error_points_at_the_students_lines_alone(grade):
    source = "import numpy as np\r\ndef f():\r\n    np.zeros(-1)\r\ndef init_weights(*a, **k):\r\n    f()\r\n"
    (diagnosis,) = grade(source)["diagnoses"]
    assert diagnosis["trace"] == [{"line": 5, "text": "f()"}, {"line": 3, "text": "np.zeros(-1)"}]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("import sys; sys.exit(0)", "exit"),
        ("while True:\n    try: input()\n    except Exception: pass", "input"),
        ("import os; os._exit(0)", "crash"),
        ("x = bytearray(2**40)", "memory"),
        ("", "no_function"),
        ("#" * 200_001, "too_large"),
        (CORRECT["turkish"].encode("cp1254"), "encoding"),
        (CORRECT["loop"].encode("utf-16"), "encoding"),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_code_that_gives_nothing_to_judge_gets_its_reason(grade, source, reason):
    assert [d["message"] for d in grade(source)["diagnoses"]] == [f"diagnosis.error.{reason}"]


@pytest.mark.parametrize(
    "saved",
    [
        CORRECT["turkish"].replace("\n", "\r\n").encode("utf-8-sig"),
        CORRECT["turkish"].replace("    ", "\t").rstrip().encode(),
        ("# Ödev: ağırlıklar\n" + CORRECT["loop"]).encode("cp1254"),
    ],
    ids=["bom and crlf", "tabs", "windows comments"],
)
def test_files_as_students_save_them(grade, saved):
    assert grade(saved)["passed"]


def test_output_is_kept_and_capped(grade):
    result = grade("print('ağ ' * 10**6)\n" + CORRECT["loop"])
    assert (result["passed"], result["output"], result["output_cut"]) == (True, ("ağ " * 4000)[:10_000], True)


@pytest.mark.parametrize("observed", ["", "[]", "{}", '{"calls": {"he 0": 1}}'])
def test_a_garbled_record_is_a_crash(observed):
    assert codes(judge(observed, with_picture=True)) == {"error"}


def test_folders_are_searched_and_nothing_goes_missing_silently(tmp_path):
    for name in (
        "class/Ayşe/numpy.py",
        "class/Ali.PY",
        "class/__MACOSX/._Ali.py",
        "class/notes.txt",
        "none/a.zip",
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(CORRECT["loop"])
    grades = check([tmp_path / "class", tmp_path / "none"], str(tmp_path / "absent.py"))
    found = [(grade["file"].removeprefix(f"{tmp_path}/"), grade["passed"]) for grade in grades]
    assert found == [
        ("class/Ali.PY", True),
        ("class/Ayşe/numpy.py", True),
        ("none", False),
        ("absent.py", False),
    ]
