// Runs Python, away from the page's own thread. No reply leaves here until what it shows has been stored.
import { boot, dropSnapshot } from "./boot.js";
import { readAhead, Store } from "./store.js";

const MOST_REDIRECTS = 10;
const NO_ROOM = "This browser’s storage is full, so that was not saved. Earlier play is safe. " +
  "Free some space on this device and try again, or save a copy and carry on elsewhere.";

// One request at a time, across every tab.
const inTurn = (work) => navigator.locks.request("offtime files", work);
let python, bridge, store;

async function start() {
  // If storage fails, the first request will say so.
  const ahead = readAhead().catch(() => []);
  ({ python, bridge } = await boot((done, words) => postMessage({ kind: "stage", done, words })));
  store = new Store(python.FS, await ahead);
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
    const header = (wanted) => reply.headers.find(([name]) => name === wanted)?.[1];
    const place = header("Location");
    const accepted = hops > 0 || !!place || !!header("Content-Location");
    if (!place || !follow || hops === MOST_REDIRECTS) return { ...reply, url, redirected: hops > 0, accepted };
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
    await store.save(isChange && reply.accepted).catch((error) => {
      if (isChange) throw error;
    });
    return reply;
  } catch (error) {
    store.forget();
    bridge.take_back();
    if (!(error instanceof DOMException)) throw error;
    const isFull = error.name === "QuotaExceededError";
    if (isFull && (await dropSnapshot())) return answer(request);
    const why = `This browser’s storage failed, so nothing was changed. Try again. It said: ${error.message}`;
    return { ...taken(bridge.trouble(isFull ? NO_ROOM : why)), url: request.url };
  }
}

// A backup that cannot be stored must not get in the way of play.
async function finish() {
  bridge.afterwards();
  await store.save(false).catch(() => {});
}

// In case the snapshot is the cause.
const fail = (error) => dropSnapshot().finally(() => postMessage({ kind: "fault", why: String(error?.message ?? error) }));
const started = start();

onmessage = ({ data: { id, request } }) => {
  started.then(() => inTurn(async () => {
    const reply = await answer({ ...request, body: new Uint8Array(request.body) });
    postMessage({ kind: "reply", id, reply, shelf: store.shelf() }, [reply.body.buffer]);
    await finish();
  })).catch(fail);
};
started.catch(fail);
