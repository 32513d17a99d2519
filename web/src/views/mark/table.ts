// One row for every student. A row opens to the feedback that the student gets, and to their code.
import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { evidence, traceLines } from "../../grading/diagnosis";
import type { Diagnosis, Mark } from "../../report";
import { slice } from "../../state/state";
import { codeBlock, segmented } from "../../ui/parts";
import { number, t } from "../../words";
import { marking } from "./session";

const FILTERS = {
  all: () => true,
  failed: ({ passed, score }: Mark) => !passed && score !== null,
  unmarked: ({ score }: Mark) => score === null,
};
type Filter = keyof typeof FILTERS;
const shown = slice<{ filter: Filter; open: Record<string, boolean> }>("mark.table", { filter: "all", open: {} });

const keyOf = ({ student, id, file }: Mark): string => JSON.stringify([student, id, file]);

export function table(marks: Mark[]): TemplateResult {
  const { filter } = shown.now;
  const name = (each: Filter) => `${t(`mark.filter.${each}`)} (${number(marks.filter(FILTERS[each]).length)})`;
  return html`<section class="stack close" aria-labelledby="students">
    <div class="row wrap spread">
      <h2 id="students">${t("mark.heading.students")}</h2>
      ${segmented(t("mark.filter"), Object.keys(FILTERS) as Filter[], filter, name, (filter) => shown.set({ filter }))}
    </div>
    <table class="marks" id="marks" aria-labelledby="students">
      <thead><tr>${["student", "id", "score", "result"].map((column) => html`<th scope="col">${t(`mark.column.${column}`)}</th>`)}</tr></thead>
      <tbody>${repeat(marks.filter(FILTERS[filter]), keyOf, row)}</tbody>
    </table>
  </section>`;
}

function row(mark: Mark): TemplateResult {
  const { student, id, score, passed, diagnoses, notes } = mark;
  const result = passed ? t("mark.passed") : diagnoses.map(({ message }) => t(`${message}.title`)).join(" · ");
  const open = shown.now.open[keyOf(mark)];
  const toggle = ({ target }: Event) =>
    shown.set({ open: { ...shown.now.open, [keyOf(mark)]: (target as HTMLDetailsElement).open } });
  return html`<tr class=${passed ? "passed" : score === null ? "unmarked" : "failed"}>
    <th scope="row" translate="no">${student}</th>
    <td>${id ?? ""}</td>
    <td>${number(score)}</td>
    <td>
      <details ?open=${open} @toggle=${toggle}>
        <summary>${result}${notes.length ? html` <small>${t("mark.notes", { count: notes.length })}</small>` : nothing}</summary>
        ${open ? feedback(mark) : nothing}
      </details>
    </td>
  </tr>`;
}

function feedback({ file, diagnoses, notes }: Mark): TemplateResult {
  // The row has just named it.
  const untitled = (only: Diagnosis) => html`<p>${t(`${only.message}.evidence`, only.params)}</p>${traceLines(only)}`;
  const source = marking.now.programs.find(({ files }) => file && files.includes(file))?.source;
  return html`<div class="stack close">
    ${diagnoses.map(diagnoses.length === 1 ? untitled : evidence)} ${notes.map(evidence)}
    ${file ? html`<small translate="no">${file}</small>` : nothing}
    ${file && source ? codeBlock(source.trimEnd(), file) : nothing}
  </div>`;
}
