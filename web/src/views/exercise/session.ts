// A check: the sandbox watches the code, and the lab's own Python judges what it saw.
import { catalogue } from "../../catalogue";
import type { Grade } from "../../report";
import { sharedPython } from "../../runtime/python";
import { fail, pause } from "../../state/flow";
import { changed, state } from "../../state/state";
import { type Sandbox, startSandbox } from "./sandbox";

const { seconds, failures, outputLimit } = catalogue.exercise;

/** `code` is what was checked, which the editor may no longer hold. */
export const shown: { grade?: Grade; code?: string; phase?: "waiting" | "running" | "stopped"; warm: boolean } = {
  warm: false,
};

let spare: Promise<Sandbox> | undefined;
let checking: AbortController | undefined;

/** Every check needs a Python that nobody has touched. The next one starts while the student types. */
export function warmSpare(): Promise<Sandbox> {
  if (!spare) {
    spare = startSandbox();
    spare.then(
      () => {
        shown.warm = true;
        changed();
      },
      () => {
        spare = undefined; // the next check tries again, and reports what goes wrong
      },
    );
  }
  return spare;
}

export function stopCheck(): void {
  checking?.abort();
}

export async function check(code: string): Promise<void> {
  if (checking) return;
  checking = new AbortController();
  const { signal } = checking;
  const here = () => state.link.view === "exercise";
  Object.assign(shown, { phase: "waiting", grade: undefined, code });
  changed({ status: "computing", problem: undefined });
  try {
    const tooLarge = new Blob([code]).size > catalogue.limits.code;
    const grade = tooLarge ? failures.too_large : await gradeOf(code, signal);
    Object.assign(shown, { grade, phase: grade ? undefined : "stopped" });
    if (here()) changed({ status: "live", activity: undefined });
    void warmSpare();
  } catch (error) {
    shown.phase = undefined;
    if (here()) fail(error);
  }
  checking = undefined;
}

/** Nothing, if the student pressed Stop. */
async function gradeOf(code: string, signal: AbortSignal): Promise<Grade | undefined> {
  const stopped = new Promise<undefined>((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
  const sandbox = await Promise.race([warmSpare(), stopped]);
  if (!sandbox) return undefined;
  spare = undefined;
  Object.assign(shown, { phase: "running", warm: false });
  changed();

  let output = "";
  const observing = sandbox.observe(code, (text) => {
    output = (output + text).slice(0, outputLimit);
  });
  const late = pause(seconds * 1000, signal).then(() => failures.timeout);
  const outcome = await Promise.race([observing.then(String, () => failures.crash), late]);
  sandbox.end();
  if (signal.aborted) return undefined;
  if (typeof outcome === "string") return (await sharedPython()).call("exercise.judge", outcome);
  return { ...outcome, output, output_cut: output.length === outputLimit };
}
