// The share dialog: a link, and an iframe with a live preview.
import { html, nothing, type TemplateResult } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { LANGUAGES } from "../language";
import { currentLink, fullAddress } from "../state/address";
import { type Link, THEMES } from "../state/link";
import { slice } from "../state/state";
import { entries, settingsOf } from "../state/views";
import { t } from "../words";
import { checkbox, copyButton, fieldValue } from "./parts";

/** Enough for each view's first screen at a course page's usual width. */
const HEIGHTS: Record<string, number> = { explore: 900, train: 900, exercise: 1000 };

interface Shared {
  link: Link;
  embedded: Link;
}
const dialog = slice<{ shared?: Shared }>("share", {});

export function openShare(extra: Partial<Link> = {}): void {
  const link = { ...currentLink(), ...extra };
  dialog.set({ shared: { link, embedded: { ...link, embed: true } } });
  queueMicrotask(() => document.querySelector("dialog")?.showModal());
}

function choice(name: "view" | "lang" | "theme", options: readonly string[], embedded: Link): TemplateResult {
  const choose = (event: Event) => {
    Object.assign(embedded, { [name]: fieldValue(event) || undefined });
    dialog.set({});
  };
  return html`<div class="field">
    <label for="share-${name}">${t(`share.${name}`)}</label>
    <select id="share-${name}" @change=${choose}>
      ${options.map((option) => html`<option value=${option} ?selected=${option === (embedded[name] ?? "")}>${t(option ? `${name}.${option}` : "share.auto")}</option>`)}
    </select>
  </div>`;
}

function content({ link, embedded }: Shared): TemplateResult {
  const [address, source] = [fullAddress(link), fullAddress(embedded)];
  const frame = document.createElement("template").content.ownerDocument.createElement("iframe");
  const title = `initlab: ${t("page.tagline")}`;
  const attributes = {
    src: source,
    title,
    width: "100%",
    height: `${HEIGHTS[embedded.view] ?? 900}`,
    style: "border:0",
    loading: "lazy",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);

  const parts = embedded.view === "exercise" ? ["tabs", "hints", "solution"] : ["tabs", "details", "controls"];
  const hide = (part: string, label: string) =>
    checkbox(t(label), embedded.hide.includes(part), (hidden) => {
      embedded.hide = [...embedded.hide.filter((name) => name !== part), ...(hidden ? [part] : [])];
    });
  const selectAll = (event: Event) => (event.target as HTMLInputElement).select();
  const local = ["localhost", "127.0.0.1"].includes(location.hostname);
  return html`<div class="stack">
    <form method="dialog" class="row spread">
      <h2 id="share-title">${t("share.title")}</h2>
      <button>${t("status.dismiss")}</button>
    </form>
    ${local ? html`<p class="notice">${t("share.local")}</p>` : nothing}
    <div class="field">
      <label for="share-link">${t(link.code ? "share.link_with_code" : "share.link")}</label>
      <input id="share-link" readonly .value=${address} @focus=${selectAll} />
    </div>
    ${copyButton(t("share.copy_link"), address)}
    <h3>${t("share.embed")}</h3>
    <div class="controls">
      ${choice(
        "view",
        entries.map(({ name }) => name),
        embedded,
      )}${choice("lang", ["", ...LANGUAGES], embedded)}${choice("theme", ["", ...THEMES], embedded)}
    </div>
    <fieldset class="row wrap">
      <legend>${t("share.hide")}</legend>
      ${parts.map((part) => hide(part, `part.${part}`))}${settingsOf(embedded.view).map((name) => hide(name, `setting.${name}`))}
    </fieldset>
    <div class="field">
      <label for="share-snippet">${t("share.snippet")}</label>
      <textarea id="share-snippet" readonly rows="4" .value=${frame.outerHTML} @focus=${selectAll}></textarea>
    </div>
    ${copyButton(t("share.copy_snippet"), frame.outerHTML)}
    ${keyed(source, html`<iframe class="preview" title=${t("share.preview")} src=${source}></iframe>`)}
  </div>`;
}

export function shareDialog(): TemplateResult {
  const { shared } = dialog.now;
  const close = () => dialog.set({ shared: undefined });
  return html`<dialog aria-labelledby="share-title" @close=${close}>${shared ? content(shared) : nothing}</dialog>`;
}
