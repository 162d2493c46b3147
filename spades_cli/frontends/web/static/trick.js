// This module plays cards into the middle of the felt, and gathers a finished trick to its winner.

import { cardFace } from "./cards.js";
import { button, byId, classes, html, patch } from "./elements.js";
import { flyAway, flyFrom } from "./motion.js";

const SHORTEST_STAY = 900; // ms for which a finished trick is left, even at the fastest pace
const place = byId("trick");
let shown = [];
let gathering;

const codes = (plays) => plays.map((play) => play.card.code).join();
const lying = () => [...place.querySelectorAll(".played")];
const seatBox = (player) => byId(`plate${player}`).getBoundingClientRect();

// The cards are as large as the room between the seats allows.
new ResizeObserver(([{ contentRect }]) => {
  const width = Math.min(contentRect.width / 3.1, contentRect.height / 2.86);
  place.style.setProperty("--played", `${Math.floor(Math.min(width, 104))}px`);
}).observe(place);

function face({ card, player, won, mark, words }, players) {
  const label = `${players[player].seat}, ${card.spoken}${won ? ", won" : ""}${mark ? ", an error" : ""}`;
  const parts = [cardFace(card), mark && html("span", { class: "mark", "aria-hidden": true }, mark)];
  const look = { class: classes({ won }), "aria-label": label };
  return words ? button(words, look, parts) : html("div", { ...look, role: "img" }, parts);
}

function gather() {
  const winner = shown.find((play) => play.won);
  for (const card of lying()) {
    card.classList.replace("played", "leaving");
    card.setAttribute("inert", "");
    flyAway(card, seatBox(winner.player));
  }
}

// Return where each card of the trick lies now, if it can be seen in a hand. It is to fly from there.
export const heldAt = ({ trick }) =>
  Object.fromEntries(
    trick.map(({ card }) => [card.code, document.querySelector(`[data-key="${card.code}"]`)?.getBoundingClientRect()]),
  );

export function drawTrick({ trick, last_trick, players, trick_stays }, boxes, isNewTable) {
  const isSame = codes(trick) === codes(shown) && !isNewTable;
  if (!isSame) {
    clearTimeout(gathering);
    const wasWon = shown.some((play) => play.won) && codes(shown) === codes(last_trick);
    if (wasWon && !isNewTable) gather();
  }
  const kept = isNewTable ? [] : lying().filter((card) => codes(trick).includes(card.dataset.code));
  for (const card of lying()) if (!kept.includes(card)) card.remove();
  for (const play of trick) {
    const { code } = play.card;
    const known = kept.find((card) => card.dataset.code === code);
    if (isSame && !known) continue; // It has been gathered.
    const card = known ?? place.appendChild(html("div", { class: `played place${players[play.player].place}`, "data-code": code }));
    patch(card, [face(play, players)]);
    if (!known && !isNewTable) flyFrom(card, boxes[code] ?? seatBox(play.player));
  }
  shown = trick;
  if (!isSame && trick_stays !== null && trick.some((play) => play.won)) {
    gathering = setTimeout(gather, Math.max(SHORTEST_STAY, 1000 * trick_stays));
  }
}
