// What opens over a page: dialogs, the meaning of a term, and the preferences under Help.

const root = document.documentElement;
const made = (tag, details) => Object.assign(document.createElement(tag), details);

export function showDialog(page) {
  const dialog = made("dialog", { className: "overlay", ariaLabel: page.querySelector("h1").textContent });
  const close = made("button", { className: "quiet small close", textContent: "Close", onclick: () => dialog.close() });
  dialog.append(close, made("div", { className: "notices", role: "alert" }), ...page.getElementById("main").childNodes);
  dialog.setAttribute("closedby", "any");
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

export function closeOverlays() {
  document.querySelector("dialog[open]")?.close();
  for (const open of document.querySelectorAll(":popover-open")) open.hidePopover();
}

document.addEventListener("toggle", ({ target, newState }) => {
  if (target.matches(".overlay[popover]") && newState === "open") {
    [...target.querySelectorAll("a, button, input")].find((it) => it.checkVisibility()).focus();
  }
}, true);

function explain({ target }) {
  document.getElementById("meaning")?.remove();
  const term = target.closest?.(".term");
  if (!term) return;
  const meaning = made("div", { id: "meaning", role: "tooltip", textContent: term.dataset.means });
  term.setAttribute("aria-description", term.dataset.means);
  document.body.append(meaning);
  const { left, top, bottom } = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = meaning;
  meaning.style.left = `${Math.max(8, Math.min(left, innerWidth - width - 8))}px`;
  meaning.style.top = `${bottom + height + 16 < innerHeight ? bottom + 6 : top - height - 6}px`;
}

for (const name of ["mouseover", "focusin"]) document.addEventListener(name, explain);
document.addEventListener("scroll", () => explain({ target: document.querySelector(".term:focus-visible") ?? root }), true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && explain({ target: root }));
document.addEventListener("click", (event) => {
  if (!event.target.closest(".term")) return;
  event.preventDefault();
  explain(event);
});

export function showPreferences() {
  for (const control of document.querySelectorAll("[data-preference]")) {
    const value = root.dataset[control.dataset.preference] ?? "";
    if (control.type === "checkbox") control.checked = value === control.value;
    else control.value = value;
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.preference) return;
  root.dataset[target.dataset.preference] = target.type === "checkbox" && !target.checked ? "" : target.value;
  localStorage.setItem("preferences", JSON.stringify({ ...root.dataset }));
  showPreferences();
});
