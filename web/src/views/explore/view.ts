import { html, nothing, type TemplateResult } from "lit-html";
import { catalogue } from "../../catalogue";
import { depthChart } from "../../charts/depth";
import { figure } from "../../charts/figure";
import type { Selection } from "../../charts/layer";
import { distributions } from "../../figures/distributions";
import { layerDetail } from "../../figures/layer";
import { phaseDiagram } from "../../figures/phase";
import type { Report } from "../../report";
import { refresh } from "../../state/flow";
import { changed, shows, state } from "../../state/state";
import type { View } from "../../state/views";
import { choiceField, layersField, methodsField, scaleFields, seedField } from "../../ui/controls";
import { formulas } from "../../ui/formulas";
import { lessonPanel } from "../../ui/lessons";
import { type Content, codeBlock, fold, unfold } from "../../ui/parts";
import { notices } from "../../ui/status";
import { headline, verdicts } from "../../ui/verdicts";
import { methodName, t } from "../../words";
import { gatherBand, run, shown } from "./session";
import { exports, takeHome } from "./take-home";
import "./words";

let selected: number | undefined;

function selectionIn({ settings }: Report): Required<Pick<Selection, "select">> & Selection {
  const select = (layer: number) => {
    selected = layer;
    unfold("layer");
    changed();
  };
  return { select, selected: selected && Math.min(selected, settings.layers.length - 2) };
}

function depth(report: Report, selection: Selection): TemplateResult {
  const { bands, gathering, plan } = shown;
  const chart = (quantity: "activations" | "gradients") =>
    figure([report, bands, selection.selected], () => depthChart(report, quantity, bands, selection));
  const counts = report.runs.flatMap(({ method }, i) => {
    const { seeds = 0, stable = 0 } = bands?.[i] ?? {};
    return seeds ? `${methodName(method)}: ${t("note.band", { seeds, stable })}` : [];
  });
  const noTheory = report.runs
    .filter((each) => !each.has_theory)
    .map(({ method }) => {
      return t(method === "lsuv" ? "depth.no_theory_lsuv" : "depth.no_theory", { method: methodName(method) });
    });
  const idle = plan && !plan.quick_band && state.status === "live" && !gathering && !bands;
  return html`<section class="stack close" aria-labelledby="depth">
    <h2 id="depth">${t("depth.title")}</h2>
    <div class="pair">${chart("activations")}${chart("gradients")}</div>
    <p class="prose">${t("depth.text")} ${noTheory.join(" ")}</p>
    <div class="row wrap">
      <p class="muted" id="band">${counts.join(" ")}</p>
      ${idle ? html`<button id="gather" @click=${gatherBand}>${t("depth.gather")}</button>` : nothing}
      ${gathering && !plan?.quick_band ? html`<button @click=${() => refresh()}>${t("status.stop")}</button>` : nothing}
    </div>
  </section>`;
}

function formulaAndSource({ settings }: Report): TemplateResult {
  const names = new Set(["he", "xavier", ...settings.method.map((method) => method.split(":")[0] ?? "")]);
  return html`<p class="prose">${t("formula.text")}</p>
    ${formulas([...names])}
    ${shows("solution") ? codeBlock(catalogue.source, "init_weights.py") : nothing}`;
}

function results(report: Report): TemplateResult {
  const selection = selectionIn(report);
  const { phase } = report;
  return html`${distributions(report.runs, report.settings, selection)} ${verdicts(report)} ${moreSettings()}
    ${depth(report, selection)}
    <div>
      ${fold("layer", () => layerDetail(report, shown.heatMaps, selection.selected ?? 0, selection.select))}
      ${fold("phase", () => (phase ? phaseDiagram(report) : html`<p class="prose">${t("phase.unbounded")}</p>`))}
      ${fold("formula", () => formulaAndSource(report))}
      ${fold("code", () => takeHome(report))}
      ${fold("export", () => exports(report, shown.plan))}
    </div>`;
}

function moreSettings(): Content {
  if (!["gain", "bias_std", "distribution", "batch"].some(shows)) return nothing;
  return fold("settings", () => html`<div class="controls">${scaleFields()}</div>`, false);
}

export const explore: View = {
  run,
  report: () => shown.report,
  showPreview(answer) {
    Object.assign(shown, answer, { plan: undefined, heatMaps: undefined, bands: undefined });
  },
  render() {
    const { report } = shown;
    return html`<div class="controls">${layersField()}${methodsField()}${choiceField("activation")}${seedField()}</div>
      ${notices()} ${lessonPanel()}
      <h1 id="headline" tabindex="-1"><span aria-live="polite">${report ? headline(report) : t("headline.waiting")}</span></h1>
      ${report ? results(report) : moreSettings()}`;
  },
};
