// The student's own weights, for whatever network Explore and Train are asked to show.
import { catalogue, type Values } from "../../catalogue";
import { takeSandbox } from "../../grading/grade";
import type { Sandbox } from "../../grading/sandbox";
import type { Plan } from "../../report";
import { sharedPython } from "../../runtime/python";
import { visit } from "../../state/address";
import { changed, onChange, state } from "../../state/state";
import type { Check } from "./session";

/** Ends the sandbox of the weights that were shown last. */
let inUse: { yours: unknown; ended: AbortController } | undefined;

onChange(() => {
  if (inUse && inUse.yours !== state.yours) inUse.ended.abort();
});

/** `method` is the course's, and `beside` has the lab's own method to compare it with. */
export function showYours(view: "explore" | "train", { code, course }: Check, method: string, beside: Values): void {
  const [ended, { seconds }] = [new AbortController(), catalogue.exercise];
  // It only ever runs this one program, so it can serve every change of a slider.
  let sandbox: Sandbox | undefined;
  ended.signal.addEventListener("abort", () => sandbox?.end());

  async function draw({ values }: Plan): Promise<string[]> {
    const python = await sharedPython();
    const plan = await python.call("exercise.plan_yours", course.text, values, method, seconds);
    if (!sandbox?.alive()) sandbox = await takeSandbox(ended.signal);
    const seen = await sandbox?.observe(code, {}, plan, seconds);
    return python.call("exercise.yours", course.text, values, seen?.record ?? "");
  }

  let last: { key: string; matrices: Promise<string[]> } | undefined;
  const yours = (plan: Plan): Promise<string[]> => {
    const key = JSON.stringify(["layers", "seed", "block"].map((name) => plan.values[name]));
    if (last?.key !== key) {
      const again = () => draw(plan);
      const next = { key, matrices: last ? last.matrices.then(again, again) : again() };
      next.matrices.catch(() => Object.assign(next, { key: "" }));
      last = next;
    }
    return last.matrices;
  };

  inUse?.ended.abort();
  inUse = { yours, ended };
  changed({ yours });
  const values = { ...catalogue.defaults, ...beside };
  visit({ ...state.link, view, values, lesson: undefined, code: undefined, show: undefined, own: {} });
  scrollTo(0, 0);
}
