// This module fetches frames from the program by long polling, and sends it messages.

const POLL_LIMIT = 12000; // ms; the program answers within five seconds
const SEND_LIMIT = 3000;
const FILE_LIMIT = 30000;
const RETRY = 700;
const TROUBLES = { 404: "refused", 409: "displaced", 503: "closed" };

// `randomUUID` is missing from a page that is served over plain HTTP.
const page = crypto.getRandomValues(new Uint32Array(3)).join("-");
let inDialog = false;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Return the status of the answer, with its JSON if it has any. The status is 0 if none came.
async function post(path, body, limit, request = new AbortController()) {
  const timer = setTimeout(() => request.abort(), limit);
  try {
    const answer = await fetch(`${location.pathname}/${path}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ page, ...body }),
      signal: request.signal,
    });
    return { status: answer.status, ...(answer.status === 200 && (await answer.json())) };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

// Call `onFrame` with each frame, for as long as the page is open. `onTrouble` is given a word for
// whatever is wrong with the connection, or "" once nothing is.
export async function listen(onFrame, onTrouble) {
  let request;
  let trouble = "";
  let failures = 0;
  let after = 0;
  // A phone that has slept may hold a request that only looks alive.
  document.addEventListener("visibilitychange", () => document.hidden || request.abort());
  window.addEventListener("online", () => request.abort());
  while (trouble !== "displaced") {
    request = new AbortController();
    const { status, last, frames } = await post("frames", { after, in_dialog: inDialog }, POLL_LIMIT, request);
    if (status === 200) {
      trouble = "";
      failures = 0;
      after = last;
      onTrouble(trouble);
      // A fault in drawing one frame must not end this loop.
      for (const frame of frames) queueMicrotask(() => onFrame(frame));
      await Promise.resolve(); // The next poll says whether these frames have opened a dialog.
    } else if (status in TROUBLES || ++failures > 1) {
      trouble = TROUBLES[status] ?? (trouble || "lost");
      onTrouble(trouble);
      await sleep(RETRY);
    }
  }
}

let sent = 0;
let queue = Promise.resolve();

// Send a message after any earlier ones, and return a promise of whether it arrived.
export function send(message) {
  const numbered = { number: ++sent, ...message };
  const attempt = async () => (await post("messages", numbered, message.file ? FILE_LIMIT : SEND_LIMIT)).status === 204;
  // Safari fails a POST on a connection that has just been closed, and does not try it again.
  queue = queue.then(async () => (await attempt()) || sleep(RETRY / 2).then(attempt));
  return queue;
}

// The computers wait while a dialog is open.
export function reportDialog(isOpen) {
  if (isOpen !== inDialog) send({ in_dialog: isOpen });
  inDialog = isOpen;
}
