// The frame around every view.
import { html, nothing, type TemplateResult } from "lit-html";
import { currentLink, fullAddress } from "../state/address";
import { currentView, relink, shows, state } from "../state/state";
import { theme } from "../state/theme";
import { entries } from "../state/views";
import { lessonList } from "../ui/lessons";
import { linkTo } from "../ui/links";
import { openShare, shareDialog } from "../ui/share";
import { notices, progress } from "../ui/status";
import { language, t } from "../words";

function viewLinks(where: "tab" | "footer"): TemplateResult[] {
  const { link } = state;
  return entries
    .filter(({ place }) => place === where)
    .map(({ name }) =>
      linkTo({ ...link, view: name, own: name === link.view ? link.own : {} }, t(`view.${name}`), name === link.view),
    );
}

function header(): TemplateResult {
  const { link } = state;
  const other = language() === "en" ? "tr" : "en";
  const otherTheme = theme() === "dark" ? "light" : "dark";
  return html`<header>
    ${link.embed ? nothing : html`<p class="brand"><strong translate="no">initlab</strong><span>${t("page.tagline")}</span></p>`}
    ${shows("tabs") ? html`<nav class="tabs" aria-label=${t("page.views")}>${viewLinks("tab")}</nav>` : nothing}
    <div class="row tight actions">
      ${shows("lessons") && !link.embed ? html`<button class="quiet wide-only" @click=${() => document.getElementById("lessons")?.focus()}>${t("lessons.title")}</button>` : nothing}
      <button class="quiet" id="language" lang=${other} @click=${() => relink({ lang: other })}>${t("page.other_language")}</button>
      ${
        link.embed
          ? html`<a href=${fullAddress({ ...currentLink(), embed: false })} target="_blank">${t("page.open_full")}</a>`
          : html`<button class="quiet" id="theme" aria-label=${t(`page.to_${otherTheme}`)} title=${t(`page.to_${otherTheme}`)} @click=${() => relink({ theme: otherTheme })}>◐</button>
              <button id="share" @click=${() => openShare()}>${t("share.title")}</button>`
      }
    </div>
  </header>`;
}

export function page(): TemplateResult {
  return html`${header()}
    <main class="stack">${currentView()?.render() ?? notices()}</main>
    ${lessonList()}
    ${state.link.embed ? nothing : html`<footer><span>${t("page.local")}</span> ${shows("tabs") ? viewLinks("footer") : nothing} <a href="licences.txt">${t("page.licences")}</a></footer>`}
    ${progress()}${shareDialog()}`;
}
