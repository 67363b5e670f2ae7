// The game page: takes the newest state from replies and frames, and keeps the controls in step.

import { BoardInput } from "./board.js";
import { animateChange } from "./motion.js";
import "./socket.js";

const NO_ANSWER = "The server did not answer. Try again in a moment.";
const TOO_BUSY = "The server is busy, so nothing was done. Try again in a moment.";
const byId = (id) => document.getElementById(id);
const [page, typedMove] = [byId("play"), byId("typed-move")];

// Each part as the server last sent it. An unchanged part is not swapped, so that it keeps
// focus, hover and a click in progress, and a screen reader does not read it out again.
const lastSent = new Map(["board", "status", "moves"].map((id) => [id, byId(id).outerHTML]));
let outdated = false;
let boardChanged = false;

const stage = page.querySelector(".stage");
const input = new BoardInput(stage, ({ move, steps }) => (move ? play(move) : showSteps(steps)));
byId("undo")?.addEventListener("click", () => input.undo());

function play(move) {
  byId("board-move").elements.move.value = move;
  byId("board-move").requestSubmit();
}
byId("board-move").addEventListener("htmx:afterRequest", () => input.answered());

/** A half-entered move lives in this tab alone: the server draws it, and stores nothing. */
async function showSteps(steps) {
  const asked = byId("board");
  const query = new URLSearchParams({ revision: byId("state").value, steps });
  const response = await fetch(`${stage.dataset.entry}?${query}`).catch(() => null);
  const parts = document.createElement("template");
  if (response?.ok) parts.innerHTML = await response.text();
  else byId("refusal").textContent = NO_ANSWER;
  if (byId("board") === asked) {
    input.beforeSwap();
    for (const part of [...parts.content.children]) byId(part.id).replaceWith(part);
    boardChanged = byId("board") !== asked;
    settle();
  }
  input.answered();
}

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
  if (part.id === "board") {
    input.beforeSwap();
    boardChanged = true;
    lastSent.delete("players"); // Steps entered on the old board may have changed the counts.
  }
  queueMicrotask(settle); // htmx swaps all the parts of a message in one task.
});

function settle() {
  if (typedMove) typedMove.elements.revision.value = byId("state").value;
  const actions = byId("state").dataset.actions.split(" ");
  for (const button of page.querySelectorAll("[data-action]")) {
    button.setAttribute("aria-disabled", !actions.includes(button.dataset.action));
  }
  if (!boardChanged) return;
  boardChanged = false;
  byId("undo")?.setAttribute("aria-disabled", !("undo" in byId("board").dataset));
  input.afterSwap();
  animateChange();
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

// A frame can show what a request did before its reply has come, and the visitor goes on from
// there. So a control that is waiting for a reply is ignored only if nothing has changed.
const askedAt = new WeakMap();
page.addEventListener("htmx:confirm", (event) => {
  const { target: control } = event;
  const [version] = byId("state").dataset.order.split(" ");
  const repeated = askedAt.get(control) === version && !(control === typedMove && edited);
  if (control.matches("[hx-sync].htmx-request") && repeated) event.preventDefault();
  else askedAt.set(control, version);
});

let edited = false; // Since the move in the box was sent.
typedMove?.addEventListener("input", () => (edited = true));
typedMove?.addEventListener("htmx:beforeSend", () => (edited = false));
typedMove?.addEventListener("play:accepted", () => edited || (byId("move").value = ""));

page.addEventListener("htmx:sendError", () => {
  byId("refusal").textContent = NO_ANSWER;
});
page.addEventListener("htmx:responseError", ({ detail }) => {
  const { status } = detail.xhr;
  byId("refusal").textContent = status === 503 ? TOO_BUSY : `The server refused that (${status}). Reload the page.`;
});
