"""What `probe`, `train` and `check` return."""

from initlab.output.tables import Grades, Report

__all__ = ["Grades", "Report"]
