// The four kinds of network that the first screen offers. A kind is no setting: it is read from them, and sets several.
import { catalogue, type Values } from "../catalogue";

export const KINDS = ["plain", "residual", "conv", "transformer"] as const;
export type Kind = (typeof KINDS)[number];

const { layers = "", batch = "" } = catalogue.defaults;

/** Each is small enough to follow a slider. */
export const PRESETS: Record<Kind, Values> = {
  plain: { block: "dense", skip: "none", norm: "none", layers, batch },
  residual: { block: "dense", skip: "plain", norm: "layer", layers, batch },
  conv: { block: "conv", skip: "none", norm: "none", layers: "1,16*6,10", batch: "16" },
  transformer: { block: "transformer", skip: "scaled", norm: "layer", layers: "32*7,10", batch: "64" },
};

export function kindOf({ block, skip = "none", vary = "" }: Values): Kind {
  if (block === "conv" || block === "transformer") return block;
  return skip === "none" && !vary.startsWith("skip:") ? "plain" : "residual";
}

/** Sizes mean the same only within one block. `left` has the settings with which the reader left each block. */
export function asKind(values: Values, kind: Kind, left: Record<string, Values> = {}): Values {
  const preset = PRESETS[kind];
  const own = { ...left, [values.block ?? ""]: values }[preset.block ?? ""] ?? { ...preset, dataset: "digits" };
  const kept = Object.entries(own).filter(([name]) => ["layers", "batch", "dataset"].includes(name));
  const vary: Values = ["block", "skip"].includes(values.vary?.split(":")[0] ?? "") ? { vary: "" } : {};
  return { ...values, ...preset, ...Object.fromEntries(kept), ...vary };
}
