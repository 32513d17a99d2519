// What a check found: the mistakes by name, each requirement, the output, and the weights beside the reference.
import { html, nothing, type TemplateResult } from "lit-html";
import { catalogue } from "../../catalogue";
import { depthChart } from "../../charts/depth";
import { figure } from "../../charts/figure";
import { distributions } from "../../figures/distributions";
import type { Grade } from "../../report";
import { type Content, codeBlock, segmented } from "../../ui/parts";
import { verdicts } from "../../ui/verdicts";
import { methodName, t } from "../../words";

export function findings(grade: Grade, showLine?: (line: number) => void): TemplateResult {
  const diagnoses = grade.diagnoses.map(
    ({ code, message, params, trace }) => html`<div class="diagnosis" data-code=${code}>
      <h3>${t(`${message}.title`)}</h3>
      <p>${t(`${message}.evidence`, params)}</p>
      ${trace.map(({ line, text }) => {
        const label = t("table.line", { line });
        return html`<p>${showLine ? html`<button @click=${() => showLine(line)}>${label}</button>` : label} <code>${text}</code></p>`;
      })}
      <p class="muted">${t(`${message}.nudge`)}</p>
    </div>`,
  );
  const requirements = catalogue.exercise.requirements.map((name) => {
    const met = grade.requirements[name];
    const [word, mark] = met === null ? ["unknown", "?"] : met ? ["good", "✓"] : ["bad", "✗"];
    return html`<li class="sign ${word}">
      <span role="img" aria-label=${t(`exercise.${word}`)} title=${t(`exercise.${word}`)}>${mark}</span>${t(`requirement.${name}`)}
    </li>`;
  });
  const anyChecked = Object.values(grade.requirements).some((met) => met !== null);
  return html`${diagnoses}
    ${anyChecked ? html`<ul class="requirements">${requirements}</ul>` : nothing}
    ${grade.output ? html`<div id="output"><h3>${t("exercise.output")}</h3>${codeBlock(grade.output, t("exercise.output"))}</div>` : nothing}
    ${grade.output_cut ? html`<p class="muted">${t("exercise.output_cut", { limit: catalogue.exercise.outputLimit })}</p>` : nothing}`;
}

let chosen: { grade: Grade; method: string } | undefined;

export function picture(grade: Grade): Content {
  const methods = Object.keys(grade.picture ?? {});
  // Begin with the method that went wrong.
  const wrong = methods.find((name) => grade.requirements[`scale_${name}`] === false);
  const method = (chosen?.grade === grade ? chosen.method : (wrong ?? methods[0])) ?? "";
  const report = grade.picture?.[method];
  if (!report) return nothing;
  const depth = (quantity: "activations" | "gradients") => figure([report], () => depthChart(report, quantity));
  const choose = (name: string) => {
    chosen = { grade, method: name };
  };
  return html`<section class="stack" aria-labelledby="picture">
    <div class="row wrap spread">
      <h2 id="picture">${t("exercise.picture")}</h2>
      ${segmented(t("setting.method"), methods, method, methodName, choose)}
    </div>
    ${grade.diagnoses.some(({ code }) => code === "transposed") ? html`<p class="muted">${t("exercise.turned")}</p>` : nothing}
    ${distributions(report.runs, report.settings)} ${verdicts(report)}
    <div class="pair">${depth("activations")}${depth("gradients")}</div>
  </section>`;
}
