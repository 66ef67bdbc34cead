// The play screen: keeping the question in view, marking what is new, and filtering a long list.

const byId = (id) => document.getElementById(id);
const topOf = (element) => element.getBoundingClientRect().top;
let before = null;

// Beside the panels the journal scrolls by itself; stacked, the whole page does.
function scroller() {
  const leaf = document.querySelector(".leaf");
  return getComputedStyle(leaf).overflowY === "auto" ? leaf : document.scrollingElement;
}

function showQuestion(behavior) {
  const question = byId("question");
  // A tall question leaves room for the last few lines, which it is usually about.
  const headroom = question.querySelector(".offer.form, details[open], #refusal") ? 12 : 130;
  const ceiling = document.querySelector(".masthead").offsetHeight + headroom;
  const byFoot = question.getBoundingClientRect().bottom + 20 - innerHeight;
  scroller().scrollBy({ top: Math.min(byFoot, topOf(question.querySelector(".asked")) - ceiling), behavior });
}

function focusQuestion() {
  if (document.querySelector(".writer") || document.activeElement === byId("filter")) return;
  const field = document.querySelector(".offer.form :is(input, select, textarea)");
  // On a phone, focusing a field would bring up a keyboard over the question.
  const typing = field && matchMedia("(pointer: fine)").matches;
  (typing ? field : byId("question")).focus({ preventScroll: true });
  if (typing) field.select?.();
}

function filter() {
  if (!byId("filter")) return;
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  for (const run of document.querySelectorAll(".catalogue .run")) {
    const group = run.querySelector("h2")?.textContent ?? "";
    for (const offer of run.querySelectorAll(".offer")) {
      const row = offer.closest("tr, .listing") ?? offer;
      const text = `${group} ${row.textContent}`.toLowerCase();
      row.hidden = offer.hidden = !words.every((word) => text.includes(word));
    }
    run.hidden = !run.querySelector(".offer:not([hidden])");
  }
  document.querySelector(".catalogue > .empty").hidden = !!document.querySelector(".catalogue .run:not([hidden])");
}

function arrive() {
  history.scrollRestoration = byId("question") ? "manual" : "auto";
  if (!byId("question")) return;
  if (!document.querySelector(".writer")) showQuestion("instant");
  focusQuestion();
}

document.addEventListener("offtime:updating", () => {
  const lines = [...document.querySelectorAll("#book > .line[id]")];
  before = byId("question") && {
    turn: byId("question").dataset.turn,
    tops: new Map(lines.map((line) => [line, topOf(line)])),
    waiting: document.querySelectorAll("#book > .line:not([id])").length,
  };
});

document.addEventListener("offtime:updated", () => {
  if (!byId("question") || !before) return arrive();
  filter();
  const answered = before.turn !== byId("question").dataset.turn;
  // Hold a line that was on screen still, then glide on from there.
  const kept = [...before.tops].filter(([line]) => line.isConnected);
  const [line, top] = kept.find(([, top]) => top > 0) ?? kept.at(-1) ?? [];
  if (line) scroller().scrollBy({ top: topOf(line) - top, behavior: "instant" });
  if (answered) {
    const added = [...document.querySelectorAll("#book > .line")].filter((it) => !before.tops.has(it));
    for (const it of added.slice(before.waiting)) it.classList.add("fresh");
  }
  if (answered || byId("refusal") || document.activeElement.closest("#question")) {
    showQuestion(matchMedia("(prefers-reduced-motion)").matches ? "instant" : "smooth");
  }
  if (answered || document.activeElement.matches("body, .pen *") && !byId("note").value) focusQuestion();
});

document.addEventListener("input", ({ target }) => target.id === "filter" && filter());
document.addEventListener("toggle", ({ target }) => target.matches("#question details[open]") && showQuestion("instant"), true);
document.addEventListener("click", ({ target }) => {
  const box = target.closest(".flowchart [data-box]")?.dataset.box;
  if (box) document.querySelector(`#stops [value="${box}"]`).click();
});
arrive();
