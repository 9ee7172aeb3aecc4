// The grids to pick a design from: the gallery, variations, and designs for a foreign SVG.

import { Lane, ask } from "./api.js";
import { byId, make, sentence } from "./dom.js";
import { editor } from "./editor.js";
import { history } from "./history.js";

const CELLS = 12;
const AT_ONCE = 2;

const variations = new Lane();
const offers = new Lane();

function card() {
  const parts = ["mat", "caption"].map((className) => make("span", { className }));
  return make("button", { className: "card" }, ...parts);
}

function filled(button, design, picture, ...caption) {
  button.firstChild.replaceChildren(make("img", { alt: "", loading: "lazy", ...picture }));
  button.lastChild.append(...caption);
  button.disabled = false;
  button.onclick = () => {
    button.closest("dialog").close();
    editor.open(design);
  };
  return button;
}

/** It lasts until `signal` ends. */
function picture(png, signal) {
  const src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(src));
  return { src, loading: "eager" };
}

const waitingCard = (ariaLabel) =>
  Object.assign(card(), { disabled: true, ariaBusy: true, ariaLabel });

export function setGallery(entries) {
  const cards = entries.map(({ name, title, kind, design }) =>
    filled(card(), design, { src: `/private/gallery/${name}.png` }, title, make("small", {}, kind)),
  );
  byId("gallery")
    .querySelector(".cards")
    .append(...cards);
}

async function shuffle() {
  const signal = variations.restart();
  const waiting = Array.from({ length: CELLS }, (_, index) =>
    waitingCard(`Variation ${index + 1}`),
  );
  byId("variations")
    .querySelector(".cards")
    .replaceChildren(...waiting);
  await editor.idle();
  const request = { design: history.design, spread: +byId("spread").value };
  const work = async () => {
    for (let button; (button = waiting.shift());) {
      const answer = await ask(
        "vary",
        { ...request, seed: Math.floor(Math.random() * 2 ** 32) },
        signal,
      );
      if (!answer) return;
      button.ariaBusy = false;
      if (answer.refusal) {
        button.firstChild.append(make("p", {}, sentence(answer.refusal.message)));
        continue;
      }
      filled(button, answer.design, picture(answer.png, signal), answer.label).ariaLabel +=
        `: ${answer.label}`;
    }
  };
  for (let lane = 0; lane < AT_ONCE; lane++) work();
}

/** `file` is a picture, or an SVG that holds no design or does not show the `stored` one. */
export function offerDesigns(name, file, { stored, isPicture }) {
  const signal = offers.restart();
  byId("foreign-title").textContent = name;
  byId("stored").hidden = !stored;
  if (stored) {
    const [note, open] = byId("stored").querySelectorAll("p, button");
    note.textContent = sentence(stored.note);
    open.textContent = `Open the stored design, ${stored.label}`;
    open.onclick = () => (byId("foreign").close(), editor.open(stored.design));
  }
  byId("foreign").showModal();
  // The quick ones are asked for first, as a search of a photograph holds its worker for long.
  for (const job of ["keep", "engrave", "identify", "trace"]) {
    byId(job).hidden = job === (isPicture ? "keep" : "engrave");
    if (byId(job).hidden) continue;
    const [notes, cards] = byId(job).querySelectorAll("p, .cards");
    notes.textContent = "";
    cards.replaceChildren(waitingCard("Working"));
    ask(job, file, signal).then((answer) => {
      if (!answer) return;
      const said = answer.refusal ? [answer.refusal.problem] : [...answer.notes, ...answer.warnings];
      notes.textContent = said.map(sentence).join(" ");
      const offered = (answer.cards ?? []).map(({ design, png, label, detail }) =>
        filled(card(), design, picture(png, signal), label, make("small", {}, detail)),
      );
      cards.replaceChildren(...offered);
    });
  }
}

byId("show-gallery").onclick = () => byId("gallery").showModal();
byId("show-variations").onclick = () => (byId("variations").showModal(), shuffle());
byId("shuffle").onclick = byId("spread").onchange = shuffle;
// A second file closes and opens the dialog before the event for the closing comes.
byId("foreign").onclose = ({ target }) => target.open || offers.restart();
byId("variations").onclose = () => variations.restart();
