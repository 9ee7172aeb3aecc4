// Working on the paper: picking a figure, and moving, scaling and turning it by pointer or by key.
//
// A gesture sends all that it has done so far, and the server applies that to the design as it was
// when the gesture began. Places here are mm on the page, with y down.

import { ask, Lane } from "./api.js";
import { byId } from "./dom.js";
import { editor } from "./editor.js";
import { gestures } from "./gestures.js";
import { history } from "./history.js";
import { handles, showOverlay } from "./overlay.js";
import { snapFactor, snapShift, snapTurn } from "./snapping.js";
import { viewer } from "./viewer.js";

const SLOP = 4; // px that a click may wander, or miss its figure by
const PULL = 7; // px within which a place snaps
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const paper = byId("paper");
const knobs = new Lane();
let picked = null; // the index of the figure that shows its handles
let knob = null;
let active = null; // the gesture that is under way, with the scene as it found it

const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
const signed = (number, decimals) => (+number.toFixed(decimals) || 0).toFixed(decimals);

function show() {
  if (active) return;
  showOverlay({ figure: viewer.scene?.figures[picked] ?? null, change: {}, knob });
}

async function findKnob() {
  const signal = knobs.restart();
  if (picked === null || active) return;
  const answer = await ask("handles", { design: history.design, figure: picked }, signal);
  if (!answer || active) return;
  knob = answer.handles?.[0] ?? null;
  show();
}

export function pick(index) {
  if (index === picked) return;
  [picked, knob] = [index, null];
  if (index !== null && index !== history.figure) editor.select(index);
  findKnob();
  show();
}

/** Of the figures whose boxes hold a place, the one whose line is nearest, or else the smallest. */
function figureAt([x, y]) {
  const slop = SLOP / viewer.view.scale;
  let [found, least] = [null, Infinity];
  viewer.scene?.figures.forEach((figure, index) => {
    if (!figure) return;
    const [left, top, right, bottom] = figure.box;
    if (Math.min(x - left, right - x, y - top, bottom - y) < -slop) return;
    const { samples = [] } = figure;
    let far = samples.length ? Infinity : right - left + bottom - top;
    for (let n = 0; n < samples.length; n += 2)
      far = Math.min(far, Math.hypot(samples[n] - x, samples[n + 1] - y));
    // A picked figure is easier to take hold of again, where others cross it.
    if (index === picked) far = far / 2 - slop;
    if (far <= least) [found, least] = [index, far];
  });
  return found;
}

function begin(key) {
  const { scene } = viewer;
  knobs.restart();
  active = { id: gestures.begin(key), key, scene, index: picked, knob, total: [0, 0] };
  active.figure = scene.figures[picked];
}

async function finish() {
  const ended = active;
  if (ended) ended.isOver = true;
  await editor.idle();
  if (active !== ended || !ended?.isOver) return;
  [active, knob] = [null, document.activeElement === handles.knob ? knob : null];
  show();
  findKnob();
}

function place(change, words) {
  const { id, index, scene, figure } = active;
  const fromCenter = ([x, y]) => [x - scene.page[0] / 2, scene.page[1] / 2 - y];
  const { shift = [0, 0], factor = 1, turn = 0 } = change;
  const value = { by: [shift[0], -shift[1]], factor, turn, pivot: fromCenter(figure.pivot) };
  const [x, y] = fromCenter(plus(figure.pivot, shift)).map((side) => signed(side, 1));
  showOverlay({ change: { ...change, words: words ?? `${x}, ${y} mm` } });
  editor.gesture(`figure.${index + 1}`, "place", value, id);
}

function scale(change) {
  const [left, top, right, bottom] = active.figure.box;
  const sides = [right - left, bottom - top].map((side) => (side * change.factor).toFixed(1));
  place(change, `${sides.join(" × ")} mm`);
}

function turn(change) {
  const angle = ((((active.figure.rotation + change.turn) % 360) + 540) % 360) - 180;
  place(change, `${signed(angle, 0)}°`);
}

function moveKnob(knobAt) {
  const { name, origin, factor } = active.knob;
  const [x, y] = [knobAt[0] - origin[0], origin[1] - knobAt[1]];
  const square = factor[0] ** 2 + factor[1] ** 2;
  const inMachine = [x * factor[0] + y * factor[1], y * factor[0] - x * factor[1]];
  showOverlay({ change: { knobAt } });
  const path = `figure.${active.index + 1}.${name}`;
  editor.gesture(
    path,
    "drag",
    inMachine.map((side) => side / square),
    active.id,
  );
}

/** What each handle does when it is dragged `from` a place `to` another, and after so many keys. */
const TOOLS = {
  move: {
    drag: (from, to, reach) => place(snapShift(active.scene, active.index, minus(to, from), reach)),
    keys: (shift) => place({ shift }),
  },
  scale: {
    drag(from, to, reach) {
      const [a, b] = [from, to].map((point) => minus(point, active.figure.pivot));
      const wanted = (a[0] * b[0] + a[1] * b[1]) / (a[0] ** 2 + a[1] ** 2 || 1);
      scale(snapFactor(active.scene, active.index, wanted, reach));
    },
    keys: ([x, y]) => scale({ factor: Math.max(0.02, 1 + (x - y) / 100) }),
  },
  turn: {
    drag(from, to, reach) {
      const [a, b] = [from, to].map((point) => Math.atan2(...minus(point, active.figure.pivot)));
      turn(snapTurn(active.figure.rotation, ((b - a) * 180) / Math.PI, reach > 0));
    },
    keys: ([x, y]) => turn({ turn: (-x - y) % 360 }),
  },
  knob: {
    drag: (from, to) => moveKnob(plus(active.knob.at, minus(to, from))),
    keys: (shift) => moveKnob(plus(active.knob.at, shift)),
  },
};

/** Follows a pointer that has gone down on `element`. Alt turns the snapping off. */
function follow(element, down, name) {
  const [from, listening] = [viewer.placeOf(down), new AbortController()];
  const on = (target, type, listener) =>
    target.addEventListener(type, listener, { signal: listening.signal, capture: true });
  let hasBegun = false;
  const end = (isTakenBack) => {
    listening.abort();
    if (!hasBegun) return;
    if (isTakenBack) editor.takeBack(active.id);
    finish();
  };
  element.setPointerCapture(down.pointerId);
  on(window, "pointermove", (event) => {
    if (event.pointerId !== down.pointerId) return;
    if (!hasBegun) {
      if (Math.hypot(event.x - down.x, event.y - down.y) < SLOP) return;
      if (!viewer.scene?.figures[picked]) return end(false);
      begin(name);
      hasBegun = true;
    }
    TOOLS[name].drag(from, viewer.placeOf(event), event.altKey ? 0 : PULL / viewer.view.scale);
  });
  on(window, "pointerup", () => end(false));
  on(window, "pointercancel", () => end(true));
  on(window, "pointerdown", () => end(true)); // a second finger
  on(window, "keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    end(true);
  });
}

/** Says whether the key was for the picked figure. */
function onKey(event, name) {
  if (!viewer.scene?.figures[picked] || viewer.isPlaying) return false;
  if (event.key === "Escape") {
    pick(null);
    paper.focus();
    return true;
  }
  if (!(event.key in ARROWS) || event.ctrlKey || event.metaKey || event.altKey) return false;
  event.preventDefault();
  if (active?.key === `${name} keys` && gestures.goesOn(active.key)) gestures.at(active.key);
  else begin(`${name} keys`);
  const step = ARROWS[event.key].map((way) => way * (event.shiftKey ? 10 : 1));
  active.total = plus(active.total, step);
  TOOLS[name].keys(active.total);
  clearTimeout(active.timer);
  const own = active;
  own.timer = setTimeout(() => active === own && finish(), gestures.pause);
  return true;
}

const tools = [...handles.corners.map((corner) => [corner, "scale"]), [handles.turn, "turn"]];
for (const [handle, name] of [...tools, [handles.knob, "knob"]]) {
  handle.onpointerdown = (event) => follow(handle, event, name);
  handle.onkeydown = (event) => onKey(event, name);
}

// Zoomed in, and under a finger, a drag pans unless its figure was picked before.
viewer.share({
  pointer(event) {
    const index = viewer.isPlaying ? null : figureAt(viewer.placeOf(event));
    const moves = index === picked || (viewer.isFitted && event.pointerType !== "touch");
    if (index === null || !moves || event.button || event.shiftKey) return false;
    pick(index);
    follow(paper, event, "move");
    return true;
  },
  click: (event) => pick(viewer.isPlaying ? null : figureAt(viewer.placeOf(event))),
  key(event) {
    if (event.key !== "Enter") return onKey(event, "move");
    pick(history.figure);
    return true;
  },
});

paper.addEventListener("pointermove", (event) => {
  if (event.buttons) return;
  const isOver = !viewer.isPlaying && figureAt(viewer.placeOf(event)) !== null;
  paper.classList.toggle("over-figure", isOver);
});

editor.on("form", ({ figure }) => {
  if (picked !== null && !active && !editor.isSelecting()) pick(figure);
});
editor.on("opened", () => pick(null));
editor.on("loading", () => {
  if (active?.key.endsWith("keys")) active = null;
});
editor.on("preview", () => {
  show();
  findKnob();
});
editor.on("draw", show);
