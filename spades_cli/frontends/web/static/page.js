// The program sends frames. The page paints each one, and sends back the words of whatever is tapped.

import { prose } from "./blocks.js";
import { listen, send } from "./connection.js";
import { byId, patch } from "./elements.js";
import { drawFelt } from "./felt.js";
import { listenToForms } from "./forms.js";
import { drawHand, togglePassed } from "./hand.js";
import { followFrame, keepHistoryInStep, watchHistory } from "./history.js";
import { icon } from "./icons.js";
import { listenToKeys, setTabStops } from "./keys.js";
import { drawTools, menuOf, NOTES } from "./menu.js";
import { clearReply, drawMoves, drawPanels, hasBlock, rememberPanels, tell, wasRefusedSince } from "./reading.js";
import { closeSheets, openSheets, sheets, watchSheets } from "./sheets.js";
import { allowSound, chime } from "./sound.js";
import { showAnswered, showAsked, showFrameHasCome, showLostTap, showTrouble } from "./status.js";
import { holdTaps, ignoreSecondTaps } from "./taps.js";
import { drawTrick, heldAt } from "./trick.js";

const SETTLING = 350; // ms after a move, in which a tap is taken for a bounce
let frame = null;
let lastMove = { words: "", at: -Infinity };

// Sending

async function deliver(message, element) {
  clearReply();
  showAsked(element);
  const hasArrived = await send(message);
  if (!hasArrived) showLostTap();
  return hasArrived;
}

function say(words, element, file) {
  if (words === NOTES) return openSheets({ title: "Notes on the play", panels: [{ blocks: frame.notes }] });
  // Whatever is chosen on a sheet closes it, unless it is another page to read on top.
  if (!/^explain\b/.test(words)) closeSheets();
  deliver({ words, stamp: frame.stamp, file }, element);
}

function move(words, element) {
  // After a refusal nothing has moved, so only the same tap again is a bounce.
  const isSoon = performance.now() - lastMove.at < SETTLING;
  if (isSoon && (!wasRefusedSince(lastMove.at) || words === lastMove.words)) return;
  lastMove = { words, at: performance.now() };
  say(words, element);
}

function tapped(event) {
  const element = event.target.closest("[data-words]");
  if (!element) return;
  event.preventDefault();
  const { words } = element.dataset;
  if (element.closest("#hand") && frame.scene.to_pass) {
    togglePassed(frame, words);
    drawHand(frame);
    setTabStops();
  } else if (element.closest("#hand, #answers")) {
    move(words, element);
  } else {
    say(words, element);
  }
}

const openMenu = () => sheets.length || openSheets(menuOf(frame));

// Painting

function drawSurroundings() {
  const { body } = document;
  const { scene } = frame;
  Object.assign(body.dataset, { felt: frame.felt, cards: frame.card_style, pace: frame.pace });
  const states = {
    table: scene,
    home: frame.is_home,
    form: scene && hasBlock(frame, "Form"),
    picking: scene && hasBlock(frame, "Picker"),
    "open-hands": scene?.players.slice(1).some((player) => player.cards.length) || frame.moves.length,
    "scores-each": scene?.scores.length > 2,
    "your-turn": frame.your_turn,
  };
  for (const [name, holds] of Object.entries(states)) body.classList.toggle(name, Boolean(holds));
  document.title = frame.your_turn ? "● Your turn · Spades" : "Spades";
  byId("heading").textContent = frame.is_home ? "Spades" : frame.title.replace(" · ", "\n");
  byId("terms").textContent = scene?.terms ?? "";
  byId("back").hidden = frame.depth === 0;
  patch(byId("prompt"), prose(frame.prompt));
  const [value, max] = frame.progress ?? [0, 1];
  Object.assign(byId("progress"), { hidden: !frame.progress, max, value });
}

function placeFocus(before, isNewTurn) {
  const { activeElement } = document;
  const isLost = activeElement === document.body || !activeElement.getClientRects().length;
  const isFree = isLost || activeElement.closest("#hand, #answers, #talk") || before?.screen !== frame.screen;
  if (sheets.length || !isFree || !(isLost || isNewTurn || before?.screen !== frame.screen)) return;
  // A question is never answered by an Enter that was meant for something else.
  const card = isNewTurn && document.querySelector("#hand .playable");
  (card || byId("prompt")).focus({ preventScroll: true });
}

const asksYesOrNo = (some) => some?.buttons.some(({ words }) => words === "no");
// The same two buttons may answer one question and then another.
const questionIn = (some) => [some?.buttons, asksYesOrNo(some) && some.prompt];

function paint(next) {
  const before = frame;
  frame = next;
  const { scene } = frame;
  const displaces = asksYesOrNo(frame) || before?.buttons.length > 0;
  const takesTheCardsPlace = before?.scene?.players[0].cards.length === 1;
  const asksAnew = JSON.stringify(questionIn(before)) !== JSON.stringify(questionIn(frame));
  if ((displaces || takesTheCardsPlace) && asksAnew && before?.screen === frame.screen) holdTaps(byId("answers"));
  if (before && before.screen !== frame.screen) rememberPanels(before);
  const boxes = scene && heldAt(scene);
  showFrameHasCome();
  drawSurroundings();
  drawTools(frame);
  drawHand(frame, before);
  drawMoves(frame);
  if (scene) drawFelt(scene);
  // These two measure the page, so they come once the rest is in place.
  drawPanels(frame, before);
  if (scene) drawTrick(scene, boxes, before?.screen !== frame.screen);
  if (frame.answered !== null || frame.stamp !== before?.stamp) showAnswered();
  followFrame(frame);
  tell(frame, before);
  const isNewTurn = frame.your_turn && !(before?.your_turn && before.stamp === frame.stamp);
  if (isNewTurn && frame.sound && before?.screen === frame.screen && frame.answered === null) chime();
  placeFocus(before, isNewTurn);
  setTabStops();
  if (!before) openAnyMatch();
}

// `spades play --browser` names a match in the link, if the program was running already.
function openAnyMatch() {
  const [, number] = location.hash.match(/^#match=(\d+)$/) ?? [];
  if (!number) return;
  history.replaceState(history.state, "", location.pathname);
  say(`match ${number}`);
}

byId("back").append(icon("back"));
byId("open-menu").append(icon("menu"));
byId("back").addEventListener("click", () => say("return", byId("back")));
byId("open-menu").addEventListener("click", openMenu);
document.addEventListener("click", tapped);
ignoreSecondTaps(() => frame?.screen);
listenToForms(say);
listenToKeys(() => frame, say, openMenu);
allowSound(() => frame?.sound);
watchSheets(keepHistoryInStep);
watchHistory(() => deliver({ words: "return" }));
listen(paint, showTrouble);
