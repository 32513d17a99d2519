// A grade's parts, as the student and the lecturer both see them.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Diagnosis, Grade } from "../report";
import type { Content } from "../ui/parts";
import { say, t } from "../words";
import { course } from "./course";
import "./diagnosis.css";

/** With `showLine`, each line of the trace is a button. */
export function traceLines({ trace }: Diagnosis, showLine?: (line: number) => void): TemplateResult[] {
  return trace.map(({ line, text }) => {
    const label = t("table.line", { line });
    const place = showLine
      ? html`<button @click=${() => showLine(line)}>${label}</button>`
      : html`<span>${label}</span>`;
    return html`<p class="trace">${place} <code translate="no">${text}</code></p>`;
  });
}

/** What was seen, and where. `more` stands below it. */
export function diagnosisCard(diagnosis: Diagnosis, lines: unknown, more: unknown = nothing): TemplateResult {
  const { code, message, params } = diagnosis;
  return html`<div class=${code === "leftover" ? "leftover" : "diagnosis"} data-code=${code}>
    <p><strong>${t(`${message}.title`)}</strong></p>
    <p>${t(`${message}.evidence`, params)}</p>
    ${lines}${more}
  </div>`;
}

export const evidence = (diagnosis: Diagnosis): TemplateResult => diagnosisCard(diagnosis, traceLines(diagnosis));

export function requirementList(requirements: Grade["requirements"]): Content {
  if (Object.values(requirements).every((met) => met === null)) return nothing;
  const items = course().requirements.map(({ name, label }) => {
    const met = requirements[name] ?? null;
    const [state, mark] = met === null ? ["unknown", "?"] : met ? ["good", "✓"] : ["bad", "✗"];
    const word = t(`requirement.is_${state}`);
    return html`<li class="sign ${state}"><span role="img" aria-label=${word} title=${word}>${mark}</span>${say(label)}</li>`;
  });
  return html`<ul class="requirements">${items}</ul>`;
}
