import { html, type TemplateResult } from "lit-html";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { catalogue } from "../catalogue";
import { t } from "../words";

/** The MathML comes from the build, never from a link. */
export function formulas(names: string[]): TemplateResult {
  return html`<dl class="formulas">
    ${names.map((name) => html`<dt>${t(`method.${name}`)}</dt><dd>${unsafeHTML(catalogue.methods[name]?.mathml)}</dd>`)}
  </dl>`;
}
