// Decodes Brotli while the bytes arrive, away from the page's thread and from Python's.
import { BrotliDecStream, BrotliStreamResultCode, initSync } from "brotli-dec-wasm/web";
import { expose, transfer } from "comlink";
import type { Bytes } from "./bytes";

// Short calls let the browser swap in its optimised build of the decoder early.
const [MOST_IN, MOST_OUT] = [2 ** 15, 2 ** 18];
const open = new Map<number, { stream: BrotliDecStream; file: Bytes; filled: number }>();

const api = {
  start(decoder: Bytes): void {
    initSync({ module: decoder });
  },

  /** Takes the next part of a file of `size` bytes. Gives the file with its last part. */
  add(id: number, size: number, part: Bytes): Bytes | undefined {
    const job = open.get(id) ?? { stream: new BrotliDecStream(), file: new Uint8Array(size), filled: 0 };
    open.set(id, job);
    let code = BrotliStreamResultCode.NeedsMoreInput;
    for (let at = 0; at < part.length || code === BrotliStreamResultCode.NeedsMoreOutput; ) {
      const result = job.stream.dec(part.subarray(at, at + MOST_IN), MOST_OUT);
      const decoded = result.buf;
      job.file.set(decoded, job.filled);
      job.filled += decoded.length;
      at += result.input_offset;
      code = result.code;
      result.free();
      if (code !== BrotliStreamResultCode.ResultSuccess) continue;
      job.stream.free();
      open.delete(id);
      return job.filled === size ? transfer(job.file, [job.file.buffer]) : undefined;
    }
  },
};

export type UnpackApi = typeof api;
expose(api);
