// This module draws cards, on a sheet of 100 by 140. The stylesheet picks the small face or the full one.

import { html, SUIT_LETTERS, suited, svg } from "./elements.js";

const SHAPES = {
  S: "M0-10C3-6 9-2 9 3A4.4 4.4 0 0 1 1 5.5Q1.5 9 4 10H-4Q-1.5 9-1 5.5A4.4 4.4 0 0 1-9 3C-9-2-3-6 0-10Z",
  H: "M0 10C-3 5-9.5 1-9.5-4.5A4.8 4.8 0 0 1 0-5 4.8 4.8 0 0 1 9.5-4.5C9.5 1 3 5 0 10Z",
  D: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10Z",
  C: "M-2.5-1.7A4.5 4.5 0 1 1 2.5-1.7 4.5 4.5 0 1 1 1 4.5Q1.5 9 4 10H-4Q-1.5 9-1 4.5A4.5 4.5 0 1 1-2.5-1.7Z",
  J: "M0-10 2.4-3.1H9.5L3.8 1.2 5.9 8.1 0 4-5.9 8.1-3.8 1.2-9.5-3.1H-2.4Z",
};
// The heights of each rank's pairs of pips, and of those down the middle.
const PIPS = {
  2: [[], [30, 110]],
  3: [[], [30, 70, 110]],
  4: [[30, 110], []],
  5: [[30, 110], [70]],
  6: [[30, 70, 110], []],
  7: [[30, 70, 110], [50]],
  8: [[30, 70, 110], [50, 90]],
  9: [[30, 57, 83, 110], [70]],
  T: [[30, 57, 83, 110], [43, 97]],
};
const HATS = {
  K: "M39 36 37 22l7 6 6-9 6 9 7-6-2 14Z",
  Q: "M40 36 38 27q5 4 7-3 3 4 5-2 2 6 5 2 2 7 7 3l-2 9Z",
  J: "M38 37q0-11 13-11 8-6 15-3-5 2-7 6 4 3 3 8Z",
};

const pip = (suit, x, y, size, turn = 0) =>
  svg("path", { d: SHAPES[suit], transform: `translate(${x} ${y}) scale(${size}) rotate(${turn})` });

const twice = (draw) => [svg("g", {}, draw()), svg("g", { transform: "rotate(180 50 70)" }, draw())];

const index = (rank, x, y) =>
  svg("text", { x, y, class: rank === "T" ? "ten" : "" }, rank === "T" ? "10" : rank);

const figure = (rank) => [
  svg("path", { d: "M27 70q2-15 16-17h14q14 2 16 17Z" }),
  svg("path", { class: "gold", d: "M41 53h18l-9 17Z" }),
  svg("path", { class: "hair", d: rank === "Q" ? "M39 35h22l4 22H35Z" : "M38 35h24v13H38Z" }),
  svg("ellipse", { class: "skin", cx: 50, cy: 43, rx: 9, ry: 11 }),
  rank === "K" && svg("path", { class: "hair", d: "M41 46q9 5 18 0-2 13-9 14-7-1-9-14Z" }),
  svg("path", { class: "features", d: "M45 42h2m6 0h2m-7 6q2 1 4 0" }),
  svg("path", { class: "gold", d: HATS[rank] }),
];

function middle(rank, suit) {
  if (rank in HATS) {
    const frame = svg("rect", { class: "frame", x: 25, y: 16, width: 50, height: 108, rx: 3 });
    return [frame, ...twice(() => figure(rank))];
  }
  if (!(rank in PIPS)) return [pip(suit, 50, 70, 2.4)];
  const [pairs, singles] = PIPS[rank];
  const spots = [...pairs.flatMap((y) => [[35, y], [65, y]]), ...singles.map((y) => [50, y])];
  return spots.map(([x, y]) => pip(suit, x, y, 0.95, y > 70 ? 180 : 0));
}

const sheet = (kind, ...parts) =>
  svg(
    "svg",
    { viewBox: "0 0 100 140", class: `card ${kind}`, "aria-hidden": true },
    svg("rect", { class: "paper", x: 1, y: 1, width: 98, height: 138, rx: 9 }),
    ...parts,
  );

// A joker is inked as a heart if it is the big one, and as a spade if it is the little one.
const inkOf = (code) => `suit-${code[1] === "J" ? (code[0] === "B" ? "H" : "S") : code[1]}`;

const faces = new Map(); // Copying a face is much quicker than drawing it again.

export function cardFace({ code, is_top_trump }) {
  const style = document.body.dataset.cards;
  const key = [code, is_top_trump, style].join();
  if (!faces.has(key)) faces.set(key, drawnFace(code, is_top_trump, style));
  return faces.get(key).cloneNode(true);
}

function drawnFace(code, isTopTrump, style) {
  const [rank, suit] = code;
  const label = suit === "J" ? code : rank;
  const mark = (x, y, size) =>
    style === "letters" && suit !== "J"
      ? svg("text", { transform: `translate(${x} ${y + 8 * size}) scale(${size / 2.2})`, class: "letter" }, suit)
      : pip(suit, x, y, size);
  const isPlain = style === "compact" || style === "letters";
  const bust = () => svg("g", { transform: "translate(-32 24) scale(1.63)" }, figure(rank));
  const body = rank in HATS && !isPlain ? bust() : mark(58, 101, 2.8);
  const small = [index(label, label === rank && rank !== "T" ? 25 : 32, 45), mark(77, 28, 1.6), body];
  const corner = () => [index(label, suit === "J" ? 17 : 13, 24), pip(suit, 13, 36, 0.7)];
  return sheet(
    inkOf(code),
    svg("g", { class: isPlain ? "small only" : "small" }, small),
    !isPlain && svg("g", { class: "full" }, twice(corner), middle(rank, suit)),
    isTopTrump && svg("g", { class: "top" }, svg("circle", { cx: 18, cy: 66, r: 14 }), pip("S", 18, 66, 1)),
  );
}

// A chip is a card in writing, for where there is no room to draw one.
export function cardChip({ code, label }) {
  const suit = label.at(-1) in SUIT_LETTERS ? label.at(-1) : "";
  const parts = [html("b", {}, suit ? label.slice(0, -1) : label), html("i", {}, suited(suit))];
  return html("span", { class: `chip ${inkOf(code)}`, "aria-hidden": true }, parts);
}

export const cardBack = () =>
  sheet("back", svg("rect", { x: 8, y: 8, width: 84, height: 124, rx: 5 }), pip("S", 50, 70, 2));
