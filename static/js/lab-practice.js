// A practice exercise: keeps its draft, and shows the marked step.

import { dropDraft, restoreDraft, saveDraft } from "./drafts.js";
import { greyCutBranches, inputs, sheet } from "./worksheet.js";

const canvas = sheet.querySelector(".canvas");
const result = document.getElementById("result");
let isUnchecked = false; // Whether an answer has changed since the last was sent.

// The next person at this tab sees no user's draft, but whoever signs in takes over a visitor's.
const draftOf = (user) => `${user} ${sheet.getAttribute("action")}`;
const draft = draftOf(sheet.dataset.user);

function keep() {
  saveDraft(draft, inputs);
}

function withdrawPraise() {
  if (result.querySelector(".marking-right, .marking-other_convention")) result.replaceChildren();
}

function linkTo(input) {
  const link = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: "Go to this step" });
  link.addEventListener("click", () => {
    input.focus();
    input.scrollIntoView({ block: "center" });
  });
  return link;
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
  if (sheet.matches(".touch")) marking.append(linkTo(input));
  const offset = input.getBoundingClientRect().left - canvas.getBoundingClientRect().left;
  if (canvas.contains(input)) canvas.scrollLeft += offset - canvas.clientWidth / 2;
  // On a phone the keyboard would cover the explanation.
  if (matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
}

sheet.addEventListener("input", (event) => {
  event.target.removeAttribute("aria-invalid");
  isUnchecked = true;
  withdrawPraise();
  keep();
});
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
