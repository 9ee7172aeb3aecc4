// Zooming and panning the preview. A worker paints it, so that no drawing can freeze the page.

import { byId } from "./dom.js";
import { editor } from "./editor.js";

const ROOM = { side: 28, foot: 44 }; // px kept clear around the page, and more below it
const SLOP = 4; // px that a click may wander
const SCALES = [0.002, 400]; // px for each mm
const STEP = 1.5;

const canvas = byId("paper");
const painter = new Worker("/private/painter.js", { type: "module" });
const surface = canvas.transferControlToOffscreen();
painter.postMessage({ canvas: surface }, [surface]);

const pointers = new Map();
let view = { scale: 1, x: 0, y: 0 }; // a point of the page lies at (x, y) + scale * point
let page = [0, 0, 210, 297];
let stage = null; // what to fit in place of the page, while the machine shows
let isFitted = true;
let pictures = 0;
let scene = null; // the page and its figures, as the last picture had them
let other = null; // has the first say on pointers and keys
let pressed = null; // the pointer that went down, while it may still be a click
const listeners = [];

function changed() {
  for (const listener of listeners) listener();
}

function setView(next) {
  view = { ...next, width: canvas.clientWidth, height: canvas.clientHeight };
  painter.postMessage({ view: { ...view, ratio: devicePixelRatio } });
  changed();
}

function fit() {
  const [left, top, right, bottom] = stage ?? page;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight - ROOM.foot];
  const room = (side) => Math.max(10, side - 2 * Math.min(ROOM.side, side / 25));
  const scale = Math.min(room(width) / (right - left), room(height) / (bottom - top));
  isFitted = true;
  setView({
    scale,
    x: (width - scale * (left + right)) / 2,
    y: (height - scale * (top + bottom)) / 2,
  });
}

const refresh = () => (isFitted ? fit() : setView(view));

function move(dx, dy, zoom = 1, [x, y] = [canvas.clientWidth / 2, canvas.clientHeight / 2]) {
  const scale = Math.min(SCALES[1], Math.max(SCALES[0], view.scale * zoom));
  const by = scale / view.scale;
  isFitted = false;
  setView({ scale, x: x + dx + (view.x - x) * by, y: y + dy + (view.y - y) * by });
}

/** The middle of the fingers that are down, and how far apart they are. */
function grip() {
  const [a, b = a] = pointers.values();
  return {
    at: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
    spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1,
  };
}

canvas.onpointerdown = (event) => {
  if (!pointers.size && other.pointer(event)) return;
  pressed = pointers.size ? null : event;
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
};
canvas.onpointermove = (event) => {
  if (!pointers.has(event.pointerId)) return;
  if (pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) < SLOP) return;
  pressed = null;
  const before = grip();
  pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  const { at, spread } = grip();
  move(at[0] - before.at[0], at[1] - before.at[1], spread / before.spread, before.at);
};
canvas.onpointerup = canvas.onpointercancel = (event) => {
  if (pressed && event.type === "pointerup") other.click(event);
  pressed = null;
  pointers.delete(event.pointerId);
};
canvas.ondblclick = byId("fit").onclick = fit;
byId("zoom-in").onclick = () => move(0, 0, STEP);
byId("zoom-out").onclick = () => move(0, 0, 1 / STEP);

function onWheel(event) {
  event.preventDefault();
  // A pinch on a touchpad comes as a wheel with Ctrl, in smaller steps.
  const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
  move(0, 0, Math.exp(-event.deltaY * rate), [event.offsetX, event.offsetY]);
}
canvas.addEventListener("wheel", onWheel, { passive: false });

canvas.onkeydown = (event) => {
  if (other.key(event)) return;
  const moves = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
  Object.assign(moves, { "+": [0, 0, STEP], "=": [0, 0, STEP], "-": [0, 0, 1 / STEP] });
  if (event.ctrlKey || event.metaKey || !(event.key in moves || event.key === "0")) return;
  event.preventDefault();
  if (event.key === "0") fit();
  else move(...moves[event.key]);
};

new ResizeObserver(refresh).observe(canvas);

function showPicture({ picture, buffer }, quality) {
  // The buffer goes to the painter.
  const own = (figure) => figure && { ...figure, samples: figure.samples?.slice() };
  scene = picture ? { ...picture, layers: null, figures: picture.figures.map(own) } : null;
  if (!picture) return painter.postMessage({ picture: null, heat: null });
  const isNewPage = `${picture.page}` !== `${page.slice(2)}`;
  page = [0, 0, ...picture.page];
  if (isNewPage) fit();
  const note = { number: ++pictures, quality };
  painter.postMessage(
    { picture: { ...picture, note }, ...(quality === "coarse" && { heat: null }) },
    [buffer],
  );
}

editor.on("opened", fit);
editor.on("preview", (answer) => showPicture(answer, "coarse"));
editor.on("draw", (answer) => showPicture(answer, "exact"));

// Says which picture is on the screen, for the tests and the benchmark.
painter.onmessage = ({ data }) => Object.assign(canvas.dataset, data);

export const viewer = {
  get view() {
    return view;
  },
  get scene() {
    return scene;
  },
  get isFitted() {
    return isFitted;
  },
  get isPlaying() {
    return !!stage;
  },

  /** Where a pointer is on the page. */
  placeOf({ x, y }) {
    const { left, top } = canvas.getBoundingClientRect();
    return [(x - left - view.x) / view.scale, (y - top - view.y) / view.scale];
  },

  onChange: (listener) => listeners.push(listener),

  /** `pointer` and `key` say whether they have used an event. `click` is told of one. */
  share(handlers) {
    other = handlers;
  },

  paint: (changes, transfer = []) => painter.postMessage(changes, transfer),

  setStage(box) {
    stage = box;
    refresh();
  },
};
