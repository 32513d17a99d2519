// The task, its hints and its solution.
import { html, nothing, type TemplateResult } from "lit-html";
import { catalogue } from "../../catalogue";
import { changed, shows } from "../../state/state";
import { formulas } from "../../ui/formulas";
import { codeBlock, fold } from "../../ui/parts";
import { t } from "../../words";

const RULES = ["returns", "draws", "method", "manners"];
const HINTS = ["pairs", "generator", "std", "draw", "method"];
let hintsShown = 0;

/** Our own words, with `code` between backticks. */
const withCode = (key: string): unknown[] =>
  t(key)
    .split("`")
    .map((part, index) => (index % 2 ? html`<code translate="no">${part}</code>` : part));

function hints(): TemplateResult {
  const more = () => {
    hintsShown = Math.min(hintsShown + 1, HINTS.length);
    changed();
  };
  return html`<div aria-live="polite">
      ${hintsShown ? html`<ol id="hints">${HINTS.slice(0, hintsShown).map((hint) => html`<li>${withCode(`hint.${hint}`)}</li>`)}</ol>` : nothing}
    </div>
    <div class="row">
      <button id="hint" aria-disabled=${hintsShown === HINTS.length} @click=${more}>
        ${t("exercise.hint", { left: HINTS.length - hintsShown })}
      </button>
    </div>`;
}

export function task(): TemplateResult {
  return html`<section class="stack close task" aria-labelledby="headline">
    <p>${withCode("task.intro")}</p>
    ${formulas(["he", "xavier"])}
    <ul>${RULES.map((rule) => html`<li>${withCode(`task.${rule}`)}</li>`)}</ul>
    ${codeBlock(catalogue.exercise.examples, t("task.examples"))}
    ${shows("hints") ? hints() : nothing}
    ${shows("solution") ? fold("solution", () => codeBlock(catalogue.source, t("fold.solution")), false) : nothing}
  </section>`;
}
