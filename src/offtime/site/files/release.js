// Getting a whole release into this browser before anything runs.

const workers = navigator.serviceWorker;
const NEVER = new Promise(() => {});
const PATIENCE = 3000;
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

function reaches(worker, state) {
  return new Promise((resolve) => {
    const look = () => [state, "redundant"].includes(worker.state) && resolve(worker.state === state);
    worker.addEventListener("statechange", look);
    look();
  });
}

// From then on every file is the service worker's, and so of one release.
function reload() {
  location.reload();
  return NEVER;
}

async function install(showProgress) {
  let why = "the download did not finish";
  workers.addEventListener("message", ({ data }) => {
    if (data.kind === "progress") showProgress(data.done, data.total);
    if (data.kind === "failed") why = data.why;
  });
  workers.startMessages();
  const { active, waiting, installing } = await workers.register("service-worker.js", { updateViaCache: "none" });
  if (!(await reaches(active ?? waiting ?? installing, "activated"))) throw new Error(why);
  // A forced reload bypasses the service worker once. Twice running, something always will.
  if (Date.now() - sessionStorage.getItem("offtime-reloaded") < PATIENCE) throw new Error("its service worker is being bypassed");
  sessionStorage.setItem("offtime-reloaded", Date.now());
  return reload();
}

// It agrees only if no other tab is playing.
async function takesOver(waiting) {
  const { port1, port2 } = new MessageChannel();
  waiting.postMessage("take over", [port2]);
  const agreed = await Promise.race([new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data))), pause(PATIENCE)]);
  return agreed && Promise.race([reaches(waiting, "activated"), pause(PATIENCE)]);
}

// Resolves when this page may start. `showNews` is called if a later release is waiting.
export async function settle(showProgress, showNews) {
  if (!workers) {
    throw new Error(isSecureContext ? "this window does not allow service workers; a private one may not" : "it must be served over HTTPS");
  }
  const registration = await workers.getRegistration();
  // A site at the root of this host may have a service worker too.
  if (workers.controller?.scriptURL !== new URL("service-worker.js", location).href) return install(showProgress);
  sessionStorage.removeItem("offtime-reloaded");
  // Only a tab that is starting at the same moment as another can be overtaken.
  workers.addEventListener("controllerchange", reload);
  if (registration.waiting && (await takesOver(registration.waiting))) return NEVER;
  const watch = async (next) => next && (await reaches(next, "installed")) && showNews();
  registration.addEventListener("updatefound", () => watch(registration.installing));
  watch(registration.waiting ?? registration.installing);
  registration.update().catch(() => {});
}
