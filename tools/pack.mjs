// Runs one job of pack.py inside Pyodide, since only that Python can write bytecode for itself.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const job = process.argv[2];
// The packed standard library starts in half the time.
const pyodide = await loadPyodide(job === "ours" ? { stdLibURL: ".cache/libraries/stdlib_whole.zip" } : {});
pyodide.FS.mkdir("/project");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: "." }, "/project");
try {
  pyodide.runPython(readFileSync("tools/pack.py", "utf8"), { filename: "pack.py" });
  pyodide.globals.get("main")(job);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
