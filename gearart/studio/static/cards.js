// A pictured design to choose, in a dialog.

import { make } from "./dom.js";
import { editor } from "./editor.js";

export function card() {
  const parts = ["mat", "caption"].map((className) => make("span", { className }));
  return make("button", { className: "card" }, ...parts);
}

export const waitingCard = (ariaLabel) =>
  Object.assign(card(), { disabled: true, ariaBusy: true, ariaLabel });

export function filled(button, design, picture, ...caption) {
  button.firstChild.replaceChildren(make("img", { alt: "", loading: "lazy", ...picture }));
  button.lastChild.append(...caption);
  button.disabled = false;
  button.onclick = () => {
    button.closest("dialog")?.close();
    editor.open(design);
  };
  return button;
}

/** It lasts until `signal` ends. */
export function picture(png, signal) {
  const src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(src));
  return { src, loading: "eager" };
}
