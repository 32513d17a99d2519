// Runs a race in short slices, so that Pause answers at once.
import type { Frame, Plan, RaceReport, RaceStart, Samples } from "../../report";
import { download } from "../../runtime/download";
import { type Python, withPython } from "../../runtime/python";
import { changed } from "../../state/state";

export interface Race {
  report: RaceReport;
  samples: Samples;
  /** A bounded number of pictures, from step 0 on. */
  frames: Frame[];
  /** The picture at a pause between two of those. The next one replaces it. */
  between?: Frame;
  done: boolean;
}

export const shown: { race?: Race; playing: boolean; scrubbed?: number } = { playing: false };

let stepsWanted = 0;
let wake = () => {};

export function play(playing: boolean): void {
  Object.assign(shown, { playing, scrubbed: undefined });
  wake();
  changed();
}

export function step(): void {
  stepsWanted += 1;
  play(false);
}

export function begin({ report, samples, frame }: RaceStart): Race {
  shown.race = { report, samples, frames: [frame], done: false };
  shown.scrubbed = undefined;
  return shown.race;
}

export async function run(plan: Plan, signal: AbortSignal, live: () => void): Promise<void> {
  const halt = () => {
    [shown.playing, stepsWanted] = [false, 0];
    wake();
  };
  signal.addEventListener("abort", halt);
  const digits = plan.values.dataset === "digits" && (await download("digits")).digits;
  await withPython(plan.heavy, signal, async (python) => {
    if (digits) await python.use((remote) => remote.addData("digits.csv", digits));
    const race = begin(await python.call("train.start_race", plan.values));
    live();
    while (!race.done && !signal.aborted) await nextSlice(python, race);
  });
  if (!signal.aborted) halt();
  changed();
}

let drawn = 0;

async function nextSlice(python: Python, race: Race): Promise<void> {
  if (!shown.playing && !stepsWanted) {
    const pictured = (race.between ?? race.frames.at(-1))?.step === race.report.step;
    if (pictured) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    } else {
      race.between = await python.call("train.race_frame");
      changed();
    }
    return;
  }
  const most = shown.playing ? Number.MAX_SAFE_INTEGER : 1;
  stepsWanted = Math.max(0, stepsWanted - 1);
  const slice = await python.call("train.run_race", most);
  const runs = slice.runs.map((curves, index) => {
    const before = race.report.runs[index];
    return { ...curves, loss: [...(before?.loss ?? []), ...curves.loss] };
  });
  Object.assign(race, { report: { ...race.report, step: slice.step, runs }, done: slice.done });
  if (slice.frame) Object.assign(race, { frames: [...race.frames, slice.frame], between: undefined });
  // Redrawing for every slice would take time from training on a machine with few cores.
  if (!shown.playing) changed();
  else if (slice.frame || performance.now() - drawn > 125) {
    drawn = performance.now();
    setTimeout(changed); // by then Python is at work on the next slice
  }
}
