import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import en from "../../locales/en/lessons.json";
import tr from "../../locales/tr/lessons.json";
import { catalogue } from "../catalogue";
import { lessonLink } from "../state/link";
import { relink, shows, state } from "../state/state";
import { entries } from "../state/views";
import { learn, t } from "../words";
import { linkTo } from "./links";
import type { Content } from "./parts";
import "./lessons.css";

learn({ en, tr });

function toLesson(name: string, label = t(`lesson.${name}.title`)): Content {
  return linkTo(lessonLink(state.link, name), label);
}

export function lessonPanel(): Content {
  const name = state.link.lesson ?? "";
  const lesson = catalogue.lessons[name];
  if (lesson?.view !== state.link.view) return nothing;
  const names = Object.keys(catalogue.lessons);
  const next = names[names.indexOf(name) + 1];
  const strayed = Object.entries({ ...catalogue.defaults, ...lesson.settings }).some(
    ([key, value]) => state.link.values[key] !== value,
  );
  return html`<section class="lesson" aria-labelledby="lesson">
    <h2 id="lesson">${t(`lesson.${name}.title`)}</h2>
    <p>${t(`lesson.${name}.text`)}</p>
    <div class="row wrap">
      <cite lang="en">${lesson.source}</cite>
      ${strayed ? toLesson(name, t("lessons.restore")) : nothing}
      ${next && shows("lessons") ? toLesson(next, t("lessons.next", { title: t(`lesson.${next}.title`) })) : nothing}
      <button class="quiet" @click=${() => relink({ lesson: undefined })}>${t("status.dismiss")}</button>
    </div>
  </section>`;
}

export function lessonList(): Content {
  if (!shows("lessons") || state.link.embed) return nothing;
  const ordered = entries.flatMap(({ name: view }) =>
    Object.keys(catalogue.lessons).filter((name) => catalogue.lessons[name]?.view === view),
  );
  const { hide, lang, theme } = state.link; // all that a lesson's link takes over
  const items = () => ordered.map((name) => html`<li>${toLesson(name)}</li>`);
  return html`<nav class="lessons" aria-labelledby="lessons">
    <h2 id="lessons" tabindex="-1">${t("lessons.title")}</h2>
    <ol>${guard([hide, lang, theme], items)}</ol>
  </nav>`;
}
