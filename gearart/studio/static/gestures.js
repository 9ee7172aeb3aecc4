// Tells which inputs belong together, such as those of one drag. Each gesture is one step to undo.

const PAUSE = 700; // ms; inputs at one control with less between them are one gesture

let last = { id: 0, key: null, at: 0 };
let isHeld = false;

addEventListener(
  "pointerdown",
  () => {
    last.at = -Infinity;
    isHeld = true;
  },
  true,
);
for (const event of ["pointerup", "pointercancel"]) {
  addEventListener(event, () => (isHeld = false), true);
}

export const gestures = {
  pause: PAUSE,

  /** The gesture of an input at the control with this key. */
  at(key) {
    if (!this.goesOn(key)) return this.begin(key);
    last.at = performance.now();
    return last.id;
  },

  begin(key) {
    last = { id: last.id + 1, key, at: performance.now() };
    return last.id;
  },

  goesOn: (key) =>
    last.key === key && (isHeld ? last.at > -Infinity : performance.now() - last.at < PAUSE),

  isDragging: (key) => isHeld && gestures.goesOn(key),

  /** The last gesture, if it was at that control. */
  lastAt: (key) => (last.key === key ? last.id : null),
};
