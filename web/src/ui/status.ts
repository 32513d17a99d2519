// What the page is waiting for, and what went wrong, each with its way out.
import { html, nothing, type TemplateResult } from "lit-html";
import { catalogue } from "../catalogue";
import type { Problem } from "../report";
import { go, patch, refresh, stop } from "../state/flow";
import { changed, currentView, state } from "../state/state";
import { say, t } from "../words";
import type { Content } from "./parts";

const button = (label: string, press: () => void): TemplateResult => html`<button @click=${press}>${t(label)}</button>`;

function problemText(problem: Problem): string {
  if (!problem.setting) return say(problem);
  return `${problem.setting in catalogue.defaults ? t(`setting.${problem.setting}`) : problem.setting}: ${say(problem)}`;
}

function wayOut({ code, setting, params }: Problem): Content {
  if (typeof params?.fix === "string") return button("status.fit", () => patch({ layers: `${params.fix}` }));
  if (code === "runtime.view") return button("status.reload", () => location.reload());
  if (code.startsWith("runtime.")) return button("status.retry", () => refresh());
  if (setting && state.plan) return button("status.undo", () => patch(state.plan?.values ?? {}));
  return button("status.defaults", () => go({ ...state.link, values: catalogue.defaults }));
}

export function notices(): TemplateResult {
  const { problem, linkProblems, plan, activity } = state;
  const megabytes = Math.ceil((plan?.memory ?? 0) / 2 ** 20);
  return html`<div class="notices" role="alert">
    ${
      linkProblems.length
        ? html`<div class="notice" id="link-problems">
            <div>${linkProblems.map((each) => html`<p>${problemText(each)}</p>`)}<p>${t("link.kept")}</p></div>
            ${button("status.dismiss", () => changed({ linkProblems: [] }))}
          </div>`
        : nothing
    }
    ${problem ? html`<div class="notice problem" id="problem"><p>${problemText(problem)}</p>${wayOut(problem)}</div>` : nothing}
    ${
      activity === "ask" || activity === "stopped"
        ? html`<div class="notice" id="waiting">
            <p>${t(`status.${activity}`, { weights: plan?.weights ?? 0, megabytes })}</p>
            ${button("status.start", () => refresh({ confirmed: true }))}
          </div>`
        : nothing
    }
  </div>`;
}

/** It floats over the page, so that nothing moves when it comes and goes. */
export function progress(): Content {
  const { activity, status } = state;
  if (!activity || !["download", "data", "boot", "run"].includes(activity)) return nothing;
  const preview = status === "preview" && currentView()?.report();
  return html`<div class="progress" id="progress">
    <label>
      <span>${preview ? html`<strong>${t("status.preview")}</strong> · ` : nothing}${t(`status.${activity}`)}</span>
      <progress value=${state.progress ?? nothing}></progress>
    </label>
    ${activity === "run" && state.plan?.heavy ? button("status.stop", stop) : nothing}
  </div>`;
}
