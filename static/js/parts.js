// Asking the server for parts of a page. Each part takes the place of the element with its id.

import { fetchOrExplain } from "./refusals.js";

export const byId = (id) => document.getElementById(id);

/** Resolves to null if the request failed. The visitor has then been told why. */
export async function fetchHtml(url, options) {
  return (await fetchOrExplain(url, options))?.text() ?? null;
}

export function partsOf(html) {
  return [...Object.assign(document.createElement("template"), { innerHTML: html }).content.children];
}
