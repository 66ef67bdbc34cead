// Makes the page match a fresh copy, leaving alone what has not changed: focus, scrolling, half-typed text.

export function patch(old, fresh) {
  if (old.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  // Whether something is unfolded is the player's business.
  const isTheirs = (name) => name === "open" && old.id !== "";
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isTheirs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isTheirs(name)) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}

const idOf = (node) => node.getAttribute?.("id") ?? "";
const shapeOf = (node) => `${node.nodeName}#${idOf(node)}/${node.getAttribute?.("name") ?? ""}`;

function patchChildren(old, fresh) {
  const spare = new Map();
  for (const node of old.children) {
    if (!spare.has(shapeOf(node))) spare.set(shapeOf(node), []);
    spare.get(shapeOf(node)).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(shapeOf(node))?.shift(), node]);
  const kept = new Set(pairs.map(([match]) => match));
  // With all else gone, what is kept need not move, which would lose its focus and scrolling.
  for (const node of [...old.childNodes]) if (!kept.has(node)) node.remove();
  let next = old.firstChild;
  for (const [match, node] of pairs) {
    if (match && match === next) next = next.nextSibling;
    else old.insertBefore(match ?? node, next);
    if (match) patch(match, node);
  }
}
