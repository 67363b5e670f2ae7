// What is typed into the weights editor stays with the tab until it is saved or discarded.

import { byId } from "./parts.js";

/** `variant` tells apart the forms that one path can show. */
export function keepDraft(form, boxes, variant) {
  const key = `draft ${location.pathname} ${variant}`;
  const { lastSaved, refused } = form.dataset;
  const isChanged = () => refused !== undefined || boxes.some((box) => box.value !== box.defaultValue);
  let staysInTab = false;

  /** A draft that is being sent notes the last save. If there has been another since, it arrived. */
  function store(sentAfter) {
    byId("unsaved").hidden = !isChanged();
    const values = Object.fromEntries(boxes.map((box) => [box.name, box.value]));
    if (isChanged()) sessionStorage.setItem(key, JSON.stringify({ values, sentAfter }));
    else sessionStorage.removeItem(key);
  }

  const draft = JSON.parse(sessionStorage.getItem(key));
  if (draft && refused === undefined && (draft.sentAfter ?? lastSaved) === lastSaved) {
    for (const box of boxes) box.value = draft.values[box.name] ?? box.value;
  }
  store();

  form.addEventListener("input", () => {
    staysInTab = false;
    store();
  });
  form.addEventListener("submit", ({ submitter }) => {
    staysInTab = true;
    if (submitter?.name !== "download") store(lastSaved);
  });
  byId("discard").addEventListener("click", () => sessionStorage.removeItem(key));
  document.addEventListener("click", ({ target }) => (staysInTab = !!target.closest("a[href]:not([target])")));
  // Closing the tab would take the draft with it.
  addEventListener("beforeunload", (event) => isChanged() && !staysInTab && event.preventDefault());
}
