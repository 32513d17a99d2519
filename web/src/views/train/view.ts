import { html, nothing, type TemplateResult } from "lit-html";
import { boundaryChart, guessChart } from "../../charts/answers";
import { curveChart } from "../../charts/curves";
import { figure } from "../../charts/figure";
import { looksOf } from "../../charts/style";
import { distributions } from "../../figures/distributions";
import { heatMaps } from "../../figures/heat-maps";
import type { Frame, RaceStart, Settings } from "../../report";
import { refresh } from "../../state/flow";
import { changed, shows, state } from "../../state/state";
import type { View } from "../../state/views";
import { choiceField, layersField, methodsField, numberField, scaleFields, seedField } from "../../ui/controls";
import { lessonPanel } from "../../ui/lessons";
import { type Content, fold, methodLabel, slider } from "../../ui/parts";
import { notices } from "../../ui/status";
import { methodName, number, percent, t } from "../../words";
import { begin, play, type Race, run, shown, step } from "./session";
import "./words";

let selected: number | undefined;

function select(layer: number): void {
  selected = layer;
  changed();
}

function headline({ report, done }: Race): string {
  if (shown.playing && !done) return t("train.running");
  if (report.step === 0) return t("train.ready");
  const clauses = report.runs.map(({ method, diverged_at: diverged, test_accuracy: accuracy }) =>
    diverged
      ? `${methodName(method)} ${t("train.diverged", { step: diverged })}`
      : t("train.reaches", { method: methodName(method), accuracy: percent(accuracy) }),
  );
  return t("train.result", { step: report.step, clauses: clauses.join("; ") });
}

function transport({ report, done }: Race): TemplateResult {
  const stuck = done || state.status === "error";
  return html`<div class="row wrap">
    <button id="play" class="primary" aria-disabled=${stuck} @click=${() => stuck || play(!shown.playing)}>
      ${t(shown.playing ? "train.pause" : "train.play")}
    </button>
    <button id="step" aria-disabled=${stuck} @click=${() => stuck || step()}>${t("train.step")}</button>
    <button id="reset" @click=${() => refresh()}>${t("train.reset")}</button>
    <span class="muted" id="steps-done">${t("train.progress", { step: report.step, steps: report.settings.steps ?? 0 })}</span>
  </div>`;
}

function symmetry({ runs }: Frame, settings: Settings, layer: number): TemplateResult {
  const looks = looksOf(runs);
  const last = settings.layers.length - 2;
  const cards = runs.map(
    ({ method, distinct_neurons: distinct, weights_moved: weights, biases_moved: biases }, index) => {
      const moved = [...weights, ...biases].filter(Boolean).length;
      const onlyLastBias = moved === 1 && biases[last];
      const collapsed =
        distinct.slice(0, -1).every((count) => count === 1) && Math.max(...settings.layers.slice(1, -1)) > 1;
      const counts = {
        weights: weights.filter(Boolean).length,
        biases: biases.filter(Boolean).length,
        layers: last + 1,
      };
      return html`<li>
      ${methodLabel(method, looks[index])}
      <p>${t("train.distinct", { count: distinct[layer] ?? 0, width: settings.layers[layer + 1] ?? 0 })}</p>
      ${collapsed ? html`<p><strong>${t("train.collapsed")}</strong></p>` : nothing}
      <p class="muted">${t(onlyLastBias ? "train.only_last_bias" : moved ? "train.moved" : "train.nothing_moved", counts)}</p>
    </li>`;
    },
  );
  return html`<section class="stack close" id="symmetry" aria-labelledby="neurons">
    <h2 id="neurons">${t("train.neurons")}</h2>
    ${slider(t("layer.choose"), layer, last, number(layer + 1), select)}
    <ul class="cards">${cards}</ul>
    ${heatMaps(
      runs,
      runs.map((run) => run.heat_maps),
      layer,
      settings,
    )}
  </section>`;
}

function results(race: Race): Content {
  const { report, samples } = race;
  const { settings } = report;
  const frames = race.between ? [...race.frames, race.between] : race.frames;
  const position = Math.min(shown.scrubbed ?? Number.POSITIVE_INFINITY, frames.length - 1);
  const frame = frames[position];
  if (!frame) return nothing;
  const marked = shown.scrubbed === undefined ? report.step : frame.step;
  const scrub = (to: number) => {
    shown.scrubbed = to < frames.length - 1 ? to : undefined;
  };
  const layer = selected && Math.min(selected, settings.layers.length - 2);
  const curve = (kind: "loss" | "accuracy") => figure([report, marked], () => curveChart(report, kind, marked));
  return html`${transport(race)}
    <div class="pair">${curve("loss")}${curve("accuracy")}</div>
    ${moreSettings()}
    <div id="scrubber">${slider(t("train.scrub"), position, frames.length - 1, t("train.step_number", { step: frame.step }), scrub)}</div>
    ${figure([frame], () => (samples.points ? boundaryChart : guessChart)(frame, samples, settings))}
    ${
      samples.images
        ? html`<small>${t("train.credit")} <a href="https://doi.org/10.24432/C50P49" target="_blank" lang="en">Optical Recognition of Handwritten Digits</a>, CC BY 4.0.</small>`
        : nothing
    }
    ${shows("details") ? html`${distributions(frame.runs, settings, { selected: layer, select })}${symmetry(frame, settings, layer ?? 0)}` : nothing}`;
}

function moreSettings(): Content {
  if (state.link.hide.includes("controls")) return nothing;
  const fields = () =>
    html`<div class="controls">
      ${choiceField("optimizer")}${numberField("lr", "decimal")}${numberField("momentum", "decimal")}${numberField("steps", "numeric")}
      ${seedField()}${scaleFields()}
    </div>`;
  return fold("training", fields, false);
}

export const train: View = {
  run,
  report: () => shown.race?.report,
  showPreview: (answer) => void begin(answer as RaceStart),
  render() {
    const { race } = shown;
    return html`<div class="controls">${layersField()}${methodsField()}${choiceField("activation")}${choiceField("dataset")}</div>
      ${notices()} ${lessonPanel()}
      <h1 id="headline"><span aria-live="polite">${race ? headline(race) : t("train.waiting")}</span></h1>
      ${race ? results(race) : moreSettings()}`;
  },
};
