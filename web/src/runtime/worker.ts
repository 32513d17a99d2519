// The lab's worker: initlab.browser.session.Session, behind comlink.
import { expose, transfer } from "comlink";
import type { PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { boot, type RuntimeFiles, unpacked, writeFile } from "./boot";
import type { Bytes } from "./bytes";
import { lendKernel, memoryOf } from "./kernel";

let pyodide: PyodideAPI;
let packages: string;
let session: PyProxy;

const api = {
  async start(files: RuntimeFiles & Record<"numpy" | "initlab" | "kernel" | "kernel_fused", Bytes>): Promise<void> {
    ({ pyodide, packages } = await boot(files, [files.numpy, files.initlab].map(unpacked)));

    await lendKernel(pyodide, [files.kernel_fused, files.kernel]);
    session = pyodide.pyimport("initlab.browser.session").Session((progress: number) => postMessage({ progress }));
  },

  addData(name: string, file: Bytes): void {
    writeFile(pyodide, `${packages}/initlab/data/${name}`, file);
  },

  call: (name: string, argumentsJson: string): string => session.call(name, argumentsJson),

  npz(valuesJson: string, method: string): Bytes {
    const bytes = session.part("explore").npz(valuesJson, method);
    const file = bytes.toJs();
    bytes.destroy();
    return transfer(file, [file.buffer]);
  },

  heapBytes: (): number => memoryOf(pyodide).buffer.byteLength,
};

export type WorkerApi = typeof api;
expose(api);
