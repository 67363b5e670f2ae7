// A student's exercise: sends its draft as it is typed. What the server has yet to take stays in
// this browser, beyond a closed tab or an ended session, and is sent when the page is next opened.

import { fill, valuesOf, withStorage } from "./drafts.js";
import { byId } from "./parts.js";
import { greyCutBranches, inputs, sheet } from "./worksheet.js";

const PAUSE = 700; // Milliseconds, as is the next.
const RETRY = 5000;
const key = `homework ${sheet.dataset.user} ${sheet.elements.work.value}`;
const inBrowser = (use) => withStorage(use, "localStorage");
let changes = 0;
let saved = 0;
let timer;

function say(words) {
  byId("draft-state").textContent = words;
}

async function send() {
  clearTimeout(timer);
  if (saved === changes) return;
  const sending = changes;
  const body = new FormData(sheet);
  body.set("draft", "");
  const answer = await fetch(sheet.getAttribute("action"), { method: "POST", body, keepalive: true }).catch(() => null);
  if (answer?.status === 204) return settle(sending);
  if (answer?.status === 409) return say("Draft not saved: this tree is no longer open. Reload the page.");
  const cause = [403, 404].includes(answer?.status) ? "you may be signed out. Sign in again, in another tab" : "the server did not take it";
  say(`Draft not saved: ${cause}. This browser keeps it, and tries again.`);
  timer = setTimeout(send, RETRY);
}

function settle(sent) {
  saved = Math.max(saved, sent);
  if (saved < changes) return;
  inBrowser((storage) => storage.removeItem(key));
  say("Draft saved.");
}

function changed() {
  changes += 1;
  inBrowser((storage) => storage.setItem(key, JSON.stringify({ time: Date.now(), values: valuesOf(inputs) })));
  say("Saving the draft…");
  clearTimeout(timer);
  timer = setTimeout(send, PAUSE);
}

sheet.addEventListener("input", changed);
addEventListener("pagehide", send);
// Enter would spend a try.
sheet.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && inputs.includes(event.target)) event.preventDefault();
});
byId("result").addEventListener("htmx:afterSettle", () => byId("result").scrollIntoView({ block: "nearest" }));

const unsent = inBrowser((storage) => JSON.parse(storage.getItem(key)));
if (unsent && !(unsent.time < Date.parse(sheet.dataset.drafted))) {
  fill(sheet, unsent.values);
  greyCutBranches();
  changed();
}
