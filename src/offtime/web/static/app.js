// Everything works without this. With it, forms are sent without a reload.
import { discardDrafts, restoreDrafts, sending } from "./drafts.js";
import "./keys.js";
import "./names.js";
import { closeOverlays, showDialog, showPreferences } from "./overlays.js";
import { patch } from "./patch.js";

const root = document.documentElement;
const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`offtime:${name}`, { detail }));

function refuse(message) {
  const notice = Object.assign(document.createElement("p"), { className: "notice refusal", textContent: message });
  document.querySelector("dialog[open] .notices, :root:not(:has(dialog[open])) #notices").replaceChildren(notice);
}

// Fetches a page and hands it to `use`. One at a time, so that a double click is one answer.
async function visit(url, options, use) {
  if (root.ariaBusy === "true") return;
  root.ariaBusy = "true";
  try {
    const reply = await fetch(url, options).catch(() => null);
    if (!reply) return refuse("Offtime is not answering. Start it again, then retry: what you typed is still here.");
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (page.body.dataset.screen) use(page, reply);
    // The change was saved, so this page is out of date. The error page can undo it.
    else if (reply.redirected) location.assign(reply.url.split("#")[0]);
    else refuse(page.getElementById("trouble")?.textContent ?? "That was too much to send. Try something smaller.");
  } finally {
    root.ariaBusy = null;
  }
}

function show(page, reply, sent, accepted) {
  const refusal = page.querySelector(".notice.refusal");
  if (refusal && sent?.closest("dialog")) return refuse(refusal.textContent);
  const moved = page.body.dataset.screen !== document.body.dataset.screen;
  if (sent && !refusal && reply.ok) accepted();
  closeOverlays();
  announce("updating");
  document.title = page.title;
  document.getElementById("notices").replaceChildren();
  if (moved) document.body.replaceChildren();
  patch(document.body, page.body);
  if (sent && !refusal) sent.reset();
  // Otherwise a file that was refused could not be chosen again, once mended.
  for (const file of document.querySelectorAll("[data-on-change] [type=file]")) file.value = "";
  // A link changes the address too, so that a note open for writing is still open after a reload.
  const stated = reply.headers.get("Content-Location");
  const address = stated ? new URL(stated, reply.url).href : (reply.redirected || !sent) && reply.url;
  if (address && address !== location.href.split("#")[0]) {
    history[moved ? "pushState" : "replaceState"](null, "", address);
  }
  if (moved) scrollTo(0, 0);
  shown = location.pathname + location.search;
  settle();
  announce("updated", { moved });
}

function settle() {
  restoreDrafts();
  showPreferences();
  const writer = document.querySelector(".writer textarea");
  writer?.focus();
  writer?.setSelectionRange(writer.value.length, writer.value.length);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method") === "dialog") return;
  const data = new FormData(form, submitter);
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  if (form.hasAttribute("data-tray")) {
    event.preventDefault();
    visit(`${url}?${new URLSearchParams(data)}`, {}, (page) => {
      const thrown = page.getElementById("thrown");
      thrown.removeAttribute("id");
      form.parentNode.querySelector(".thrown").prepend(thrown);
    });
  } else if (form.getAttribute("method") === "post" && !form.hasAttribute("data-reload")) {
    event.preventDefault();
    if (root.ariaBusy === "true") return;
    const accepted = sending(form, submitter);
    const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
    const options = { method: "POST", body, headers: { "Offtime-Drafts": "kept" } };
    visit(url, options, (page, reply) => ticked === form || show(page, reply, form, accepted)).then(() => {
      const again = ticked;
      ticked = null;
      again?.requestSubmit();
    });
  }
});

// A box that is ticked while the last tick is on its way is sent as soon as that has landed.
let ticked = null;

document.addEventListener("change", ({ target }) => {
  // A text field also changes on being left, which is no request to send it.
  if (!target.matches("[data-on-change] :is(select, [type=checkbox], [type=radio], [type=file])")) return;
  if (root.ariaBusy === "true") ticked = target.form;
  else target.form.requestSubmit();
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("button")) event.target.closest("#notices .notice")?.remove();
  const link = event.target.closest("a[data-soft], a[data-dialog]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hasAttribute("data-discard")) discardDrafts(link.closest("form"));
  visit(link.href, {}, link.hasAttribute("data-dialog") ? showDialog : show).then(restoreDrafts);
});

let shown = location.pathname + location.search;
addEventListener("popstate", () => shown === location.pathname + location.search || location.reload());
settle();
