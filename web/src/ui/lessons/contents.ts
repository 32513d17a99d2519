// All the chapters at a glance, with what is done.
import { html, nothing, type TemplateResult } from "lit-html";
import { shows, slice, state } from "../../state/state";
import { t } from "../../words";
import type { Content } from "../parts";
import { forget, progress } from "./progress";
import { chapters, stepsIn } from "./steps";
import { stepLink } from "./walk";

const contents = slice("contents", { open: false });
const dialog = () => document.querySelector<HTMLDialogElement>("dialog.contents");
const offered = () => shows("lessons") && !state.link.embed;

export function lessonsButton(): Content {
  const open = () => {
    contents.set({ open: true });
    queueMicrotask(() => dialog()?.showModal());
  };
  return offered() ? html`<button class="quiet" id="lessons" @click=${open}>${t("lessons.title")}</button>` : nothing;
}

function chapter(name: string): TemplateResult {
  const tick = html`<span class="tick" role="img" aria-label=${t("lessons.done")}>✓</span>`;
  return html`<section>
    <h3>${t(`chapter.${name}`)}</h3>
    <ol @click=${(event: Event) => event.defaultPrevented && dialog()?.close()}>
      ${stepsIn(name).map(
        (step) =>
          html`<li>${stepLink(step, t(`lesson.${step}.title`))}${progress.now.lessons[step]?.done ? tick : nothing}</li>`,
      )}
    </ol>
  </section>`;
}

export function lessonList(): Content {
  if (!offered() || !contents.now.open) return nothing;
  const begun = Object.keys(progress.now.lessons).length > 0;
  return html`<dialog class="contents" aria-labelledby="contents" @close=${() => contents.set({ open: false })}>
    <div class="row spread">
      <h2 id="contents">${t("lessons.title")}</h2>
      <button class="quiet" @click=${() => dialog()?.close()}>${t("lessons.close")}</button>
    </div>
    <div class="chapters">${chapters().map(chapter)}</div>
    <button class="quiet" aria-disabled=${!begun} @click=${forget}>${t("lessons.forget")}</button>
  </dialog>`;
}
