// The plain data that Python sends. A null number is one too large to hold.
import type { CourseLesson, Values } from "./catalogue";

export type Params = Record<string, string | number | null>;
export interface Message {
  code: string;
  params?: Params;
}
export interface Problem extends Message {
  setting?: string;
}

export interface Summary {
  state: "ok" | "constant" | "zero" | "underflow" | "overflow";
  mean: number | null;
  std: number | null;
  rms: number | null;
  zeros: number;
  histogram: { edges: number[]; counts: number[] };
  theory?: { rms: number | null; std: number | null; density?: { reach: number; values: number[] } | null };
}

export const QUANTITIES = ["weights", "preactivations", "activations", "gradients", "weight_gradients"] as const;
export type Quantity = (typeof QUANTITIES)[number];
export type Layer = Record<Quantity, Summary> & { shape: [number, number]; dead: number; saturated: number };

export interface Layered {
  method: string;
  layers: Layer[];
  verdict?: { forward: string; backward: string };
}

export interface Run extends Layered {
  layers: (Layer & { variance: Record<"weights" | "inputs" | "biases" | "predicted" | "measured", number | null> })[];
  verdict: { forward: string; backward: string };
  evidence: { forward: Message; backward: Message; notes: string[] };
  has_theory: boolean;
  varied?: { setting: string; value: string } | null;
  no_theory?: Message | null;
  initial_loss?: number | null;
  chance_loss: number;
  unit_scale: number | null;
  remedy?: (Message & { settings: Values | null }) | null;
  code?: Record<string, string>;
}

export interface Settings {
  layers: number[];
  method: string[];
  activation: string;
  gain: number;
  bias_std: number;
  block?: string;
  dataset?: string;
  steps?: number;
}

export type Point = [number, number];
export interface Phase {
  extent: Point;
  lines: { factor: number; points: Point[] }[];
  saturation: Point[];
}

export interface Report {
  settings: Settings;
  runs: Run[];
  notes?: Message[];
  phase?: Phase | null;
}

export type Spread = Record<"low" | "median" | "high" | "mean", (number | null)[]>;
export interface Band {
  seeds: number;
  stable: number;
  activations: Spread;
  gradients: Spread;
}

/** Values from -peak to peak, as signed bytes in base 64. */
export interface Grid {
  shape: [number, number];
  peak: number | null;
  cells: string;
}

export interface Plan {
  values: Values;
  layers: number[];
  weights: number;
  memory: number;
  dropped: Problem[];
  problem: Problem | null;
  seconds: number;
  band_seconds: number;
  ask: boolean;
  heavy: boolean;
  quick_band: boolean;
}

export interface Curves extends Symmetry {
  method: string;
  test_accuracy: number;
  diverged_at: number | null;
  loss: number[];
  accuracy: Point[];
}
export interface Symmetry {
  distinct_neurons: number[];
  weights_moved: boolean[];
  biases_moved: boolean[];
}
export interface RaceReport {
  settings: Settings;
  step: number;
  notes?: Message[];
  runs: Curves[];
}
export interface Frame {
  step: number;
  runs: (Layered & Symmetry & { test_accuracy: number; heat_maps: Grid[]; guesses?: number[]; boundary?: Grid })[];
}
export interface Samples {
  labels: number[];
  reach?: number;
  points?: Point[];
  images?: number[][];
}
export interface RaceStart {
  report: RaceReport;
  frame: Frame;
  samples: Samples;
}

export interface Diagnosis {
  code: string;
  message: string;
  params: Params;
  trace: { line: number; text: string }[];
  lesson: string | null;
}
export interface Grade {
  passed: boolean;
  score: number | null;
  diagnoses: Diagnosis[];
  notes: Diagnosis[];
  requirements: Record<string, boolean | null>;
  output: string;
  output_cut: boolean;
}
export interface PicturedGrade extends Grade {
  picture: Record<string, Report>;
}
type Words = Record<string, string>;
export interface Handout extends Record<"title" | "statement" | "starter" | "solution", Words> {
  text: string;
  function: string;
  signature: string;
  methods: { name: string; label: string; distribution: string; mathml: string }[];
  rules: Message[];
  examples: string;
  hints: Words[];
  requirements: { name: string; label: Message; weight: number }[];
  lessons: Record<string, CourseLesson>;
}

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
