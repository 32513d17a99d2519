// Writes the files that the page fetches as bytes. They are compressed here, since many hosts compress nothing.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { brotliCompress, constants, gzipSync } from "node:zlib";

/** The best compression takes half a minute a file, which only what a first visit waits for is worth. */
const QUICKLY = ["stdlib_whole", "numpy_rest", "micropip", "wheel"];
/** The Brotli decoder cannot unpack itself. Browsers have gzip built in. */
const GZIPPED = ["unpacker", "brotli"];

export const sha256 = (data, encoding = "hex") => createHash("sha256").update(data).digest(encoding);

async function brotli(data, quality) {
  const stored = `.cache/brotli/${sha256(data)}-${quality}`;
  if (existsSync(stored)) return readFileSync(stored);
  if (data.length > 1e6) console.log(`initlab: compressing ${(data.length / 1e6).toFixed(1)} MB, once`);
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: quality,
    [constants.BROTLI_PARAM_LGWIN]: Math.min(24, Math.max(16, Math.ceil(Math.log2(data.length)))),
  };
  const packed = await promisify(brotliCompress)(data, { params });
  mkdirSync(".cache/brotli", { recursive: true });
  writeFileSync(`${stored}.${process.pid}`, packed); // so that an interrupted build leaves no half file
  renameSync(`${stored}.${process.pid}`, stored);
  return packed;
}

/** Every host serves `.bin`, and none compresses it again or changes its line endings. */
export async function publish(name, data) {
  const packed = GZIPPED.includes(name) ? gzipSync(data) : await brotli(data, QUICKLY.includes(name) ? 6 : 11);
  const url = `assets/${name}-${sha256(packed).slice(0, 10)}.bin`;
  writeFileSync(`dist/${url}`, packed);
  return { url, size: packed.length, unpackedSize: data.length };
}
