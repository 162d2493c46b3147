// This module makes elements, and brings those on the page up to date. Text only ever enters as text.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// A tap on any element that has `data-words` sends those words to the program.
export const button = (words, attributes, ...children) =>
  html("button", { type: "button", "data-words": words, ...attributes }, ...children);

export const byId = (id) => document.getElementById(id);

export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// A phone would draw a bare suit symbol as an emoji, in colours of its own.
export const suited = (text) =>
  document.body.dataset.cards === "letters"
    ? text.replace(/[♠♥♦♣](?!\uFE0F)/g, (suit) => SUIT_LETTERS[suit])
    : text.replace(/[♠♥♦♣](?!\uFE0F)/g, "$&\uFE0E");

export const SUIT_LETTERS = { "♠": "S", "♥": "H", "♦": "D", "♣": "C" };

// Make the children of `place` like these, and keep every element that can be kept. So a new frame
// loses no tap, focus, scroll, half-typed text or open section.
export function patch(place, children) {
  const wanted = children.flat(2).filter(Boolean);
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...place.childNodes]) if (!keys.has(keyOf(old))) old.remove();
  wanted.forEach((node, index) => {
    const old = place.childNodes[index];
    if (old && keyOf(old) === keyOf(node)) update(old, node);
    else place.insertBefore(node, old ?? null);
  });
  while (place.childNodes.length > wanted.length) place.lastChild.remove();
}

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

function update(old, node) {
  if (old.isEqualNode(node)) return;
  if (!old.attributes) {
    old.data = node.data;
    return;
  }
  const hasNewValue = old.getAttribute("value") !== node.getAttribute("value");
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) old.setAttribute(name, value);
  patch(old, [...node.childNodes]);
  if (hasNewValue) old.value = node.getAttribute("value");
}
