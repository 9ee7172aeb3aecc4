// Ways in: a file that is opened, or dropped on the page or on a control.

import { ask, encoded } from "./api.js";
import { usesOf } from "./controls.js";
import { byId, sentence, toast, whileBusy } from "./dom.js";
import { usePlotter } from "./downloads.js";
import { editor } from "./editor.js";
import { offerDesigns } from "./offers.js";

/** `control` is the one that it was dropped on, if that takes files. */
async function open(files, control) {
  if (files.length !== 1) return toast("Open one file at a time.");
  const { name } = files[0];
  const takesIt = control?.file.suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
  // An SVG's design is near its start, so that much of a larger one may do.
  const file = await encoded(files[0], !takesIt && /\.svg$/i.test(name));
  if (!file) return;
  if (takesIt) return editor.useFile(control, file);
  const answer = await whileBusy(ask("open", { file }));
  const { refusal, design, noun, warnings } = answer;
  if (!design && file.tooLarge) return toast(file.tooLarge);
  if (refusal) return toast(`${name} was not opened. ${sentence(refusal.message)}`);
  document.querySelector("dialog[open]")?.close();
  if (design) {
    editor.open(design);
    return toast([`Opened ${name}.`, ...warnings.map(sentence)].join(" "));
  }
  if (noun === "plotter") {
    usePlotter(file);
    return toast(`G-code will be made for ${name}.`);
  }
  await editor.idle();
  const uses = usesOf(noun);
  if (noun === "outline" || noun === "picture") return offerDesigns(file, answer, uses);
  if (!uses.length)
    return toast(`${name} is a ${noun}, and this figure takes none. Select or add one that does.`);
  editor.useFile(uses[0], file);
}

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
const controlUnder = ({ target }) => target.closest?.(".control.takes-file");

function markDrop(control, isOver) {
  document.querySelector(".drop-here")?.classList.remove("drop-here");
  control?.classList.add("drop-here");
  document.body.classList.toggle("dropping", isOver && !control);
}

byId("open").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  if (target.files.length) await open([...target.files]);
  target.value = "";
};
addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  markDrop(controlUnder(event), true);
});
addEventListener("dragleave", (event) => event.relatedTarget || markDrop(null, false));
addEventListener("drop", (event) => {
  markDrop(null, false);
  if (!hasFiles(event)) return;
  event.preventDefault();
  open([...event.dataTransfer.files], controlUnder(event)?.node);
});
