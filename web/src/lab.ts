// The one flow: link → settings → Python → the view's report. One request runs, and only the newest waits.
import type { TemplateResult } from "lit-html";
import { catalogue, settingsOf, type Values, type ViewName } from "./catalogue";
import { seen } from "./embed/in-view";
import { explore } from "./explore/view";
import { type Link, readLink } from "./link";
import { type Plan, type Problem, parseAnswer } from "./report";
import { Trouble } from "./runtime/download";
import { pythonIsReady, sharedPython } from "./runtime/python";
import { changed, state } from "./state";

export interface View {
  /** Compute for these settings, call `live` once the result is on screen, and return if `signal` aborts. */
  run(plan: Plan, signal: AbortSignal, live: () => void): Promise<void>;
  showPreview?(answer: unknown): void;
  report(): unknown;
  render(): TemplateResult;
}

export const views: Partial<Record<ViewName, View>> = { explore };
const loaders = {
  explore: async () => explore,
  train: async () => (await import("./train/view")).train,
  exercise: async () => (await import("./exercise/view")).exercise,
};

async function load(name: ViewName): Promise<View> {
  const view = await loaders[name]().catch(() => {
    throw new Trouble({ code: "runtime.view" });
  });
  if (!views[name]) changed();
  views[name] = view;
  return view;
}

const PREVIEW_HEAD_START = 400; // ms, at most

interface Request {
  /** Wait this many ms first, in case more typing follows. */
  delay?: number;
  /** The user has seen how much memory this takes. */
  confirmed?: boolean;
}

let newest = { request: {} as Request, controller: new AbortController() };
let running = false;
let previewing: Promise<void> | undefined;
let fromLink = false; // until Python has read them, a link's values may be untidy or bad

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", () => resolve());
  });
}

export function refresh(request: Request = {}): void {
  newest.controller.abort();
  newest = { request, controller: new AbortController() };
  changed({ status: "computing", activity: pythonIsReady() ? undefined : state.activity });
  if (!pythonIsReady()) previewing = showPreview(newest.controller.signal);
  if (!running) void runUntilCurrent();
}

export function stop(): void {
  newest.controller.abort();
  changed({ status: "preview", activity: "stopped", progress: undefined });
}

async function runUntilCurrent(): Promise<void> {
  running = true;
  for (let taken: typeof newest | undefined; taken !== newest; ) {
    taken = newest;
    const { signal } = taken.controller;
    await run(taken.request, signal).catch((error) => signal.aborted || fail(error));
  }
  running = false;
}

export function fail(error: unknown): void {
  if (!(error instanceof Trouble)) console.error(error);
  const problem: Problem = error instanceof Trouble ? error.problem : { code: "runtime.crash" };
  changed({ status: "error", problem, activity: undefined, progress: undefined });
}

async function run({ delay, confirmed }: Request, signal: AbortSignal): Promise<void> {
  if (!pythonIsReady()) changed({ activity: state.activity ?? "download", problem: undefined });
  await seen;
  // The picture is a hundredth of Python's size, and a download beside it would hold it up.
  await Promise.race([previewing, pause(PREVIEW_HEAD_START, signal)]);
  const [python, view] = await Promise.all([sharedPython(), load(state.link.view)]);
  if (delay) await pause(delay, signal);
  if (signal.aborted) return;

  const lenient = fromLink;
  const plan = await python.call("settings.plan", state.link.values, state.link.view, lenient);
  if (signal.aborted && (lenient || plan.heavy || plan.problem)) return;
  if (lenient) {
    fromLink = false;
    changed({ link: { ...state.link, values: plan.values }, linkProblems: [...state.linkProblems, ...plan.dropped] });
  }
  if (plan.problem) throw new Trouble(plan.problem);
  const computes = settingsOf(state.link.view).length > 0;
  changed({ plan, problem: undefined, progress: undefined, activity: computes && plan.heavy ? "run" : undefined });
  if (computes && plan.ask && !confirmed) return changed({ status: "preview", activity: "ask" });

  // A quick run that has been overtaken is still shown, so that a slider moves the picture as it is dragged.
  await view.run(plan, signal, () => {
    changed(signal.aborted ? {} : { status: "live", activity: undefined, progress: undefined });
  });
}

/** While Python loads, draw what the build computed for these settings, if it did. */
async function showPreview(signal: AbortSignal): Promise<void> {
  const { view: name, values } = state.link;
  const preview = catalogue.previews.find(
    (made) => made.view === name && settingsOf(name).every((setting) => made.values[setting] === values[setting]),
  );
  const loading = load(name).catch(() => undefined);
  if (!preview) return;
  try {
    const [view, json] = await Promise.all([loading, fetch(preview.url).then((got) => got.text())]);
    if (!view || signal.aborted || pythonIsReady()) return;
    view.showPreview?.(parseAnswer(json));
    changed(state.status === "computing" ? { status: "preview" } : {});
    await new Promise(requestAnimationFrame);
  } catch {
    // The live result follows, or its own message.
  }
}

/** All that a control does. `typed` marks text that is still being typed. */
export function patch(values: Values, typed = false): void {
  const untouched = Object.entries(state.typed).filter(([name]) => !(name in values));
  state.typed = { ...Object.fromEntries(untouched), ...(typed ? values : {}) };
  state.link = { ...state.link, values: { ...state.link.values, ...values } };
  refresh({ delay: typed ? 350 : 0 });
}

export function go(link: Link, linkProblems: Problem[] = []): void {
  const { view, values } = state.link;
  const same = link.view === view && Object.keys(values).every((name) => link.values[name] === values[name]);
  changed({ link, linkProblems, typed: {} });
  if (same && state.status === "live") return;
  fromLink = true;
  refresh();
}

export function open(text: string): void {
  const { link, problems } = readLink(text);
  go(link, problems);
}
