// Shows how one board became the next, by comparing their pieces.

const SLIDE = 220;
const TURN = 380;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

let shown = document.getElementById("board");

export function animateChange() {
  const [before, after] = [shown, document.getElementById("board")];
  shown = after;
  if (before === after || stillness.matches) return;
  if (before.dataset.flipped !== after.dataset.flipped) return;
  if (Number(after.dataset.ply) > Number(before.dataset.ply)) {
    after.querySelectorAll("[data-from]").forEach(fall);
  }
  const [gone, come] = differences(pieces(before), pieces(after));
  const travels = "travels" in after.dataset;
  for (const piece of come) {
    const old = travels ? nearest(piece, gone) : [...gone].find((each) => apart(each, piece) === 0);
    gone.delete(old);
    if (!old) piece.animate({ opacity: [0, 1] }, SLIDE / 2);
    else if (travels) slide(piece, old);
    else turnOver(piece, old);
  }
  for (const old of gone) fadeOut(old, after);
}

const pieces = (board) => [...board.querySelectorAll("[data-piece]")];
const point = (text) => text.split(" ").map(Number);

function place(piece) {
  const { e, f } = piece.transform.baseVal[0].matrix;
  return [e, f];
}

function apart(one, other) {
  const [[x0, y0], [x1, y1]] = [place(one), place(other)];
  return Math.hypot(x1 - x0, y1 - y0);
}

/** The pieces that only the old board has, and those that only the new one has. */
function differences(before, after) {
  const look = (piece) => `${piece.dataset.piece} ${place(piece)}`;
  const gone = new Set(before);
  const come = after.filter((piece) => !gone.delete([...gone].find((old) => look(old) === look(piece))));
  return [gone, come];
}

function nearest(piece, among) {
  const alike = [...among].filter((old) => old.dataset.piece === piece.dataset.piece);
  return alike.sort((one, other) => apart(one, piece) - apart(other, piece))[0];
}

function fall(piece) {
  const [dx, dy] = point(piece.dataset.from);
  piece.animate(
    { transform: [`translate(${dx}px, ${dy}px)`, "none"] },
    { duration: 13 * Math.sqrt(Math.hypot(dx, dy)), easing: "cubic-bezier(0.4, 0, 0.9, 0.6)" },
  );
}

function slide(piece, old) {
  const [x, y] = place(piece);
  const start = old.dataset.dropped ? point(old.dataset.dropped) : place(old);
  // A move entered step by step has already been seen on its way.
  const entered = "undo" in old.ownerSVGElement.dataset;
  const via = piece.dataset.via && !entered ? piece.dataset.via.split(",").map(point) : [];
  const translate = [start, ...via, [x, y]].map(([px, py]) => `${px - x}px ${py - y}px`);
  piece.animate({ translate }, { duration: SLIDE * (via.length + 1), easing: "ease-out" });
}

function turnOver(piece, old) {
  const face = old.firstElementChild.cloneNode(true);
  piece.firstElementChild.animate({ scale: ["0 1", "0 1", "1 1"] }, TURN);
  piece.append(face);
  face.animate({ scale: ["1 1", "0 1", "0 1"] }, TURN).onfinish = () => face.remove();
}

function fadeOut(old, board) {
  const ghost = old.cloneNode(true);
  for (const name of ["piece", "on"]) delete ghost.dataset[name];
  board.querySelector("[data-piece]")?.parentNode.prepend(ghost);
  ghost.animate({ opacity: [0.8, 0] }, SLIDE * 1.5).onfinish = () => ghost.remove();
}
