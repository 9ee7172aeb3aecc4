// The worker that paints the preview. Messages change `state`; all lengths in it are mm on the page.
//
// Ink goes onto a sheet of its own, a slice at a time. The last sheet stands in, stretched if need
// be, until the next is ready.

import { Sheet } from "./sheet.js";

const PATIENCE = 150; // ms after which an unfinished sheet is shown as far as it has got
const TANGLE = 25_000; // points; a rough picture of more is inked at half the resolution

const state = { view: null, picture: null, reel: null, moment: null, shots: [], heat: null };
let context;
let shown = null;
let next = null;
let isScheduled = false;

const alarm = new MessageChannel(); // unlike a timer, it lets messages in without a delay
alarm.port1.onmessage = step;

function schedule() {
  if (!isScheduled) alarm.port2.postMessage(null);
  isScheduled = true;
}

self.onmessage = async ({ data }) => {
  context ??= data.canvas.getContext("2d");
  Object.assign(state, data);
  schedule();
  if (data.heat) {
    data.heat.image = await createImageBitmap(new Blob([data.heat.png]));
    schedule();
  }
};

/** The part of the page that a sheet must cover, and its pixels for each mm. */
function coverage(turns) {
  const { scale, x, y, width, height, ratio } = state.view;
  if (!turns)
    return {
      left: -x / scale,
      top: -y / scale,
      width: width / scale,
      height: height / scale,
      density: scale * ratio,
    };
  const [left, top, right, bottom] = state.picture.bounds.map(
    (side, index) => side + (index < 2 ? -5 : 5),
  );
  const density = Math.min(1.5 * scale * ratio, 4096 / Math.max(right - left, bottom - top));
  return { left, top, width: right - left, height: bottom - top, density };
}

function step() {
  isScheduled = false;
  const { view, picture, reel, moment, shots } = state;
  if (!view?.width || !view.height) return;
  if (!picture) {
    shown = next = null;
    context.reset();
    return postMessage({ quality: "none" });
  }
  const isPlaying = reel && moment;
  const [layers, until] = isPlaying ? [reel.layers, moment.turns] : [picture.layers, Infinity];
  const movesPaper = ({ angles, shifts }) => angles.some(Boolean) || shifts.some(Boolean);
  const cover = coverage(isPlaying && shots.some(movesPaper));
  const points = layers.reduce((sum, layer) => sum + layer.points.length / 2, 0);
  if (!isPlaying && picture.note.quality === "coarse" && points > TANGLE) cover.density /= 2;
  // A sheet of the same view that is nearly done is worth finishing, or a drag would show nothing.
  const goesOn = next && !isPlaying && next.covers(cover) && next.age < PATIENCE;
  if (!goesOn && !next?.suits(layers, cover, until)) {
    next = shown?.suits(layers, cover, until) ? shown : new Sheet(layers, cover, picture.note);
  }
  const sheet = next;
  const isDone = sheet.advance(until);
  if (isDone || (sheet.age > PATIENCE && shown?.layers !== layers)) shown = sheet;
  if (isDone) next = null;
  compose(isPlaying);
  if (isDone && !isPlaying) postMessage(sheet.note);
  if (!isDone || sheet.layers !== layers) schedule();
}

function compose(isPlaying) {
  const { view, picture, moment, heat, showsHeat } = state;
  const { canvas } = context;
  const [width, height] = [view.width, view.height].map((side) => Math.round(side * view.ratio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.reset();
  const density = view.scale * view.ratio;
  context.setTransform(density, 0, 0, density, view.x * view.ratio, view.y * view.ratio);

  let [frame, shot] = [moment?.frame, null];
  for (const one of isPlaying ? state.shots : []) {
    if (frame < one.count) shot ??= one;
    else if (!shot) frame -= one.count;
  }
  context.save();
  if (shot) {
    context.translate(shot.shifts[2 * frame], shot.shifts[2 * frame + 1]);
    context.translate(...shot.pivot);
    context.rotate(shot.angles[frame]);
    context.translate(-shot.pivot[0], -shot.pivot[1]);
  }
  // A middle gray, so that dark paper has an edge on a dark desk.
  Object.assign(context, { strokeStyle: "#8a8d9480", lineWidth: 2 / view.scale });
  context.strokeRect(0, 0, ...picture.page);
  context.fillStyle = picture.paper;
  context.fillRect(0, 0, ...picture.page);
  const isHeated = showsHeat && !isPlaying;
  context.globalAlpha = isHeated ? 0.25 : 1;
  shown?.drawOn(context);
  context.globalAlpha = 1;
  if (isHeated && heat?.image) context.drawImage(heat.image, ...heat.corner, ...heat.size);
  context.restore();
  for (const prop of shot?.props ?? []) drawProp(prop, frame);
}

function drawProp({ look, points, sizes, poses }, frame) {
  const { view, reel } = state;
  const { stroke, width, fill, opacity } = reel.looks[look];
  context.save();
  let at = 0;
  if (poses) {
    const [x, y, cos, sin] = poses.subarray(4 * frame);
    context.transform(cos, sin, -sin, cos, x, y);
  } else {
    at = 2 * frame * sizes.length * sizes[0];
  }
  context.beginPath();
  for (const size of sizes) {
    context.moveTo(points[at] + 1e-3, points[at + 1]); // a line of no length would leave no dot
    for (const end = at + 2 * size; at < end; at += 2) context.lineTo(points[at], points[at + 1]);
  }
  if (fill) {
    Object.assign(context, { fillStyle: fill, globalAlpha: opacity });
    context.fill("evenodd");
  }
  const lineWidth = (width * Math.min(view.width, view.height)) / 1000 / view.scale;
  Object.assign(context, {
    strokeStyle: stroke,
    lineWidth,
    globalAlpha: 1,
    lineCap: "round",
    lineJoin: "round",
  });
  context.stroke();
  context.restore();
}
