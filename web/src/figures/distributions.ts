// The per-layer distributions with their two switches, as every view shows them.
import { html, type TemplateResult } from "lit-html";
import { distributionChart } from "../charts/distributions";
import { figure } from "../charts/figure";
import type { Selection } from "../charts/layer";
import { type Layered, QUANTITIES, type Settings } from "../report";
import { relink, state } from "../state/state";
import { checkbox, segmented } from "../ui/parts";
import { t } from "../words";

export function distributions(runs: Layered[], settings: Settings, selection: Selection = {}): TemplateResult {
  const shown = { quantity: state.link.quantity ?? "activations", ownScale: state.link.scale === "own" };
  return html`<section class="stack close" aria-label=${t("chart.distributions")}>
    ${figure([runs, shown.quantity, shown.ownScale, selection.selected], () => distributionChart(runs, settings, { ...shown, ...selection }))}
    <div class="row wrap spread">
      ${segmented(
        t("chart.quantity"),
        QUANTITIES,
        shown.quantity,
        (quantity) => t(`quantity.${quantity}`),
        (quantity) => relink({ quantity }),
      )}
      ${checkbox(t("chart.own_scale"), shown.ownScale, (own) => relink({ scale: own ? "own" : undefined }))}
    </div>
  </section>`;
}
