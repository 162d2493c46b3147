// This module lays out the menu, as a sheet, and the tools that stay in reach.

import { button, byId, html, patch } from "./elements.js";
import { icon } from "./icons.js";

const LAST_SECTIONS = ["More"];
const FIRST_SECTIONS = ["The coach", "This hand", "The match"];
export const NOTES = "#notes"; // The page answers these words by itself.

export function menuOf(frame) {
  const notes = frame.notes.length > 0 ? [{ label: "Notes on the play", words: NOTES, section: FIRST_SECTIONS[1] }] : [];
  const items = [...frame.menu, ...notes].filter(({ label, section, key }) => label && section && key !== "escape");
  const others = items.map(({ section }) => section).filter((section) => !LAST_SECTIONS.includes(section));
  const panel = (title) => ({
    title,
    blocks: items.filter(({ section }) => section === title).map((item) => ({ ...item, type: "Button" })),
  });
  const panels = [...new Set([...FIRST_SECTIONS, ...others, ...LAST_SECTIONS])].map(panel);
  return { title: "Menu", isMenu: true, panels: panels.filter(({ blocks }) => blocks.length) };
}

export function drawTools({ tools }) {
  // A tool that has a key steps through a replay, and its arrow says enough.
  const tool = ({ label, words, icon: picture, key }) =>
    button(words, { "data-key": words, "aria-label": label }, icon(picture), !key && html("span", {}, label));
  patch(byId("tools"), tools.map(tool));
  byId("talk").classList.toggle("many", tools.length > 3);
}
