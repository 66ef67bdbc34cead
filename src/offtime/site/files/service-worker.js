// Keeps one whole release for use offline, and passes the framed app's requests to a shell, which has Python.
// The build puts xz-decompress before this, and RELEASE: its `id`, and each file's `part`, `type` and `size`.

const SITE = new URL("./", location);
const FAMILY = `offtime ${SITE.pathname} `;
const CACHE = FAMILY + RELEASE.id;
const WATCH = 1000;

const isShell = (path) => path === "" || path === "index.html";
const pathOf = (url) => (url.startsWith(SITE.href) ? new URL(url).pathname.slice(SITE.pathname.length) : null);

async function shells() {
  const windows = await clients.matchAll({ includeUncontrolled: true });
  return windows.filter((it) => it.frameType !== "nested" && isShell(pathOf(it.url)));
}

// Parts come compressed, whatever the host does, and are named by their content, so a wrong one is found out.
async function fetchPart({ part, type }, arrived = () => {}) {
  const reply = await fetch(`parts/${part}.bin`, { cache: "no-store" });
  if (!reply.ok) throw new Error(`the site answered ${reply.status} for one of its files`);
  const counted = new TransformStream({
    transform(chunk, next) {
      arrived(chunk.length);
      next.enqueue(chunk);
    },
  });
  // A browser's own gzip would leave the download half as large again.
  const packed = await new Response(reply.body.pipeThrough(counted)).blob();
  const data = await new Response(new self["xz-decompress"].XzReadableStream(packed.stream())).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  if ([...digest].map((it) => it.toString(16).padStart(2, "0")).join("") !== part) throw new Error("a file was damaged");
  const policy = "default-src 'self' blob: 'unsafe-eval'; style-src 'self' 'unsafe-inline'";
  return new Response(data, { headers: { "Content-Type": type, "Content-Security-Policy": policy } });
}

// If any of it fails, the browser drops this release and keeps the one before.
async function install() {
  const [cache, watching] = [await caches.open(CACHE), await shells()];
  const tell = (news) => watching.forEach((shell) => shell.postMessage(news));
  const files = Object.values(RELEASE.files);
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let done = 0;
  const arrived = (bytes) => tell({ kind: "progress", done: (done += bytes), total });
  try {
    await Promise.all(files.map(async (file) => {
      const had = await caches.match(`parts/${file.part}`);
      if (had) arrived(file.size);
      await cache.put(`parts/${file.part}`, had ?? (await fetchPart(file, arrived)));
    }));
  } catch (error) {
    tell({ kind: "failed", why: error.name === "QuotaExceededError" ? "this browser has no room for it" : error.message });
    throw error;
  }
}

// A later cache belongs to a release that is still arriving.
async function dropEarlierReleases() {
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
}

async function kept(file) {
  const cache = await caches.open(CACHE);
  const found = await cache.match(`parts/${file.part}`);
  if (found) return found;
  const again = await fetchPart(file);
  await cache.put(`parts/${file.part}`, again.clone()).catch(() => {});
  return again;
}

// Every shell works on the same storage, so any will do that the browser has not frozen in the background.
async function wakingShell() {
  const open = await shells();
  if (open.length < 2) return open[0];
  return Promise.race(open.map((shell) => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(shell);
    shell.postMessage({ kind: "call" }, [port2]);
  })));
}

async function relay(request) {
  const shell = await wakingShell();
  if (!shell) return Response.error();
  const { method, url, referrer } = request;
  const headers = { ...Object.fromEntries(request.headers), referer: referrer };
  // Another site can aim a form at this one. The app refuses it by its origin.
  if (request.mode === "navigate") headers.origin = referrer ? new URL(referrer).origin : "null";
  const body = await request.arrayBuffer();
  const { port1, port2 } = new MessageChannel();
  shell.postMessage({ kind: "request", request: { method, url, headers, body } }, [port2, body]);
  let watch;
  const reply = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    watch = setInterval(async () => (await clients.get(shell.id)) || resolve(null), WATCH);
  });
  clearInterval(watch);
  if (!reply) return Response.error();
  const place = new Headers(reply.headers).get("Location");
  if (place) return Response.redirect(new URL(place, url), reply.status);
  return new Response(reply.body?.length ? reply.body : null, reply);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropEarlierReleases()));

// A shell asks this of a waiting release before it starts, so none ever changes under a game.
addEventListener("message", (event) => {
  event.waitUntil(shells().then((open) => {
    event.ports[0].postMessage(open.length <= 1);
    if (open.length <= 1) return skipWaiting();
  }));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  const name = isShell(path) ? "index.html" : path;
  if (Object.hasOwn(RELEASE.files, name)) return event.respondWith(kept(RELEASE.files[name]));
  if (path === "cache-name") return event.respondWith(new Response(CACHE));
  if (!path?.startsWith("app/")) return;
  // A link that is opened in a tab of its own needs a shell around it.
  const framed = `${SITE}#${request.url.slice(`${SITE}app`.length)}`;
  event.respondWith(request.destination === "document" ? Response.redirect(framed, 303) : relay(request));
});
