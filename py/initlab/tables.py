"""What `probe`, `train` and `check` return."""

from initlab.output.grades import Grades
from initlab.output.tables import Report

__all__ = ["Grades", "Report"]
