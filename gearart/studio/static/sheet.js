// Layers of lines as they are inked onto a bitmap, at their true widths.

const SLICE = 20; // ms of inking before messages get their turn
// A browser draws a line of under a pixel many times faster, so a rough picture's are thinned.
const THINNED = 1.6; // pixels
const RUN = 128; // points in one path; a long one that crosses itself is slow to fill

export class Sheet {
  #cover;
  #context;
  #started = performance.now();
  #reached = -Infinity;
  // How far the ink has got: the layer, its line, that line's first point, and the point.
  #layer = 0;
  #line = 0;
  #first = 0;
  #point = 0;
  // The stretch that is under way. Inked again for each frame, it would come out too dark.
  #tip = null;

  constructor(layers, cover, note) {
    const { left, top, width, height, density } = cover;
    Object.assign(this, { layers, note });
    this.#cover = cover;
    const canvas = new OffscreenCanvas(
      Math.round(width * density) || 1,
      Math.round(height * density) || 1,
    );
    this.#context = canvas.getContext("2d", { willReadFrequently: true });
    this.#context.setTransform(density, 0, 0, density, -left * density, -top * density);
    Object.assign(this.#context, { lineCap: "round", lineJoin: "round" });
  }

  get age() {
    return performance.now() - this.#started;
  }

  covers(cover) {
    return Object.keys(cover).every((key) => cover[key] === this.#cover[key]);
  }

  /** Whether it can go on to show these layers up to a time. */
  suits(layers, cover, until) {
    return layers === this.layers && this.covers(cover) && until >= this.#reached;
  }

  /** Inks one slice, and says whether that has brought it to `until`. */
  advance(until) {
    const deadline = performance.now() + SLICE;
    this.#reached = until;
    this.#tip = null;
    for (let runs = 1; this.#layer < this.layers.length; runs++) {
      if (!this.#inkRun(until)) return true;
      if (runs % 16) continue;
      this.#context.getImageData(0, 0, 1, 1); // or the work would only be queued
      if (performance.now() > deadline) return false;
    }
    return true;
  }

  /** Says whether there may be more to ink before `until`. */
  #inkRun(until) {
    const { color, width, points, sizes, times } = this.layers[this.#layer];
    const context = this.#context;
    const last = this.#first + sizes[this.#line] - 1;
    const end = Math.min(last, this.#point + RUN);
    let at = this.#point;
    if (times?.[at] > until) return false;
    const pixels = width * this.#cover.density;
    const isThinned = !times && this.note.quality === "coarse" && pixels < THINNED;
    const lineWidth = isThinned ? Math.min(pixels, 0.999) / this.#cover.density : width;
    Object.assign(context, { strokeStyle: color, lineWidth });
    context.beginPath();
    context.moveTo(points[2 * at], points[2 * at + 1]);
    while (at < end && !(times?.[at + 1] > until))
      context.lineTo(points[2 * ++at], points[2 * at + 1]);
    if (at < end) {
      const share = (until - times[at]) / (times[at + 1] - times[at]);
      const [x, y, toX, toY] = points.subarray(2 * at);
      this.#tip = {
        color,
        width,
        from: [x, y],
        to: [x + share * (toX - x), y + share * (toY - y)],
      };
    }
    context.stroke();
    this.#point = at;
    if (at < last) return at === end;
    this.#first = this.#point = last + 1;
    if (++this.#line === sizes.length) {
      this.#layer++;
      this.#line = this.#first = this.#point = 0;
    }
    return true;
  }

  drawOn(context) {
    const { left, top, density } = this.#cover;
    const { canvas } = this.#context;
    context.drawImage(canvas, left, top, canvas.width / density, canvas.height / density);
    if (!this.#tip) return;
    const { color, width, from, to } = this.#tip;
    Object.assign(context, { strokeStyle: color, lineWidth: width, lineCap: "round" });
    context.beginPath();
    context.moveTo(...from);
    context.lineTo(...to);
    context.stroke();
  }
}
