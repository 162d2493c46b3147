// The connection to the host. It mends itself, and the host then sends the whole position again.

const LAST_WORDS = {
  4404: "This link has been replaced. Ask the host for your new one.",
  4409: "This seat is open on too many other pages. Reload to play here.",
};
const LOST = "Reconnecting…";
const CLOSED = 1012; // what the server says as it stops
const SILENCE = 12000; // ms; the host speaks every five seconds
const RETRY = 700;

export function connect(onState, onTrouble) {
  let socket, timer;
  let ended = false;
  let trouble = LOST;

  function again(delay) {
    clearTimeout(timer);
    if (!ended) timer = setTimeout(open, delay);
  }

  function open() {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
      onTrouble(trouble);
    }
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
    socket.onmessage = ({ data }) => {
      trouble = LOST;
      again(SILENCE);
      const state = JSON.parse(data);
      if (state) onState(state);
    };
    socket.onclose = ({ code }) => {
      ended = code in LAST_WORDS;
      if (code === CLOSED) trouble = "The host has closed the table. This page will wait for it.";
      onTrouble(LAST_WORDS[code] ?? trouble);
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
