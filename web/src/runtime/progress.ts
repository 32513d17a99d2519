// Tells whoever listens what the runtime is busy with.
export interface Progress {
  activity: "download" | "data" | "boot" | "run";
  /** The share that is done, where that is known. */
  progress?: number;
}

const listeners: ((progress: Progress) => void)[] = [];

export function onProgress(listener: (progress: Progress) => void): void {
  listeners.push(listener);
}

export function tell(progress: Progress): void {
  for (const listener of listeners) listener(progress);
}
