// This module makes the browser's Back button go back in the program, and a reload lose nothing.
//
// The browser's history is given one entry for each open screen or sheet above the first.

import { closeSheets, openSheets, sheets } from "./sheets.js";

const LONGEST_JOURNEY = 1000; // ms after which the browser is taken to have had no such entry
const reloaded = history.state;
let level = reloaded?.level ?? 0;
let frame;
let returns = 0; // how many screens the program has been asked to close, and has yet to
let journey;
let saved;

export function keepHistoryInStep() {
  if (!frame || journey) return;
  const wanted = Math.max(0, frame.depth - returns) + sheets.length;
  if (level > wanted) {
    history.go(wanted - level);
    journey = setTimeout(() => arrive(wanted), LONGEST_JOURNEY);
    return;
  }
  while (level < wanted) history.pushState({ level: ++level }, "");
  // Safari allows only so many of these calls, so an unchanged state is not written again.
  const state = { level, sheets, title: sheets.length > 0 && frame.title };
  if (JSON.stringify(state) !== saved) history.replaceState(state, "");
  saved = JSON.stringify(state);
}

function arrive(at) {
  clearTimeout(journey);
  journey = saved = undefined;
  level = at;
  keepHistoryInStep();
}

export function followFrame(next) {
  const isFirst = !frame;
  frame = next;
  if (isFirst && reloaded?.title === frame.title) openSheets(...reloaded.sheets);
  if (frame.answered === "return") returns = Math.max(0, returns - 1);
  keepHistoryInStep();
}

// `closeScreen` asks the program to close its top screen, and promises whether the request arrived.
export function watchHistory(closeScreen) {
  window.addEventListener("popstate", ({ state }) => {
    const at = state?.level ?? 0;
    const steps = journey || !frame ? 0 : Math.max(0, level - at);
    const screens = Math.min(steps - sheets.length, frame?.depth - returns);
    for (let each = 0; each < screens; each++) {
      returns++;
      closeScreen().then((hasArrived) => {
        if (!hasArrived) returns--;
        keepHistoryInStep();
      });
    }
    level = at;
    closeSheets(Math.min(steps, sheets.length));
    arrive(at);
  });
}
