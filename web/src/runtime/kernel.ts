// Lends web/kernel/ to initlab.numerics.kernel.
import type { PyodideAPI } from "pyodide";
import type { Bytes } from "./bytes";

/** The kernel reads NumPy's arrays where they lie. This name is private to Pyodide; a test guards it. */
export function memoryOf(pyodide: PyodideAPI): WebAssembly.Memory {
  return (pyodide as unknown as { _module: { memory: WebAssembly.Memory } })._module.memory;
}

/** Lends the first that this browser can run. Without SIMD there is none, and NumPy does the work. */
export function lendKernel(pyodide: PyodideAPI, kernels: Bytes[]): boolean {
  const bytes = kernels.find((kernel) => WebAssembly.validate(kernel));
  if (!bytes) return false;
  // In a WebKit worker, the promise of WebAssembly.instantiate sometimes never settles.
  const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory: memoryOf(pyodide) } });
  const { scratchSize, ...loops } = instance.exports as { scratchSize(): number };
  pyodide.pyimport("initlab.numerics.kernel").use_kernel.callKwargs(scratchSize(), loops);
  return true;
}
