// The board's pointer, keys and motion. It knows no rules: the server marks each legal move.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const board = () => document.getElementById("board");
const targets = () => [...board().querySelectorAll("[data-target]")];

/** Calls `play(move)` when a move is chosen. Returns what to call after the board is swapped. */
export function takeMoves(stage, play) {
  let cursor = null; // The name of the one target that Tab reaches.
  let focused = false;

  function placeCursor() {
    const all = targets();
    const at = all.find((each) => each.dataset.target === cursor) ?? all[all.length >> 1];
    for (const each of all) each.setAttribute("tabindex", each === at ? 0 : -1);
    return at;
  }

  // On the visitor's turn, a target with no move is tried by its name: the server says why not.
  function choose(target) {
    if (target && board().querySelector("[data-move]")) {
      play(target.dataset.move ?? target.dataset.target);
    }
  }

  stage.addEventListener("click", (event) => choose(event.target.closest("[data-target]")));
  stage.addEventListener("focusin", (event) => {
    cursor = event.target.dataset.target;
    placeCursor();
  });
  stage.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in DIRECTIONS) neighbour(event.target, DIRECTIONS[event.key])?.focus();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) choose(event.target);
    event.preventDefault();
  });
  stage.addEventListener("htmx:oobBeforeSwap", (event) => {
    if (event.target === board()) focused = board().contains(document.activeElement);
  });

  placeCursor();
  return () => {
    const at = placeCursor();
    if (focused) at.focus({ preventScroll: true });
  };
}

/** The nearest target in that direction on the screen, favouring those in line. */
function neighbour(from, [dx, dy]) {
  const [x0, y0] = centre(from);
  let best = null;
  let shortest = Infinity;
  for (const target of targets()) {
    const [x, y] = centre(target);
    const along = (x - x0) * dx + (y - y0) * dy;
    const across = Math.abs((x - x0) * dy + (y - y0) * dx);
    if (along > 1 && along + 2 * across < shortest) [best, shortest] = [target, along + 2 * across];
  }
  return best;
}

function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

let plyShown = Number(board().dataset.ply);

/** Brings in the piece that has just moved, if the game went forward. */
export function animateMove() {
  const ply = Number(board().dataset.ply);
  const forward = ply > plyShown;
  plyShown = ply;
  if (!forward || stillness.matches) return;
  for (const piece of board().querySelectorAll("[data-from]")) {
    const [dx, dy] = piece.dataset.from.split(" ").map(Number);
    piece.animate(
      { transform: [`translate(${dx}px, ${dy}px)`, "none"] },
      { duration: 13 * Math.sqrt(Math.hypot(dx, dy)), easing: "cubic-bezier(0.4, 0, 0.9, 0.6)" },
    );
  }
}
