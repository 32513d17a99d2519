// The class at a glance: how it did, and which mistakes are worth a word in the next lecture.
import { html, nothing, type TemplateResult } from "lit-html";
import type { ClassSummary, Tally } from "../../report";
import { lessonLink } from "../../state/link";
import { state } from "../../state/state";
import { linkTo } from "../../ui/links";
import type { Content } from "../../ui/parts";
import { number, t } from "../../words";

export function summary({ students, marked, passed, mean, mistakes, unmarked }: ClassSummary): TemplateResult {
  const figures = { students, passed, mean, unmarked: students - marked };
  const most = Math.max(...[...mistakes, ...unmarked].map(({ count }) => count));
  return html`<section class="stack" id="summary" aria-label=${t("mark.summary")}>
    <dl class="totals">
      ${Object.entries(figures).map(
        ([name, value]) =>
          html`<div><dt>${t(`mark.total.${name}`)}</dt><dd id=${`total-${name}`}>${number(value)}</dd></div>`,
      )}
    </dl>
    <div class="pair">${tallies("mistakes", mistakes, most)}${tallies("unmarked", unmarked, most)}</div>
  </section>`;
}

function tallies(name: string, counts: Tally[], most: number): Content {
  if (!counts.length) return nothing;
  const item = ({ message, lesson, count }: Tally) =>
    html`<li style="--share: ${count / most}">
      <strong>${number(count)}</strong><span>${t(`${message}.title`)}</span>
      ${lesson ? linkTo(lessonLink(state.link, lesson), t("mark.to_lesson")) : nothing}
    </li>`;
  return html`<div class="stack close">
    <h2>${t(`mark.heading.${name}`)}</h2>
    <ul class="tallies" id=${name}>${counts.map(item)}</ul>
  </div>`;
}
