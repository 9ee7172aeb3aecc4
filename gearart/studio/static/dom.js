// Making elements. Text always goes in as text, never as markup.

const ICONS = {
  undo: "M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H8",
  redo: "m13 4 4 4-4 4m4-4H8a4.5 4.5 0 0 0 0 9h4",
  play: "M6 4v12l10-6z",
  pause: "M7 4v12m6-12v12",
  stop: "M5 5h10v10H5z",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  copy: "M7 7h10v10H7zM3 13V3h10",
  up: "M10 16V4M5 9l5-5 5 5",
  down: "M10 4v12m-5-5 5 5 5-5",
  file: "M3 15V5h5l2 2h7v8z",
  remove: "m5 5 10 10m0-10L5 15",
};

export const byId = (id) => document.getElementById(id);

/** Names with a hyphen, and `role`, are attributes. The rest are properties. */
export function make(tag, settings = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(settings)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.filter(Boolean));
  return element;
}

export function makeSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Gives the file that the user picks. If they pick none, it never settles. */
export function chooseFile(suffixes) {
  const input = Object.assign(byId("chooser"), { accept: suffixes.join(), value: "" });
  return new Promise((resolve) => {
    input.onchange = () => resolve(input.files[0]);
    input.click();
  });
}

export function setIcon(button, name) {
  const svg = makeSvg("svg", { viewBox: "0 0 20 20", "aria-hidden": true });
  svg.append(makeSvg("path", { d: ICONS[name] }));
  button.dataset.icon = name;
  button.replaceChildren(svg);
  return button;
}

export const iconButton = (name, label, onclick) =>
  setIcon(make("button", { type: "button", title: label, "aria-label": label, onclick }), name);

/** Sets the properties that differ. Setting one to what it is would still cost a new layout. */
export function update(element, properties) {
  for (const [name, value] of Object.entries(properties))
    if (element[name] !== value) element[name] = value;
}

export function swatch(color) {
  const dot = make("span", { className: "swatch" });
  dot.style.background = color;
  return dot;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capital(text) + (/[.?]$/.test(text) ? "" : ".");

let fading;

/** A passing message, over any dialog. With no `seconds`, it stays until the next. */
export function toast(text, seconds = 4 + text.length / 20) {
  const message = byId("toast");
  message.togglePopover(false); // what opens last is on top
  message.togglePopover(!!text);
  message.textContent = text;
  clearTimeout(fading);
  if (seconds && text) fading = setTimeout(() => toast(""), 1000 * seconds);
}

const PATIENCE = 350; // ms
let tasks = 0;

/** Shows that something is under way until `promise` settles. */
export async function whileBusy(promise) {
  let isShown = false;
  // Not at once: even an unseen animation takes time from the preview.
  const timer = setTimeout(() => {
    isShown = true;
    byId("stage").ariaBusy = ++tasks > 0;
  }, PATIENCE);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    if (isShown) byId("stage").ariaBusy = --tasks > 0;
  }
}
