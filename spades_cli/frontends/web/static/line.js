// The line to the host. It mends itself, and the host then sends the whole position again.

const LAST_WORDS = {
  4404: "This link has been replaced. Ask the host for your new one.",
  4409: "This seat is open on too many other pages. Reload to play here.",
};
const SILENCE = 12000; // ms; the host speaks every five seconds
const RETRY = 700;

export function connect(onState, onTrouble) {
  let socket, timer;
  let ended = false;

  function again(delay) {
    clearTimeout(timer);
    if (!ended) timer = setTimeout(open, delay);
  }

  function open() {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
      onTrouble("Reconnecting…");
    }
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
    socket.onmessage = ({ data }) => {
      again(SILENCE);
      const state = JSON.parse(data);
      if (state) onState(state);
    };
    socket.onclose = ({ code }) => {
      ended = code in LAST_WORDS;
      onTrouble(LAST_WORDS[code] ?? "Reconnecting…");
      again(RETRY);
    };
    again(SILENCE);
  }

  // A phone that has slept may hold a socket that only looks alive.
  document.addEventListener("visibilitychange", () => document.hidden || again(0));
  window.addEventListener("online", () => again(0));
  open();
  return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}
