"""`initlab check`."""

import argparse
import csv
import json
import sys

from initlab.cli.options import Commands, command
from initlab.grading.files import TIMEOUT, check
from initlab.messages import say
from initlab.output import tables
from initlab.output.tables import Grades
from initlab.settings.table import read_one


def add(commands: Commands) -> None:
    about = "Grade students' init_weights. This runs their files with your rights."
    sub, output = command(commands, "check", about, _check)
    sub.add_argument("files", nargs="+", metavar="FILE", help="Python files, or folders of them")
    sub.add_argument("--timeout", default=TIMEOUT, help="seconds for each file (default %(default)s)")
    sub.add_argument("--jobs", help="files at a time (default: one for each core)")
    output.add_argument("--csv", action="store_true", help="print one row for each file")


def _check(args: argparse.Namespace) -> int:
    def progress(done: int, total: int) -> None:
        live = sys.stderr.isatty()
        if live or done == total or done % 25 == 0:
            text = say("check.progress", {"done": done, "total": total}, args.lang)
            print(text, end="\r" if live and done < total else "\n", file=sys.stderr, flush=True)

    jobs = read_one("jobs", args.jobs) if args.jobs else None
    grades = check(args.files, timeout=read_one("timeout", args.timeout), jobs=jobs, progress=progress)
    if args.json:
        print(json.dumps(grades, allow_nan=False))
    elif args.csv:
        _write_csv(grades, args.lang)
    else:
        print(tables.as_text(grades.tables(args.lang)))
    return 0 if all(grade["passed"] for grade in grades) else 1


def _write_csv(grades: Grades, lang: str) -> None:
    def cell(text: str) -> str:
        """A spreadsheet would run a cell that starts like a formula."""
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["file", "passed", "diagnoses", "details"])
    for grade in grades:
        details = " ".join(tables.explanations(grade, lang))
        row = [grade["file"], json.dumps(grade["passed"]), tables.codes(grade), details]
        writer.writerow(cell(tables.printable(text)) for text in row)
