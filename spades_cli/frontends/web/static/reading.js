// This module draws what there is to read: the panels or the notes, the moves, and any reply.

import { blocks, panels, prose } from "./blocks.js";
import { cardFace } from "./cards.js";
import { button, byId, html, patch } from "./elements.js";
import { openSheets, sheets } from "./sheets.js";

const READING = 3000; // ms for which a reply stays, even if the table moves on
const NOTES_IN_SIGHT = 30;
const NOTES_READ_ALOUD = 20;
const left = new Map(); // how each screen that was left had been scrolled and unfolded, by its number
let repliedAt = -Infinity;
let fading;

export const hasBlock = (frame, type) => frame.panels.some((panel) => panel.blocks.some((each) => each.type === type));
export const wasRefusedSince = (time) => repliedAt > time;

const banner = () =>
  html("div", { class: "banner", "aria-hidden": true }, ["QD", "KH", "AS"].map((code) => cardFace({ code })));

const folds = () => [...byId("panels").querySelectorAll("details")];

// This must be called before anything of the next screen is drawn, which may change the scroll.
export function rememberPanels({ screen }) {
  left.set(screen, { top: byId("panels").scrollTop, open: folds().map((each) => each.open) });
}

export function drawPanels(frame, before) {
  const place = byId("panels");
  const isNew = frame.screen !== before?.screen;
  if (isNew) place.replaceChildren();
  const showsNotes = Boolean(frame.scene) && frame.panels.length === 0;
  const said = place.textContent;
  patch(place, [
    frame.is_home && banner(),
    showsNotes ? blocks(frame.notes.slice(-NOTES_IN_SIGHT)) : panels(frame.panels, frame.title),
    frame.tracker && html("div", { class: "tracker" }, panels([frame.tracker])),
  ]);
  document.body.classList.toggle("notes", showsNotes);
  const earlier = isNew ? left.get(frame.screen) : undefined;
  for (const [number, open] of (earlier?.open ?? []).entries()) folds()[number]?.toggleAttribute("open", open);
  if (showsNotes) {
    if (place.textContent !== said) place.scrollTop = place.scrollHeight;
  } else if (isNew || (frame.scene ? !hasBlock(frame, "Form") && place.textContent !== said : frame.stamp !== before.stamp)) {
    place.scrollTop = earlier?.top ?? 0;
  }
}

export function drawMoves({ moves }) {
  const place = byId("moves");
  const move = ({ cells, words, current }) => button(words, { "aria-current": current }, prose(cells[0]));
  patch(place, moves.map(move));
  const current = place.querySelector("[aria-current=true]");
  if (!current) return;
  place.scrollTo(
    current.offsetLeft - (place.clientWidth - current.offsetWidth) / 2,
    current.offsetTop - (place.clientHeight - current.offsetHeight) / 2,
  );
}

export function clearReply() {
  byId("reply").replaceChildren();
  byId("sheet-reply").replaceChildren();
}

// Show the messages that come only once. A hint or a score is among the frame's panels already.
export function tell(frame, before) {
  const at = (place) => frame.messages.filter((each) => each.place === place);
  if (before?.screen !== frame.screen) clearReply();
  if (before?.stamp !== frame.stamp) {
    clearTimeout(fading);
    fading = setTimeout(clearReply, repliedAt + READING - performance.now());
  }
  const aloud = byId("aloud");
  for (const note of [...at("note"), ...at("aside"), ...at("result")]) {
    aloud.append(html("p", {}, note.title, blocks(note.blocks).flat().map((each) => ` ${each.textContent}`)));
  }
  while (aloud.children.length > NOTES_READ_ALOUD) aloud.firstChild.remove();
  if (at("page").length) openSheets({ title: at("page")[0].title || frame.title, panels: at("page") });
  if (at("reply").length) {
    byId(sheets.length ? "sheet-reply" : "reply").replaceChildren(...panels(at("reply")));
    // "It is not your turn yet" is out of date as soon as the table moves on.
    if (!frame.mistimed) repliedAt = performance.now();
    clearTimeout(fading);
  }
}
