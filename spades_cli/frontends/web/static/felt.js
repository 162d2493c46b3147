// This module draws the scores and the players around the felt.

import { cardChip } from "./cards.js";
import { button, byId, classes, html, patch, suited } from "./elements.js";

function score({ side, points, bags, bag_limit, sets }, _, all) {
  const count = all.length > 2 || !bag_limit ? bags : `${bags}/${bag_limit}`;
  const held = bags === null ? "" : `${count} ${count === 1 ? "bag" : "bags"}`;
  return html("p", {}, html("bdi", {}, side), " ", html("b", {}, points), html("small", {}, [held, sets].filter(Boolean).join(", ")));
}

function plate({ seat, name, is_partner, level, absence, status, remark, to_move }, number) {
  const about = [name !== seat && seat, is_partner && "partner", absence || level];
  return html(
    "div",
    { id: `plate${number}`, class: classes({ plate: true, turn: to_move, away: absence }), "aria-current": to_move },
    html("b", { dir: "auto" }, name),
    html("small", {}, about.filter(Boolean).join(" · ")),
    html("span", {}, status),
    html("small", { class: "remark" }, suited(remark)),
  );
}

function openHand({ seat, cards }) {
  const card = (each) => button(each.code, { "data-key": each.code, "aria-label": each.spoken }, cardChip(each));
  const group = { class: "open", role: "group", "aria-label": `${seat}'s cards`, "data-arrows": "" };
  return cards.length > 0 && html("div", group, cards.map(card));
}

function lastTrick({ last_trick, players }) {
  const card = ({ card, player, won }) => {
    const label = `${players[player].seat}, ${card.spoken}${won ? ", won" : ""}`;
    return html("span", { class: classes({ won }), role: "img", "aria-label": label }, cardChip(card));
  };
  const cards = last_trick.length > 0 && [html("small", {}, "Last trick"), last_trick.map(card)];
  return html("div", { id: "last", role: "group", "aria-label": "Last trick" }, cards);
}

// The last of the parts, which is how many tricks are left, gets a line of its own.
const needs = ({ needs, caption, players, trick }) =>
  caption ? `${players[trick[0].player].seat} led` : needs.replace(/ · (?!.* · )/, "\n");

export function drawFelt(scene) {
  const seat = (player, number) =>
    html("div", { class: `seat place${player.place}` }, plate(player, number), number > 0 && openHand(player));
  patch(byId("scores"), scene.scores.map(score));
  patch(byId("seats"), [
    scene.players.map(seat),
    html("p", { id: "spades" }, scene.spades && `Spades ${scene.spades}`),
    lastTrick(scene),
    html("p", { id: "needs" }, needs(scene)),
  ]);
}
