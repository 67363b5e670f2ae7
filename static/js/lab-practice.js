// The worksheet: greys what is cut, offers the symbols that keyboards lack, and shows the marked step.

import { dropDraft, restoreDraft, saveDraft } from "./drafts.js";

const sheet = document.getElementById("worksheet");
const canvas = sheet.querySelector(".canvas");
const result = document.getElementById("result");
let latestBox = sheet.querySelector(".box input");
let isUnchecked = false; // Whether an answer has changed since the last was sent.

// The next person at this tab sees no user's draft, but whoever signs in takes over a visitor's.
const draftOf = (user) => `${user} ${sheet.getAttribute("action")}`;
const draft = draftOf(sheet.dataset.user);

// A box inside a cut branch is not sent, but keeps its text in case the cut is undone.
function greyCutBranches() {
  const cuts = [...sheet.querySelectorAll(".cut-mark:checked")].map((mark) => mark.parentNode.dataset.node);
  for (const holder of sheet.querySelectorAll("[data-node]")) {
    const node = holder.dataset.node;
    const input = holder.querySelector("input");
    const below = cuts.some((cut) => node.startsWith(`${cut}-`));
    const greyed = below || cuts.includes(node);
    input.disabled = input.type === "checkbox" ? below : greyed;
    for (const part of canvas.querySelectorAll(`.at-${node}`)) part.classList.toggle("cut", greyed);
  }
}

function write(key) {
  const { answer, bound } = key.dataset;
  latestBox.value = answer ?? `${bound} ${latestBox.value.replace(/^[\s≤≥<>=]+/, "")}`;
  latestBox.focus();
  latestBox.dispatchEvent(new Event("input", { bubbles: true }));
}

function keep() {
  saveDraft(draft, canvas.querySelectorAll("input"));
}

function withdrawPraise() {
  if (result.querySelector(".marking-right, .marking-other_convention")) result.replaceChildren();
}

function showMarkedStep() {
  if (isUnchecked) return withdrawPraise(); // And the cursor stays where the student is typing.
  if (result.querySelector("[data-saved]")) dropDraft(draft);
  sheet.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  const marking = result.firstElementChild;
  const input = sheet.elements[marking.dataset.field];
  marking.scrollIntoView({ block: "nearest" });
  if (!input) return;
  if (!marking.matches(".marking-unfinished")) input.setAttribute("aria-invalid", "true");
  const offset = input.getBoundingClientRect().left - canvas.getBoundingClientRect().left;
  canvas.scrollLeft += offset - canvas.clientWidth / 2;
  // On a phone the keyboard would cover the explanation.
  if (matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
}

sheet.addEventListener("change", greyCutBranches);
sheet.addEventListener("input", (event) => {
  event.target.removeAttribute("aria-invalid");
  isUnchecked = true;
  withdrawPraise();
  keep();
});
sheet.addEventListener("focusin", (event) => {
  if (event.target.matches(".box input")) latestBox = event.target;
});
for (const key of sheet.querySelectorAll("[data-answer], [data-bound]")) {
  key.addEventListener("mousedown", (event) => event.preventDefault());
  key.addEventListener("click", () => write(key));
}
sheet.addEventListener("htmx:beforeSend", () => (isUnchecked = false));
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  sheet.addEventListener(failure, () => result.replaceChildren());
}
result.addEventListener("htmx:afterSettle", showMarkedStep);
if (restoreDraft(draft, sheet) || restoreDraft(draftOf(""), sheet)) {
  dropDraft(draftOf(""));
  keep();
}
greyCutBranches();
canvas.scrollLeft = (canvas.scrollWidth - canvas.clientWidth) / 2;
