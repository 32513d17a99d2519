"""Reports as tables, for a terminal and for a notebook."""

from typing import Any, NamedTuple

from initlab.messages import number, say
from initlab.types import Json


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    notes: list[str]


class Report(dict[str, Any]):
    """A plain dict, which a notebook shows as a table."""

    def tables(self, lang: str = "en") -> list[Table]:
        if "step" in self:
            return [_race_table(self, lang)]
        return [_run_table(run, lang) for run in self["runs"]]

    def _repr_html_(self) -> str:
        return as_html(self.tables())


def _header(columns: tuple[str, ...], lang: str) -> list[str]:
    return [say(f"table.{column}", lang=lang) for column in columns]


def _run_table(run: Json, lang: str) -> Table:
    def measured(summary: Json, field: str) -> str:
        out_of_range = summary["state"] in ("overflow", "underflow")
        return say(f"state.{summary['state']}", lang=lang) if out_of_range else number(summary[field], lang)

    def theory(summary: Json) -> str:
        return "–" if summary["theory"]["rms"] is None else number(summary["theory"]["rms"], lang)

    rows = [
        [
            *(str(index), "×".join(map(str, layer["shape"]))),
            *(measured(layer["weights"], "std"), theory(layer["weights"])),
            *(measured(layer["activations"], field) for field in ("std", "rms")),
            *(theory(layer["activations"]), measured(layer["gradients"], "rms"), theory(layer["gradients"])),
            *(number(100 * layer[share], lang) for share in ("dead", "saturated")),
        ]
        for index, layer in enumerate(run["layers"], 1)
    ]
    evidence = run["evidence"]
    notes = [say(evidence[way]["code"], evidence[way]["params"], lang) for way in ("forward", "backward")]
    notes += [say(f"note.{note}", lang=lang) for note in evidence["notes"]]
    if band := run.get("band"):
        notes.append(say("note.band", band, lang))
    if remedy := run["remedy"]:
        flags = (
            f"--{name.replace('_', '-')} '{value}'" for name, value in (remedy["settings"] or {}).items()
        )
        notes.append(" ".join([say(remedy["code"], remedy["params"], lang), *flags]))
    columns = ("layer", "shape", "weight_std", "theory", "activation_std", "activation_rms", "theory")
    return Table(
        run["method"], _header((*columns, "gradient_rms", "theory", "dead", "saturated"), lang), rows, notes
    )


def _race_table(report: Json, lang: str) -> Table:
    rows = [
        [
            run["method"],
            *(number(run["loss"][i], lang) if run["loss"] else "–" for i in (0, -1)),
            number(run["test_accuracy"], lang),
        ]
        for run in report["runs"]
    ]
    notes = [
        f"{run['method']}: {say('train.diverged', {'step': run['diverged_at']}, lang)}"
        for run in report["runs"]
        if run["diverged_at"]
    ]
    title = say("table.race", {"dataset": report["settings"]["dataset"], "step": report["step"]}, lang)
    return Table(title, _header(("method", "first_loss", "last_loss", "test_accuracy"), lang), rows, notes)


def printable(text: str) -> str:
    """File names and error messages are the students' text: no control character reaches a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def as_text(tables: list[Table]) -> str:
    def lines(table: Table) -> list[str]:
        rows = [[printable(cell) for cell in row] for row in (table.header, *table.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        body = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return [table.title, *body, "", *map(printable, table.notes)]

    return "\n\n".join("\n".join(lines(table)).strip("\n") for table in tables)


def as_html(tables: list[Table]) -> str:
    from html import escape  # the page never needs its large table of entities

    def tags(tag: str, texts: list[str]) -> str:
        return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)

    return "".join(
        f"<table>{tags('caption', [table.title])}<thead><tr>{tags('th', table.header)}</tr></thead><tbody>"
        + "".join(f"<tr>{tags('td', row)}</tr>" for row in table.rows)
        + f"</tbody></table>{tags('p', table.notes)}"
        for table in tables
    )
