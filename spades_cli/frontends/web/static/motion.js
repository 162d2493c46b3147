// This module moves cards about the table, unless the user's device asks for less motion.

const FLIGHTS = { slow: 400, normal: 280, fast: 180, instant: 110 }; // ms, by the setting `pace`
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

function at(element, box) {
  const [[x, y], [toX, toY]] = [middleOf(element.getBoundingClientRect()), middleOf(box)];
  return `translate(${toX - x}px, ${toY - y}px)`;
}

const timing = (easing, delay = 0) => ({
  duration: FLIGHTS[document.body.dataset.pace],
  easing,
  delay,
  fill: "backwards",
});

export function flyFrom(element, box, delay) {
  if (calm.matches || !box?.width) return;
  const start = { transform: `${at(element, box)} scale(0.7) rotate(-12deg)`, opacity: 0.4 };
  element.animate([start, { transform: "none", opacity: 1 }], timing("ease-out", delay));
}

export function flyAway(element, box) {
  if (calm.matches) return element.remove();
  const end = { transform: `${at(element, box)} scale(0.35)`, opacity: 0 };
  element.animate([{ transform: "none", opacity: 1 }, end], timing("ease-in")).onfinish = () => element.remove();
}
