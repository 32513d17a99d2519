// The one flow: link → settings → Python → the view's report. One request runs, and only the newest waits.
import { catalogue, type Values } from "../catalogue";
import { type Problem, parseAnswer } from "../report";
import { Trouble } from "../runtime/download";
import { onProgress } from "../runtime/progress";
import { pythonIsReady, sharedPython } from "../runtime/python";
import { seen } from "./in-view";
import { type Link, readLink } from "./link";
import { changed, state } from "./state";
import { entryOf, settingsOf, type View } from "./views";

async function load(name: string): Promise<View> {
  const view = state.views[name] ?? (await entryOf(name)?.load().catch(console.warn));
  if (!view) throw new Trouble({ code: "runtime.view" });
  if (!state.views[name]) changed({ views: { ...state.views, [name]: view } });
  return view;
}

onProgress(({ activity, progress }) => {
  const awaited = activity === "run" || activity === "data" || state.activity === "download";
  if (awaited && (activity !== state.activity || progress !== state.progress)) changed({ activity, progress });
});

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
  const view = await load(state.link.view);
  if (signal.aborted) return;
  if (!view.run) return changed({ status: "live", activity: undefined, problem: undefined });
  if (!pythonIsReady()) changed({ activity: state.activity ?? "download", problem: undefined });
  await seen;
  // The picture is a hundredth of Python's size, and a download beside it would hold it up.
  await Promise.race([previewing, pause(PREVIEW_HEAD_START, signal)]);
  const python = await sharedPython();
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
  changed({
    typed: { ...Object.fromEntries(untouched), ...(typed ? values : {}) },
    link: { ...state.link, values: { ...state.link.values, ...values } },
  });
  refresh({ delay: typed ? 350 : 0 });
}

/** As `patch`, for every move of a drag. Until `release`, only what is on screen need be computed. */
export function drag(values: Values): void {
  changed({ held: true });
  patch(values);
}

export function release(): void {
  if (!state.held) return;
  changed({ held: false });
  refresh();
}

export function go(link: Link, linkProblems: Problem[] = []): void {
  const { view, values, own } = state.link;
  const same =
    link.view === view &&
    JSON.stringify(link.own) === JSON.stringify(own) &&
    Object.keys(values).every((name) => link.values[name] === values[name]);
  changed({ link, linkProblems, typed: {} });
  if (same && state.status === "live") return;
  fromLink = true;
  refresh();
}

export function open(text: string): void {
  const { link, problems } = readLink(text);
  go(link, problems);
}
