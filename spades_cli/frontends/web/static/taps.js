// A tap does only what was meant, even when the page changes under the finger.

const DOUBLE_TAP = 450; // ms
const HOLD = 600;
const SAME_SPOT = 40; // px
let holding;

// The first of two taps may open or close a dialog, or change the screen, and the second then lands
// on something else. `screenNow` returns the number of the screen on show.
export function ignoreSecondTaps(screenNow) {
  let last = null;
  const listener = (event) => {
    const { timeStamp: at, clientX: x, clientY: y } = event;
    if (!event.detail) return; // A key made this click.
    const isSecond = last && at - last.at < DOUBLE_TAP && Math.hypot(x - last.x, y - last.y) < SAME_SPOT;
    if (isSecond && (last.changesSheet || last.screen !== screenNow())) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      const changesSheet = event.target.closest("dialog, [aria-haspopup]") && !event.target.closest("summary");
      last = { at, x, y, changesSheet, screen: screenNow() };
    }
  };
  document.addEventListener("click", listener, { capture: true });
}

// Ignore taps on buttons that have just changed, while a finger may be on its way to the old ones.
export function holdTaps(element) {
  element.classList.add("arriving");
  clearTimeout(holding);
  holding = setTimeout(() => element.classList.remove("arriving"), HOLD);
}
