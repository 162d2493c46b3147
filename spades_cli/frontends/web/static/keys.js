// This module lets the whole page be used from a keyboard.

const NAMES = {
  ArrowUp: "up",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowDown: "down",
  PageUp: "pageup",
  PageDown: "pagedown",
  Home: "home",
  End: "end",
  Escape: "escape",
};
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const choicesIn = (group) => [...group.querySelectorAll("button:not(:disabled, .barred)")];

// Tab stops once at each group that has `data-arrows`, and the arrow keys move within it.
export function setTabStops() {
  for (const group of document.querySelectorAll("[data-arrows]")) {
    const choices = choicesIn(group);
    const chosen = (each) => each.matches("[aria-current=true], .choices [aria-pressed=true]");
    const stop = choices.find((each) => each === document.activeElement) ?? choices.find(chosen) ?? choices[0];
    for (const each of group.querySelectorAll("button")) each.tabIndex = each === stop ? 0 : -1;
  }
}

function stepAmong(choices, step) {
  const place = choices.indexOf(document.activeElement);
  choices.at((place < 0 ? Math.min(step, 0) : place + step) % choices.length)?.focus();
  setTabStops();
}

export function listenToKeys(frameNow, say, openMenu) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.repeat && key === "Enter") event.preventDefault(); // or it would play card after card
    const frame = frameNow();
    if (!frame || event.altKey || event.ctrlKey || event.metaKey || target.closest("input, select")) return;
    const group = target.closest("[data-arrows]");
    const keyed = frame.menu.find((each) => each.key === NAMES[key]);
    const isSideways = key === "ArrowLeft" || key === "ArrowRight";
    let act;
    if (key in STEPS && group) act = () => stepAmong(choicesIn(group), STEPS[key]);
    else if (target.closest("dialog")) return;
    else if (keyed) act = () => say(keyed.words);
    else if (key.toLowerCase() === "m") act = openMenu;
    else if (key === "Enter" && !event.repeat && !target.closest("a, button, summary")) act = () => say("");
    else if (isSideways) act = () => stepAmong([...document.querySelectorAll("#answers > *, #hand .playable")], STEPS[key]);
    else return;
    event.preventDefault();
    act();
  });
}
