// Carrying a piece with the mouse or a finger.

const SLACK = 5; // Pixels that a click may wander before it is a drag.

const board = () => document.getElementById("board");

/** Calls `lift(origin)` as a drag begins, and `drop(target)`, which says if the piece may stay. */
export function allowDragging(stage, { lift, drop }) {
  let held = null;
  let dragged = false;

  stage.addEventListener("pointerdown", (event) => {
    const origin = event.target.closest("#board:not([aria-busy]) [data-leads]");
    dragged = false;
    if (origin && event.button === 0 && event.isPrimary) held = { origin, down: event };
  });
  document.addEventListener("pointermove", (event) => {
    if (held?.down.pointerId !== event.pointerId || !held.origin.isConnected) return;
    if (!dragged) {
      if (Math.hypot(event.x - held.down.x, event.y - held.down.y) < SLACK) return;
      dragged = true;
      lift(held.origin);
      held.piece = pickUp(held.origin);
    }
    carry(held.piece, event);
  });
  document.addEventListener("pointerup", (event) => {
    if (held?.piece?.isConnected) {
      const target = document.elementFromPoint(event.x, event.y)?.closest("[data-target]");
      if (!drop(target)) putBack();
    }
    held = null;
    setTimeout(() => (dragged = false));
  });
  document.addEventListener("pointercancel", () => {
    held = null;
    putBack();
  });
  // A finger on a piece carries it; anywhere else it scrolls the page.
  stage.addEventListener("touchmove", (event) => held && event.preventDefault(), { passive: false });
  stage.addEventListener("click", (event) => dragged && event.stopPropagation(), { capture: true });
}

export function putBack() {
  for (const piece of board().querySelectorAll(".carried")) {
    piece.classList.remove("carried");
    piece.style.translate = "";
    delete piece.dataset.dropped;
  }
}

function pickUp(origin) {
  const piece = [...board().querySelectorAll(`[data-on="${origin.dataset.target}"]`)].at(-1);
  piece.classList.add("carried");
  piece.parentNode.append(piece); // Above the others.
  return piece;
}

function carry(piece, event) {
  const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(board().getScreenCTM().inverse());
  const { e, f } = piece.transform.baseVal[0].matrix;
  piece.style.translate = `${x - e}px ${y - f}px`;
  piece.dataset.dropped = `${x} ${y}`;
}
