// What is said beside the preview. A fact is dimmed while it is about an earlier design.

import { byId, make, sentence, swatch } from "./dom.js";
import { editor } from "./editor.js";
import { history } from "./history.js";
import { viewer } from "./viewer.js";

const MOST_PENS = 12;
const PATIENCE = 3000; // ms that an earlier design's fact may stay

let wiping;
let figures = [];
let shownFigure = null;

function fill(id, ...children) {
  byId(id).classList.remove("stale");
  byId(id).replaceChildren(...children.filter(Boolean));
}

const terms = (pairs = []) =>
  pairs.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]);

function showCurve() {
  shownFigure = history.figure;
  byId("curve-title").textContent = figures.length > 1 ? `Figure ${history.figure + 1}` : "Curve";
  byId("curve").replaceChildren(...terms(figures[history.figure]));
}

editor.on("editing", () => {
  for (const id of ["curve", "verdict", "totals", "pens", "ink"]) byId(id).classList.add("stale");
  clearTimeout(wiping);
  wiping = setTimeout(() => {
    if (byId("curve").matches(".stale")) figures = [];
    for (const old of document.querySelectorAll("#facts section .stale")) old.replaceChildren();
  }, PATIENCE);
});

editor.on("form", ({ figure }) => figure === shownFigure || showCurve());

editor.on("draw", ({ totals, pens = [] }) => {
  fill("totals", ...terms(totals));
  const row = ([name, color, length]) =>
    make("li", {}, swatch(color), make("span", {}, name), make("span", {}, length));
  const rest = pens.length - MOST_PENS;
  fill(
    "pens",
    ...pens.slice(0, MOST_PENS).map(row),
    rest > 0 && make("li", {}, `and ${rest} more`),
  );
});

editor.on("measure", (answer) => {
  figures = answer.figures ?? [];
  fill("curve");
  showCurve();
  fill("ink", answer.ink ?? "Not measured.");
  byId("ink").classList.toggle("warn", !!answer.isHeavy);
  viewer.paint({ heat: answer.heat ?? null });
});

editor.on("check", ({ tone, words, notes, refusal }) => {
  if (refusal) return fill("verdict", make("p", {}, sentence(refusal.message)));
  const items = make("ul", {}, ...notes.map((note) => make("li", {}, sentence(note))));
  const open = !!byId("verdict").querySelector("details")?.open;
  const small = notes.length && make("details", { open }, make("summary", {}, "Notes"), items);
  fill("verdict", make("b", { className: tone }, words), small);
});

byId("heat").onchange = ({ target }) => viewer.paint({ showsHeat: target.checked });
viewer.paint({ showsHeat: byId("heat").checked });
