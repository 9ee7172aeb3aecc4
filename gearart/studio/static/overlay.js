// What is shown over the paper: the picked figure's box and handles, guides, and the heaviest spot.

import { byId, make, makeSvg } from "./dom.js";
import { viewer } from "./viewer.js";

const STALK = 24; // px from the box to the handle that turns it; a pen starts at the top
const EDGE = 10; // px that a handle keeps from the preview's edge
const CORNERS = ["top left", "top right", "bottom right", "bottom left"];

const [marks, readout] = [byId("marks"), byId("readout")];
const handle = (className, ariaLabel) =>
  byId("overlay").appendChild(make("button", { className, ariaLabel, title: ariaLabel }));

export const handles = {
  corners: CORNERS.map((corner, n) => handle(`corner c${n % 2}`, `Scale from the ${corner}`)),
  turn: handle("turn", "Turn the figure"),
  knob: handle("knob", "Pen hole"),
};

/** `figure` and `knob` are as the server gave them, and `change` is what a gesture has added. */
const state = { figure: null, change: {}, knob: null, spot: null };

const toScreen = ([x, y]) => {
  const { view } = viewer;
  return [view.x + view.scale * x, view.y + view.scale * y];
};

function put(button, place) {
  button.hidden = !place;
  if (!place) return;
  const { width, height } = viewer.view;
  const within = (at, side) => Math.min(Math.max(at, EDGE), side - EDGE);
  button.style.translate = `${within(place[0], width)}px ${within(place[1], height)}px`;
}

const line = (name, points) => makeSvg("polyline", { class: name, points: points.join(" ") });

function changed([x, y], { pivot }, { shift = [0, 0], factor = 1, turn = 0 }) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => factor * part((-turn * Math.PI) / 180));
  const [dx, dy] = [x - pivot[0], y - pivot[1]];
  return [pivot[0] + shift[0] + cos * dx - sin * dy, pivot[1] + shift[1] + sin * dx + cos * dy];
}

function frame(figure, change) {
  const [left, top, right, bottom] = figure.box;
  const place = (x, y) => toScreen(changed([x, y], figure, change));
  const corners = [place(left, top), place(right, top), place(right, bottom), place(left, bottom)];
  const [foot, tip] = [0, STALK / viewer.view.scale / (change.factor ?? 1)].map((out) =>
    place(right + out, (top + bottom) / 2),
  );
  const [x, y] = place(...figure.pivot);
  const cross = makeSvg("path", { class: "box", d: `M${x - 5} ${y}h10M${x} ${y - 5}v10` });
  return {
    corners,
    tip,
    shapes: [line("box", [...corners, corners[0]]), line("box", [foot, tip]), cross],
  };
}

function guide([axis, place]) {
  const at = toScreen([place, place])[axis];
  const d = axis ? `M0 ${at}H${viewer.view.width}` : `M${at} 0V${viewer.view.height}`;
  return makeSvg("path", { class: "guide", d });
}

/** The first is the outline of what the knob is on. */
function wheelLine(floats, index) {
  const points = Array.from({ length: floats.length / 2 }, (_, n) => floats.subarray(2 * n));
  return line(index ? "wheel" : "wheel body", points.map(toScreen));
}

function draw() {
  const isShown = viewer.scene && !viewer.isPlaying;
  const { figure, change, knob, spot } = isShown ? state : { change: {} };
  const { corners, tip, shapes = [] } = figure ? frame(figure, change) : {};
  const showsKnob = figure && knob && !(change.shift || change.factor || "turn" in change);
  handles.corners.forEach((button, n) => {
    put(button, corners?.[n]);
  });
  put(handles.turn, tip);
  put(handles.knob, showsKnob && toScreen(change.knobAt ?? knob.at));
  if (showsKnob) {
    handles.knob.ariaLabel = handles.knob.title = knob.label;
    shapes.push(...knob.guides.map(wheelLine));
  }
  if (spot) {
    const [cx, cy] = toScreen(spot);
    shapes.push(makeSvg("circle", { class: "spot", cx, cy, r: 13 }));
  }
  if (shapes.length || marks.firstChild)
    marks.replaceChildren(...(change.guides ?? []).map(guide), ...shapes);
  if (readout.textContent !== (change.words ?? "")) readout.textContent = change.words ?? "";
}

export function showOverlay(changes) {
  Object.assign(state, changes);
  draw();
}

viewer.onChange(draw);
