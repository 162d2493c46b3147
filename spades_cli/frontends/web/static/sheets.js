// A sheet is a page to read over the screen, such as a rule or the menu. Several may be open, one on
// top of another. The computers wait while any is.

import { panels } from "./blocks.js";
import { reportDialog } from "./connection.js";
import { byId, html, patch } from "./elements.js";
import { icon } from "./icons.js";

const dialog = byId("sheet");
const body = byId("sheet-body");
let onChange;

// Each is { title, panels, scroll }, which is plain data, so that it can outlast a reload.
export const sheets = [];

function draw() {
  const top = sheets.at(-1);
  if (dialog.open !== Boolean(top)) {
    if (top) dialog.showModal();
    else dialog.close();
  }
  reportDialog(dialog.open);
  body.replaceChildren();
  byId("sheet-reply").replaceChildren();
  if (top) {
    byId("sheet-title").textContent = top.title;
    byId("sheet-back").hidden = sheets.length < 2;
    dialog.classList.toggle("menu", Boolean(top.isMenu));
    const done = html("button", { type: "button", id: "sheet-done" }, sheets.length > 1 ? "Back" : "Done");
    done.addEventListener("click", () => closeSheets(1));
    patch(body, [panels(top.panels, top.title), !top.isMenu && done]);
    for (const [place, section] of [...body.querySelectorAll("details")].entries()) section.open = top.unfolded?.[place];
    body.scrollTop = top.scroll ?? 0;
    body.focus({ preventScroll: true });
  }
  onChange();
}

export function openSheets(...some) {
  const unfolded = [...body.querySelectorAll("details")].map((section) => section.open);
  if (sheets.length) Object.assign(sheets.at(-1), { scroll: body.scrollTop, unfolded });
  sheets.push(...some);
  draw();
}

export function closeSheets(count = sheets.length) {
  if (sheets.splice(sheets.length - count).length) draw();
}

export function watchSheets(changed) {
  onChange = changed;
  byId("sheet-back").append(icon("back"));
  byId("sheet-close").append(icon("close"));
  byId("sheet-back").addEventListener("click", () => closeSheets(1));
  byId("sheet-close").addEventListener("click", () => closeSheets());
  dialog.addEventListener("click", ({ target }) => target === dialog && closeSheets());
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    closeSheets(1);
  });
  // A browser may close the dialog without asking, at a second Escape.
  dialog.addEventListener("close", () => dialog.open || closeSheets());
}
