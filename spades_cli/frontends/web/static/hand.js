// This module draws the user's own cards, and the buttons for the answers that are not cards.

import { cardBack, cardFace } from "./cards.js";
import { button, byId, capitalised, classes, html, patch } from "./elements.js";
import { flyFrom } from "./motion.js";

const DEAL_GAP = 25; // ms between one card and the next
let toPass = [];

const cardsOf = (frame) => frame.scene?.players[0].cards ?? [];

// Pick a card to pass, or put it back. Picking one too many puts back the first.
export function togglePassed(frame, code) {
  const others = toPass.filter((each) => each !== code);
  toPass = toPass.includes(code) ? others : [...others, code].slice(-frame.scene.to_pass);
}

function cardButton(card, frame) {
  const picked = toPass.includes(card.code);
  const barred = !card.playable && cardsOf(frame).some((each) => each.playable);
  const look = {
    "data-key": card.code,
    class: classes({ playable: card.playable, barred, picked }),
    "aria-label": barred ? `${card.spoken}, not playable` : card.spoken,
    "aria-pressed": frame.scene.to_pass > 0 && String(picked),
  };
  return button(card.code, look, cardFace(card));
}

export function drawHand(frame, before = frame) {
  const hand = byId("hand");
  if (!frame.scene?.to_pass) toPass = [];
  const backs = Array.from({ length: frame.scene?.players[0].face_down ?? 0 }, () => html("span", {}, cardBack()));
  patch(hand, [backs, cardsOf(frame).map((card) => cardButton(card, frame))]);
  hand.classList.toggle("few", hand.children.length <= 7);
  hand.classList.toggle("many", hand.children.length > 14);
  if (before?.screen === frame.screen && cardsOf(before).length === 0) {
    const table = byId("trick").getBoundingClientRect();
    for (const [place, card] of [...hand.querySelectorAll("button")].entries()) flyFrom(card, table, place * DEAL_GAP);
  }

  const pass = { label: "pass these", words: `pass ${toPass.join(" ")}`, is_main: true };
  const answers = toPass.length && toPass.length === frame.scene.to_pass ? [pass] : frame.buttons;
  const answer = ({ label, words, is_main }) =>
    button(words, { "data-key": words, class: classes({ main: is_main, short: label.length < 4 }) }, capitalised(label));
  patch(byId("answers"), answers.map(answer));
  byId("answers").classList.toggle("many", answers.length > 7);
  byId("answers").classList.toggle("most", answers.length > 14);
}
