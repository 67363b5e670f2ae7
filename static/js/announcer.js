// Tells a screen reader each thing that happens in a game, once. The status line cannot: it
// repeats the last move whenever the rest changes, and is the same for two like moves in a row.

import { byId } from "./parts.js";

const KEPT = 10;

const read = () => ({
  ply: Number(byId("board").dataset.ply),
  move: byId("status").querySelector("span").textContent,
  status: byId("status").querySelector("strong").textContent,
});
let told = read();

/** A quick engine can reply before the page has shown the move that it replies to. */
function unseenMoves() {
  const since = [...byId("moves").querySelectorAll("a")].filter((move) => move.dataset.go > told.ply);
  return since.slice(0, -1).map((move) => `After ${move.textContent},`);
}

function newsOf(now) {
  if (now.ply > told.ply) return [...unseenMoves(), now.move, now.status];
  if (now.ply < told.ply) return ["Taken back.", now.move, now.status];
  return now.status === told.status ? [] : [now.status];
}

export function announceChange() {
  const now = read();
  const news = newsOf(now).filter(Boolean).join(" ");
  told = now;
  if (!news) return;
  const log = byId("announcements");
  log.append(Object.assign(document.createElement("p"), { textContent: news }));
  if (log.children.length > KEPT) log.firstElementChild.remove();
}
