// Starting Python. A release's first start loads the whole app, and keeps a snapshot of its memory from before
// any campaign is opened. Later starts copy that back, which is four times as quick.
//
// Pyodide's snapshots are not yet a public interface, so try them again whenever its pin is moved.
import createModule from "./python/pyodide.asm.mjs";
import { loadPyodide } from "./python/pyodide.mjs";
import { FOLDER } from "./store.js";
import { filesIn, unpack } from "./unpack.js";

const SITE = new URL("./", location).href;
const LOAD = `
import gc, sys
gc.disable()
sys.path.insert(0, "/app")
from offtime.site.bridge import Bridge
`;
const WARM_UP = `
bridge = Bridge("${FOLDER}", "/app/templates")
bridge.warm_up()
gc.enable()
`;

const bytesOf = async (reply) => reply && new Uint8Array(await reply.arrayBuffer());
const bundle = (name) => fetch(`python/${name}.bundle`).then(bytesOf).then(filesIn);
// It goes when its release does.
const cache = fetch("cache-name").then((reply) => reply.text()).then((name) => caches.open(name));

// Whether there was one. It can always be made again.
export const dropSnapshot = async () => (await cache).delete("snapshot");

// A snapshot points into compiled extensions. Linked before Python starts, they are always in the same place.
function linking(files) {
  const libraries = new Map(files.filter(([path]) => path.endsWith(".so")));
  return async (settings) => {
    const { locateFile, INITIAL_MEMORY } = settings;
    settings.dynamicLibraries = [...libraries.keys()];
    settings.locateFile = (path) => (libraries.has(path) ? URL.createObjectURL(new Blob([libraries.get(path)])) : locateFile(path));
    const module = await createModule(settings);
    if (INITIAL_MEMORY > module.HEAP8.length) module.growMemory(INITIAL_MEMORY);
    return module;
  };
}

export async function boot(showStage) {
  const [packages, program, snapshot] = await Promise.all([
    bundle("packages"),
    bundle("offtime"),
    cache.then((it) => it.match("snapshot")).then(bytesOf).catch(() => null),
  ]);
  const how = snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true };
  const python = await loadPyodide({ indexURL: `${SITE}python/`, createPyodideModule: linking(packages), ...how });
  unpack(python.FS, [...packages, ...program]);
  if (!snapshot) {
    showStage(0.3, "Setting up. Next time will be quicker…");
    python.runPython(LOAD);
    showStage(0.55, "Opening the rulebook…");
    python.runPython(WARM_UP);
    // With no room for it, every start is a first one.
    await (await cache).put("snapshot", new Response(python.makeMemorySnapshot())).catch(() => {});
  }
  showStage(0.9, "Finding your place…");
  const bridge = python.globals.get("bridge");
  bridge.serve_at(SITE);
  return { python, bridge };
}
