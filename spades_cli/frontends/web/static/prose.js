// The server's blocks of text, tables and plots, as elements.

import { html, svg } from "./elements.js";

export function line(spans, say) {
  const parts = spans.map(({ words, looks, topic }) => {
    const look = { class: looks.join(" ") };
    if (!topic) return html("span", look, words);
    const onclick = (event) => {
      event.preventDefault();
      say(`explain ${topic}`);
    };
    // A routine note is a link too, but not one that the Tab key need stop at.
    const tabindex = looks.includes("cyan") ? 0 : -1;
    return html("a", { ...look, href: "#", tabindex, onclick }, words);
  });
  return html("p", {}, parts);
}

function table({ heads, rows }, say) {
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, prose(cell, say))));
  return html("table", {}, heads.length > 0 && row("th", heads), rows.map((each) => row("td", each)));
}

function chart({ plot, points, marks }) {
  const [foot, top] = [marks[0][0], marks.at(-1)[0]];
  const x = (n) => 40 + (250 * n) / points.at(-1)[0];
  const y = (value) => 90 - (80 * (value - foot)) / (top - foot);
  const spoken = `${plot}: ${points.map(([, value]) => Math.round(value)).join(", ")}`;
  const drawing = svg(
    "svg",
    { viewBox: "0 0 300 110", class: "plot", role: "img", "aria-label": spoken },
    marks.map(([value]) => svg("path", { d: `M40 ${y(value)}H290` })),
    marks.map(([value, label]) => svg("text", { x: 18, y: y(value) + 3 }, label)),
    points.map(([n]) => svg("text", { x: x(n), y: 105 }, String(n))),
    svg("polyline", { points: points.map(([n, value]) => `${x(n)},${y(value)}`).join(" ") }),
  );
  return html("div", {}, html("p", { class: "bold" }, plot), drawing);
}

export const prose = (blocks, say) =>
  blocks.map((block) => {
    if (block.text) return line(block.text, say);
    if (block.rows) return table(block, say);
    if (block.plot) return chart(block);
    if (block.image) return html("img", { src: block.image, alt: "The link as a QR code" });
    return html("p", { class: "address" }, block.address);
  });
