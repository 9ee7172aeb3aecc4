// The inputs for one value. Each maker gives its elements, and how to show a node's value in them.

import { encoded } from "./api.js";
import { chooseFile, iconButton, make, update } from "./dom.js";
import { editor } from "./editor.js";
import { gestures } from "./gestures.js";

const glide = (path, value) => editor.set(path, value, gestures.at(path));
const choose = (path, value) => editor.set(path, value, gestures.begin(path));

/** Esc withdraws a refused value, or else takes back what was just done at a slider or a menu. */
function withEscape(input, now) {
  let before = null; // the last gesture here when the focus came
  input.addEventListener("focus", () => {
    before = gestures.lastAt(now().path);
  });
  input.addEventListener("keydown", ({ key }) => {
    const gesture = gestures.lastAt(now().path);
    if (key !== "Escape") return;
    if (gesture === null || gesture === before) return editor.discard(now().path);
    if (gestures.isDragging(now().path)) endDrag(input);
    gestures.begin(null);
    editor.takeBack(gesture);
  });
  return input;
}

/** A browser lets go of a slider that is disabled. */
function endDrag(slider) {
  slider.disabled = true;
  const release = () => {
    slider.disabled = false;
    slider.focus();
  };
  addEventListener("pointerup", release, { once: true, capture: true });
}

/** Lets the user pick a file for a control, or for a new item of a list. */
export async function pickFileFor(use) {
  const file = await encoded(await chooseFile(use.file.suffixes));
  if (file) editor.useFile(use, file);
}

export function fileButton(now) {
  const button = iconButton("file", "", () => pickFileFor(now()));
  button.show = ({ file, label }) => {
    button.hidden = !file;
    if (file) button.ariaLabel = button.title = `Choose a file for ${label}`;
  };
  return button;
}

/** `now` gives the control's node as it is at the moment. */
function textField(now, id) {
  const field = make("input", { type: "text", id, autocomplete: "off", spellcheck: false });
  // Text that is typed and not yet sent is left alone, and has the undo keys to itself.
  const isTyping = () => field.hasAttribute("data-typing");
  const typed = () => ({ path: now().path, value: field.value.trim() || (now().auto ? null : "") });
  const setTyping = (isSo) => {
    if (isSo || isTyping()) editor.setTyped(isSo ? typed() : null);
    field.toggleAttribute("data-typing", isSo);
  };
  const commit = () => {
    if (!isTyping()) return;
    setTyping(false);
    editor.set(now().path, typed().value);
  };
  field.oninput = () => setTyping(true);
  field.onchange = field.onblur = commit;
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") commit();
    if (key !== "Escape") return;
    setTyping(false);
    editor.discard(now().path);
    field.value = now().value;
  });
  const put = (text) => {
    setTyping(false);
    field.value = text;
  };
  const show = (node, pending) => {
    update(field, { placeholder: node.swept ? "swept" : (node.auto ?? node.hint ?? "") });
    if (!isTyping()) update(field, { value: pending ? (pending.value ?? "") : node.value });
  };
  return { field, put, show };
}

function setOptions(select, options) {
  const key = JSON.stringify(options);
  if (select.dataset.options === key) return;
  select.dataset.options = key;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
}

function number(now, id) {
  const { field, put, show } = textField(now, id);
  const unit = make("span", { "aria-hidden": "true" });
  const slider = withEscape(make("input", { type: "range" }), now);
  slider.oninput = () => {
    put(slider.value);
    glide(now().path, slider.value);
  };
  field.addEventListener("keydown", (event) => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const { at, step } = now();
    const isPlain = field.value && Number.isFinite(+field.value);
    if (!way || (!isPlain && at === null)) return;
    const from = isPlain ? +field.value : step * Math.round(at / step);
    event.preventDefault();
    put(+(from + way * step * (event.shiftKey ? 10 : 1)).toPrecision(12));
    glide(now().path, field.value);
  });
  return {
    elements: [
      ...("min" in now() ? [slider] : []),
      make("span", { className: "number" }, field, unit),
    ],
    show(node, pending) {
      show(node, pending);
      update(unit, { textContent: node.swept ? "" : node.unit });
      field.disabled = !!node.swept;
      slider.classList.toggle("idle", !!(node.swept || node.isReplaced));
      if (node.swept) field.value = "";
      slider.ariaLabel = `${node.label} slider`;
      if (pending || !("min" in node) || gestures.isDragging(node.path)) return;
      const [min, max, step] = [node.min, node.max, node.step].map(String);
      update(slider, { min, max, step, value: `${node.at ?? (node.value ? max : 0)}` });
    },
  };
}

function text(now, id) {
  const { field, put, show } = textField(now, id);
  const examples = withEscape(make("select", { className: "examples" }), now);
  examples.onchange = () => {
    put(examples.value);
    choose(now().path, examples.value || null);
  };
  return {
    elements: [field, examples],
    show(node, pending) {
      show(node, pending);
      examples.hidden = !node.options.length;
      examples.ariaLabel = `${node.label} choices`;
      const automatic = node.auto ? [["", node.auto]] : [];
      setOptions(examples, [...automatic, ...node.options.map((option) => [option, option])]);
      update(examples, { value: field.value });
    },
  };
}

function choice(now, id) {
  const select = withEscape(make("select", { id }), now);
  select.onchange = () => choose(now().path, select.value || null);
  return {
    elements: [select],
    show(node, pending) {
      const values = new Set([...node.options, node.value].filter(Boolean));
      const automatic = ["auto", "none"].includes(node.auto) ? node.auto : `auto: ${node.auto}`;
      setOptions(select, [
        ...(node.auto ? [["", automatic]] : []),
        ...[...values].map((v) => [v, v]),
      ]);
      const value = pending ? (pending.value ?? "") : node.value;
      update(select, { value, disabled: !!node.swept });
    },
  };
}

function flag(now, id) {
  const box = withEscape(make("input", { type: "checkbox", id }), now);
  box.onchange = () => choose(now().path, box.checked);
  return {
    elements: [box],
    show(node, pending) {
      box.checked = (pending ?? node).value;
    },
  };
}

function color(now, id) {
  const { field, put, show } = textField(now, id);
  const well = withEscape(make("input", { type: "color" }), now);
  well.oninput = () => {
    put(well.value);
    glide(now().path, well.value);
  };
  return {
    elements: [well, field],
    show(node, pending) {
      show(node, pending);
      well.ariaLabel = `${node.label} picker`;
      if (!pending) update(well, { value: node.hex });
    },
  };
}

export const FIELDS = { number, text, choice, flag, color };
