// What following a remedy would set.
import type { Values } from "../catalogue";
import type { Run } from "../report";

export interface Cure {
  changes: Values;
  /** The settings besides the method that it gives this run new values for. */
  sets: Values;
  /** The other runs leave the picture. */
  alone: boolean;
}

/** Nothing, if the run that it leads to is on screen already. */
export function cureFor(run: Run, runs: Run[], values: Values): Cure | undefined {
  const { method = run.method, vary: _, ...asked } = run.remedy?.settings ?? {};
  const own = run.varied ? { [run.varied.setting]: run.varied.value } : {};
  const before = { ...values, ...own };
  const sets = Object.fromEntries(Object.entries(asked).filter(([name, value]) => value !== before[name]));
  const names = Object.keys(sets);
  const methods = runs.map((each) => each.method).filter((name) => name !== "yours");
  const leadsTo = ({ method: its, varied }: Run) =>
    its === method && names.every((name) => name === varied?.setting && sets[name] === varied.value);
  if (run.method === "yours" || runs.some(leadsTo)) return undefined;
  if (!names.length && !run.varied) {
    return {
      changes: { method: methods.map((old) => (old === run.method ? method : old)).join(",") },
      sets,
      alone: false,
    };
  }
  // It was tried on this run only, and a setting that all runs share could break the others.
  return { changes: { ...own, ...sets, method, vary: "" }, sets, alone: methods.length > 1 };
}
