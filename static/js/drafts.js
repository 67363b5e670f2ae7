// What is typed into a form and not yet stored by the server, kept until the tab is closed.

const stateOf = (box) => (box.type === "checkbox" ? "checked" : "value");

export function valuesOf(boxes) {
  return Object.fromEntries([...boxes].map((box) => [box.name, box[stateOf(box)]]));
}

export function fill(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const box = form.elements[name];
    if (box) box[stateOf(box)] = value;
  }
}

/** A browser may forbid storage, or have no room left. The form works without. */
export function withStorage(use, kind = "sessionStorage") {
  try {
    return use(window[kind]);
  } catch {
    return null;
  }
}

export function saveDraft(key, boxes) {
  withStorage((storage) => storage.setItem(`draft ${key}`, JSON.stringify(valuesOf(boxes))));
}

export function dropDraft(key) {
  withStorage((storage) => storage.removeItem(`draft ${key}`));
}

/** Whether there was one. */
export function restoreDraft(key, form) {
  const values = withStorage((storage) => JSON.parse(storage.getItem(`draft ${key}`)));
  if (values) fill(form, values);
  return Boolean(values);
}
