import type { Summary } from "../../report";

export type Sentence = Record<"en" | "tr", string>;
export interface InspectedWeight {
  name: string;
  shape: number[];
  fan_in: number;
  fan_out: number;
  variance_times_fan_in: number | null;
  trainable: boolean;
  values: Summary;
  gradients: Summary | null;
}
export interface InspectedModule {
  name: string;
  type: string;
  shape: number[];
  main_path: boolean;
  weights: InspectedWeight[];
  outputs: Summary | null;
  gradients: Summary | null;
  dead: number | null;
  saturated: number | null;
}
export interface InspectionFinding {
  code: string;
  module: string;
  others: string[];
  text: Sentence;
  fix: string | null;
  lesson: string;
}
export interface InspectionReport {
  format: string;
  version: number;
  lang: string;
  model: string;
  parameters: number;
  headline: Sentence;
  findings: InspectionFinding[];
  notes: Sentence[];
  modules: InspectedModule[];
}
