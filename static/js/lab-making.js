// The tree page: Enter presses the nearest button, and the cursor goes to a typo or a chosen node.

import { byId } from "./parts.js";

let pressed = "";
let onward = null; // A link that was followed while the text was ahead of the drawing.
let scrolled = 0;

function refuse(message) {
  byId("unsent").textContent = message;
  byId("unsent").hidden = false;
  byId("unsent").scrollIntoView({ block: "nearest" });
}

function goToTypo(typo) {
  const field = byId(typo.dataset.for);
  const lines = field.value.split("\n").slice(0, typo.dataset.line);
  lines.push([...lines.pop()].slice(0, typo.dataset.column - 1).join(""));
  const at = lines.join("\n").length;
  field.focus();
  field.setSelectionRange(at, at);
}

function settle() {
  const canvas = document.querySelector(".canvas");
  const typo = document.querySelector(".typo");
  if (canvas) canvas.scrollLeft = scrolled || (canvas.scrollWidth - canvas.clientWidth) / 2;
  if (typo) goToTypo(typo);
  else if (onward && byId(onward)) location.assign(byId(onward).href);
  else if (pressed.startsWith("select:")) byId("id_node-value")?.select();
  else if (["leaves", "random"].includes(pressed) && !document.querySelector(".makers .errorlist")) {
    canvas?.scrollIntoView({ block: "nearest" });
  }
  onward = null;
}

document.addEventListener("keydown", (event) => {
  const sends = event.target.matches("input") || (event.target.matches("textarea") && (event.ctrlKey || event.metaKey));
  const section = event.target.closest("[data-enter]");
  if (event.key !== "Enter" || !sends || !section) return;
  event.preventDefault();
  byId(section.dataset.enter).click();
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-onward]");
  if (!link || byId("id_text").value === byId("id_text").defaultValue) return;
  event.preventDefault();
  onward = link.id;
  byId("draw").click();
});
document.addEventListener("htmx:beforeRequest", (event) => {
  pressed = event.detail.requestConfig.parameters.action ?? "";
  scrolled = /^(select|edit)/.test(pressed) ? document.querySelector(".canvas")?.scrollLeft : 0;
  const typed = [...document.querySelectorAll("#bench textarea")].map((field) => field.value);
  if (new Blob(typed).size > byId("bench")?.dataset.mostBytes) {
    event.preventDefault();
    refuse("A tree is limited to 1 MB of text.");
  }
});
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, () => refuse("The server did not answer. Your text is still here: try again."));
}
document.addEventListener("htmx:afterSettle", settle);
settle();
