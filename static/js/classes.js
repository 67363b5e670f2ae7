// A class's pages: times in the reader's own zone, copying the link, and printing.

import { copy } from "./clipboard.js";
import { byId } from "./parts.js";

const format = new Intl.DateTimeFormat("en-GB", {
  weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
});
const zone = format.resolvedOptions().timeZone;

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) time.textContent = format.format(new Date(time.dateTime));
}

showLocalTimes();
document.addEventListener("htmx:afterSettle", showLocalTimes);

for (const field of document.getElementsByName("zone")) field.value = zone;
for (const name of document.querySelectorAll("[data-zone]")) name.textContent = zone.replaceAll("_", " ");
for (const box of document.querySelectorAll("[data-instant]")) {
  const instant = new Date(box.dataset.instant);
  if (box.value === box.defaultValue) box.value = new Date(instant - instant.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

byId("class-link")?.addEventListener("focus", ({ target }) => target.select());
byId("copy-link")?.addEventListener("click", async ({ target }) => {
  await copy(byId("class-link").value);
  target.textContent = "Copied";
});
byId("print")?.addEventListener("click", () => print());
