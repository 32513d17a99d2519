// Compiles web/ into dist/, beside the runtime files that site.py has put there.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { parse } from "node:path";
import { build, transform } from "esbuild";
import temml from "temml";
import { publish, sha256 } from "./assets.mjs";

const json = (path) => JSON.parse(readFileSync(path, "utf8"));
const [catalogue, sources] = [json(".cache/catalogue.json"), json(".cache/sources.json")];
const common = { bundle: true, minify: true, format: "esm", target: "es2022", charset: "utf8" };

/** Bundle one entry point into a string. Each of `constants` becomes a global constant. */
async function bundled(entry, constants = {}, options = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([k, v]) => [k, JSON.stringify(v)]));
  const result = await build({ ...common, entryPoints: [`web/${entry}`], write: false, define, ...options });
  return result.outputFiles[0].text;
}

const runtime = {
  PYODIDE_INFO: json("node_modules/pyodide/pyodide-lock.json").info,
  WHEEL_NAME: parse(sources.wheel).base,
};
const scripts = {
  unpacker: await bundled("src/runtime/unpack-worker.ts"),
  worker: await bundled("src/runtime/worker.ts", runtime),
  sandbox: await bundled("src/views/exercise/sandbox-worker.ts", runtime),
  frame: await bundled("src/views/exercise/sandbox-frame.ts", {}, { format: "iife" }),
};
const published = [
  ...Object.entries(sources).map(([name, path]) => [name, readFileSync(path)]),
  ...Object.entries(scripts).map(([name, text]) => [name, Buffer.from(text)]),
].map(async ([name, data]) => [name, await publish(name, data)]);
catalogue.files = Object.fromEntries(await Promise.all(published));

catalogue.previews = catalogue.previews.map(({ text, ...preview }) => {
  const url = `assets/preview-${sha256(text).slice(0, 10)}.json`;
  writeFileSync(`dist/${url}`, text);
  return { ...preview, url };
});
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
const words = ["en", "tr"].map((lang) => [lang, json(`web/locales/${lang}/runtime.json`)]);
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
  VERSION: sha256(JSON.stringify(hashes)).slice(0, 10),
  MAIN_URL: address(main),
};
writeFileSync("dist/offline.js", await bundled("src/offline-worker.ts", constants, { format: "iife" }));
