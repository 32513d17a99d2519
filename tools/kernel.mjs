// Compiles web/kernel/ into .cache/kernel/, with and without the fused multiply-add of relaxed SIMD.
import { readFile } from "node:fs/promises";
import asc from "assemblyscript/asc";

// The compiler wants .ts names, which TypeScript and Biome would claim for themselves on disk.
const files = { readFile: (name) => readFile(name.replace(/\.ts$/, ".as"), "utf8").catch(() => null) };
const options = ["-O3", "--runtime", "stub", "--importMemory", "--noExportMemory"];
for (const [name, enable] of Object.entries({ kernel: "simd", kernel_fused: "simd,relaxed-simd" })) {
  const command = ["web/kernel/index.ts", ...options, "--enable", enable, "--outFile", `.cache/kernel/${name}.wasm`];
  const { error, stderr } = await asc.main(command, files);
  if (error) throw new Error(stderr.toString());
}
