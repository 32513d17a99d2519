// Inside one layer: the variance rule with its own numbers, its dead and saturated units, and its matrix.
import { html, nothing, type TemplateResult } from "lit-html";
import { looksOf } from "../charts/style";
import type { Grid, Report } from "../report";
import { runLabel, slider } from "../ui/parts";
import { number, percent, t } from "../words";
import { heatMaps } from "./heat-maps";
import "./words";

export function layerDetail(
  report: Report,
  grids: Grid[][] | undefined,
  index: number,
  select: (layer: number) => void,
): TemplateResult {
  const { runs, settings } = report;
  const looks = looksOf(runs);
  const biased = settings.bias_std > 0;
  const cards = runs.map((run, i) => {
    const layer = run.layers[index];
    if (!layer?.variance) return nothing;
    const { weights, inputs, biases, predicted, measured } = layer.variance;
    const product = [`${layer.shape[0]}`, number(weights), number(inputs)].join(" × ");
    return html`<li>
      ${runLabel(run, looks[i])}
      <p class="equation">${product}${biased ? ` + ${number(biases)}` : ""} = <strong>${number(predicted)}</strong></p>
      <p>${t("layer.measured", { variance: measured ?? t("state.overflow") })} ${run.has_theory || run.method === "lsuv" ? "" : t("layer.not_independent")}</p>
      <p class="muted">${t("layer.shares", { dead: percent(layer.dead), saturated: percent(layer.saturated) })}</p>
    </li>`;
  });
  return html`${slider(t("layer.choose"), index, settings.layers.length - 2, number(index + 1), select)}
    <p class="equation">Var(<i>z</i>) = <i>d</i><sub>in</sub> · Var(<i>w</i>) · E[<i>x</i>²]${biased ? html` + Var(<i>b</i>)` : ""}</p>
    <p class="prose">${t("layer.rule")}</p>
    <ul class="cards">${cards}</ul>
    ${heatMaps(runs, grids, index, settings)}`;
}
