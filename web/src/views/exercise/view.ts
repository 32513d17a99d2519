import { html, nothing, type TemplateResult } from "lit-html";
import { catalogue } from "../../catalogue";
import { save } from "../../save";
import { changed, relink, state } from "../../state/state";
import type { View } from "../../state/views";
import { type Content, codeBlock } from "../../ui/parts";
import { openShare } from "../../ui/share";
import { notices } from "../../ui/status";
import { t } from "../../words";
import { bringBack, draft, followOtherTabs, replace, storage, write } from "./draft";
import { Editor } from "./editor";
import { findings, picture } from "./result";
import { check, shown, stopCheck, warmSpare } from "./session";
import { task } from "./task";
import "./style.css";
import "./words";

let fileProblem: string | undefined;

const editor = new Editor(
  draft.code,
  (code) => {
    write(code);
    changed();
  },
  () => check(draft.code),
);
followOtherTabs(changed);

const action = (id: string, press: () => void, style = "quiet"): TemplateResult =>
  html`<button
    id=${id}
    class=${style}
    @click=${() => {
      press();
      changed();
    }}
  >${t(`exercise.${id}`)}</button>`;

async function openFile(event: Event): Promise<void> {
  const input = event.target as HTMLInputElement;
  const file = input.files?.[0];
  if (!file) return;
  const code = file.size > catalogue.limits.code ? undefined : await file.text();
  if (code === undefined) fileProblem = "too_large";
  else if (/\.ipynb$/i.test(file.name)) fileProblem = "notebook";
  else fileProblem = code.includes("\0") ? "encoding" : undefined;
  if (code !== undefined && !fileProblem) replace(code.replace(/\r\n?/g, "\n"));
  input.value = "";
  changed();
}

/** Code from a link is only ever shown, until the reader chooses to run it or to take it. */
function linkedCode(): Content {
  const { code } = state.link;
  if (!code) return nothing;
  const adopt = () => {
    replace(code.replace(/\r\n?/g, "\n"));
    relink({ code: undefined });
  };
  return html`<section class="lesson" id="linked" aria-labelledby="linked-title">
    <h2 id="linked-title">${t("exercise.linked")}</h2>
    <p>${t("exercise.linked_note")}</p>
    ${codeBlock(code, t("exercise.linked"))}
    <div class="row wrap">
      ${action("check_linked", () => check(code), "")}${action("adopt", adopt, "")}
      ${action("ignore", () => relink({ code: undefined }))}
    </div>
  </section>`;
}

function outcome(): string {
  const { grade, phase, code } = shown;
  if (phase) return t(`exercise.${phase}`);
  if (!grade) return "";
  const whose = code === draft.code ? "" : t(code === state.link.code ? "exercise.of_linked" : "exercise.stale");
  return `${grade.passed ? t("exercise.passed") : t("exercise.failed", { count: grade.diagnoses.length })} ${whose}`;
}

function workbench(): TemplateResult {
  const { grade, phase } = shown;
  const busy = phase === "waiting" || phase === "running";
  const problem = `diagnosis.error.${fileProblem}`;
  return html`<section class="stack close" aria-label=${t("exercise.editor")}>
    <div class="editor">${editor.element(draft.code, t("exercise.editor"))}</div>
    <div class="row wrap spread">
      <div class="row tight">
        <button id="check" class="primary" data-warm=${shown.warm} aria-disabled=${busy} @click=${() => check(draft.code)}>${t("exercise.check")}</button>
        ${busy ? action("stop", stopCheck, "") : nothing}
        <button class="quiet" aria-label=${t("exercise.dedent")} title=${t("exercise.dedent")} @click=${() => editor.indent(false)}>⇤</button>
        <button class="quiet" aria-label=${t("exercise.indent")} title=${t("exercise.indent")} @click=${() => editor.indent(true)}>⇥</button>
      </div>
      <div class="row tight wrap">
        ${action("open", () => document.getElementById("file")?.click())}
        ${action("download", () => save("init_weights.py", draft.code))}
        ${action("share_code", () => openShare({ code: draft.code }))}
        ${action("restart", () => replace(catalogue.exercise.starter))}
        ${draft.earlier.length ? action("bring_back", bringBack) : nothing}
        <input id="file" type="file" accept=".py,.txt" hidden @change=${openFile} />
      </div>
    </div>
    <small id="editor-keys">${t("exercise.keys")}</small>
    ${storage.works ? nothing : html`<p class="notice" id="no-storage">${t("exercise.no_storage")}</p>`}
    ${fileProblem ? html`<p class="notice problem" role="alert">${t(`${problem}.title`)}. ${t(`${problem}.evidence`, { limit: catalogue.limits.code })}</p>` : nothing}
    <p id="outcome" class="outcome ${grade?.passed ? "passed" : ""}" role="status">${outcome()}</p>
    ${grade ? findings(grade, shown.code === draft.code ? (line) => editor.showLine(line) : undefined) : nothing}
  </section>`;
}

export const exercise: View = {
  async run(_plan, signal, live) {
    changed({ activity: shown.warm ? undefined : "download" });
    const left = new Promise((resolve) => signal.addEventListener("abort", resolve));
    await Promise.race([warmSpare(), left]);
    if (shown.phase !== "waiting" && shown.phase !== "running") live();
  },
  report: () => shown.grade,
  render: () =>
    html`<h1 id="headline">${t("exercise.title")}</h1>
      ${notices()} ${linkedCode()}
      <div class="pair bench">${task()}${workbench()}</div>
      ${shown.grade ? picture(shown.grade) : nothing}`,
};
