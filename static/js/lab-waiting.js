// Each answer to the waiting page makes it ask again. This does so when no answer came.

const RETRY = 2000; // Milliseconds, and up to as many again, so that a class does not ask as one.

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id !== "page-wait" || detail.xhr.status === 200) return;
  target.firstElementChild.textContent = "Trying again…";
  setTimeout(() => htmx.trigger(target, "again"), RETRY * (1 + Math.random()));
});
