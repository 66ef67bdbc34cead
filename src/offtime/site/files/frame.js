// Making the framed app behave as a page of its own: its address, title, keys, downloads and printing.
import { ask } from "./python.js";

export const APP = new URL("app", location).href;
const frame = document.querySelector("iframe");

// What follows the shell's # is the app's own address.
function wanted() {
  const url = new URL(APP + location.hash.slice(1).replace(/^\/?/, "/")).href;
  return url.startsWith(`${APP}/`) ? url : `${APP}/`;
}

export const go = (url = wanted()) => frame.contentWindow.location.replace(url);
export const isShowing = () => frame.contentDocument?.URL.startsWith(`${APP}/`);
export const slugIn = (url) => url.slice(APP.length).match(/^\/(?:c|campaigns)\/([^/?#]+)\//)?.[1];
export const slugShown = () => (isShowing() ? slugIn(frame.contentDocument.URL) : undefined);
export const focus = () => frame.contentWindow.focus();

// The page's own requests go straight to this tab's Python, which is quicker than by the service worker.
function shortCut(page) {
  const { fetch } = page;
  page.fetch = async (...given) => {
    const request = new page.Request(...given);
    if (!request.url.startsWith(`${APP}/`)) return fetch(request);
    const headers = { ...Object.fromEntries(request.headers), referer: request.referrer && page.location.href };
    const { method, url } = request;
    const reply = await ask({ method, url, headers, body: await request.arrayBuffer(), follow: true });
    const response = new page.Response(reply.body.length ? reply.body : null, reply);
    return Object.defineProperties(response, { url: { value: reply.url }, redirected: { value: !!reply.redirected } });
  };
}

function followLink({ target }) {
  const link = target.closest("a[href]");
  if (!link) return;
  // With this, Chromium would ask the host. The reply says that it is a download anyway.
  link.removeAttribute("download");
  if (!new URL(link.getAttribute("href"), link.baseURI).href.startsWith(`${APP}/`)) link.setAttribute("target", "_blank");
}

export function watch(onShown) {
  const mirror = () => {
    history.replaceState(null, "", `#${frame.contentDocument.URL.slice(APP.length)}`);
    document.title = frame.contentDocument.title;
    onShown();
  };
  const noteTyping = () => {
    const isTyping = frame.contentDocument.activeElement?.matches("textarea, input:not([type=checkbox], [type=radio])");
    document.body.classList.toggle("typing", !!isTyping);
  };
  frame.addEventListener("load", () => {
    if (!isShowing()) return;
    const page = frame.contentWindow;
    shortCut(page);
    page.addEventListener("click", followLink, true);
    for (const name of ["popstate", "hashchange"]) page.addEventListener(name, mirror);
    page.document.addEventListener("offtime:updated", mirror);
    page.addEventListener("focusin", noteTyping);
    // Later, so that the page does not move under the tap that left the field.
    page.addEventListener("focusout", () => setTimeout(noteTyping, 300));
    noteTyping();
    mirror();
    focus();
    // The browser does this for a frame only until something has had the focus.
    if (page.document.activeElement === page.document.body) page.document.querySelector("[autofocus]")?.focus();
  });
  addEventListener("hashchange", () => wanted() === frame.contentDocument?.URL || go());
  frame.hidden = false;
}

// A browser prints only as much of a frame as is in view, so the shell becomes that page for the moment.
addEventListener("beforeprint", () => {
  if (!isShowing() || !document.body.matches(".shell")) return;
  const [root, page] = [document.documentElement, frame.contentDocument];
  const [ours, copy] = [document.body, document.importNode(page.body, true)];
  const hidden = new CSSStyleSheet();
  hidden.replaceSync("body.shell { display: none !important; }");
  const sheets = [...page.styleSheets].map(({ cssRules }) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync([...cssRules].map((rule) => rule.cssText).join("\n"));
    return sheet;
  });
  document.adoptedStyleSheets = [...sheets, hidden];
  root.insertBefore(copy, ours);
  addEventListener("afterprint", () => {
    copy.remove();
    document.adoptedStyleSheets = [];
  }, { once: true });
});

// The app keeps the choice of paper there.
addEventListener("storage", ({ key, newValue }) => {
  if (key === "preferences") Object.assign(document.documentElement.dataset, JSON.parse(newValue));
});
