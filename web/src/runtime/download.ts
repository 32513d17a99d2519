// Fetches the runtime's files as bytes. Workers start from those, so a host's MIME types do not matter.
import { catalogue, type FileName } from "../catalogue";
import type { Problem } from "../report";
import type { Bytes } from "./bytes";
import { tell } from "./progress";

/** A failure that has words for the user. */
export class Trouble extends Error {
  constructor(readonly problem: Problem) {
    super(problem.code);
  }
}

const STALL = 30_000; // ms without a byte before a download counts as failed
const files = new Map<FileName, Promise<Bytes>>();
const received = new Map<FileName, number>();
let cache: RequestCache = "default";

function count(name: FileName, bytes: number): void {
  received.set(name, bytes);
  let [done, total] = [0, 0];
  for (const [file, got] of received) {
    done += got;
    total += catalogue.files[file].size;
  }
  tell({ activity: "download", progress: Math.floor((20 * done) / total) / 20 });
}

async function fetchFile(name: FileName): Promise<Bytes> {
  const { url, size } = catalogue.files[name];
  count(name, 0);
  const stalled = new AbortController();
  let watchdog = setTimeout(() => stalled.abort(), STALL);
  try {
    const response = await fetch(url, { cache, signal: stalled.signal, priority: "low" });
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const reader = response.body.getReader();
    const file = new Uint8Array(size);
    let bytes = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      file.set(part.value, bytes);
      bytes += part.value.length;
      count(name, bytes);
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stalled.abort(), STALL);
    }
    if (bytes !== size) throw new Error("The file is not whole");
    return file;
  } catch {
    files.delete(name);
    cache = "reload"; // a retry must not be answered with the same broken copy
    throw new Trouble({ code: "runtime.download", params: { file: url } });
  } finally {
    clearTimeout(watchdog);
  }
}

export async function download<Name extends FileName>(...names: Name[]): Promise<Record<Name, Bytes>> {
  const entries = names.map(async (name) => {
    if (!files.has(name)) files.set(name, fetchFile(name));
    return [name, await files.get(name)];
  });
  return Object.fromEntries(await Promise.all(entries));
}

const BOOT_LIMIT = 60_000;

/** A runtime that fails to start may never say so. Give up after a while, and fetch afresh next time. */
export async function watchBoot(booting: Promise<unknown>): Promise<void> {
  let watchdog = 0;
  const late = new Promise((_, reject) => {
    watchdog = window.setTimeout(reject, BOOT_LIMIT);
  });
  try {
    await Promise.race([booting, late]);
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") throw error;
    console.warn(error);
    files.clear();
    cache = "reload";
    throw new Trouble({ code: "runtime.boot" });
  } finally {
    clearTimeout(watchdog);
  }
}
