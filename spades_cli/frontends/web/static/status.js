// This module says when the page is waiting: for the connection, or for the answer to a tap.

import { byId } from "./elements.js";

const NOTICEABLE = 250; // ms after which a wait is worth showing
const READING = 5000;
const TROUBLES = {
  lost: "Reconnecting…",
  closed: "The table has been closed. This page will wait for it.",
  refused:
    "This link does not work at the moment. It may have been replaced, or be for another table. " +
    "Ask for a new one, or wait: this page will keep trying.",
  displaced: "This link is open on too many other pages. Reload to use it here.",
};
const LOST_TAP = "That tap did not get through. Try it again.";
let trouble = "";
let passing = "";
let timer;

function draw() {
  const status = byId("status");
  const isBare = document.body.classList.contains("waiting");
  const text = [passing === LOST_TAP || !trouble ? passing : "", TROUBLES[trouble]].filter(Boolean).join(" ");
  const shown = text || (isBare ? "Connecting…" : "");
  if (status.textContent !== shown) status.textContent = shown;
  status.classList.toggle("spinning", trouble === "lost" || (!trouble && passing !== LOST_TAP));
  status.classList.toggle("trouble", Boolean(trouble) || passing === LOST_TAP);
  document.body.classList.toggle("offline", Boolean(trouble));
}

function pass(text, delay) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    passing = text;
    draw();
  }, delay);
}

export function showTrouble(word) {
  trouble = word;
  if (word === "refused") document.body.classList.add("waiting");
  draw();
}

export function showFrameHasCome() {
  document.body.classList.remove("waiting");
  draw();
}

// The element that was tapped stays pressed until the program has answered.
export function showAsked(element) {
  element?.setAttribute("data-asked", "");
  pass("Thinking…", NOTICEABLE);
}

export function showAnswered(text = "") {
  for (const each of document.querySelectorAll("[data-asked]")) each.removeAttribute("data-asked");
  passing = text;
  draw();
  pass("", READING);
}

export const showLostTap = () => showAnswered(LOST_TAP);
