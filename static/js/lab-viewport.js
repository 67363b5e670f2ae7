// Pan and zoom for a drawn tree, by moving its viewBox.

const READING_SCALE = 0.8;
const MAX_FITTED = 1.5;
const DRAG_PIXELS = 5;

const placeOf = (node) => node.getAttribute("transform").match(/-?\d+/g).map(Number);

export class Viewport {
  #pointers = new Map();
  #across = new Map(); // Each node's x in the last drawing, by its key.
  #dragged = 0;
  #handled = false; // Once the visitor has zoomed, the scale is theirs.

  // A tree is shown whole if that takes a scale of at least `leastScale`.
  constructor(element, onNode, leastScale = 0.68) {
    this.element = element;
    this.leastScale = leastScale;
    this.x = this.y = 0;
    this.scale = 1;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    for (const name of ["pointerup", "pointercancel"]) {
      addEventListener(name, (event) => this.#pointers.delete(event.pointerId));
    }
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    element.addEventListener("click", ({ target }) => {
      const zoom = target.closest("[data-zoom]");
      const node = target.closest("[data-key]");
      if (zoom) this.zoom(zoom.dataset.zoom);
      else if (node && this.#dragged < DRAG_PIXELS) onNode(node.dataset.key);
    });
    this.reset();
    new ResizeObserver(() => {
      if (this.width !== element.clientWidth || this.height !== element.clientHeight) this.reset();
    }).observe(element);
  }

  reset() {
    this.#handled = false;
    this.#across.clear();
    // Kept, since asking the element after a change would lay the whole tree out once more.
    this.width = this.element.clientWidth;
    this.height = this.element.clientHeight;
    this.refresh();
    this.element.classList.add("placed");
  }

  // Take up a new drawing. What was on the way to the current node stays where it was.
  refresh() {
    const before = this.#across;
    this.svg = this.element.querySelector("svg.lab-tree");
    const keyed = [...this.svg.querySelectorAll("[data-key]")];
    this.#across = new Map(keyed.map((node) => [node.getAttribute("data-key"), placeOf(node)[0]]));
    const current = this.svg.querySelector(".node.current") ?? this.svg.querySelector(".node");
    if (!this.#handled && this.#fitting >= this.leastScale) return this.#fit();
    if (before.size && (this.#handled || this.scale === READING_SCALE)) {
      const kept = [...this.svg.querySelectorAll(".node:is(.path, .current)")].reverse();
      const key = kept.map((node) => node.dataset.key).find((one) => before.has(one));
      if (key) this.x += this.#across.get(key) - before.get(key);
    } else {
      this.scale = READING_SCALE;
      this.#centre(placeOf(current)[0]);
      this.y = 0;
    }
    this.#reveal(placeOf(current));
  }

  zoom(how) {
    this.#handled = true;
    if (how === "fit") return this.#fit();
    this.#zoomAt(how === "in" ? 1.3 : 1 / 1.3, this.width / 2, this.height / 2);
  }

  get #size() {
    return ["width", "height"].map((name) => Number(this.svg.getAttribute(name)));
  }

  get #fitting() {
    const [width, height] = this.#size;
    return Math.min(this.width / width, this.height / height, MAX_FITTED);
  }

  #fit() {
    const [width, height] = this.#size;
    this.scale = this.#fitting;
    this.x = (width - this.width / this.scale) / 2;
    this.y = Math.max(-20, (height - this.height / this.scale) / 2);
    this.#show();
  }

  // As near the middle as can be without leaving a side empty, bar room for the buttons.
  #centre(x) {
    const width = this.width / this.scale;
    const margin = Math.min(width / 2, 180);
    const [leftmost, rightmost] = [-margin, this.#size[0] + margin - width];
    this.x = x - width / 2;
    if (leftmost < rightmost) this.x = Math.min(Math.max(this.x, leftmost), rightmost);
  }

  #reveal([x, y]) {
    const width = this.width / this.scale;
    const height = this.height / this.scale;
    if (x < this.x + 70 || x > this.x + width - 70) this.#centre(x);
    const lowest = Math.max(this.#size[1] - height, 0);
    if (y < this.y + 40 || y > this.y + height - 170) this.y = Math.min(Math.max(y - height + 190, 0), lowest);
    this.#show();
  }

  #zoomAt(factor, left, top) {
    const scale = Math.min(Math.max(this.scale * factor, Math.min(this.#fitting, 0.3)), 4);
    this.x += left / this.scale - left / scale;
    this.y += top / this.scale - top / scale;
    this.scale = scale;
    this.#handled = true;
    this.#show();
  }

  #show() {
    const box = [this.x, this.y, this.width / this.scale, this.height / this.scale];
    if (box.every(Number.isFinite)) this.svg.setAttribute("viewBox", box.join(" "));
  }

  #press(event) {
    if (event.button || !event.target.closest("svg.lab-tree")) return;
    this.#pointers.set(event.pointerId, event);
    this.#dragged = 0;
  }

  #move(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    this.#pointers.set(event.pointerId, event);
    const [dx, dy] = [event.clientX - before.clientX, event.clientY - before.clientY];
    this.#dragged += Math.hypot(dx, dy);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      const apart = (pointer) => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY);
      const { left, top } = this.element.getBoundingClientRect();
      return this.#zoomAt(apart(event) / (apart(before) || 1), other.clientX - left, other.clientY - top);
    }
    this.x -= dx / this.scale;
    this.y -= dy / this.scale;
    this.#show();
  }

  // A plain turn of the wheel is left to the page, which must still scroll.
  #wheel(event) {
    const { left, top } = this.element.getBoundingClientRect();
    if (event.ctrlKey || event.metaKey) {
      const turn = Math.max(-30, Math.min(event.deltaY, 30));
      this.#zoomAt(Math.exp(-turn / 120), event.clientX - left, event.clientY - top);
    } else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      this.x += event.deltaX / this.scale;
      this.#show();
    } else return;
    event.preventDefault();
  }
}
