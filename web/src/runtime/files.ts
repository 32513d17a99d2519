// Which of the runtime's files start what. tools/pack.py says what is in the packs.
import type { FileName } from "../catalogue";
import type { Bytes } from "./bytes";

export type Files<Names extends readonly FileName[]> = Record<Names[number], Bytes>;

export const PYODIDE = ["wasm", "glue", "loader"] as const;
/** A first visit starts Python from these, while `PACKAGES` are still on their way. */
export const INTERPRETER = [...PYODIDE, "stdlib", "worker"] as const;
export const PACKAGES = ["numpy", "initlab", "kernel", "kernel_fused"] as const;
/** What a first visit leaves out. */
export const REST = ["stdlib_whole", "numpy_rest", "wheel"] as const;
/** A Python that has everything from its start, for students' code. */
export const WHOLE = [...PYODIDE, ...REST, "numpy", "micropip"] as const;
