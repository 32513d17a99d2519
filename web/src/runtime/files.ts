// Which of the runtime's files start what. tools/pack.py says what is in the packs.
import type { FileName } from "../catalogue";
import type { Bytes } from "./bytes";

export type Files<Names extends readonly FileName[]> = Record<Names[number], Bytes>;

// A first visit takes these three in turn, and puts each to work while the next is on its way.
export const SCRIPTS = ["loader", "glue"] as const;
export const INTERPRETER = ["wasm", "stdlib"] as const;
export const PACKAGES = ["numpy", "initlab", "kernel", "kernel_fused"] as const;
/** What a first visit leaves out. */
export const REST = ["stdlib_whole", "numpy_rest", "wheel"] as const;
/** A Python that has everything from its start, for students' code. */
export const WHOLE = [...SCRIPTS, "wasm", ...REST, "numpy", "micropip"] as const;
