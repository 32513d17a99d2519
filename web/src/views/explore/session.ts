// Runs a probe, and then gathers the band over other seeds.

import type { Band, Grid, Plan, Report } from "../../report";
import { type Python, withPython } from "../../runtime/python";
import { pause } from "../../state/flow";
import { changed } from "../../state/state";

/** What is on screen. `plan` is missing while the report is a preview. */
export const shown: { report?: Report; plan?: Plan; heatMaps?: Grid[][]; bands?: Band[]; gathering?: boolean } = {};

let askForBand = () => {};
export const gatherBand = (): void => askForBand();

export async function run(plan: Plan, signal: AbortSignal, live: () => void): Promise<void> {
  const answer = await withPython(plan.heavy, signal, (python) => python.call("explore.probe", plan.values));
  Object.assign(shown, { plan, report: answer.report, heatMaps: answer.heat_maps, bands: undefined });
  shown.gathering = plan.quick_band;
  live();

  if (plan.quick_band) {
    await pause(400, signal); // not while a slider is moving
  } else if (!signal.aborted) {
    await new Promise<void>((resolve) => {
      askForBand = resolve;
      signal.addEventListener("abort", () => resolve());
    });
  }
  if (signal.aborted) return;
  shown.gathering = true;
  changed();
  try {
    await withPython(plan.heavy, signal, (python) => gather(python, plan, signal));
  } finally {
    shown.gathering = false;
    changed();
  }
}

async function gather(python: Python, plan: Plan, signal: AbortSignal): Promise<void> {
  await python.call("explore.start_band", plan.values);
  let drawn = performance.now();
  for (let done = false; !done && !signal.aborted; ) {
    const answer = await python.call("explore.grow_band", plan.heavy || performance.now() - drawn > 250);
    done = answer.done;
    if (answer.bands) {
      shown.bands = answer.bands;
      drawn = performance.now();
      changed();
    }
  }
}
