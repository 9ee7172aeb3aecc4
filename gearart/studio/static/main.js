// Starts the page, and gives it its keys.

import "./advice.js";
import { ask, limitFiles } from "./api.js";
import { setGallery } from "./browse.js";
import "./controls.js";
import { byId, setIcon, toast } from "./dom.js";
import { offerPlotters } from "./downloads.js";
import { editor } from "./editor.js";
import "./facts.js";
import "./figures.js";
import "./files.js";
import { setKnownFields } from "./offers.js";
import { togglePlay } from "./player.js";
import "./popups.js";

for (const button of document.querySelectorAll("[data-icon]")) setIcon(button, button.dataset.icon);
for (const way of ["undo", "redo"]) byId(way).onclick = () => editor.travel(way);

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (document.querySelector("dialog[open]")) return;
  if (key === " " && target.matches("body, #paper, [type=range]")) {
    togglePlay();
  } else if (
    (event.ctrlKey || event.metaKey) &&
    /^[zy]$/i.test(key) &&
    !("typing" in target.dataset)
  ) {
    editor.travel(event.shiftKey || key === "y" ? "redo" : "undo");
  } else {
    return;
  }
  event.preventDefault();
});

const opening = await ask("start");
if (opening.refusal) {
  toast(opening.refusal.message, 0);
} else {
  limitFiles(opening.mostDropped);
  editor.begin(opening);
  setGallery(opening.gallery, opening.starts);
  setKnownFields(opening.identify);
  offerPlotters(opening.plotters);
}
