// Marking a class. The lab's Python reads the download and makes the rows; each program runs in a sandbox of its own.
import { catalogue } from "../../catalogue";
import { course } from "../../grading/course";
import { gradeSource, warmSandbox } from "../../grading/grade";
import type { ClassProgram, ClassReport, Problem } from "../../report";
import { Trouble } from "../../runtime/download";
import { type Python, sharedPython } from "../../runtime/python";
import { save } from "../../save";
import { slice } from "../../state/state";
import { language } from "../../words";
import type { Download } from "./download";

/** A sandbox may take 512 MiB, so no more than these run at once, however many cores there are. */
const MOST_AT_ONCE = 4;
/** In ms. Making the rows of a large class anew after every program would take longer than the programs. */
const REDRAW_EVERY = 500;
const [DOWNLOAD, SHEET] = ["/tmp/download", "/tmp/worksheet"];

interface Marking {
  download?: Download;
  /** The text of the course that the marks are for. */
  course?: string;
  phase?: "reading" | "running" | "stopped" | "done";
  programs: ClassProgram[];
  /** The numbers of the programs that have no grade yet. */
  left: number[];
  report?: ClassReport;
  problem?: Problem;
  sheet?: File;
  /** The assignments in a Canvas gradebook, and the one to fill. */
  columns: string[];
  column?: string;
  sheetProblem?: Problem;
  stopper?: AbortController;
  /** The one that has the class open. */
  python?: Python;
}

export const marking = slice<Marking>("mark", { programs: [], left: [], columns: [] });

export const isRunning = (): boolean => marking.now.phase === "running";

export const isForAnotherCourse = (): boolean =>
  marking.now.download !== undefined && marking.now.course !== course().text;

// Marking a large class takes minutes, which a slip of the hand should not undo.
addEventListener("beforeunload", (event) => isRunning() && event.preventDefault());

export function stop(): void {
  marking.now.stopper?.abort();
  marking.set(marking.now.report ? { phase: "stopped" } : { phase: undefined, download: undefined });
}

export function mark(download: Download): Promise<void> {
  const before = { ...marking.now, phase: isRunning() ? ("stopped" as const) : marking.now.phase };
  const blank = { programs: [], left: [], report: undefined, column: undefined };
  return work({ ...blank, download, course: course().text, phase: "reading" }, async (python, signal) => {
    try {
      const programs = await open(download, python, signal);
      marking.set({ programs, left: [...programs.keys()], python });
    } catch (error) {
      // Python still has the last class, so a wrong file costs none of its marks.
      if (!signal.aborted && !python.ended && before.report)
        return marking.set({ ...before, problem: problemOf(error) });
      throw error;
    }
    await applySheet(python);
    await gradeTheRest(python, signal);
  });
}

/** A Python that has crashed takes the class with it. */
export function resume(): Promise<void> {
  const { python, download } = marking.now;
  return python?.ended && download ? mark(download) : work({ phase: "running" }, gradeTheRest);
}

/** One piece of work at a time: a new one stops the last. */
async function work(start: Partial<Marking>, steps: (python: Python, signal: AbortSignal) => Promise<void>) {
  marking.now.stopper?.abort();
  const stopper = new AbortController();
  marking.set({ ...start, stopper, problem: undefined });
  try {
    await steps(await sharedPython(), stopper.signal);
  } catch (error) {
    if (stopper.signal.aborted) return;
    stop();
    marking.set({ problem: problemOf(error) });
  }
}

async function open({ files }: Download, python: Python, signal: AbortSignal): Promise<ClassProgram[]> {
  const { download: bytes, download_files: count } = catalogue.limits;
  if (files.size > count || [...files.values()].reduce((sum, file) => sum + file.size, 0) > bytes) {
    throw new Trouble({ code: "error.mark.too_large", params: { mib: bytes / 2 ** 20, files: count } });
  }
  warmSandbox().catch(Boolean); // if it fails, the first program's own start says why
  const place = `${DOWNLOAD}-${crypto.getRandomValues(new Uint32Array(1))}`; // an earlier one may still be arriving
  for (const [path, file] of files) await copy(file, path ? `${place}/${path}` : place, python);
  signal.throwIfAborted();
  const programs = await python.call("mark.open", place, course().text);
  signal.throwIfAborted();
  return programs;
}

async function gradeTheRest(python: Python, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  marking.set({ phase: "running" });
  const { programs, left } = marking.now;
  const queue = left.values();
  let drawn = performance.now();
  async function takeTurns(): Promise<void> {
    for (const number of queue) {
      const { source, modules } = programs[number] as ClassProgram;
      const grade = await gradeSource(source, { signal, modules, seconds: catalogue.marking.seconds });
      if (!grade || signal.aborted) return;
      if (isForAnotherCourse()) return stop();
      await python.call("mark.record", number, grade);
      if (marking.now.programs !== programs) return;
      marking.set({ left: marking.now.left.filter((other) => other !== number) });
      if (performance.now() - drawn < REDRAW_EVERY) continue;
      drawn = performance.now();
      await redraw(python);
    }
  }
  await Promise.all(Array.from({ length: Math.min(navigator.hardwareConcurrency, MOST_AT_ONCE) }, takeTurns));
  await redraw(python);
  if (!signal.aborted) marking.set({ phase: "done" });
}

/** The rows are of the download that Python has open, so they are dropped if another is on its way. */
async function redraw(python: Python): Promise<void> {
  const { programs } = marking.now;
  const report = await python.call("mark.report", language());
  if (marking.now.programs === programs) marking.set({ report });
}

export async function useSheet(sheet: File | undefined, column?: string): Promise<void> {
  marking.set({ sheet, column, sheetProblem: undefined, columns: column ? marking.now.columns : [] });
  if (marking.now.report) await applySheet(await sharedPython());
}

async function applySheet(python: Python): Promise<void> {
  const { sheet, column } = marking.now;
  try {
    // One byte past the limit is enough for Python to refuse it.
    if (sheet) await copy(sheet.slice(0, catalogue.limits.worksheet + 1), SHEET, python);
    const columns = await python.call("mark.use_worksheet", sheet ? SHEET : null, column ?? null);
    marking.set({ columns, sheetProblem: undefined });
  } catch (error) {
    marking.set({ sheetProblem: problemOf(error) });
  }
  await redraw(python);
}

export const saveCsv = (separator: string): Promise<void> =>
  saveAs(marking.now.download?.name, (python) => python.call("mark.csv", language(), separator));

export const saveSheet = (): Promise<void> =>
  saveAs(marking.now.sheet?.name, (python) => python.call("mark.worksheet", language()));

async function saveAs(source: string | undefined, text: (python: Python) => Promise<string>): Promise<void> {
  try {
    save(`${source?.replace(/\.\w+$/, "").slice(0, 100)}-marked.csv`, await text(await sharedPython()));
  } catch (error) {
    marking.set({ problem: problemOf(error) });
  }
}

async function copy(file: Blob, path: string, python: Python): Promise<void> {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Trouble({ code: "error.mark.no_file", params: { path: (file as File).name ?? path } });
  });
  await python.writeFile(path, new Uint8Array(bytes));
}

function problemOf(error: unknown): Problem {
  if (error instanceof Trouble) return error.problem;
  console.error(error);
  return { code: "runtime.crash" };
}
