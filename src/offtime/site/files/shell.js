// The page that the player opens. It owns Python, and shows the app in a frame.
import * as copies from "./copies.js";
import * as frame from "./frame.js";
import * as keeping from "./keeping.js";
import { ask, python, start } from "./python.js";
import { settle } from "./release.js";

const DEFERENCE = 200;

const byId = (id) => document.getElementById(id);
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function showStage(done, words) {
  document.querySelector("progress").value = done;
  byId("stage").textContent = words;
}

function giveUp(words) {
  byId("stage").textContent = words;
  document.querySelector("progress").hidden = true;
  byId("starting").hidden = byId("again").hidden = false;
}

const showFault = (why) => giveUp(`Offtime stopped: ${why.trim().split("\n").at(-1).replace(/\.$/, "")}. Any campaign is as you last saw it.`);

async function relay({ data, ports: [port] }) {
  // The tab in use answers first, so that a download is its own.
  if (data.kind === "call") setTimeout(() => port.postMessage(null), document.hasFocus() ? 0 : DEFERENCE);
  if (data.kind !== "request") return;
  const reply = await ask(data.request).catch(() => null);
  if (!reply?.fileName) return port.postMessage(reply, reply ? [reply.body.buffer] : []);
  copies.download(reply);
  // This leaves the frame where it is. In a tab that was opened for the download, that is nowhere.
  port.postMessage({ status: 204, headers: [] });
  if (!frame.isShowing()) frame.go(`${frame.APP}/`);
}

async function begin() {
  navigator.serviceWorker?.addEventListener("message", relay);
  await settle(
    (done, total) => showStage(done / total, `Fetching Offtime, just this once: ${megabytes(done)} of ${megabytes(total)} MB`),
    () => (byId("release").hidden = false),
  );
  showStage(0.1, "Starting…");
  python.addEventListener("stage", ({ detail }) => showStage(detail.done, detail.words));
  python.addEventListener("fault", ({ detail }) => showFault(detail));
  start();
  await copies.begin();
  frame.watch(() => {
    byId("starting").hidden = true;
    byId("keeping").hidden = false;
    keeping.show();
  });
  frame.go();
}

if (top === self) {
  byId("again").onclick = (event) => {
    event.preventDefault();
    location.reload();
  };
  begin().catch((error) => showFault(error.message));
} else {
  // Inside another site's page, a browser's storage is that site's to lose.
  giveUp("Offtime keeps your campaigns safest in a tab of its own.");
  Object.assign(byId("again"), { target: "_blank", textContent: "Open Offtime" });
}
