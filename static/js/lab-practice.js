// The worksheet: greys what is cut, offers the symbols that keyboards lack, and shows the marked step.

const sheet = document.getElementById("worksheet");
const canvas = sheet.querySelector(".canvas");
const result = document.getElementById("result");
let latestBox = sheet.querySelector(".box input");

// A box inside a cut branch is not sent, but keeps its text in case the cut is undone.
function greyCutBranches() {
  const cuts = [...sheet.querySelectorAll(".cut-mark:checked")].map((mark) => mark.parentNode.dataset.node);
  for (const holder of sheet.querySelectorAll("[data-node]")) {
    const node = holder.dataset.node;
    const input = holder.querySelector("input");
    const below = cuts.some((cut) => node.startsWith(`${cut}-`));
    const greyed = below || cuts.includes(node);
    input.disabled = input.type === "checkbox" ? below : greyed;
    for (const part of canvas.querySelectorAll(`.at-${node}`)) part.classList.toggle("cut", greyed);
  }
}

function write(key) {
  const { answer, bound } = key.dataset;
  latestBox.value = answer ?? `${bound} ${latestBox.value.replace(/^[\s≤≥<>=]+/, "")}`;
  latestBox.focus();
}

function showMarkedStep() {
  sheet.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  const marking = result.firstElementChild;
  const input = sheet.elements[marking.dataset.field];
  marking.scrollIntoView({ block: "nearest" });
  if (!input) return;
  if (!marking.matches(".marking-unfinished")) input.setAttribute("aria-invalid", "true");
  const offset = input.getBoundingClientRect().left - canvas.getBoundingClientRect().left;
  canvas.scrollLeft += offset - canvas.clientWidth / 2;
  // On a phone the keyboard would cover the explanation.
  if (matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
}

sheet.addEventListener("change", greyCutBranches);
sheet.addEventListener("input", (event) => event.target.removeAttribute("aria-invalid"));
sheet.addEventListener("focusin", (event) => {
  if (event.target.matches(".box input")) latestBox = event.target;
});
for (const key of sheet.querySelectorAll("[data-answer], [data-bound]")) {
  key.addEventListener("mousedown", (event) => event.preventDefault());
  key.addEventListener("click", () => write(key));
}
sheet.addEventListener("htmx:afterRequest", (event) => {
  document.getElementById("unsent").hidden = event.detail.successful;
});
result.addEventListener("htmx:afterSettle", showMarkedStep);
greyCutBranches();
canvas.scrollLeft = (canvas.scrollWidth - canvas.clientWidth) / 2;
