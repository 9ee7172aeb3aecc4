// The design, as the text of a design file, with its undo and redo. All of it outlasts a reload.

import { byId, toast } from "./dom.js";

const KEY = "gearart.studio.1";
const MOST_STEPS = 200;
const MOST_STORED = 1_000_000; // characters of the steps that are kept beside the design

// `waiting` holds values that are typed or sent, and not yet part of the design.
const blank = { design: null, figure: 0, undo: [], redo: [], launch: null, waiting: [] };
const state = { ...blank, showsStarts: true, ...stored() };
let lastGesture = null;
let saving;

function stored() {
  try {
    const found = JSON.parse(localStorage.getItem(KEY));
    return typeof found.design === "string" && found.undo.map && found.redo.map ? found : {};
  } catch {
    return {};
  }
}

function save() {
  clearTimeout(saving);
  saving = null;
  let room = MOST_STORED;
  const fits = ({ design }) => {
    room -= design.length;
    return room > 0;
  };
  const newest = (steps) => steps.toReversed().filter(fits).reverse();
  try {
    localStorage.setItem(
      KEY,
      JSON.stringify({ ...state, undo: newest(state.undo), redo: newest(state.redo) }),
    );
  } catch {
    toast("This browser will not keep your work. Download the design file before you leave.");
  }
}

function changed() {
  byId("undo").disabled = !state.undo.length;
  byId("redo").disabled = !state.redo.length;
  saving ??= setTimeout(save, 200);
}

addEventListener("pagehide", () => saving && save());

export const history = {
  get design() {
    return state.design;
  },
  get figure() {
    return state.figure;
  },
  get showsStarts() {
    return state.showsStarts;
  },

  keep(values) {
    Object.assign(state, values);
    changed();
  },

  /**
   * A source from the command line is opened once for each launch, over the last work.
   * Gives the values that were waiting when the page was left.
   */
  begin({ launch, source, usual }) {
    const isNew = source && launch !== state.launch;
    const waiting = isNew ? [] : state.waiting;
    if (isNew) this.take(source, 0, null, "open");
    if (isNew && !state.undo.length) state.showsStarts = false;
    this.keep({ design: state.design ?? usual, launch, waiting: [] });
    return waiting;
  },

  /** Changes of one `gesture`, such as a drag, are undone together. `note` is for `earlier`. */
  take(design, figure, gesture = null, note = undefined) {
    if (state.design !== null && design !== state.design) {
      if (gesture === null || gesture !== lastGesture) {
        state.undo = [
          ...state.undo.slice(-MOST_STEPS),
          { design: state.design, figure: state.figure, note },
        ];
      }
      state.redo = [];
      lastGesture = gesture;
    }
    this.amend(design, figure);
  },

  /** The design as it was when a gesture began. */
  before: (gesture) => (gesture === lastGesture ? state.undo.at(-1).design : state.design),

  /** This design as it was before the last step with that note, if there was one. */
  earlier(note) {
    const step = state.undo.findLast((one) => [note, "open"].includes(one.note));
    return step?.note === note ? step.design : undefined;
  },

  /** Undoes a gesture that was the last step, and leaves nothing to redo. */
  takeBack(gesture) {
    if (gesture !== lastGesture) return;
    const step = state.undo.pop();
    lastGesture = null;
    this.amend(step.design, step.figure);
  },

  /** The same step, in other words or with another figure selected. */
  amend(design, figure) {
    Object.assign(state, { design, figure });
    changed();
  },

  /** `way` is "undo" or "redo". Says whether there was a step to take. */
  travel(way) {
    const step = state[way].pop();
    if (!step) return false;
    state[way === "undo" ? "redo" : "undo"].push({
      ...step,
      design: state.design,
      figure: state.figure,
    });
    lastGesture = null;
    this.amend(step.design, step.figure);
    return true;
  },
};
