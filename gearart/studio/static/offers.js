// The dialog for a picture, or an SVG that is no design: its uses in the figure, and designs from it.

import { ask, Lane } from "./api.js";
import { card, filled, picture, waitingCard } from "./cards.js";
import { byId, make, sentence } from "./dom.js";
import { editor } from "./editor.js";
import { history } from "./history.js";

const dialog = byId("foreign");
// The quick ones are asked for first, as a search of a photograph holds its worker for long.
const lanes = { keep: new Lane(), engrave: new Lane(), trace: new Lane(), identify: new Lane() };
const trials = new Lane();
let shownFile = null;

async function offer(job, options) {
  const signal = lanes[job].restart();
  const [notes, cards] = byId(job).querySelectorAll("p, .cards");
  notes.textContent = "";
  cards.replaceChildren(waitingCard("Working"));
  const answer = await ask(job, { file: shownFile, options }, signal);
  if (!answer) return;
  const { refusal } = answer;
  const said = refusal
    ? [refusal.path.endsWith("source") ? refusal.problem : refusal.message]
    : [...answer.notes, ...answer.warnings];
  notes.textContent = said.map(sentence).join(" ");
  const offered = (answer.cards ?? []).map(({ design, png, label, detail }) =>
    filled(card(), design, picture(png, signal), label, make("small", {}, detail)),
  );
  cards.replaceChildren(...offered);
}

const known = () => Object.fromEntries(new FormData(byId("known")));

/** Fields for what the user knows of the gears. */
export function setKnownFields(fields) {
  const input = ({ name, type, options, auto, help }) =>
    type === "choice"
      ? make(
          "select",
          { name, title: help },
          new Option("any", ""),
          ...options.map((o) => new Option(o)),
        )
      : make("input", { name, type: "text", title: help, placeholder: auto, autocomplete: "off" });
  byId("known").prepend(...fields.map((field) => make("label", {}, field.label, input(field))));
}

byId("known").onsubmit = (event) => {
  event.preventDefault();
  offer("identify", known());
};

/** Takes away each use that would be refused, and says why. */
async function sift(uses, buttons, notes) {
  const signal = trials.restart();
  const reasons = new Set();
  for (const [index, use] of uses.entries()) {
    const refusal = await editor.tryFile(use, shownFile, signal);
    if (signal.aborted) return;
    if (!refusal) continue;
    buttons[index].disabled = true;
    notes.textContent = [...reasons.add(sentence(refusal.problem))].join(" ");
  }
}

/** `uses` are the selected figure's controls and moves that could take the file. */
export function offerDesigns(file, { stored, noun }, uses) {
  shownFile = file;
  byId("foreign-title").textContent = file.name;
  const closing = (act) => () => {
    dialog.close();
    act();
  };
  byId("stored").hidden = !stored;
  if (stored) {
    const [note, open] = byId("stored").querySelectorAll("p, button");
    note.textContent = sentence(stored.note);
    open.textContent = `Open the stored design, ${stored.label}`;
    open.onclick = closing(() => editor.open(stored.design));
  }
  const [title, buttons, notes] = byId("uses").querySelectorAll("h3, div, p");
  notes.textContent = "";
  byId("uses").hidden = !uses.length;
  title.textContent = `Use it in figure ${history.figure + 1}`;
  const button = (use) => {
    const onclick = closing(() => editor.useFile(use, file));
    return make("button", { className: "outlined", title: use.help, onclick }, use.label);
  };
  buttons.replaceChildren(...uses.map(button));
  if (noun === "outline") sift(uses, [...buttons.children], notes);
  byId("known").reset();
  dialog.showModal();
  for (const job of Object.keys(lanes)) {
    byId(job).hidden = job === (noun === "picture" ? "keep" : "engrave");
    if (!byId(job).hidden) offer(job, {});
  }
}

// A second file closes and opens the dialog before the event for the closing comes.
dialog.onclose = () => {
  if (!dialog.open) for (const lane of [trials, ...Object.values(lanes)]) lane.restart();
};
