// The game page: takes the newest state from replies and frames, and keeps the controls in step.

import { animateMove, takeMoves } from "./board.js";

const NOT_FOUND = 4404;
const byId = (id) => document.getElementById(id);
const page = byId("play");

// Each part as the server last sent it. An unchanged part is not swapped, so that it keeps
// focus, hover and a click in progress, and a screen reader does not read it out again.
const lastSent = new Map(["board", "status", "moves"].map((id) => [id, byId(id).outerHTML]));
let outdated = false;
let boardChanged = false;

const restoreFocus = takeMoves(page.querySelector(".stage"), (move) => {
  byId("board-move").elements.move.value = move;
  byId("board-move").requestSubmit();
});

function isOlder(state, than) {
  const [ours, theirs] = [state, than].map((each) => each.dataset.order.split(" ").map(Number));
  const first = ours.findIndex((number, index) => number !== theirs[index]);
  return first >= 0 && ours[first] < theirs[first];
}

page.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const part = detail.fragment.firstElementChild;
  if (part.id === "refusal") return;
  if (part.id === "state") outdated = isOlder(part, detail.target);
  detail.shouldSwap = !outdated && lastSent.get(part.id) !== part.outerHTML;
  if (!detail.shouldSwap) return;
  lastSent.set(part.id, part.outerHTML);
  boardChanged ||= part.id === "board";
  queueMicrotask(settle); // htmx swaps all the parts of a message in one task.
});

function settle() {
  const actions = byId("state").dataset.actions.split(" ");
  for (const button of page.querySelectorAll("[data-action]")) {
    button.setAttribute("aria-disabled", !actions.includes(button.dataset.action));
  }
  if (!boardChanged) return;
  boardChanged = false;
  restoreFocus();
  animateMove();
}

// A button that is `disabled` would drop the keyboard's focus, so this stands in for it.
page.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("button[aria-disabled='true']")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

let typed = "";
byId("typed-move")?.addEventListener("htmx:beforeSend", () => (typed = byId("move").value));
byId("typed-move")?.addEventListener("play:accepted", () => {
  if (byId("move").value === typed) byId("move").value = "";
});

page.addEventListener("htmx:sendError", () => {
  byId("refusal").textContent = "The server did not answer. Try again in a moment.";
});
page.addEventListener("htmx:responseError", ({ detail }) => {
  byId("refusal").textContent = `The server refused that (${detail.xhr.status}). Reload the page.`;
});

htmx.config.wsReconnectDelay = (tries) => Math.min(250 * 2 ** tries, 4000) * (1 + Math.random());
page.addEventListener("htmx:wsOpen", () => (byId("offline").textContent = ""));
page.addEventListener("htmx:wsClose", ({ detail }) => {
  // Signing in or out elsewhere changes the session: the page finds out what this visitor may see.
  if (detail.event.code === NOT_FOUND) location.reload();
  else byId("offline").textContent = "The connection was lost. Reconnecting…";
});
page.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  detail.socketWrapper.sendImmediately("seen");
});
