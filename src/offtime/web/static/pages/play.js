// The play screen: keeping the question in view, marking what is new, and filtering a long list.

const byId = (id) => document.getElementById(id);
const topOf = (element) => element.getBoundingClientRect().top;
const MOST_HEADROOM = 0.4;
const MARGIN = 8;
let before = null;

// Beside the panels the journal scrolls by itself; stacked, the whole page does.
function scroller() {
  const leaf = document.querySelector(".leaf");
  return getComputedStyle(leaf).overflowY === "auto" ? leaf : document.scrollingElement;
}

function showQuestion(behavior) {
  const question = byId("question");
  const asked = topOf(question.querySelector(".asked"));
  // A tall question leaves room for the lines that it is about: the new ones, or else the last few.
  const news = document.querySelector("#book > .fresh") ?? [...document.querySelectorAll("#book > .line")].at(-2);
  const wanted = Math.min(news ? asked - topOf(news) : 0, innerHeight * MOST_HEADROOM);
  const headroom = 12 + (question.querySelector(".offer.form, details[open], #refusal") ? 0 : wanted);
  const toTop = asked - document.querySelector(".masthead").offsetHeight;
  const toFoot = (element, margin) => element.getBoundingClientRect().bottom + margin - innerHeight;
  // Whatever Enter would choose must be in sight as well.
  const toMain = Math.min(toTop, toFoot(question.querySelector(".choice.main"), 70));
  scroller().scrollBy({ top: Math.min(toFoot(question, 20), Math.max(toTop - headroom, toMain)), behavior });
}

// A phone's keyboard covers the foot of the page, and only the visual viewport knows how much.
function showWriting() {
  const { height, offsetTop, scale } = visualViewport;
  const field = document.activeElement;
  if (scale > 1.01 || !field.matches("#question :is(textarea, input)") || scroller() !== document.scrollingElement) return;
  document.documentElement.style.setProperty("--in-sight", `${height}px`);
  const box = field.closest(".pen, details.offer, .offer.form") ?? field;
  const [own, whole, prompt] = [field, box, byId("prompt")].map((it) => it.getBoundingClientRect());
  const [top, foot] = [offsetTop + MARGIN, offsetTop + height - MARGIN];
  // Each of these is brought into sight with the least movement, so the last wins if there is no room for all.
  let by = 0;
  for (const it of [prompt, whole, own]) by = Math.min(Math.max(by, it.bottom - foot), it.top - top);
  scrollBy({ top: by, behavior: "instant" });
}

// The one that was refused, or else the first blank. With all filled in, number keys must go on choosing.
function fieldToFill() {
  const labels = [...document.querySelectorAll(".asked .field")].filter((it) => it.checkVisibility());
  const refused = labels.find((it) => byId("refusal")?.textContent.startsWith(`${it.firstElementChild.textContent}:`));
  const asked = labels.filter((it) => it.matches(".offer.form *, .asked > .fields:not(.over-catalogue) > *"));
  return (refused ?? asked.find((it) => it.control.value === ""))?.control;
}

function focusQuestion() {
  if (document.querySelector(".writer") || document.activeElement === byId("filter")) return;
  const field = fieldToFill();
  // On a phone, focusing a field would bring up a keyboard over the question.
  const typing = field && matchMedia("(pointer: fine)").matches;
  (typing ? field : byId("question")).focus({ preventScroll: true });
  // Selected, a refused paragraph would be wiped by the next key.
  if (typing && field.matches("input")) field.select();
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
    writing: document.activeElement === byId("note"),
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
  const idle = document.activeElement.matches("body, .pen *") && !byId("note").value;
  // Words typed while the answer was on its way must not go on as shortcuts.
  if (before.writing && byId("note").value) byId("note").focus({ preventScroll: true });
  else if (answered || idle || byId("refusal") && fieldToFill()) focusQuestion();
});

document.addEventListener("input", ({ target }) => target.id === "filter" && filter());
visualViewport.addEventListener("resize", showWriting);
document.addEventListener("input", showWriting);
document.addEventListener("toggle", ({ target }) => target.matches("#question details[open]") && showQuestion("instant"), true);
document.addEventListener("click", ({ target }) => {
  const box = target.closest(".flowchart [data-box]")?.dataset.box;
  if (box) document.querySelector(`#stops [value="${box}"]`).click();
});
arrive();
