// Whatever is typed into a form is kept until it is sent, so that no reload, aside or closed tab loses it.
//
// A change goes at once to localStorage, where other tabs see it, and after a pause to the campaign file, where any
// port or browser finds it. A field is known by its form's action and hidden values, or by the nearest `data-draft`.
// If that element has `data-sent-by`, only the buttons that match it use up the drafts inside.

const FIELDS = "textarea, select, input:not([type=hidden], [type=file], [type=password])";
const PAUSE = 1000;
const LONGEST_WAIT = 10_000;
const MOST_AT_PARTING = 60_000;

let store = null;
let timer = null;
let dueBy = Infinity;
const drafted = new WeakSet();
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// One for each campaign, and one with no file for the pages outside them.
function openStore() {
  const prefix = `drafts:${document.body.dataset.campaign ?? ""}:`;
  const file = document.getElementById("drafts");
  const isNew = store?.prefix !== prefix;
  if (isNew) {
    saveToFile();
    store = { prefix, url: file?.dataset.url, known: new Map(), begun: new Set(), unfiled: new Set() };
  }
  JSON.parse(file?.value ?? "[]").forEach(learn);
  if (!isNew) return;
  for (const key of Object.keys(localStorage).filter((it) => it.startsWith(prefix))) {
    const draft = JSON.parse(localStorage.getItem(key));
    learn(draft);
    store.unfiled.add(draft.id);
  }
  // Release 0.1.0 kept a draft as bare text, in the browser alone.
  for (const key of Object.keys(localStorage)) {
    const [, seed, field] = key.match(/^draft:.*:(-?\d+):([^:]+)$/) ?? [];
    if (!field || seed !== file?.dataset.seed) continue;
    write({ id: newId(), field, label: "A note", text: localStorage.getItem(key).toWellFormed(), at: Date.now() });
    localStorage.removeItem(key);
  }
  saveToFile();
}

function learn(draft) {
  const old = store.known.get(draft.id);
  if (!old || draft.at > old.at || (draft.at === old.at && draft.text === null)) store.known.set(draft.id, draft);
}

function write(draft) {
  store.known.set(draft.id, draft);
  store.unfiled.add(draft.id);
  clearTimeout(timer);
  dueBy = Math.min(dueBy, Date.now() + LONGEST_WAIT);
  timer = setTimeout(saveToFile, Math.min(PAUSE, dueBy - Date.now()));
  try {
    localStorage.setItem(store.prefix + draft.id, JSON.stringify(draft));
  } catch {
    // The browser's storage is full, and the file will have to do.
  }
  if (!store.url && draft.text === null) localStorage.removeItem(store.prefix + draft.id);
}

async function saveToFile() {
  clearTimeout(timer);
  dueBy = Infinity;
  if (!store?.url || !store.unfiled.size) return;
  const its = store;
  const drafts = [...its.unfiled].map((id) => its.known.get(id));
  its.unfiled.clear();
  const body = new Blob([JSON.stringify(drafts)], { type: "application/json" });
  const options = { method: "POST", body, keepalive: body.size < MOST_AT_PARTING, referrer: "" };
  const later = await fetch(its.url, options).then((reply) => reply.json()).catch(() => null);
  for (const draft of drafts) {
    const key = its.prefix + draft.id;
    if (!later) its.unfiled.add(draft.id);
    else if (localStorage.getItem(key) === JSON.stringify(draft)) localStorage.removeItem(key);
  }
  if (later?.length && its === store) {
    later.forEach(learn);
    showDrafts();
  }
}

const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const isDraftable = (field) =>
  field.matches(FIELDS) && field.name && field.form?.matches("[method=post]:not([data-on-change])");
const fieldsIn = (form) => [...form.elements].filter(isDraftable);
const allFields = () => [...document.forms].flatMap(fieldsIn);

function keyOf(field) {
  const owner = field.closest("[data-draft]");
  if (owner === field) return field.dataset.draft;
  const name = field.type === "checkbox" ? `${field.name}=${field.value}` : field.name;
  if (owner) return `${owner.dataset.draft} ${name}`;
  const hidden = [...field.form.querySelectorAll("[type=hidden]:not([name=turn], [name=back])")];
  const action = field.form.getAttribute("action") ?? location.pathname;
  return [action.replace(/^.*?\/c\/[^/]+|\?.*/g, ""), ...hidden.map((it) => it.value), name].join(" ").slice(0, 1000);
}

// Only words are worth listing if their form never comes back.
function labelOf(field) {
  if (!/^text/.test(field.type) || !/\p{L}/u.test(field.value) || field.value === field.defaultValue) return "";
  const own = field.labels[0]?.textContent.trim().split("\n")[0] ?? field.name;
  return (field.ariaLabel ?? `${document.querySelector("h1")?.textContent} · ${own}`).slice(0, 1000).toWellFormed();
}

function draftAt(key) {
  const live = [...store.known.values()].filter((it) => it.field === key && it.text !== null);
  return live.sort((a, b) => a.at - b.at).at(-1);
}

const spend = (draft) => write({ ...draft, label: "", text: null });

function keep(field) {
  const old = draftAt(keyOf(field));
  const text = isTick(field) && !field.checked ? "" : field.value.toWellFormed();
  drafted.add(field);
  if (text === "" && field.defaultValue === "") return old && spend(old);
  // Going on with another page's draft takes a copy, in case that page goes on with it too.
  const id = store.begun.has(old?.id) ? old.id : newId();
  store.begun.add(id);
  write({ id, field: keyOf(field), label: labelOf(field), text, at: Math.max(Date.now(), (old?.at ?? 0) + 1) });
  if (old && old.id !== id) spend(old);
}

function firstValue(field) {
  if (isTick(field)) return field.defaultChecked ? field.value : null;
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((it) => it.defaultSelected) ?? field.options[0])?.value;
}

function showDrafts() {
  for (const field of allFields()) {
    const draft = draftAt(keyOf(field));
    if (!draft && !drafted.has(field)) continue;
    const isGone = draft && field.options && ![...field.options].some((it) => it.value === draft.text);
    const value = draft && !isGone ? draft.text : firstValue(field);
    if (isTick(field)) field.checked = value === field.value;
    else if (field.value !== value) field.value = value;
    if (draft?.label && !drafted.has(field)) field.closest("details")?.setAttribute("open", "");
    if (draft) drafted.add(field);
    else drafted.delete(field);
  }
  for (const link of document.querySelectorAll("[data-opens]")) {
    link.toggleAttribute("data-drafted", !!draftAt(link.dataset.opens)?.label);
  }
}

export function restoreDrafts() {
  const isFirst = !store;
  openStore();
  // Typed before this script had loaded.
  for (const field of isFirst ? allFields() : []) {
    if (/^text/.test(field.type) && field.value !== field.defaultValue && !draftAt(keyOf(field))) keep(field);
  }
  showDrafts();
}

// Call as a form is sent. Returns what to call if it is accepted.
export function sending(form, button) {
  const sent = fieldsIn(form).flatMap((field) => {
    const by = field.closest("[data-draft]")?.dataset.sentBy;
    const draft = (!by || button?.matches(by)) && draftAt(keyOf(field));
    return draft ? [{ draft, isBox: field.type === "textarea" && !by }] : [];
  });
  return () => {
    for (const { draft, isBox } of sent) {
      const now = draftAt(draft.field);
      if (now?.text === draft.text) spend(now);
      // Anything typed while the form was on its way was not saved with it.
      else if (isBox && now?.text.startsWith(draft.text)) {
        write({ ...now, text: now.text.slice(draft.text.length), at: now.at + 1 });
      }
    }
  };
}

// The words leave their field, but are still listed under Set aside.
export function discardDrafts(form) {
  for (const draft of fieldsIn(form).map((field) => draftAt(keyOf(field))).filter(Boolean)) {
    if (draft.label) write({ ...draft, field: "", at: draft.at + 1 });
    else spend(draft);
  }
}

document.addEventListener("input", ({ target }) => isDraftable(target) && keep(target));
document.addEventListener("visibilitychange", saveToFile);
for (const name of ["blur", "pagehide", "online"]) addEventListener(name, saveToFile);
addEventListener("storage", ({ key, newValue }) => {
  if (!newValue || !key.startsWith(store.prefix)) return;
  learn(JSON.parse(newValue));
  showDrafts();
});
