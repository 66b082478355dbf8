// Lens is the part of the map in view. Drag, wheel, pinch and buttons move it, or it follows a tank.

const maxZoom = 6;
const followZoom = 3;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Lens {
  subject = null; // the id of the tank that it follows
  x = 0.5; // the middle of the view, in shares of the map
  z = 0.5;
  zoom = 1;
  #goal = { x: 0.5, z: 0.5, zoom: 1 };
  #pointers = new Map();
  #canvas;

  constructor(canvas) {
    this.#canvas = canvas;
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(event.deltaY < 0 ? 1.15 : 1 / 1.15, event);
    }, { passive: false });
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
    });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
  }

  // span is the map's width on screen, in CSS pixels.
  get span() {
    return this.zoom * Math.min(this.#canvas.clientWidth, this.#canvas.clientHeight);
  }

  follow(id) {
    this.subject = id;
    this.#goal.zoom = Math.max(this.#goal.zoom, followZoom);
  }

  showAll() {
    this.subject = null;
    this.#goal = { x: 0.5, z: 0.5, zoom: 1 };
  }

  // zoomBy keeps the place under a pointer still, if it is given one.
  zoomBy(factor, pointer) {
    const goal = this.#goal;
    const zoom = clamp(goal.zoom * factor, 1, maxZoom);
    if (pointer) {
      const box = this.#canvas.getBoundingClientRect();
      const shift = (1 / goal.zoom - 1 / zoom) / Math.min(box.width, box.height);
      goal.x += (pointer.clientX - box.x - box.width / 2) * shift;
      goal.z += (pointer.clientY - box.y - box.height / 2) * shift;
    }
    goal.zoom = zoom;
  }

  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      const gap = (pointer) => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) || 1;
      this.zoomBy(gap(event) / gap(last), other);
      return;
    }
    this.subject = null;
    this.#goal.x -= (event.clientX - last.clientX) / this.span;
    this.#goal.z -= (event.clientY - last.clientY) / this.span;
  }

  // advance eases toward where the lens should be. The subject's place is in shares of the map.
  advance(seconds, subjectPlace) {
    const goal = Object.assign(this.#goal, subjectPlace);
    const reach = Math.min(goal.zoom - 1, 1) / 2; // the whole map stays in the middle
    goal.x = clamp(goal.x, 0.5 - reach, 0.5 + reach);
    goal.z = clamp(goal.z, 0.5 - reach, 0.5 + reach);
    const share = 1 - Math.exp(-seconds * (this.subject ? 6 : 18));
    for (const key of ["x", "z", "zoom"]) this[key] += (goal[key] - this[key]) * share;
    this.#canvas.classList.toggle("zoomed", goal.zoom > 1);
  }
}
