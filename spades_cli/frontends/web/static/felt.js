// The scores, the players and the trick.

import { button } from "./blocks.js";
import { cardFace } from "./cards.js";
import { byId, classes, html } from "./elements.js";

const SHORTEST_STAY = 1300; // ms for which a finished trick is seen, whatever the pace
let shownTrick = [];
let gathering;

function score({ side, points, bags, bag_limit, sets }) {
  const held = bags === null ? "" : `${bags}${bag_limit ? ` of ${bag_limit}` : ""} bags`;
  return html("p", {}, `${side} `, html("b", {}, points), html("small", {}, [held, sets].filter(Boolean).join(", ")));
}

function plate({ seat, name, level, absence, status, remark, to_move, cards }, side, say) {
  const open = side === 0 ? [] : cards;
  const card = ({ code, label, suit }) => button(label, () => say(code), { class: "♥♦".includes(suit) ? "is-red" : "" });
  return html(
    "li",
    { class: classes({ [`side${side}`]: true, turn: to_move, away: absence }), "aria-current": to_move },
    html("b", {}, name),
    html("small", {}, [name !== seat && seat, absence || level].filter(Boolean).join(" · ")),
    html("span", {}, status),
    html("small", {}, remark),
    open.length > 0 && html("div", { class: "open" }, open.map(card)),
  );
}

function played(plays, players, known) {
  return plays.map(({ card, player, won }) => {
    const label = `${players[player].seat}, ${card.spoken}${won ? ", won" : ""}`;
    const look = { [`side${player}`]: true, won, fresh: !known.includes(card.code) };
    return html("div", { class: classes(look), role: "img", "aria-label": label }, cardFace(card));
  });
}

const codes = (plays) => plays.map((play) => play.card.code);

function drawTrick({ trick, players, trick_stays }) {
  if (JSON.stringify(trick) === JSON.stringify(shownTrick)) return;
  const place = byId("trick");
  place.replaceChildren(...played(trick, players, codes(shownTrick)));
  shownTrick = trick;
  clearTimeout(gathering);
  if (trick_stays !== null && trick.some((play) => play.won)) {
    gathering = setTimeout(() => place.replaceChildren(), Math.max(SHORTEST_STAY, 1000 * trick_stays));
  }
}

export function drawFelt(scene, say) {
  const { last_trick, players, spades } = scene;
  byId("scores").replaceChildren(...scene.scores.map(score));
  byId("seats").replaceChildren(...players.map((player, side) => plate(player, side, say)));
  byId("needs").textContent = scene.needs || scene.caption;
  byId("spades").textContent = spades && `♠ ${spades}`;
  byId("last").replaceChildren(...played(last_trick, players, codes(last_trick)));
  drawTrick(scene);
}
