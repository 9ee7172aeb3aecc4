// The list of figures, and what can be done to the selected one.

import { byId, capital, iconButton, make, sentence, swatch } from "./dom.js";
import { editor } from "./editor.js";
import { pick } from "./table.js";

const act = (action) => () => editor.actOnSelected(action);
const buttons = {
  add: iconButton("plus", "Add a figure", null),
  copy: iconButton("copy", "Copy this figure", act("copy")),
  up: iconButton("up", "Draw this figure earlier", act("up")),
  down: iconButton("down", "Draw this figure later", act("down")),
  remove: iconButton("remove", "Remove this figure", act("remove")),
};
buttons.add.popoverTargetElement = byId("kinds");
byId("figure-actions").append(...Object.values(buttons));

function kindButton([kind, about]) {
  const onclick = () => {
    byId("kinds").hidePopover();
    editor.act("figure", "add", kind);
  };
  return make("button", { onclick }, make("b", {}, capital(kind)), about);
}

function entry(index) {
  const radio = make("input", {
    type: "radio",
    name: "figure",
    onchange: () => editor.select(index),
  });
  // A click also shows its handles on the paper.
  return make("label", { onpointerup: () => pick(index) }, radio);
}

editor.on("form", ({ form: { figures, kinds, isFull }, figure }) => {
  const list = byId("figures");
  if (!byId("kinds").children.length)
    byId("kinds").append(...Object.entries(kinds).map(kindButton));
  while (list.children.length > figures.length) list.lastChild.remove();
  figures.forEach(({ kind, label, colors }, index) => {
    const row = list.children[index] ?? list.appendChild(entry(index));
    if (!editor.isSelecting()) row.firstChild.checked = index === figure;
    if (row.shown === `${[kind, label, colors]}`) return;
    row.shown = `${[kind, label, colors]}`;
    while (row.children.length > 1) row.lastChild.remove();
    const about = make("span", { className: "about" }, label);
    row.append(make("b", {}, capital(kind)), about, ...colors.map(swatch));
  });
  buttons.add.disabled = buttons.copy.disabled = isFull;
  buttons.up.disabled = figure === 0;
  buttons.down.disabled = figure === figures.length - 1;
  buttons.remove.disabled = figures.length === 1;
});

editor.on("problems", (problems) => {
  const own = problems.find(({ path, action }) => action && /^figure(\.\d+)?$/.test(path));
  byId("figures-problem").textContent = own ? sentence(own.refusal.message) : "";
});
