// htmx drops an answer with an error status. When that is a page that asks the visitor to wait,
// its words are shown over the page that they are on.

const REFUSALS = [429, 503];
const notice = document.getElementById("too-many");

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!REFUSALS.includes(detail.xhr.status)) return;
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  const sentences = [...page.querySelectorAll("main .card p")].map((each) => each.textContent);
  if (!sentences.length) return; // A proxy's own page.
  detail.isError = false; // Or the page would add that the server has failed.
  notice.textContent = sentences.join(" ");
});

for (const movingOn of ["pointerdown", "keydown"]) {
  document.addEventListener(movingOn, () => (notice.textContent = ""));
}
