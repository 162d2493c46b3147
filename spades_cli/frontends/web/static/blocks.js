// This module turns panels, and the blocks that they are made of, into elements.

import { cardChip } from "./cards.js";
import { Chart } from "./chart.js";
import { button, classes, html, SUIT_LETTERS, suited } from "./elements.js";
import { Form, Upload } from "./forms.js";
import { icon } from "./icons.js";

export const prose = (spans) =>
  spans.map(({ text, roles = [], words }) => {
    const ink = roles.includes("card") && text.at(-1) in SUIT_LETTERS ? [`suit-${SUIT_LETTERS[text.at(-1)]}`] : [];
    const look = { class: [...roles.map((role) => `is-${role}`), ...ink].join(" ") };
    if (!words) return html("span", look, suited(text));
    // A routine note is a link too, but not one that the Tab key need stop at.
    const isRoutine = !roles.includes("topic") && !roles.includes("typed");
    return html("a", { ...look, href: "#", "data-words": words, tabindex: isRoutine && -1 }, suited(text));
  });

function Grid({ headers = [], rows, figures = [] }) {
  const cell = (tag, content, column) => html(tag, { class: figures.includes(column) && "figure" }, content);
  const row = ({ cells, words, current }) => {
    const contents = cells.map(prose);
    if (words && cells[0].length) contents[0] = html("a", { href: "#" }, contents[0]);
    const look = { "data-words": words || false, "aria-current": current };
    return html("tr", look, contents.map((each, column) => cell("td", each, column)));
  };
  const heads = headers.length > 0 && html("tr", {}, headers.map((each, column) => cell(each ? "th" : "td", each, column)));
  return html("table", { class: classes({ headed: heads }) }, html("tbody", {}, heads, rows.map(row)));
}

export const Button = ({ label, words, detail, icon: picture, is_main }) =>
  button(
    words,
    { class: classes({ wide: true, main: is_main }), "data-key": words },
    icon(picture),
    html("span", {}, html("b", {}, suited(label)), detail && html("small", {}, detail)),
  );

function Picker({ suits }) {
  const card = ({ card, words, mark }) => {
    const label = mark ? `${card.spoken}, ${mark}` : card.spoken;
    const look = { class: mark, "aria-label": label, "aria-pressed": String(Boolean(mark)), disabled: !words && "" };
    return button(words, look, cardChip(card));
  };
  const group = { class: "picker", role: "group", "aria-label": "The deck", "data-arrows": "" };
  return html("div", group, suits.map((cards) => html("div", {}, cards.map(card))));
}

function Copyable({ text }) {
  const look = { readonly: "", "aria-label": "The text to copy" };
  return html(
    "div",
    { class: "copyable" },
    text.includes("\n") ? html("textarea", { ...look, rows: 3, wrap: "off" }, text) : html("input", { ...look, value: text }),
    html("button", { type: "button", class: "main", "data-copy": "" }, "Copy"),
  );
}

const BLOCKS = {
  Paragraph: (block) => html("p", { class: block.indented && "indented" }, prose(block.prose)),
  Grid,
  Chart,
  Form,
  Upload,
  Button,
  Picker,
  Copyable,
  QrCode: ({ link, image }) => [
    html("img", { src: image, alt: "The link as a QR code" }),
    html("p", {}, "They can scan this with their phone's camera, or you can send them the link."),
    Copyable({ text: link }),
  ],
  Download: ({ name, text }) => {
    const href = `data:application/octet-stream;charset=utf-8,${encodeURIComponent(text)}`;
    return html("a", { class: "wide main", download: name, href }, icon("save"), `Save ${name}`);
  },
};

export const blocks = (some) => some.map((block) => BLOCKS[block.type](block));

// The title is left out of a panel if it is the same as the `heading` above them all.
export const panels = (some, heading) =>
  some.map(({ title, blocks: contents, folded, place }) => {
    if (folded) return html("details", { "data-key": title }, html("summary", {}, title), blocks(contents));
    const head = title && title !== heading && html("h2", {}, suited(title));
    return html("div", { class: `panel ${place}` }, head, blocks(contents));
  });

// The Clipboard API is missing from a page that is served over plain HTTP.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  const input = target.previousElementSibling;
  input.focus();
  input.setSelectionRange(0, input.value.length);
  if (document.execCommand("copy")) target.textContent = "Copied";
});
