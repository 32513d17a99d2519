// Runs a race in short slices, so that Pause answers at once. A race outlives its Python: the same settings always
// give the same steps, so one that Python has lost is run again up to where it stood.
import type { Values } from "../../catalogue";
import type { Frame, Plan, RaceReport, RaceStart, Samples } from "../../report";
import { download } from "../../runtime/download";
import { type Python, withPython } from "../../runtime/python";
import { refresh } from "../../state/flow";
import { changed, onChange, type State, sameFor, slice, state } from "../../state/state";

export interface Race {
  /** What it was started from. A preview has neither. */
  values?: Values;
  yours?: State["yours"];
  report: RaceReport;
  samples: Samples;
  /** A bounded number of pictures, from step 0 on. */
  frames: Frame[];
  /** The picture at a pause between two of those. The next one replaces it. */
  between?: Frame;
  done: boolean;
}

interface Track {
  race?: Race;
  /** The last trained race that was left, which returning to its settings brings back. */
  kept?: Race;
  playing: boolean;
  stepsWanted: number;
  /** The picture that the reader has gone back to. */
  scrubbed?: number;
}

export const track = slice<Track>("train", { playing: false, stepsWanted: 0 });

const HALTED = { playing: false, stepsWanted: 0 };
const inPython = new WeakMap<Python, Race>();
let wake = () => {};

const wanted = (): boolean => track.now.playing || track.now.stepsWanted > 0;

onChange(() => {
  const blocked = state.status === "error" || state.activity === "ask" || state.activity === "stopped";
  if (wanted() && (blocked || state.link.view !== "train")) track.set(HALTED);
  wake();
});

function ask(work: Partial<Track>): void {
  if (state.activity === "stopped") refresh({ confirmed: true });
  track.set({ ...work, scrubbed: undefined });
}

export const play = (playing: boolean): void => ask({ playing });
export const step = (): void => ask({ playing: false, stepsWanted: track.now.stepsWanted + 1 });

export function reset(): void {
  const { race } = track.now;
  if (race) race.values = undefined;
  track.set({ ...HALTED, kept: undefined });
  refresh();
}

export function begin({ report, samples, frame }: RaceStart): Race {
  const race = { report, samples, frames: [frame], done: false };
  show(race);
  return race;
}

function show(race: Race): void {
  const { race: left, kept } = track.now;
  if (race !== left) track.set({ race, kept: left?.values && left.report.step ? left : kept, scrubbed: undefined });
}

async function until(ready: () => boolean, signal: AbortSignal): Promise<void> {
  while (!ready() && !signal.aborted) {
    await new Promise<void>((resolve) => {
      wake = resolve;
    });
  }
}

export async function run(plan: Plan, signal: AbortSignal, live: () => void): Promise<void> {
  const fits = (race?: Race) => race?.yours === state.yours && sameFor("train", race?.values ?? {}, plan.values);
  const resumed = [track.now.race, track.now.kept].find(fits);
  signal.addEventListener("abort", () => track.set(HALTED));
  if (resumed) {
    show(resumed);
    live();
    await until(() => wanted() && !resumed.done, signal);
    if (signal.aborted) return;
  }
  const digits = plan.values.dataset === "digits" && (await download("digits")).digits;
  await withPython(plan.heavy, signal, async (python) => {
    if (digits) await python.use((remote) => remote.addData("digits.csv", digits));
    const race = resumed && inPython.get(python) === resumed ? resumed : await start(python, plan, signal, resumed);
    live();
    // A race that is left in mid-run still takes its last picture.
    const busy = () => (wanted() && !signal.aborted) || !isPictured(race);
    while (!race.done && (busy() || !signal.aborted)) await (busy() ? nextSlice(python, race) : until(busy, signal));
  });
  if (!signal.aborted) track.set(HALTED);
}

async function start(python: Python, plan: Plan, signal: AbortSignal, resumed?: Race): Promise<Race> {
  inPython.delete(python);
  const { yours } = state;
  const answer = await python.call("train.start_race", plan.values, (await yours?.(plan, signal)) ?? null);
  const race = resumed ?? Object.assign(begin(answer), { values: plan.values, yours });
  for (let at = 0; at < race.report.step; ) {
    signal.throwIfAborted();
    changed({ activity: "run", progress: at / race.report.step });
    at = (await python.call("train.run_race", race.report.step - at)).step;
  }
  inPython.set(python, race);
  return race;
}

const isPictured = (race: Race): boolean => (race.between ?? race.frames.at(-1))?.step === race.report.step;

/** What a picture measures belongs in the report too. */
function measured(report: RaceReport, frame: Frame): RaceReport {
  const runs = report.runs.map((run, index) => {
    const { test_accuracy, distinct_neurons, weights_moved, biases_moved } = frame.runs[index] ?? run;
    return { ...run, test_accuracy, distinct_neurons, weights_moved, biases_moved, tested_at: frame.step };
  });
  return { ...report, runs };
}

let drawn = 0;

async function nextSlice(python: Python, race: Race): Promise<void> {
  let { report, done, frames, between } = race;
  if (wanted()) {
    const { playing, stepsWanted } = track.now;
    if (stepsWanted) track.set({ stepsWanted: stepsWanted - 1 });
    const next = await python.call("train.run_race", playing ? Number.MAX_SAFE_INTEGER : 1);
    const runs = report.runs.map((before, index) => {
      const curves = next.runs[index];
      return { ...before, ...curves, loss: [...before.loss, ...(curves?.loss ?? [])] };
    });
    [report, done] = [{ ...report, step: next.step, runs }, next.done];
    if (next.frame) [frames, between] = [[...frames, next.frame], undefined];
  }
  const resting = done || !track.now.playing;
  if (resting && frames.at(-1)?.step !== report.step) between = await python.call("train.race_frame");
  const frame = between ?? frames.at(-1);
  const pictured = frame?.step === report.step;
  Object.assign(race, { report: pictured ? measured(report, frame) : report, done, frames, between });
  // Redrawing for every slice would take time from training on a machine with few cores.
  if (!pictured && performance.now() - drawn < 125) return;
  drawn = performance.now();
  if (resting) changed();
  else setTimeout(changed); // by then Python is at work on the next slice
}
