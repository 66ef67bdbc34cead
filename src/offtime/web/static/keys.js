// Playing by keyboard. An element with `data-key` is pressed, or typed in, by that key.

const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio])";

function press(element) {
  if (element.matches(FIELDS)) return element.focus();
  element.click();
  const field = element.matches("summary") && element.parentNode.querySelector(FIELDS);
  if (!field) return;
  field.focus();
  if (field.matches("textarea")) field.setSelectionRange(field.value.length, field.value.length);
}

function inField(event, field) {
  const question = field.closest("#question");
  if (event.key === "Escape" && !field.closest("dialog, [popover]")) {
    return () => (question ?? document.getElementById("main")).focus({ preventScroll: true });
  }
  if (event.key !== "Enter" || event.isComposing) return null;
  const offer = field.closest(".offer")?.querySelector("button[name=option]");
  if (field.matches("textarea")) {
    const save = offer ?? field.closest(".pen, .writer")?.querySelector("[data-save]");
    return save && (event.ctrlKey || event.metaKey) ? () => save.click() : null;
  }
  if (offer) return () => offer.click();
  // A shared field may go with any option, so Enter only moves on to them.
  const next = question?.querySelector(".catalogue .offer:not([hidden]) .choice") ?? question?.querySelector(".choice.main");
  return next ? () => next.focus() : null;
}

function among(event, selector) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const all = [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const at = all.indexOf(event.target);
  return step && at >= 0 ? () => all.at((at + step) % all.length).focus() : null;
}

function elsewhere(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  const move = among(event, "#question .choice") ?? among(event, "#asides button, #more a");
  if (move || event.repeat || document.querySelector("dialog[open]")) return move;
  if (event.key === "Enter" && event.target.matches("#question")) {
    return () => press(document.querySelector("#question .choice.main"));
  }
  if (document.documentElement.dataset.keys === "off") return null;
  const element = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  const covered = document.querySelector(".overlay:popover-open") && !element?.popoverTargetElement;
  return element && !covered ? () => press(element) : null;
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented) return;
  const action = event.target.matches(FIELDS) ? inField(event, event.target) : elsewhere(event);
  if (!action) return;
  event.preventDefault();
  action();
});
