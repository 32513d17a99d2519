// The task, its hints and its solution.
import { html, nothing, type TemplateResult } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { course } from "../../grading/course";
import { changed, shows } from "../../state/state";
import { type Content, codeBlock, fold } from "../../ui/parts";
import { language, say, t } from "../../words";
import { draft } from "./session";

/** Text with `code` between backticks. All of it stays text. */
const withCode = (text = ""): unknown[] =>
  text.split("`").map((part, index) => (index % 2 ? html`<code translate="no">${part}</code>` : part));

// Without a font for mathematics, a browser's own root sign covers only the top of a fraction.
const ROOT = html`<svg role="img" aria-label="√" viewBox="0 0 10 30" preserveAspectRatio="none"><path d="M0 19l2.5-2 3 13L10 0" /></svg>`;

/** The MathML is made by our Python from numbers and operators, and holds none of the course's text. */
function methods(): TemplateResult {
  const rows = course().methods.map(
    ({ label, distribution, mathml }) =>
      html`<div><dt><strong>${label}</strong><small>${t(`task.${distribution}`)}</small></dt><dd>std = ${ROOT}<span class="under-root">${unsafeHTML(mathml)}</span></dd></div>`,
  );
  return html`<dl class="rules-of-scale">${rows}</dl>`;
}

function terms(): TemplateResult {
  const term = (name: string) => html`<dt><code translate="no">${name}</code></dt><dd>${t(`task.${name}`)}</dd>`;
  return html`<dl class="terms">${["d_in", "d_out", "std"].map(term)}</dl>`;
}

function hints(): Content {
  const all = course().hints;
  if (!all.length || !shows("hints")) return nothing;
  const open = all.slice(0, draft().now.hints);
  const more = () => {
    draft().set({ hints: Math.min(open.length + 1, all.length) });
    changed();
  };
  return html`<div aria-live="polite">
      ${open.length ? html`<ol id="hints">${open.map((hint) => html`<li>${withCode(hint[language()])}</li>`)}</ol>` : nothing}
    </div>
    <div class="row">
      <button id="hint" aria-disabled=${open.length === all.length} @click=${more}>
        ${t("exercise.hint", { left: all.length - open.length })}
      </button>
    </div>`;
}

export function task(): TemplateResult {
  const { statement, signature, rules, examples, solution } = course();
  const answer = shows("solution") && solution[language()];
  return html`<section class="stack close task" aria-labelledby="headline">
    ${statement[language()]?.split(/\n\s*\n/).map((paragraph) => html`<p>${withCode(paragraph)}</p>`)}
    <p>${withCode(t("task.write", { signature }))}</p>
    ${methods()}${terms()}
    <ul>${rules.map((rule) => html`<li>${withCode(say(rule))}</li>`)}</ul>
    ${hints()}
    <div>
      ${fold("examples", () => codeBlock(examples, t("fold.examples")), false)}
      ${answer ? fold("solution", () => codeBlock(answer, t("fold.solution")), false) : nothing}
    </div>
  </section>`;
}
