// The scores, the players and the trick.

import { cardFace } from "./cards.js";
import { byId, classes, html } from "./elements.js";

const TRICK_STAYS = 1300; // ms
let shownTrick = [];
let gathering;

function score({ team, score, bags, limit, sets }) {
  const held = limit ? `${bags} of ${limit} bags` : `${bags} bags`;
  return html("p", {}, `${team} `, html("b", {}, score), html("small", {}, sets ? `${held}, ${sets}` : held));
}

function plate(seat, side) {
  const { label, name, level, away, status, turn, dealer, voids } = seat;
  const facts = [name && label, level && (name ? "computer" : level), away && "away"];
  const asides = [dealer && "dealer", voids && `no ${voids}`];
  const small = (words) => html("small", {}, words.filter(Boolean).join(" · "));
  return html(
    "li",
    { class: classes({ [`side${side}`]: true, turn, away }), "aria-current": turn },
    html("b", {}, name || label),
    small(facts),
    html("span", {}, status),
    small(asides),
  );
}

function played(plays, seats, known) {
  return plays.map((play) => {
    const label = `${seats[play.side].label}, ${play.name}${play.won ? ", won" : ""}`;
    const look = { [`side${play.side}`]: true, won: play.won, fresh: !known.includes(play.card) };
    return html("div", { class: classes(look), role: "img", "aria-label": label }, cardFace(play));
  });
}

function drawTrick({ trick, seats, over }) {
  const cards = trick.map((play) => play.card);
  if (String(cards) === String(shownTrick)) return;
  const place = byId("trick");
  place.replaceChildren(...played(trick, seats, shownTrick));
  shownTrick = cards;
  clearTimeout(gathering);
  if (trick.length === 4 && !over) gathering = setTimeout(() => place.replaceChildren(), TRICK_STAYS);
}

export function drawFelt(state) {
  const { last, seats, over } = state;
  byId("heading").textContent = state.heading.replace(" · ", "\n");
  byId("scores").replaceChildren(...state.scores.map(score));
  byId("seats").replaceChildren(...seats.map((seat, side) => plate({ ...seat, turn: seat.turn && !over }, side)));
  byId("needs").textContent = over ? "" : state.needs.join(" · ");
  byId("spades").textContent = state.spades;
  const known = last.map((play) => play.card);
  byId("last").replaceChildren(...played(last, seats, known));
  drawTrick(state);
}
