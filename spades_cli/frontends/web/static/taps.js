// A tap does only what was meant, even when the page changes under the finger.

const DOUBLE_TAP = 600; // ms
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
    if (isSecond && (last.onDialog || last.screen !== screenNow())) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { at, x, y, onDialog: event.target.closest("dialog, [aria-haspopup]"), screen: screenNow() };
    }
  };
  document.addEventListener("click", listener, { capture: true });
}

// For buttons that have just changed, while a finger may be on its way to the old ones.
export function holdTaps(element) {
  element.classList.add("arriving");
  clearTimeout(holding);
  holding = setTimeout(() => element.classList.remove("arriving"), DOUBLE_TAP);
}
