// The sheet follows its options. A browser prints the page's address, and the options in it would
// give the key, so they are kept in the history entry instead.

import { byId } from "./parts.js";

const options = byId("options");
let isToPrint = false;
let isCurrent = true; // Whether the latest request had the options as they now stand.

function hideAddress() {
  history.replaceState({ sheet: byId("address")?.href }, "", location.pathname);
}

options.addEventListener("submit", (event) => (isToPrint = event.submitter === byId("print")), { capture: true });
options.addEventListener("input", () => (isCurrent = false));
options.addEventListener("htmx:beforeSend", () => (isCurrent = true));
options.addEventListener("htmx:afterRequest", (event) => {
  if (!event.detail.successful) isToPrint = false;
});
byId("papers").addEventListener("htmx:afterSettle", () => {
  for (const error of options.querySelectorAll(".errorlist")) error.remove();
  for (const box of options.elements) box.removeAttribute("aria-invalid");
  hideAddress();
  if (!isToPrint || !isCurrent) return;
  isToPrint = false;
  print();
});

if (!location.search && history.state?.sheet) location.replace(history.state.sheet);
else hideAddress();
