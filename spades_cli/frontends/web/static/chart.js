// This module draws a line chart, with its axes and a key.

import { capitalised, html, svg } from "./elements.js";

const [WIDTH, HEIGHT, TOP, FOOT, RIGHT] = [330, 160, 8, 138, 322];
const LETTER = 6.4; // about the width of a character on the axis
const MOST_TICKS = 8;
const MOST_DOTS = 30;

export function Chart({ title, series, marks }) {
  const [least, most] = [marks[0][0], marks.at(-1)[0]];
  const left = 10 + LETTER * Math.max(...marks.map(([, label]) => label.length));
  const across = [...new Set(series.flatMap(({ points }) => points.map(([n]) => n)))].sort((a, b) => a - b);
  const x = (n) => left + ((RIGHT - left) * (n - across[0])) / (across.at(-1) - across[0] || 1);
  const y = (value) => FOOT - ((FOOT - TOP) * (value - least)) / (most - least);
  const ticks = across.filter((_, place) => place % Math.ceil(across.length / MOST_TICKS) === 0);
  // A label that would lie on the one below it is left out.
  const labelled = marks.filter(([value], place) => !place || y(marks[place - 1][0]) - y(value) > 10);
  const line = ({ points }, number) =>
    svg(
      "g",
      { class: `series${number}` },
      svg("polyline", { points: points.map(([n, value]) => `${x(n)},${y(value)}`).join(" ") }),
      across.length <= MOST_DOTS && points.map(([n, value]) => svg("circle", { cx: x(n), cy: y(value), r: 2.6 })),
    );
  const figures = series.map(({ name, points }) => `${name} ${points.map(([, value]) => Math.round(value)).join(", ")}`);
  const key = series.map(({ name }, number) => name && html("span", { class: `series${number}` }, capitalised(name)));
  return html(
    "figure",
    { class: "chart" },
    html("figcaption", {}, html("b", {}, title), key),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}: ${figures.join("; ")}` },
      marks.map(([value]) => svg("path", { d: `M${left} ${y(value)}H${RIGHT}` })),
      labelled.map(([value, label]) => svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, label)),
      ticks.map((n) => svg("text", { x: x(n), y: HEIGHT - 4, "text-anchor": "middle" }, String(n))),
      series.map(line),
    ),
  );
}
