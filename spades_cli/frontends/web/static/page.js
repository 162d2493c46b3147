// The host sends all that is to be shown. The page draws it, and sends back words.

import { cardBack, cardFace } from "./cards.js";
import { byId, classes, html } from "./elements.js";
import { drawFelt } from "./felt.js";
import { connect } from "./line.js";
import { line, prose } from "./prose.js";
import { holdTaps, ignoreSecondTaps } from "./taps.js";

const SETTLING = 350; // ms after a move, in which a tap is taken for a bounce
const READING = 3000; // ms for which a reply stays, even if the table moves on
const LABELS = { look: "Look at my cards", review: "Your review", undo: "Take back" };
const sheet = byId("sheet");
let state = null;
let chosen = []; // toward a pass
let moved = "";
let movedAt = -Infinity;
let repliedAt = -Infinity;
let fading;

const send = connect(receive, (trouble) => {
  document.body.classList.add("offline");
  byId("terms").textContent = trouble;
});

function say(words) {
  byId("reply").replaceChildren();
  send({ words, stamp: state.stamp });
}

function move(words) {
  // After a refusal nothing has moved, so only the same tap again is a bounce.
  if (performance.now() - movedAt < SETTLING && (repliedAt < movedAt || words === moved)) return;
  movedAt = performance.now();
  moved = words;
  say(words);
}

function tap(card) {
  if (!state.toPass) return move(card);
  const others = chosen.filter((each) => each !== card);
  chosen = chosen.includes(card) ? others : [...others, card].slice(-state.toPass);
  drawChoices();
}

const button = (label, onclick, more = {}) => html("button", { type: "button", onclick, ...more }, label);

function cardButton(card) {
  const picked = chosen.includes(card.card);
  const barred = !card.playable && state.hand.some((each) => each.playable);
  return button(cardFace(card), () => tap(card.card), {
    "data-key": card.card,
    class: classes({ playable: card.playable, barred, picked }),
    "aria-label": barred ? `${card.name}, not playable` : card.name,
    ...(state.toPass && { "aria-pressed": picked }),
  });
}

function answers() {
  const { buttons, toPass, over } = state;
  const answer = (words, label = LABELS[words] ?? words[0].toUpperCase() + words.slice(1)) =>
    button(label, () => move(words), { "data-key": words });
  if (toPass) return chosen.length === toPass ? [answer(`pass ${chosen.join(" ")}`, "Pass these")] : [];
  const download = html("a", { href: `${location.pathname}/hands.toml`, download: "" }, "Save the hands");
  return [...buttons.map((words) => answer(words)), ...(over && !buttons.includes("no") ? [download] : [])];
}

// Drawn again only if they have changed, so that neither a tap nor the focus is lost.
function redraw(place, children) {
  const markup = children.map((child) => child.outerHTML).join("");
  if (place.innerHTML === markup) return;
  const focused = place.contains(document.activeElement) && document.activeElement.dataset.key;
  place.replaceChildren(...children);
  children.find((child) => focused && child.dataset.key === focused)?.focus();
}

function drawChoices() {
  const backs = () => Array.from({ length: 13 }, () => html("span", {}, cardBack()));
  redraw(byId("hand"), state.faceDown ? backs() : state.hand.map(cardButton));
  redraw(byId("answers"), answers());
  byId("hand").classList.toggle("many", state.hand.length > 14);
}

function show(title, children) {
  byId("sheet-title").textContent = title;
  byId("sheet-body").replaceChildren(...children);
  if (!sheet.open) sheet.showModal();
  byId("sheet-body").scrollTop = 0;
}

function tell(messages) {
  const replies = messages.filter((each) => each.place === "reply");
  const pages = messages.filter((each) => each.place !== "reply");
  const bodies = (some) => some.flatMap((each) => prose(each.blocks, say));
  if (replies.length) {
    byId(state.needsName ? "name-fault" : "reply").replaceChildren(...bodies(replies));
    repliedAt = performance.now();
    clearTimeout(fading);
  }
  if (!pages.length) return;
  const later = pages.slice(1).flatMap((each) => [html("h3", {}, each.title), ...bodies([each])]);
  show(pages[0].title || "The match is over", [...bodies(pages.slice(0, 1)), ...later]);
}

function signalTurn(before) {
  document.body.classList.toggle("your-turn", state.yourTurn);
  document.title = state.yourTurn ? "● Your turn · Spades" : "Spades";
  if (!state.yourTurn || (before?.yourTurn && before.stamp === state.stamp)) return;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  // A question is never answered by an Enter that was meant for something else.
  const first = document.querySelector("#hand .playable") ?? byId("prompt");
  if (!document.activeElement.closest("dialog, header, #notes")) first.focus({ preventScroll: true });
}

// Or a screen reader would say it again.
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function fadeReply() {
  clearTimeout(fading);
  fading = setTimeout(() => byId("reply").replaceChildren(), repliedAt + READING - performance.now());
}

function receive(next) {
  const before = state;
  state = next;
  if (!state.toPass) chosen = [];
  if (before?.stamp !== state.stamp) fadeReply();
  const displaces = state.buttons.includes("no") || before?.buttons.length > 0;
  if (displaces && before?.prompt !== state.prompt) holdTaps(byId("answers"));
  document.body.classList.remove("offline");
  const { progress, prompt, terms, notes, aloud } = state;
  write("terms", terms);
  write("prompt", progress ? `The coach is thinking: ${progress.join(" of ")} moves.` : prompt);
  drawFelt(state);
  drawChoices();
  if (JSON.stringify(notes) !== JSON.stringify(before?.notes)) {
    byId("notes").replaceChildren(...notes.map((each) => line(each, say)));
    byId("notes").scrollTop = byId("notes").scrollHeight;
  }
  if (aloud) byId("aloud").append(html("p", {}, aloud));
  if (state.needsName && !byId("welcome").open) byId("welcome").showModal();
  if (!state.needsName) byId("welcome").close();
  tell(state.messages);
  signalTurn(before);
}

ignoreSecondTaps();

byId("open-menu").addEventListener("click", () => {
  const item = ([label, words]) =>
    button(label, () => {
      sheet.close();
      say(words);
    });
  const allNotes = () => show("Notes on the play", state.notes.map((each) => line(each, say)));
  if (state) show("Menu", [html("nav", {}, button("Notes on the play", allNotes), state.menu.map(item))]);
});

byId("naming").addEventListener("submit", (event) => {
  event.preventDefault();
  send({ name: byId("name").value });
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault(); // or it would play card after card
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const choices = [...document.querySelectorAll("#answers > *, #hand .playable")];
  if (!step || !choices.length || event.altKey || document.querySelector("dialog[open]")) return;
  const place = choices.indexOf(document.activeElement);
  choices.at((place < 0 ? Math.min(step, 0) : place + step) % choices.length).focus();
});
