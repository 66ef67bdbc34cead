// The shell's side of the worker.

export const python = new EventTarget();
const tell = (name, detail) => python.dispatchEvent(new CustomEvent(name, { detail }));
const waiting = new Map();
let worker = null;
let asked = 0;

// Everything is in storage, so after a fault the next request simply starts another.
function giveUp(why) {
  console.error(why);
  worker.terminate();
  worker = null;
  for (const { reject } of waiting.values()) reject(new Error(why));
  waiting.clear();
  tell("fault", why);
}

export function start() {
  if (worker) return;
  worker = new Worker("worker.js", { type: "module" });
  worker.onerror = ({ message }) => giveUp(message ?? "one of its files could not be loaded");
  worker.onmessage = ({ data }) => {
    if (data.kind === "fault") return giveUp(data.why);
    if (data.kind === "stage") return tell("stage", data);
    tell("shelf", data.shelf);
    waiting.get(data.id).resolve(data.reply);
    waiting.delete(data.id);
  };
}

export function ask({ method = "GET", url, headers = {}, body = new ArrayBuffer(0), follow = false }) {
  start();
  return new Promise((resolve, reject) => {
    waiting.set(++asked, { resolve, reject });
    worker.postMessage({ id: asked, request: { method, url, headers, body, follow } }, [body]);
  });
}
