// The path: the lessons in order, in chapters, with those of a course at the end.
import en from "../../../locales/en/lessons.json";
import tr from "../../../locales/tr/lessons.json";
import { type CourseLesson, catalogue } from "../../catalogue";
import type { Language } from "../../language";
import { changed } from "../../state/state";
import { learn } from "../../words";

learn({ en, tr });

const COURSE = "course";

export const steps = (): string[] => Object.keys(catalogue.lessons);
export const chapterOf = (name: string): string => catalogue.lessons[name]?.chapter ?? "";
export const chapters = (): string[] => [...new Set(steps().map(chapterOf))];
export const stepsIn = (chapter: string): string[] => steps().filter((name) => chapterOf(name) === chapter);
export const neighbour = (name: string, by: 1 | -1): string | undefined => steps()[steps().indexOf(name) + by];

/** A course's lessons take the place of those of the course before it. Ours keep their names. */
export function addLessons(lessons: Record<string, CourseLesson>): void {
  for (const name of stepsIn(COURSE)) delete catalogue.lessons[name];
  for (const [name, { title, text, ...lesson }] of Object.entries(lessons)) {
    if (name in catalogue.lessons) continue;
    catalogue.lessons[name] = { ...lesson, chapter: COURSE };
    const words = (lang: Language) => ({
      [`lesson.${name}.title`]: title[lang] ?? "",
      [`lesson.${name}.text`]: text[lang] ?? "",
    });
    learn({ en: words("en"), tr: words("tr") });
  }
  changed();
}

addLessons(catalogue.courseLessons);
