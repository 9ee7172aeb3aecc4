// The list of errors and warnings, errors first. Each names its figure, and may offer remedies.

import { byId, capital, make, sentence } from "./dom.js";
import { editor } from "./editor.js";
import { showOverlay } from "./overlay.js";
import { pick } from "./table.js";

const MOST_NAMED = 3;
const LEVELS = ["error", "warning"];

/** By where they come from, in the order shown within a level. */
const groups = { refused: [], drawing: [], machine: [], ink: [] };
let kinds = [];
let shown = "";

function names({ figures }) {
  const name = (index) =>
    make(
      "button",
      { className: "link", onclick: () => pick(index) },
      `Figure ${index + 1}, ${kinds[index] ?? ""}`,
    );
  const rest = figures.length - MOST_NAMED;
  return [...figures.slice(0, MOST_NAMED).map(name), rest > 0 && `and ${rest} more`];
}

function entry(item) {
  const button = ({ label, changes, act = () => editor.mend(changes) }) =>
    make("button", { className: "outlined remedy", onclick: act }, label);
  return make(
    "li",
    { className: `${item.level}${item.isStale ? " stale" : ""}` },
    make("b", {}, `${capital(item.level)}: ${item.topic}`),
    make("span", { className: "names" }, ...names(item)),
    make("p", {}, sentence(item.text)),
    ...item.remedies.map(button),
    item.note && make("p", { className: "note" }, item.note),
  );
}

function show() {
  // The drawing warns of some faults that the machine's rules tell in full.
  const told = new Set(groups.machine.filter((one) => !one.isStale).map(({ path }) => path));
  const drawing = groups.drawing.filter(({ path }) => !told.has(path));
  const all = Object.values({ ...groups, drawing }).flat();
  const byLevel = LEVELS.map((level) => all.filter((item) => item.level === level));
  const key = JSON.stringify([byLevel, kinds]);
  if (key === shown) return;
  shown = key;
  byId("advice").replaceChildren(...byLevel.flat().map(entry));
  const counts = byLevel.map(({ length }, n) =>
    length ? `${length} ${LEVELS[n]}${length > 1 ? "s" : ""}` : "",
  );
  const alert = { textContent: counts.filter(Boolean).join(", "), hidden: !all.length };
  Object.assign(byId("alert"), alert).className = byLevel[0].length ? "error" : "warning";
}

function refused({ path, refusal, action, value, isDesign }) {
  const figure = /^figure\.(\d+)/.exec(refusal.path || path)?.[1];
  const figures = figure && figure <= kinds.length ? [figure - 1] : [];
  const item = { level: "error", figures, text: refusal.message };
  if (isDesign) return { ...item, topic: "not drawn", remedies: [] };
  const label = action || value === null ? "Dismiss" : "Take the value back";
  return { ...item, topic: "not applied", remedies: [{ label, act: () => editor.discard(path) }] };
}

// A remedy was tried on one design, and must not be applied to the next.
editor.on("editing", () => {
  for (const name of ["drawing", "machine", "ink"])
    groups[name] = groups[name].map((item) => ({ ...item, remedies: [], note: "", isStale: true }));
  showOverlay({ spot: null });
  show();
});

editor.on("loading", () => {
  Object.assign(groups, { refused: [], drawing: [], machine: [], ink: [] });
  show();
});

editor.on("form", ({ form }) => {
  kinds = form.figures.map(({ kind }) => kind);
});

editor.on("problems", (problems) => {
  groups.refused = problems.map(refused);
  show();
});

for (const [event, name] of [
  ["preview", "drawing"],
  ["draw", "drawing"],
  ["measure", "ink"],
  ["check", "machine"],
]) {
  editor.on(event, ({ advice = [], spot = null }) => {
    const notes = { ink: "Looking for a remedy…", machine: "A plotter draws it all the same." };
    const isNoted = (item) => name === "ink" || item === advice.find((a) => a.level === "error");
    groups[name] = advice.map((item) => ({ ...item, note: isNoted(item) && notes[name] }));
    if (name === "ink") showOverlay({ spot });
    show();
  });
}

editor.on("lighten", ({ remedies = [] }) => {
  const note = remedies.length ? "" : "Take stronger paper, or draw fewer lines through that spot.";
  groups.ink = groups.ink.map((item) => ({ ...item, remedies, note }));
  show();
});

byId("alert").onclick = () => byId("advice").scrollIntoView({ block: "start" });

/** What a download or a command leaves out, in a sentence, or nothing. */
export function leftOut() {
  const values = editor.refused().map(({ refusal }) => sentence(refusal.message));
  return values.length ? `A refused value is not in it. ${values.join(" ")}` : "";
}
