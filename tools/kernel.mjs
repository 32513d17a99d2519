// Compiles web/kernel/ into .cache/kernel/, with and without the fused multiply-add of relaxed SIMD.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import asc from "assemblyscript/asc";

// The compiler wants .ts names, which TypeScript and Biome would claim for themselves on disk.
const sources = Object.fromEntries(
  readdirSync("web/kernel").map((file) => [`${parse(file).name}.ts`, readFileSync(`web/kernel/${file}`, "utf8")]),
);
for (const [name, enable] of Object.entries({ kernel: ["simd"], kernel_fused: ["simd", "relaxed-simd"] })) {
  const options = { optimizeLevel: 3, runtime: "stub", enable, importMemory: true, noExportMemory: true };
  const { error, stderr, binary } = await asc.compileString(sources, options);
  if (error) throw new Error(stderr.toString());
  writeFileSync(`.cache/kernel/${name}.wasm`, binary);
}
