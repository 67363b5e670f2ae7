import { Viewport } from "./lab-viewport.js";

for (const element of document.querySelectorAll(".viewport")) {
  new Viewport(element, (node) => location.assign(`${element.dataset.url}&step=${node}-leave&finished=1`));
}
