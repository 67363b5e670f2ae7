// htmx drops an answer with an error status. One that asks the visitor to wait must be seen.

const notice = document.getElementById("too-many");

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isText = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  if (detail.xhr.status !== 429 || !isText) return;
  detail.isError = false; // Or the page would add that the server has failed.
  notice.textContent = detail.xhr.responseText;
});

for (const movingOn of ["pointerdown", "keydown"]) {
  document.addEventListener(movingOn, () => (notice.textContent = ""));
}
