// What every page does.

const PATIENCE = 5000; // Milliseconds. The page stays after a download or a stopped load.

// A second click on a slow form would send it again, and drop the first reply with its session.
let sent = new WeakMap();
addEventListener("pageshow", ({ persisted }) => persisted && (sent = new WeakMap()));
document.addEventListener("submit", (event) => {
  const { target: form, timeStamp } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  if (timeStamp - sent.get(form) < PATIENCE) event.preventDefault();
  else sent.set(form, timeStamp);
});

// A button with `data-confirm` asks that question before it acts.
document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A part that is sent again as it stands is left alone, so that it keeps a click in progress.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target.closest("[role=alert]")) return; // A second refusal must be heard again.
  if (detail.target.isEqualNode(detail.fragment.firstElementChild)) detail.shouldSwap = false;
});
