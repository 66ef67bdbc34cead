// Runs a job of compile.py in Pyodide, since bytecode must be made by the Python that will run it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, job, source, target] = process.argv.slice(2);
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
const { filesIn, unpack } = await import(`data:text/javascript,${encodeURIComponent(read("../../src/offtime/site/files/unpack.js"))}`);

try {
  // The same source must give the same bytes, and those need lines for a traceback but no columns.
  const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  python.mountNodeFS("/source", source);
  python.mountNodeFS("/target", target);
  if (job === "program") unpack(python.FS, filesIn(new Uint8Array(readFileSync(join(home, "packages.bundle")))));
  python.runPython(`${read("compile.py")}\n${job}()`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
