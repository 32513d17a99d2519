// How far the reader has come, kept in the browser's storage:
// {"version": 1, "at": "scale", "lessons": {"first": {"guess": 2, "done": true}, "scale": {}}}
import { slice } from "../../state/state";

const KEY = "initlab.path";
const VERSION = 1;

/** A lesson that was reached along the path. `guess` is null where the reader chose not to guess. */
export interface Visit {
  guess?: number | null;
  done?: boolean;
}

export interface Progress {
  at?: string;
  lessons: Record<string, Visit | undefined>;
}

/** Undefined for a format that is not ours, which must then be left as it is. */
export function readProgress(text: string | null): Progress | undefined {
  try {
    const { version, at, lessons } = JSON.parse(text ?? "");
    if (version > VERSION) return undefined;
    return { at: typeof at === "string" ? at : undefined, lessons: { ...lessons } };
  } catch {
    return { lessons: {} };
  }
}

function stored(): Progress | undefined {
  try {
    return readProgress(localStorage.getItem(KEY));
  } catch {
    return undefined; // a frame may be denied storage; progress then lasts as long as the page
  }
}

export const progress = slice<Progress>("path", stored() ?? { lessons: {} });

function keep(change: (now: Progress) => Progress): void {
  const kept = stored(); // read again, for what another tab has added
  const next = change({ ...progress.now, lessons: { ...progress.now.lessons, ...kept?.lessons } });
  progress.set(next);
  try {
    if (kept) localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...next }));
  } catch {
    // The storage is full.
  }
}

export function record(name: string, visit: Visit): void {
  keep(({ at, lessons }) => ({ at, lessons: { ...lessons, [name]: { ...lessons[name], ...visit } } }));
}

export function arrive(name: string): void {
  keep(({ lessons }) => ({ at: name, lessons: { ...lessons, [name]: { ...lessons[name] } } }));
}

export function forget(): void {
  keep(() => ({ at: undefined, lessons: {} }));
}
