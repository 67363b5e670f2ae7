// Asking the server for parts of a page. Each part takes the place of the element with its id.

export const NO_ANSWER = "The server did not answer. Try again in a moment.";

export const byId = (id) => document.getElementById(id);

/** Resolves to null if there was no answer, or an error. */
export function fetchHtml(url, options) {
  return fetch(url, options)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
}

export function partsOf(html) {
  return [...Object.assign(document.createElement("template"), { innerHTML: html }).content.children];
}
