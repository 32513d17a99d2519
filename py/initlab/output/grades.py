"""Grades as a table, for a terminal and for a notebook."""

from initlab.grading.report import FileGrade, Grade
from initlab.grading.words import explain
from initlab.messages import say
from initlab.output.tables import Table, as_html


class Grades(list[FileGrade]):
    """A plain list, which a notebook shows as a table."""

    def tables(self, lang: str = "en") -> list[Table]:
        header = [say(f"table.{column}", lang=lang) for column in ("file", "result", "diagnoses")]
        rows = [[grade["file"], say(f"table.{_result(grade)}", lang=lang), codes(grade)] for grade in self]
        notes = [f"{grade['file']}: {line}" for grade in self for line in explanations(grade, lang)]
        total = say("table.passed", {"passed": sum(g["passed"] for g in self), "total": len(self)}, lang)
        return [Table("", header, rows, [*notes, total])]

    def _repr_html_(self) -> str:
        return as_html(self.tables())


def _result(grade: Grade) -> str:
    # Grades that were stored by release 1 have no score and no notes.
    return "pass" if grade["passed"] else "unchecked" if grade.get("score", 0) is None else "fail"


def codes(grade: Grade) -> str:
    return " ".join(dict.fromkeys(diagnosis["code"] for diagnosis in grade["diagnoses"]))


def explanations(grade: Grade, lang: str) -> list[str]:
    return [explain(diagnosis, lang) for diagnosis in (*grade["diagnoses"], *grade.get("notes", ()))]
