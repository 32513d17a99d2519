// A report's numbers as files.
import { html, nothing, type TemplateResult } from "lit-html";
import type { Run } from "../report";
import { save } from "../save";
import { t } from "../words";

type Cell = string | number | null | undefined;

/**
 * Machine-readable in every language: English names, and a point for decimals. No cell holds a user's text.
 * The byte order mark tells Excel that the file is UTF-8.
 */
export function csvOf<R extends Pick<Run, "method" | "varied">>(
  header: string[],
  runs: R[],
  rowsOf: (run: R) => Cell[][],
): string {
  const varied = runs[0]?.varied?.setting;
  const last = (cell: Cell) => (varied ? [cell] : []);
  const rows = runs.flatMap((run) => rowsOf(run).map((row) => [run.method, ...row, ...last(run.varied?.value)]));
  return `\ufeff${[["method", ...header, ...last(varied)], ...rows, ""].join("\r\n")}`;
}

export function exportButtons(
  name: "statistics" | "curves",
  csv: () => string,
  report: unknown,
  more: unknown = nothing,
): TemplateResult {
  return html`<div class="row wrap">
    <button id="export-csv" @click=${() => save(`initlab-${name}.csv`, csv())}>${t(`export.${name}`)}</button>
    <button id="export-json" @click=${() => save("initlab-report.json", JSON.stringify(report))}>${t("export.json")}</button>
    ${more}
  </div>`;
}
