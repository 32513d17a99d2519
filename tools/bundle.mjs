// Compiles web/ into dist/, beside the runtime files that site.py has put there.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import asc from "assemblyscript/asc";
import { build, transform } from "esbuild";
import temml from "temml";

const catalogue = JSON.parse(readFileSync(".cache/catalogue.json", "utf8"));
const sha256 = (data, encoding) => createHash("sha256").update(data).digest(encoding);
const common = { bundle: true, minify: true, format: "esm", target: "es2022", charset: "utf8" };

/** Bundle one entry point into a string. Each of `constants` becomes a global constant. */
async function bundled(entry, constants = {}, options = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([k, v]) => [k, JSON.stringify(v)]));
  const result = await build({ ...common, entryPoints: [`web/${entry}`], write: false, define, ...options });
  return result.outputFiles[0].text;
}

function publish(file, data) {
  const { name, ext } = parse(file);
  const url = `assets/${name}-${sha256(data, "hex").slice(0, 10)}${ext}`;
  writeFileSync(`dist/${url}`, data);
  catalogue.files[name] = { name: file, url, size: Buffer.byteLength(data) };
}

// The compiler wants .ts names, which TypeScript and Biome would claim for themselves on disk.
const kernel = Object.fromEntries(
  readdirSync("web/kernel").map((file) => [`${parse(file).name}.ts`, readFileSync(`web/kernel/${file}`, "utf8")]),
);
for (const [name, enable] of Object.entries({ kernel: ["simd"], kernel_fused: ["simd", "relaxed-simd"] })) {
  const options = { optimizeLevel: 3, runtime: "stub", enable, importMemory: true, noExportMemory: true };
  const { error, stderr, binary } = await asc.compileString(kernel, options);
  if (error) throw new Error(stderr.toString());
  publish(`${name}.wasm`, binary);
}

const runtime = { PYODIDE_INFO: catalogue.pyodide, WHEEL_NAME: catalogue.files.wheel.name };
publish("worker.js", await bundled("src/runtime/worker.ts", runtime));
publish("sandbox.js", await bundled("src/views/exercise/sandbox-worker.ts", runtime));
publish("frame.js", await bundled("src/views/exercise/sandbox-frame.ts", {}, { format: "iife" }));

for (const method of Object.values(catalogue.methods)) method.mathml = temml.renderToString(method.tex);
const { metafile } = await build({
  ...common,
  entryPoints: ["web/src/app/main.ts"],
  outdir: "dist/assets",
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  splitting: true,
  metafile: true,
  plugins: [
    {
      name: "catalogue",
      setup(plugin) {
        plugin.onResolve({ filter: /^built:catalogue$/ }, ({ path }) => ({ path, namespace: "built" }));
        plugin.onLoad({ filter: /./, namespace: "built" }, () => ({
          contents: JSON.stringify(catalogue),
          loader: "json",
        }));
      },
    },
    {
      // A style sheet travels inside the script that imports it, so the two always arrive together.
      name: "styles",
      setup(plugin) {
        plugin.onLoad({ filter: /\.css$/ }, async ({ path }) => {
          const { code } = await transform(readFileSync(path), { loader: "css", minify: true, charset: "utf8" });
          return {
            contents: `document.head.appendChild(document.createElement("style")).append(${JSON.stringify(code)})`,
          };
        });
      },
    },
  ],
});

const [main, { imports }] = Object.entries(metafile.outputs).find(([, o]) => o.entryPoint === "web/src/app/main.ts");
const address = (path) => path.replace("dist/", "");
const preloads = imports.filter(({ kind }) => kind === "import-statement");
const words = ["en", "tr"].map((lang) => [lang, JSON.parse(readFileSync(`web/locales/${lang}/runtime.json`, "utf8"))]);
const fallback = words.map(([lang, all]) => [lang, Object.entries(all).filter(([key]) => key.startsWith("start."))]);
const slots = {
  style: `<style>${await bundled("style/index.css")}</style>`,
  start: `<script>${await bundled(
    "src/start.ts",
    { MAIN_URL: address(main), WORDS: Object.fromEntries(fallback.map(([l, e]) => [l, Object.fromEntries(e)])) },
    { format: "iife" },
  )}</script>`,
  preload: [main, ...preloads.map(({ path }) => path)]
    .map((path) => `<link rel="modulepreload" href="${address(path)}">`)
    .join(""),
  noscript: words.map(([lang, all]) => `<p lang="${lang}">${all["start.noscript"]}</p>`).join(""),
};
const page = readFileSync("web/index.html", "utf8").replace(/<!-- (\w+) -->/g, (_, name) => slots[name]);
writeFileSync("dist/index.html", page);

writeFileSync(".cache/files.json", JSON.stringify(catalogue.files));

const attributes = Object.keys(catalogue.defaults);
writeFileSync("dist/init-lab.js", await bundled("src/embed/element.ts", { SETTINGS: attributes }, { format: "iife" }));

const offline = ["index.html", ...readdirSync("dist/assets").map((name) => `assets/${name}`)];
const hashes = Object.fromEntries(offline.map((url) => [url, sha256(readFileSync(`dist/${url}`), "base64")]));
const constants = {
  HASHES: hashes,
  VERSION: sha256(JSON.stringify(hashes), "hex").slice(0, 10),
  MAIN_URL: address(main),
};
writeFileSync("dist/offline.js", await bundled("src/offline-worker.ts", constants, { format: "iife" }));
