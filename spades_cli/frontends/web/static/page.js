// The host sends frames. The page paints them, and sends back words.

import { blocks, button, panels, prose } from "./blocks.js";
import { cardBack, cardFace } from "./cards.js";
import { connect } from "./connection.js";
import { byId, classes, html } from "./elements.js";
import { drawFelt } from "./felt.js";
import { holdTaps, ignoreSecondTaps } from "./taps.js";

const SETTLING = 350; // ms after a move, in which a tap is taken for a bounce
const READING = 3000; // ms for which a reply stays, even if the table moves on
const KEYS = { ArrowUp: "up", ArrowLeft: "left", ArrowRight: "right", ArrowDown: "down", Escape: "escape" };
const sheet = byId("sheet");
const typed = byId("typed");
const scrolls = new Map(); // how far each screen that was left had been scrolled, by its number
let frame = null;
let inDialog = false;
let toPass = [];
let moved = "";
let movedAt = -Infinity;
let repliedAt = -Infinity;
let fading;

const send = connect(receive, (trouble) => {
  document.body.classList.add("offline");
  byId("terms").textContent = trouble;
});

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const hand = () => frame.scene?.players[0].cards ?? [];
const hasForm = () => frame.panels.some((panel) => panel.blocks.some((block) => block.type === "Form"));

function say(words) {
  byId("reply").replaceChildren();
  send({ words, stamp: frame.stamp });
}

// The computers wait while a dialog is read.
function reportDialog() {
  if (sheet.open !== inDialog) send({ in_dialog: sheet.open });
  inDialog = sheet.open;
}

// Whatever is chosen in the dialog closes it, unless it is another page to read there.
function sayFromSheet(words) {
  if (!words.startsWith("explain ")) sheet.close();
  reportDialog(); // The `close` event comes later, and would release a hold that these words cause.
  say(words);
}

function move(words) {
  // After a refusal nothing has moved, so only the same tap again is a bounce.
  if (performance.now() - movedAt < SETTLING && (repliedAt < movedAt || words === moved)) return;
  movedAt = performance.now();
  moved = words;
  say(words);
}

function tap(code) {
  const { to_pass } = frame.scene;
  if (!to_pass) return move(code);
  const others = toPass.filter((each) => each !== code);
  toPass = toPass.includes(code) ? others : [...others, code].slice(-to_pass);
  drawChoices();
}

function cardButton(card) {
  const picked = toPass.includes(card.code);
  const barred = !card.playable && hand().some((each) => each.playable);
  return button(cardFace(card), () => tap(card.code), {
    "data-key": card.code,
    class: classes({ playable: card.playable, barred, picked }),
    "aria-label": barred ? `${card.spoken}, not playable` : card.spoken,
    ...(frame.scene.to_pass && { "aria-pressed": picked }),
  });
}

// Drawn again only if they have changed, so that neither a tap nor the focus is lost.
function redraw(place, children) {
  if (place.innerHTML === children.map((child) => child.outerHTML).join("")) return false;
  const focused = place.contains(document.activeElement) && document.activeElement.dataset.key;
  place.replaceChildren(...children);
  [...place.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused)?.focus();
  return true;
}

function drawChoices() {
  const backs = Array.from({ length: frame.scene?.players[0].face_down ?? 0 }, () => html("span", {}, cardBack()));
  const pass = { label: "Pass these", words: `pass ${toPass.join(" ")}` };
  const answers = toPass.length && toPass.length === frame.scene.to_pass ? [pass] : frame.buttons;
  const answer = ({ label, words }) =>
    button(label[0].toUpperCase() + label.slice(1), () => move(words), { "data-key": words });
  const keyed = frame.menu.filter(({ key }) => Object.values(KEYS).includes(key));
  redraw(byId("hand"), [...backs, ...hand().map(cardButton)]);
  redraw(byId("answers"), answers.map(answer));
  redraw(byId("steps"), keyed.map(({ label, words }) => button(label, () => say(words), { "data-key": words })));
  byId("hand").classList.toggle("many", hand().length > 14);
}

// A form is asked over the table. Other panels take the place of the notes, or of the whole table.
function drawPanels(before) {
  const asks = Boolean(frame.scene) && hasForm();
  const reads = !asks && (frame.panels.length > 0 || !frame.scene);
  const [form, notes] = [byId("form"), byId("notes")];
  const scroll = frame.screen === before?.screen ? null : scrolls.get(frame.screen);
  document.body.classList.toggle("no-table", !frame.scene);
  document.body.classList.toggle("reading", reads);
  const read = reads ? panels(frame.panels, say) : blocks(frame.notes, say);
  if (redraw(notes, [...read, ...panels(frame.tracker ? [frame.tracker] : [], say)])) {
    if (!reads) notes.scrollTop = notes.scrollHeight;
    else if (frame.scene || frame.title !== before?.title) notes.scrollTop = scroll ?? 0;
  }
  if (!asks) return form.close();
  const back = frame.menu.filter(({ key }) => key === "escape");
  const leave = back.map(({ label, words }) => button(label, () => say(words), { class: "main" }));
  redraw(byId("form-body"), [...panels(frame.panels, say), ...leave]);
  if (!form.open) form.showModal();
}

function show(title, children) {
  byId("sheet-title").textContent = title;
  byId("sheet-body").replaceChildren(...children);
  if (!sheet.open) sheet.showModal();
  reportDialog();
  byId("sheet-body").scrollTop = 0;
}

function tell(messages) {
  const at = (...places) => messages.filter((each) => places.includes(each.place));
  const [first, ...later] = at("page", "result", "aside").filter((each) => !frame.panels.some((p) => same(p, each)));
  byId("aloud").append(...at("note").map((note) => html("p", {}, blocks(note.blocks, say).map((b) => `${b.textContent} `))));
  if (at("reply").length) {
    byId(byId("form").open ? "form-reply" : "reply").replaceChildren(...panels(at("reply"), say));
    repliedAt = performance.now();
    clearTimeout(fading);
  }
  if (first) show(first.title || frame.title, [...blocks(first.blocks, sayFromSheet), ...panels(later, sayFromSheet)]);
}

function signalTurn(before) {
  document.body.classList.toggle("your-turn", frame.your_turn);
  document.title = frame.your_turn ? "● Your turn · Spades" : "Spades";
  if (!frame.your_turn || (before?.your_turn && before.stamp === frame.stamp)) return;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  // A question is never answered by an Enter that was meant for something else.
  const first = document.querySelector("#hand .playable") ?? byId("prompt");
  if (!document.activeElement.closest("dialog, header, #notes")) first.focus({ preventScroll: true });
}

function receive(next) {
  const before = frame;
  frame = next;
  const isAnotherScreen = before && before.screen !== frame.screen;
  if (isAnotherScreen) scrolls.set(before.screen, byId("notes").scrollTop);
  if (!frame.scene?.to_pass) toPass = [];
  if (before?.stamp !== frame.stamp) {
    clearTimeout(fading);
    fading = setTimeout(() => byId("reply").replaceChildren(), repliedAt + READING - performance.now());
  }
  const displaces = frame.buttons.some(({ words }) => words === "no") || before?.buttons.length > 0;
  if (displaces && !same(before?.prompt, frame.prompt)) holdTaps(byId("answers"));
  document.body.classList.remove("offline");
  byId("heading").textContent = frame.title.replace(" · ", "\n");
  redraw(byId("terms"), frame.scene?.terms ? [html("span", {}, frame.scene.terms)] : []);
  redraw(byId("prompt"), prose(frame.prompt, say));
  const answersGo = byId(frame.scene && !frame.panels.length ? "felt" : "talk");
  if (byId("answers").parentNode !== answersGo) answersGo.append(byId("answers"));
  if (frame.scene) drawFelt(frame.scene, say);
  drawChoices();
  drawPanels(before);
  byId("typing").hidden = !frame.takes_text;
  // Or else the focus would stay on the menu's button, and Enter would open the menu again.
  if (isAnotherScreen) (frame.takes_text ? typed : byId("prompt")).focus({ preventScroll: true });
  tell(frame.messages);
  signalTurn(before);
}

ignoreSecondTaps(() => frame?.screen);

sheet.addEventListener("close", reportDialog);

byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  say(typed.value);
  typed.value = "";
  typed.focus();
});

byId("form").addEventListener("cancel", (event) => event.preventDefault());

byId("open-menu").addEventListener("click", () => {
  if (!frame) return;
  const list = (title, some) => button(title, () => show(title, blocks(some, sayFromSheet)));
  const lists = [
    frame.notes.length > 0 && list("Notes on the play", frame.notes),
    frame.moves.length > 0 && list("List of moves", [{ type: "Grid", rows: frame.moves }]),
  ];
  const items = frame.menu.filter(({ label }) => label).map(({ label, words }) => button(label, () => sayFromSheet(words)));
  show("Menu", [html("nav", {}, lists, items)]);
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault(); // or it would play card after card
  if (!frame || event.altKey || sheet.open) return;
  const keyed = frame.menu.find(({ key }) => key === KEYS[event.key]);
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const choices = [...document.querySelectorAll("#answers > *, #hand .playable")];
  if (event.target === typed && typed.value) {
    if (event.key === "Escape") typed.value = "";
  } else if (keyed) {
    event.preventDefault();
    say(keyed.words);
  } else if (event.key === "Enter" && !event.repeat && !event.target.closest("a, button, input")) {
    event.preventDefault();
    say("");
  } else if (step && choices.length && !hasForm()) {
    const place = choices.indexOf(document.activeElement);
    choices.at((place < 0 ? Math.min(step, 0) : place + step) % choices.length).focus();
  }
});
