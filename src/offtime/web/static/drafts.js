// Unsaved prose is kept in the browser, so that a reload or a closed tab loses none of it.

const keyOf = (box) => `draft:${document.body.dataset.campaign}:${box.dataset.draft}`;
const boxesIn = (node) => node.querySelectorAll("textarea[data-draft]");

function keep(box) {
  if (box.value) localStorage.setItem(keyOf(box), box.value);
  else localStorage.removeItem(keyOf(box));
}

export function restoreDrafts() {
  for (const box of boxesIn(document)) {
    if (box.value !== box.defaultValue) keep(box);
    else box.value = localStorage.getItem(keyOf(box)) ?? box.value;
  }
}

export function forgetDrafts(form) {
  for (const box of boxesIn(form)) localStorage.removeItem(keyOf(box));
}

document.addEventListener("input", ({ target }) => target.matches("textarea[data-draft]") && keep(target));
