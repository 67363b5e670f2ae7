// An engine's settings: shows the parts that the server marked for the chosen algorithm.

import { summariseFolded } from "./more-switches.js";

const algorithmOf = (settings) => settings.querySelector(".algorithm select");

function showWhatApplies(settings) {
  const algorithm = algorithmOf(settings).value;
  for (const part of settings.querySelectorAll("[data-under]")) {
    part.hidden = !part.dataset.under.split(" ").includes(algorithm);
  }
  summariseFolded(settings);
}

const showAll = () => document.querySelectorAll(".settings").forEach(showWhatApplies);
showAll();

// A form that comes back refused may be longer than the window.
const error = document.querySelector(".difficulty .errorlist");
error?.parentNode.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
error?.scrollIntoView({ block: "center" });

addEventListener("pageshow", showAll); // Going back restores the fields, and fires no change.
document.addEventListener("htmx:load", showAll);
document.addEventListener("change", ({ target }) => target.closest(".settings") && showAll());

document.addEventListener("click", ({ target }) => {
  const shortcut = target.closest(".settings [data-shortcut]");
  if (!shortcut) return;
  const settings = shortcut.closest(".settings");
  const strongest = shortcut.dataset.shortcut === "strongest";
  for (const box of settings.querySelectorAll(".switch [type=checkbox]:enabled")) {
    box.checked = strongest && "strongest" in box.dataset;
  }
  if (strongest) algorithmOf(settings).value = settings.dataset.strongestAlgorithm;
  algorithmOf(settings).dispatchEvent(new Event("change", { bubbles: true }));
});
