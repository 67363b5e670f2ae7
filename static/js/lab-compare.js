import { Viewport } from "./lab-viewport.js";

for (const element of document.querySelectorAll(".viewport")) {
  const open = (node) => location.assign(`${element.dataset.url}&step=${node}-leave&finished=1`);
  new Viewport(element, open, 0.45);
}
