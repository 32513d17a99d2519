// The student's code, kept in the browser where that is allowed. Replacing it never loses it.
import { catalogue } from "../../catalogue";

const KEY = "initlab.exercise";

export interface Draft {
  version: 1;
  code: string;
  /** Code that was replaced by a file, a link or the starter, newest first. */
  earlier: string[];
}

export const draft: Draft = { version: 1, code: catalogue.exercise.starter, earlier: [] };
export const storage = { works: true };

function load(): void {
  try {
    const { code, earlier } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    if (typeof code === "string") Object.assign(draft, { code, earlier: Array.isArray(earlier) ? earlier : [] });
  } catch (error) {
    storage.works = error instanceof SyntaxError;
  }
}

export function write(code: string): void {
  if (code === draft.code) return;
  draft.code = code;
  try {
    localStorage.setItem(KEY, JSON.stringify(draft));
    storage.works = true;
  } catch {
    storage.works = false;
  }
}

const worthKeeping = (code: string): boolean => code.trim() !== "" && code !== catalogue.exercise.starter;

export function replace(code: string): void {
  draft.earlier = [...new Set([draft.code, ...draft.earlier])].filter((old) => old !== code && worthKeeping(old));
  write(code);
}

/** The current code goes to the back of the queue, so pressing again and again visits every version. */
export function bringBack(): void {
  const [previous, ...rest] = draft.earlier;
  if (previous === undefined) return;
  draft.earlier = [...rest, draft.code].filter(worthKeeping);
  write(previous);
}

/** Another tab, or another lab on the same course page, edits the same draft. */
export function followOtherTabs(onChange: () => void): void {
  window.addEventListener("storage", ({ key }: StorageEvent) => {
    if (key !== KEY) return;
    load();
    onChange();
  });
}

load();
