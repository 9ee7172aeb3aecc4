// Designs to start from: the starting points, the gallery and variations.

import { ask, Lane } from "./api.js";
import { card, filled, picture, waitingCard } from "./cards.js";
import { byId, make, sentence } from "./dom.js";
import { editor } from "./editor.js";
import { history } from "./history.js";

const CELLS = 12;
const AT_ONCE = 2;
const TRIES = 3; // for a cell that cannot be drawn

const [sheets, runs] = [new Lane(), new Lane()];
/** The variations that show: what they were made from, and the cells that are still empty. */
let sheet = null;

export function setGallery(entries, starts) {
  const pictured = (name, ...caption) => {
    const { design } = entries.find((entry) => entry.name === name);
    return filled(card(), design, { src: `/private/gallery/${name}.png` }, ...caption);
  };
  byId("gallery")
    .querySelector(".cards")
    .append(...entries.map((one) => pictured(one.name, one.title, make("small", {}, one.kind))));
  for (const [name, label, hint] of starts) {
    const button = byId("starts").querySelector(".cards").appendChild(pictured(name, label));
    button.addEventListener("click", () => {
      byId("hint").textContent = hint;
    });
  }
  byId("starts").open = history.showsStarts;
  byId("starts").ontoggle = ({ target }) => history.keep({ showsStarts: target.open });
}

async function fill(button, { request, pictures, designs }, signal) {
  let answer;
  for (let tries = 0; tries < TRIES && (!answer || answer.refusal); tries++) {
    answer = await ask("vary", { ...request, seed: Math.floor(Math.random() * 2 ** 32) }, signal);
    if (!answer) return;
  }
  button.ariaBusy = false;
  if (answer.refusal)
    return button.firstChild.append(make("p", {}, sentence(answer.refusal.message)));
  designs.push(answer.design);
  filled(button, answer.design, picture(answer.png, pictures), answer.label);
  button.ariaLabel += `: ${answer.label}`;
}

/** The sheet stays while the design is the one that it was made from, or one of its own. */
async function showVariations(isNew) {
  const signal = runs.restart();
  await editor.idle();
  if (signal.aborted) return;
  if (isNew || !sheet?.designs.includes(history.design)) {
    const cells = Array.from({ length: CELLS }, (_, n) => waitingCard(`Variation ${n + 1}`));
    const request = { design: history.design, spread: +byId("spread").value };
    sheet = { request, cells, designs: [history.design], pictures: sheets.restart() };
    byId("variations")
      .querySelector(".cards")
      .replaceChildren(...cells);
  }
  const [own, waiting] = [sheet, sheet.cells.filter((cell) => cell.ariaBusy === "true")];
  const work = async () => {
    while (waiting.length && !signal.aborted) await fill(waiting.shift(), own, signal);
  };
  for (let lane = 0; lane < AT_ONCE; lane++) work();
}

editor.on("opened", () => {
  byId("hint").textContent = "";
});
byId("show-gallery").onclick = () => byId("gallery").showModal();
byId("show-variations").onclick = () => {
  byId("variations").showModal();
  showVariations(false);
};
byId("shuffle").onclick = byId("spread").onchange = () => showVariations(true);
byId("variations").onclose = ({ target }) => target.open || runs.restart();
