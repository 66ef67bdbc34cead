// Runs Python, away from the page's own thread. No reply leaves here until what it shows has been stored.
import { loadPyodide } from "./python/pyodide.mjs";
import { FOLDER, Store } from "./store.js";
import { unpack } from "./unpack.js";

const SITE = new URL("./", location).href;
const MOST_REDIRECTS = 10;
const IDLE = 300;
const NO_ROOM = "This browser’s storage is full, so that was not saved. Earlier play is safe. " +
  "Free some space on this device and try again, or save a copy and carry on elsewhere.";

const bytesOf = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
// One request at a time, across every tab.
const inTurn = (work) => navigator.locks.request("offtime files", work);
let python, bridge, store, idling;

async function start() {
  const bundles = ["python/packages.bundle", "python/offtime.bundle"].map(bytesOf);
  python = await loadPyodide({ indexURL: `${SITE}python/` });
  postMessage({ kind: "stage", done: 0.4, words: "Opening the rulebook…" });
  for (const bundle of bundles) unpack(python.FS, await bundle);
  store = new Store(python.FS);
  // Starting makes little garbage, and looking for it would take a fifth of the time.
  python.runPython("import gc, sys; gc.disable(); sys.path.insert(0, '/app')");
  bridge = python.pyimport("offtime.site.bridge").Bridge(FOLDER, "/app/templates");
  bridge.serve_at(SITE);
  python.runPython("gc.freeze(); gc.enable()");
  postMessage({ kind: "stage", done: 0.85, words: "Finding your place…" });
}

function taken(reply) {
  const [status, headers, body, fileName] = reply.toJs({ create_pyproxies: false });
  reply.destroy();
  return { status, headers, body, fileName };
}

function run({ method, url, headers, body, follow }) {
  for (let hops = 0; ; hops++) {
    const given = [python.toPy(headers), python.toPy(body)];
    const reply = taken(bridge.respond(method, url, ...given));
    for (const it of given) it.destroy();
    const place = reply.headers.find(([name]) => name === "Location")?.[1];
    if (!place || !follow || hops === MOST_REDIRECTS) return { ...reply, url, redirected: hops > 0, moved: !!place };
    url = new URL(place, url).href.split("#")[0];
    if (reply.status < 307) [method, body] = ["GET", new Uint8Array()];
  }
}

async function answer(request) {
  let reply;
  try {
    do {
      bridge.take_back();
      await store.catchUp();
      reply = run(request);
    } while (store.missed.size);
    const isChange = request.method === "POST";
    // With no room left, the player must still be able to read a campaign, and take it away.
    await store.save(isChange && (reply.redirected || reply.moved)).catch((error) => {
      if (isChange) throw error;
    });
    return reply;
  } catch (error) {
    store.forget();
    bridge.take_back();
    const why = `This browser’s storage failed, so nothing was changed. Try again. It said: ${error.message}`;
    if (!(error instanceof DOMException)) throw error;
    return { ...taken(bridge.trouble(error.name === "QuotaExceededError" ? NO_ROOM : why)), url: request.url };
  }
}

// A backup that cannot be stored must not get in the way of play.
async function finish() {
  bridge.afterwards();
  await store.save(false).catch(() => {});
}

function whenIdle(wait) {
  clearTimeout(idling);
  idling = setTimeout(() => bridge.do_a_chore() && whenIdle(0), wait);
}

const fail = (error) => postMessage({ kind: "fault", why: String(error?.message ?? error) });
const started = start();

onmessage = ({ data: { id, request } }) => {
  clearTimeout(idling);
  started.then(() => inTurn(async () => {
    const reply = await answer({ ...request, body: new Uint8Array(request.body) });
    postMessage({ kind: "reply", id, reply, shelf: store.shelf() }, [reply.body.buffer]);
    await finish();
    whenIdle(IDLE);
  })).catch(fail);
};
started.catch(fail);
