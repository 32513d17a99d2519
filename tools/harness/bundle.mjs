import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const constants = {
  PYODIDE_INFO: JSON.stringify(json("node_modules/pyodide/pyodide-lock.json").info),
  WHEEL_NAME: JSON.stringify(basename(json(".cache/sources.json").wheel)),
};
await build({
  entryPoints: ["python", "stock", "tensorflow"].map((name) => `tools/harness/${name}.js`),
  outdir: process.argv[2],
  bundle: true,
  format: "esm",
  external: ["./stock/*"],
  define: constants,
  logLevel: "error",
});
