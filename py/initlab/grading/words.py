"""A diagnosis in words."""

from initlab.grading.report import Diagnosis
from initlab.messages import say


def explain(diagnosis: Diagnosis, lang: str) -> str:
    message, params = diagnosis["message"], diagnosis["params"]
    title, evidence = (say(f"{message}.{part}", params, lang) for part in ("title", "evidence"))
    lines = [f"({say('table.line', {'line': frame['line']}, lang)})" for frame in diagnosis["trace"][-1:]]
    return " ".join([f"{title}.", evidence, *lines])
