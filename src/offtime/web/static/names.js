// Completing a name in a note. Tab takes the marked one; so does Enter, within [[ ]] or after an arrow key.

const KINDS = ["person", "place", "thread"];
const IN_BRACKETS = /\[\[(?:(person|place|thread): ?)?([^[\]\n|]{1,400})$/i;
const IN_PASSING = /(?<![\p{L}\p{N}])(?:(\p{Lu}[\p{L}'’-]*) )?(\p{Lu}[\p{L}'’-]*)$/u;
const WIDEST = 380;
const made = (tag, details) => Object.assign(document.createElement(tag), details);
let open = null;
let asked = 0;

function close() {
  asked++;
  open?.list.remove();
  for (const name of ["aria-controls", "aria-activedescendant"]) open?.box.removeAttribute(name);
  open = null;
}

async function known(box, begun) {
  const reply = fetch(`${box.dataset.names}?${new URLSearchParams({ q: begun })}`);
  return reply.then((it) => it.json()).catch(() => []);
}

// Each offer has the `text` that takes the place of the last `typed` characters.
async function offersFor(box) {
  const before = box.value.slice(Math.max(0, box.selectionStart - 500), box.selectionStart);
  const [whole, kind, words] = before.match(IN_BRACKETS) ?? [];
  if (words?.trim()) {
    const name = words.trim();
    const found = (await known(box, name)).map((it) => ({ ...it, text: `[[${it.name.replace(/[[\]|]/g, "")}]]` }));
    const isKnown = found.some((it) => it.name.toLowerCase() === name.toLowerCase());
    const kinds = isKnown ? [] : kind ? [kind] : KINDS;
    const fresh = kinds.map((it) => ({ name, kind: `new ${it}`, text: `[[${it}: ${name}]]` }));
    return [...found, ...fresh].map((it) => ({ ...it, typed: whole.length, inBrackets: true }));
  }
  const [both, first, last] = before.match(IN_PASSING) ?? [];
  for (const begun of [first && both, last?.length > 1 && last].filter(Boolean)) {
    // Most sentences begin as some thread does, so threads are offered only within brackets.
    const found = (await known(box, begun)).filter((it) => it.kind !== "thread");
    const hasArticle = /\bthe $/i.test(before.slice(0, -begun.length)) || /^the /i.test(begun);
    const typed = /^the /i.test(begun) ? begun.length - 4 : begun.length;
    const offers = found.map((it) => ({ ...it, typed, text: hasArticle ? it.name.replace(/^the /i, "") : it.name }));
    if (found.length) return offers.filter((it) => !before.endsWith(it.text));
  }
  return [];
}

function mark(at) {
  open.at = (at + open.offers.length) % open.offers.length;
  [...open.list.children].forEach((it, n) => (it.ariaSelected = String(n === open.at)));
  open.box.setAttribute("aria-activedescendant", `name-${open.at}`);
}

function take(offer) {
  const { box } = open;
  const end = box.selectionStart;
  const closed = offer.inBrackets && box.value.startsWith("]]", end);
  box.setSelectionRange(end - offer.typed, end + (closed ? 2 : 0));
  // Unlike setRangeText, this can be undone, and the draft hears of it.
  document.execCommand("insertText", false, offer.text);
  close();
}

function place() {
  if (!open) return;
  const { left, top, bottom, width } = open.box.getBoundingClientRect();
  const { style } = open.list;
  style.width = `${Math.min(width, WIDEST)}px`;
  // Above the box, a phone's keyboard cannot cover it, and it cannot cover the buttons.
  // If the question stands over the box, the list goes above that too.
  const height = open.list.offsetHeight;
  const question = open.box.form?.querySelector("#prompt")?.getBoundingClientRect();
  const clear = Math.min(top, question?.top ?? top);
  style.left = `${left}px`;
  style.top = `${clear > height + 8 ? clear - height - 4 : Math.min(bottom + 4, innerHeight - height)}px`;
}

document.addEventListener("input", async ({ target: box, isComposing }) => {
  if (!box.dataset.names) return;
  const mine = ++asked;
  if (open) open.stale = true;
  const offers = isComposing && !matchMedia("(pointer: coarse)").matches ? [] : await offersFor(box);
  if (mine !== asked) return;
  close();
  if (!offers.length || document.activeElement !== box) return;
  const list = made("ul", { id: "names", role: "listbox", ariaLabel: "Names" });
  for (const [n, offer] of offers.entries()) {
    const item = made("li", { id: `name-${n}`, role: "option", onclick: () => open.stale || take(offer) });
    item.append(made("span", { textContent: offer.name }), made("small", { textContent: offer.kind }));
    list.append(item);
  }
  list.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(list);
  box.setAttribute("aria-controls", "names");
  open = { box, list, offers, caret: box.selectionStart };
  mark(0);
  place();
});

document.addEventListener("keydown", (event) => {
  if (!open || event.isComposing || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  if (open.stale || open.caret !== open.box.selectionStart) return open.stale || close();
  const offer = open.offers[open.at];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    open.moved = true;
    mark(open.at + step);
  } else if (event.key === "Tab" || (event.key === "Enter" && (open.moved || offer.inBrackets))) take(offer);
  else if (event.key === "Escape") close();
  else return /^(Arrow|Home|End)/.test(event.key) && close();
  event.preventDefault();
}, true);

for (const name of ["focusout", "offtime:updating"]) document.addEventListener(name, close);
document.addEventListener("click", ({ target }) => target === open?.box && close());
document.addEventListener("scroll", place, true);
