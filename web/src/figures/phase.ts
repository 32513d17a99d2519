import { html, type TemplateResult } from "lit-html";
import { figure } from "../charts/figure";
import { phaseChart } from "../charts/phase";
import type { Phase, Point, Report } from "../report";
import { patch } from "../state/flow";
import { shows } from "../state/state";
import { t } from "../words";
import "./words";

export function phaseDiagram(report: Report, phase: Phase): TemplateResult {
  const unit = report.runs.find((each) => each.unit_scale)?.unit_scale ?? 1;
  const moveTo = ([scale, bias]: Point) => {
    if (shows("gain") && shows("bias_std"))
      patch({ gain: `${Number((scale / unit).toPrecision(3))}`, bias_std: `${Number(bias.toFixed(2))}` });
  };
  return html`<p class="prose">${t("phase.text")}</p>
    <div class="narrow">${figure([report], () => phaseChart(report, phase, moveTo))}</div>`;
}
