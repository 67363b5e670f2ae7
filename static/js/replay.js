// Steps through a logged game by buttons, arrow keys and the move list.

import { animateChange } from "./motion.js";

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
const page = document.getElementById("replay");
const plies = Number(document.getElementById("status").dataset.plies);
const query = new URLSearchParams(location.search);

// Where the visitor has asked to be. Keys can outrun the server, and none may be lost.
let ply = Number(document.getElementById("board").dataset.ply);

function plyNamed(name) {
  const wanted = { first: 0, previous: ply - 1, next: ply + 1, last: plies }[name] ?? Number(name);
  return Math.max(0, Math.min(wanted, plies));
}

function markControls() {
  for (const control of page.querySelectorAll("[data-go]")) {
    const here = plyNamed(control.dataset.go) === ply;
    control.setAttribute(control.matches("a") ? "aria-current" : "aria-disabled", here);
  }
}

function go(name) {
  if (plyNamed(name) === ply) return;
  ply = plyNamed(name);
  markControls();
  show();
}

function show() {
  query.set("ply", ply);
  history.replaceState(null, "", `?${query}`);
  htmx.ajax("GET", location.href, { source: page, target: page, swap: "none" });
}

page.addEventListener("click", (event) => {
  const control = event.target.closest("[data-go]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(control.dataset.go);
});
document.getElementById("flip")?.addEventListener("click", () => {
  if (query.has("flip")) query.delete("flip");
  else query.set("flip", 1);
  show();
});
document.addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(KEYS[event.key]);
});
page.addEventListener("htmx:afterRequest", animateChange);
markControls();
