// Ways out: downloads, which run beside the editing, and commands to copy.

import { leftOut } from "./advice.js";
import { ask, encoded } from "./api.js";
import { byId, chooseFile, iconButton, make, sentence, toast } from "./dom.js";
import { editor } from "./editor.js";
import { history } from "./history.js";

const POLL = 400; // ms between questions about progress
const SLOW = /gif|wav/;

// Slow files wait for each other, which leaves the server and the browser room for the rest.
const lines = { slow: Promise.resolve(), quick: Promise.resolve() };
let plotterFile = null;

export function offerPlotters(names) {
  byId("devices").replaceChildren(...names.map((value) => make("option", { value })));
}

export function usePlotter(file) {
  plotterFile = file;
  byId("device").value = file.name;
}

async function made(request, bar, signal) {
  const ticket = crypto.randomUUID();
  let isDone = false;
  const poll = async () => {
    const share = (await ask("progress", {}, signal))?.[ticket];
    if (share) bar.value = Math.max(bar.value, share);
    if (!isDone) setTimeout(() => isDone || poll(), POLL);
  };
  setTimeout(() => isDone || poll(), POLL);
  const answer = await ask(`download?ticket=${ticket}`, request, signal);
  isDone = true;
  return answer;
}

async function download(format, label, fileName) {
  const device = byId("device").value.trim() || byId("device").placeholder;
  const file = format === "gcode" && device === plotterFile?.name ? plotterFile : null;
  const [bar, cancel] = [make("progress", { ariaLabel: label }), new AbortController()];
  const stop = iconButton("remove", `Cancel the ${label}`, () => cancel.abort());
  const row = byId("transfers").appendChild(make("li", {}, label, bar, stop));
  cancel.signal.onabort = () => row.remove();
  await editor.idle();
  const [request, missing] = [{ design: history.design, format, device, file }, leftOut()];
  const line = SLOW.test(format) ? "slow" : "quick";
  lines[line] = lines[line].then(() => made(request, bar, cancel.signal));
  const answer = await lines[line];
  row.remove();
  if (!answer) return;
  if (answer.refusal) return toast(`No ${label} was made. ${sentence(answer.refusal.message)}`);
  const [href, name] = [URL.createObjectURL(new Blob([answer.file])), fileName ?? answer.name];
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast([`Downloaded ${name}.`, missing, ...answer.warnings.slice(0, 1).map(sentence)].join(" "));
}

function commandRow(program, { text, needs }) {
  const words = text.split(/( )/).map((word) => (word === " " ? word : make("span", {}, word)));
  const code = make("code", {}, ...words);
  const copy = make(
    "button",
    { className: "outlined", "aria-label": `Copy the ${program} command` },
    "Copy",
  );
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      copy.textContent = "Press Ctrl+C";
    }
  };
  const onclick = () => download("toml", "design file", needs);
  const file = make("button", { className: "link", onclick }, `Download ${needs}`);
  const why = "first: options alone cannot say all of this design.";
  return [code, copy, needs && make("p", {}, file, why)];
}

async function showCommands() {
  await editor.idle();
  const answer = await ask("commands", { design: history.design });
  if (answer.refusal) return toast(sentence(answer.refusal.message));
  const rows = ["gearart", "vpype"].flatMap((program) => commandRow(program, answer[program]));
  const missing = leftOut() && make("p", { className: "bad" }, leftOut());
  byId("commands")
    .querySelector(".commands")
    .replaceChildren(...[missing, ...rows].filter(Boolean));
  byId("commands").showModal();
}

for (const button of document.querySelectorAll("[data-format]")) {
  button.onclick = () => {
    byId("downloads").hidePopover();
    download(button.dataset.format, button.firstChild.textContent);
  };
}
byId("show-commands").onclick = showCommands;
byId("choose-device").onclick = async () => {
  const file = await encoded(await chooseFile([".toml"]));
  if (file) usePlotter(file);
};

editor.on("form", ({ form }) => {
  document.querySelector("[data-format=card]").disabled = !form.hasSteps;
});
