// The weights editor. The server works out every number; this sends it what the page holds.

import { BoardInput } from "./board.js";
import { animateChange } from "./motion.js";
import { byId, fetchHtml, partsOf } from "./parts.js";
import { keepDraft } from "./training-draft.js";

const STALE = "The figures may be out of date.";
const NUDGES = { ArrowUp: 1, ArrowDown: -1 };
const [page, form] = [byId("editor"), byId("weights")];
const boxes = [...form.querySelectorAll("[data-step]")];
const input = new BoardInput(page.querySelector(".stage"), ({ move, steps }) =>
  ask(move ? { move } : { steps }),
);

// One request at a time, since each starts from the position that the last one left.
let queue = Promise.resolve();
let refreshDue = false;
// What the position box may hold and still be overwritten. Anything else is being typed.
let positionShown = byId("position").value;

/** Resolves to whether the change was accepted. With no change, the board is left alone. */
function ask(change) {
  return (queue = queue.then(async () => {
    if (!change) refreshDue = false;
    const body = new URLSearchParams([...new FormData(form), ...Object.entries(change ?? {})]);
    const html = await fetchHtml(page.dataset.terms, { method: "POST", body });
    if (html === null) byId("refusal").textContent = STALE;
    else show(html, change);
    input.answered();
    return !byId("refusal").textContent;
  }));
}

function show(html, change) {
  const parts = partsOf(html);
  const board = parts.find((part) => part.id === "board");
  input.beforeSwap();
  for (const part of parts) if (change || part !== board) byId(part.id).replaceWith(part);
  markErrors();
  if (!change || !board) return;
  if (byId("position").value === positionShown) byId("position").value = board.dataset.position;
  positionShown = board.dataset.position;
  input.afterSwap();
  animateChange();
}

function markErrors() {
  for (const box of boxes) {
    box.setAttribute("aria-invalid", byId(`${box.id}_error`).textContent !== "");
    box.setAttribute("aria-describedby", `${box.id}_error`);
  }
}

function refresh() {
  if (!refreshDue) ask();
  refreshDue = true;
}

form.addEventListener("input", ({ target }) => boxes.includes(target) && refresh());

form.addEventListener("keydown", (event) => {
  const { target: box, key } = event;
  if (!boxes.includes(box) || !(key in NUDGES)) return;
  const nudged = Number(box.value.replace("−", "-")) + NUDGES[key] * box.dataset.step;
  if (Number.isNaN(nudged)) return;
  event.preventDefault();
  box.value = Number(nudged.toFixed(9));
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

form.addEventListener("click", ({ target }) => {
  const { fill } = target.dataset;
  if (!fill) return;
  for (const box of boxes) box.value = fill === "zero" ? 0 : box.closest("tr").dataset.shipped;
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
});

page.addEventListener("submit", async (event) => {
  if (!("ask" in event.target.dataset)) return;
  event.preventDefault();
  const change = Object.fromEntries(new FormData(event.target, event.submitter));
  if ("position" in change) positionShown = byId("position").value;
  if (change.move === "") return; // Enter was pressed twice.
  // The box is free at once for the next move, and gets this one back if it is refused.
  const moveBox = byId("move");
  if (change.move) moveBox.value = "";
  if (!(await ask(change)) && change.move) moveBox.value ||= change.move;
});

// The position box takes several lines so that a diagram can be pasted.
byId("position").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

// A download leaves the page as it is, so it must not count as the form's one submission.
form.addEventListener("submit", (event) => event.submitter?.name === "download" && event.stopPropagation());

keepDraft(form, [form.elements.name, ...boxes], page.dataset.terms);
if (boxes.some((box) => box.value !== box.defaultValue)) refresh();
