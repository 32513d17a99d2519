// The result in words: one sentence for the page, and a card for each method.
import { html, nothing, type TemplateResult } from "lit-html";
import { catalogue } from "../catalogue";
import { looksOf } from "../charts/style";
import type { Report, Run } from "../report";
import { patch } from "../state/flow";
import { shows } from "../state/state";
import { language, methodName, say, t } from "../words";
import { type Content, methodLabel } from "./parts";

export function headline({ runs, settings }: Report): string {
  const words = runs.map(({ verdict: { forward, backward } }) =>
    forward !== "stable" || backward === "stable" ? forward : `gradient_${backward}`,
  );
  const clauses = [...new Set(words)].map((word) => {
    const names = runs.filter((_, i) => words[i] === word).map(({ method }) => methodName(method));
    const method = new Intl.ListFormat(language()).format(names);
    return t(`headline.${word}${names.length > 1 ? ".many" : ""}`, { method });
  });
  const layers = settings.layers.length - 1;
  const activation = t(`activation.${settings.activation}`);
  return t(layers === 1 ? "headline.one_layer" : "headline.network", {
    layers,
    activation,
    clauses: clauses.join("; "),
  });
}

function remedy({ remedy: found, method }: Run, { settings }: Report): Content {
  if (!found) return nothing;
  const { method: better, ...changes } = found.settings ?? {};
  const text = t(found.code, { ...found.params, method: better ? methodName(better) : "" });
  if (!better || !Object.keys(found.settings ?? {}).every(shows)) return html`<p>${text}</p>`;
  const apply = () => {
    const methods = new Set(settings.method.map((old) => (old === method ? better : old)));
    patch({ ...changes, method: [...methods].slice(0, catalogue.limits.methods).join(",") });
    document.getElementById("headline")?.focus({ preventScroll: true }); // this button is about to go
  };
  return html`<button class="remedy" @click=${apply}>${text}</button>`;
}

export function verdicts(report: Report): TemplateResult {
  const looks = looksOf(report.runs);
  const sentence = (run: Run, way: "forward" | "backward") => {
    const good = run.verdict[way] === "stable";
    return html`<p class="sign ${good ? "good" : "bad"}">
      <span role="img" aria-label=${t(`verdict.${way}`)} title=${t(`verdict.${way}`)}>${way === "forward" ? "→" : "←"}</span>
      ${say(run.evidence[way])}
    </p>`;
  };
  return html`<ul class="cards" aria-label=${t("verdict.title")}>
    ${report.runs.map(
      (run, index) => html`<li>
        ${methodLabel(run.method, looks[index])} ${sentence(run, "forward")} ${sentence(run, "backward")}
        ${run.remedy === undefined ? nothing : run.evidence.notes.map((note) => html`<p class="muted">${t(`note.${note}`)}</p>`)}
        ${remedy(run, report)}
      </li>`,
    )}
  </ul>`;
}
