// The blocks of a panel, as elements. `say` sends the words of whatever is chosen.

import { html, svg } from "./elements.js";

export const button = (label, onclick, more = {}) => html("button", { type: "button", onclick, ...more }, label);

export const prose = (spans, say) =>
  spans.map(({ text, roles = [], words }) => {
    const look = { class: roles.map((role) => `is-${role}`).join(" ") };
    if (!words) return html("span", look, text);
    const onclick = (event) => {
      event.preventDefault();
      say(words);
    };
    // A routine note is a link too, but not one that the Tab key need stop at.
    return html("a", { ...look, href: "#", tabindex: roles.includes("topic") ? 0 : -1, onclick }, text);
  });

function Grid({ headers = [], rows, figures = [] }, say) {
  const cell = (tag, content, column) => html(tag, { class: figures.includes(column) ? "figure" : "" }, content);
  const row = ({ cells, words, current, detail }) => {
    const contents = cells.map((spans) => prose(spans, say));
    if (words) contents[0] = html("a", { href: "#" }, contents[0]);
    const onclick = (event) => {
      event.preventDefault();
      if (words) say(words);
    };
    const main = html("tr", { onclick, "aria-current": current }, contents.map((each, n) => cell("td", each, n)));
    return detail ? [main, html("tr", {}, html("td"), html("td", { colspan: cells.length - 1 }, detail))] : [main];
  };
  const heads = headers.length > 0 && html("tr", {}, headers.map((each, n) => cell("th", each, n)));
  return html("table", {}, heads, rows.flatMap(row));
}

function Chart({ title, series, marks }) {
  const [foot, top] = [marks[0][0], marks.at(-1)[0]];
  const across = [...new Set(series.flatMap(({ points }) => points.map(([n]) => n)))].sort((a, b) => a - b);
  const x = (n) => 60 + (230 * (n - across[0])) / (across.at(-1) - across[0] || 1);
  const y = (value) => 90 - (80 * (value - foot)) / (top - foot);
  const ticks = across.filter((_, place) => place % Math.ceil(across.length / 10) === 0);
  const line = ({ points, letter }) => [
    svg("polyline", { points: points.map(([n, value]) => `${x(n)},${y(value)}`).join(" ") }),
    points.length > 0 && svg("text", { x: 296, y: y(points.at(-1)[1]) + 3 }, letter),
  ];
  const figures = series.map(({ points }) => points.map(([, value]) => Math.round(value)).join(", "));
  const drawing = svg(
    "svg",
    { viewBox: "0 0 300 110", class: "plot", role: "img", "aria-label": `${title}: ${figures.join("; ")}` },
    marks.map(([value]) => svg("path", { d: `M60 ${y(value)}H290` })),
    marks.map(([value, label]) => svg("text", { x: 31, y: y(value) + 3 }, label)),
    ticks.map((n) => svg("text", { x: x(n), y: 105 }, String(n))),
    series.flatMap(line),
  );
  return html("div", {}, html("p", { class: "is-strong" }, title), drawing);
}

function field({ label, words, value, meaning, choices, remark }, say) {
  const name = { name: "value", "data-key": words };
  const option = (each) => html("option", each === value ? { selected: "" } : {}, each);
  const input = choices.length
    ? html("select", { ...name, onchange: (event) => event.target.form.requestSubmit() }, [...new Set([...choices, value])].map(option))
    : html("input", { ...name, value, required: "", enterkeyhint: "go" });
  const onsubmit = (event) => {
    event.preventDefault();
    say(`${words} ${input.value}`);
  };
  const about = html("small", {}, [meaning, remark && `(${remark})`].filter(Boolean).join(" "));
  return html("form", { onsubmit }, html("label", {}, label, input), !choices.length && html("button", {}, "OK"), about);
}

const BLOCKS = {
  Paragraph: (block, say) => html("p", { class: block.indented ? "indented" : "" }, prose(block.prose, say)),
  Grid,
  Chart,
  Form: ({ fields }, say) => html("div", { class: "fields" }, fields.map((each) => field(each, say))),
  Button: ({ label, words }, say) => button(label, () => say(words), { class: "wide", "data-key": words }),
  QrCode: ({ link, image }) =>
    html("div", {}, html("img", { src: image, alt: "The link as a QR code" }), html("p", { class: "address" }, link)),
  Download: ({ name, text }) =>
    html("a", { class: "wide", download: name, href: URL.createObjectURL(new Blob([text])) }, `Save ${name}`),
};

export const blocks = (some, say) => some.map((block) => BLOCKS[block.type](block, say));

export const panels = (some, say) =>
  some.flatMap((panel) => [...(panel.title ? [html("h3", {}, panel.title)] : []), ...blocks(panel.blocks, say)]);
