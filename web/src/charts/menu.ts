// What a figure offers beside its picture: its numbers as a table, and a PNG.
import { html, type TemplateResult } from "lit-html";
import { t } from "../words";
import type { Chart } from "./chart";
import { savePng } from "./png";

export function menu(chart: Chart, tableOpen: boolean, toggleTable: () => void): TemplateResult {
  const close = (event: Event) => {
    const details = event.currentTarget as HTMLDetailsElement;
    details.open = false;
    details.querySelector("summary")?.focus();
  };
  const onClick = (event: MouseEvent) => event.target instanceof HTMLButtonElement && close(event);
  const onKey = (event: KeyboardEvent) => event.key === "Escape" && close(event);
  // Safari gives a pressed button no focus, so the press must not take it from the summary.
  const keepFocus = (event: MouseEvent) => event.preventDefault();
  const onLeave = ({ currentTarget, relatedTarget }: FocusEvent) => {
    const details = currentTarget as HTMLDetailsElement;
    if (!details.contains(relatedTarget as Node | null)) details.open = false;
  };
  return html`<details class="figure-menu" @click=${onClick} @keydown=${onKey} @focusout=${onLeave}>
    <summary aria-label=${t("chart.menu", { title: chart.title })}>⋯</summary>
    <div @mousedown=${keepFocus}>
      <button class="quiet" value="table" @click=${toggleTable}>${t(tableOpen ? "chart.picture" : "chart.table")}</button>
      <button class="quiet" value="png" @click=${() => savePng(chart)}>${t("chart.png")}</button>
    </div>
  </details>`;
}

export function dataTable(chart: Chart): TemplateResult {
  const { header, rows } = chart.table();
  return html`<div class="scroll data" tabindex="0" role="group" aria-label=${chart.title}>
    <table>
      <caption>${chart.summary}</caption>
      <thead><tr>${header.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
      <tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
    </table>
  </div>`;
}
