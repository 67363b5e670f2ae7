// A worksheet: greys what is cut, turns into a list, and offers a keypad.

export const sheet = document.getElementById("worksheet");
export const inputs = [...sheet.querySelectorAll(".box input")]; // In the order of the work.
const asList = document.getElementById("as-list");
const boxes = inputs.filter((input) => input.type === "text");
const placesOnTree = inputs.map((input) => input.parentNode);
let latestBox = boxes[0];

// A box inside a cut branch is not sent, but keeps its text in case the cut is undone.
export function greyCutBranches() {
  const cuts = [...sheet.querySelectorAll(".cut-mark:checked")].map((mark) => mark.dataset.node);
  for (const input of inputs) {
    const node = input.dataset.node;
    const below = cuts.some((cut) => node.startsWith(`${cut}-`));
    const greyed = below || cuts.includes(node);
    input.disabled = input.type === "checkbox" ? below : greyed;
    for (const part of sheet.querySelectorAll(`:scope > :not(#result) .at-${node}`)) {
      part.classList.toggle("cut", greyed);
    }
  }
}

function showAsList(isListed) {
  sheet.classList.toggle("listed", isListed);
  asList.setAttribute("aria-pressed", isListed);
  inputs.forEach((input, index) => {
    (isListed ? sheet.querySelector(`[data-holds="${input.name}"]`) : placesOnTree[index]).append(input);
  });
  centreTree();
}

function centreTree() {
  for (const one of sheet.querySelectorAll(".canvas")) one.scrollLeft = (one.scrollWidth - one.clientWidth) / 2;
}

function press(key) {
  const { answer, bound, insert, erase, next } = key.dataset;
  if (next !== undefined) {
    const following = boxes.slice(boxes.indexOf(latestBox) + 1).find((box) => !box.disabled);
    return (following ?? sheet.querySelector(".primary")).focus();
  }
  const { selectionStart: start, selectionEnd: end } = latestBox;
  if (insert) latestBox.setRangeText(insert, start, end, "end");
  else if (erase !== undefined) latestBox.setRangeText("", start < end ? start : Math.max(start - 1, 0), end, "end");
  else latestBox.value = answer ?? `${bound} ${latestBox.value.replace(/^[\s≤≥<>=]+/, "")}`;
  latestBox.focus();
  latestBox.dispatchEvent(new Event("input", { bubbles: true }));
}

sheet.addEventListener("change", greyCutBranches);
sheet.addEventListener("focusin", (event) => {
  if (!boxes.includes(event.target)) return;
  latestBox = event.target;
  if (sheet.matches(".touch")) latestBox.scrollIntoView({ block: "nearest" }); // Clear of the keypad.
});
sheet.querySelector(".keypad").addEventListener("mousedown", (event) => event.preventDefault());
for (const key of sheet.querySelectorAll(".keypad button")) key.addEventListener("click", () => press(key));
asList?.addEventListener("click", () => showAsList(!sheet.matches(".listed")));
if (matchMedia("(pointer: coarse)").matches) {
  sheet.classList.add("touch");
  for (const box of boxes) box.inputMode = "none";
}
if (asList && matchMedia("(width < 40rem)").matches) showAsList(true);
greyCutBranches();
centreTree();
