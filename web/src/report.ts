// The plain data that Python sends. tools/schema.py writes its types, from the Python's own.
import type { Layer, Message, Phase, Run, Summary } from "./python";

export type * from "./python";
export type { ProbeReport as Report, ReportedSettings as Settings } from "./python";

export type Params = NonNullable<Message["params"]>;
export type Point = Phase["extent"];
/** A run of a probe, or of a race at one step. */
export type Layered = Pick<Run, "method" | "varied" | "layers"> & Partial<Pick<Run, "verdict">>;

export type Quantity = { [Key in keyof Layer]-?: Layer[Key] extends Summary ? Key : never }[keyof Layer];
export const QUANTITIES: Quantity[] = ["weights", "preactivations", "activations", "gradients", "weight_gradients"];

/** Python sends only the first and the last edge of each histogram. */
export function parseAnswer<T>(json: string): T {
  const value = JSON.parse(json);
  restoreEdges(value);
  return value;
}

function restoreEdges(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  if (!("histogram" in value)) {
    Object.values(value).forEach(restoreEdges);
    return;
  }
  const { histogram } = value as Summary;
  const [low, high] = histogram.edges;
  if (low === undefined || high === undefined) return;
  const width = (high - low) / histogram.counts.length;
  histogram.edges = [...histogram.counts.map((_, i) => low + i * width), high];
}
