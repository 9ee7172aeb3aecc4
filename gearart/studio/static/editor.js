// Sends edits to the server, one request at a time, and passes on what comes back.
//
// A coarse picture comes with each accepted edit. The exact one and the facts follow once the hand
// rests. A refused value stays at its control, and is tried again with each later edit, since it
// may make sense together with that.

import { ask, Lane } from "./api.js";
import { sentence, toast, whileBusy } from "./dom.js";
import { gestures } from "./gestures.js";
import { history } from "./history.js";

const REST = 180; // ms without input after which the hand counts as resting

const previews = new Lane();
const refinements = new Lane();
const listeners = {};
const counts = {};
let queue = []; // edits that are not yet part of the design
let typed = null; // an edit that is being typed, and is not yet sent
let settled = null;
let trouble = null;
let running = null;
let selections = 0; // asked for and not yet shown
let line = Promise.resolve();
let mustLoad = false;
let hasOldForm = false; // during a drag, only the picture is sent
let resting;

function tell(event, detail) {
  for (const listener of listeners[event] ?? []) listener(detail);
}

const fresh = () => queue.filter((edit) => !edit.refusal);

const refused = () => queue.filter((edit) => edit.refusal);
/** Such an edit is a gesture on the paper, and counts from the design that the gesture found. */
const isRelative = (edit) => edit.action && edit.gesture;

function tellProblems() {
  const own = trouble ? [{ path: trouble.path, refusal: trouble, isDesign: true }] : [];
  tell("problems", [...refused(), ...own]);
  keepWaiting();
}

function keepWaiting() {
  const values = [...queue, typed].filter((edit) => edit && !edit.action && !edit.file);
  history.keep({ waiting: values.map(({ path, value }) => ({ path, value })) });
}

function hasLostItsControl({ path, refusal }, { form, figure }) {
  const holds = (node) => node.path === path || node.children?.some(holds);
  return refusal && form && path.startsWith(`figure.${figure + 1}.`) && !form.sections.some(holds);
}

const replaces = (edit, old) =>
  edit.path === old.path &&
  edit.action === old.action &&
  (!edit.action || (edit.gesture && edit.gesture === old.gesture));

function submit(edits) {
  // After an action, the path of a refused value may lead somewhere else.
  const movesPaths = edits.some((edit) => edit.action && !isRelative(edit));
  queue = queue.filter((old) => {
    if (old.refusal && (movesPaths || old.action)) return false;
    return !edits.some((edit) => replaces(edit, old));
  });
  queue.push(...edits);
  pump();
  refinements.restart();
  tell("editing");
  keepWaiting();
  // While the hand moves, whatever is being drawn may finish. Once it rests, only its last place counts.
  clearTimeout(resting);
  resting = setTimeout(() => {
    if (running?.canDrop && fresh().some((edit) => !running.sent.includes(edit)))
      previews.restart();
  }, REST);
}

/** The edits to send next. Values go together, since one may make sense only with another. */
function nextBatch() {
  const waiting = mustLoad ? [] : fresh();
  const alone = waiting.findIndex((edit) => edit.isSuspect || edit.action || edit.file);
  return alone < 0 ? waiting : waiting.slice(0, alone || 1);
}

async function pump() {
  if (running) return;
  while (mustLoad || fresh().length) {
    const sent = nextBatch();
    running = { sent, canDrop: sent.length > 0 && !sent[0].isSuspect };
    await whileBusy(preview(sent));
  }
  running = null;
  refine();
}

/** Refused values are tried with the new ones: all of them, then each, and then none. */
function attempts(news) {
  const again = news.length && !news[0].action && !news[0].isSuspect ? refused() : [];
  const each = again.length > 1 ? again.map((edit) => [edit]) : [];
  return [...(again.length ? [again] : []), ...each, []];
}

async function preview(news) {
  const signal = previews.restart();
  const last = news.at(-1) ?? {};
  const design = isRelative(last) ? history.before(last.gesture) : history.design;
  const pictureOnly = !!isRelative(last) || gestures.isDragging(last.path);
  const request = { design, figure: history.figure, counts, pictureOnly };
  let answer;
  let again;
  const refusals = new Map();
  for (again of attempts(news)) {
    answer = await ask("edit", { ...request, edits: [...again, ...news] }, signal);
    if (!answer) return;
    if (!answer.refusal) break;
    if (again.length === 1) refusals.set(again[0], answer.refusal);
  }
  mustLoad = false;
  if (!answer.refusal) {
    for (const [edit, refusal] of refusals) edit.refusal = refusal;
    accept(answer, [...again, ...news]);
    // Others may do now as well.
    for (const edit of again.length ? refused() : [])
      Object.assign(edit, { refusal: null, isSuspect: true });
  } else if (news.length > 1) {
    for (const edit of news) edit.isSuspect = true; // each is now tried alone
  } else if (news.length) {
    last.refusal = answer.refusal;
  } else {
    trouble = answer.refusal;
  }
  tellProblems();
}

function accept(answer, edits) {
  queue = queue.filter((edit) => !edits.includes(edit) && !hasLostItsControl(edit, answer));
  const { gesture = null, action, path, file } = edits.at(-1) ?? {};
  if (edits.length)
    history.take(answer.design, answer.figure, gesture, action === "list" ? path : undefined);
  else history.amend(answer.design, answer.figure);
  settled = answer.settled;
  trouble = answer.trouble ?? null;
  tell("preview", answer);
  hasOldForm = !answer.form;
  if (answer.form) tell("form", answer);
  const said = [file && `Using ${file.name}.`, ...answer.warnings.map(sentence)].filter(Boolean);
  if (edits.length && said.length) toast(said.join(" "));
}

async function refine() {
  const signal = refinements.restart();
  const request = { design: history.design };
  await new Promise((resolve) => setTimeout(resolve, REST));
  if (hasOldForm && !signal.aborted && !selections) select(history.figure);
  for (const job of ["draw", "measure", "check", "lighten"]) {
    if (signal.aborted || (job === "lighten" && !request.isHeavy)) return;
    const pending = ask(job, request, signal);
    const answer = await (job === "draw" ? whileBusy(pending) : pending);
    if (!answer) return;
    if (job === "draw") {
      trouble = answer.refusal ?? null;
      tellProblems();
    }
    if (job === "measure") request.isHeavy = answer.isHeavy;
    tell(job, answer);
  }
}

/** Shows the history's design, with the edits that are `kept` still to come. */
function load(kept = []) {
  queue = kept;
  mustLoad = true;
  previews.restart();
  refinements.restart();
  tell("loading");
  tell("editing");
  pump();
}

async function editsDone() {
  while (running) await new Promise((resolve) => setTimeout(resolve, 20));
}

/** Tasks wait for the edits under way and for each other, so they happen in the order asked. */
function inTurn(task) {
  const done = line.then(editsDone).then(task);
  line = Promise.allSettled([done]);
  return done;
}

function select(figure) {
  selections += 1;
  inTurn(() => showControls(figure));
}

async function showControls(figure) {
  let design;
  let answer;
  do {
    await editsDone();
    design = history.design;
    answer = await ask("controls", { design, settled: settled ?? design, figure, counts });
  } while (design !== history.design);
  selections -= 1;
  if (answer.refusal) return load();
  history.amend(design, answer.figure);
  hasOldForm = false;
  tell("form", answer);
  tellProblems();
}

function withFile({ path, action, file: { form, takesSize } }, file) {
  return { path, action, value: form, takesSize, file };
}

export const editor = {
  /** Events: opened, loading, editing, preview, form, problems, draw, measure, check and lighten. */
  on(event, listener) {
    listeners[event] = [...(listeners[event] ?? []), listener];
  },

  set: (path, value, gesture) => submit([{ path, value, gesture }]),
  act: (path, action, value) => submit([{ path, action, value }]),
  gesture: (path, action, value, gesture) => submit([{ path, action, value, gesture }]),
  mend: (changes) => submit([{ path: "", action: "mend", value: changes }]),
  dropList: (path) => submit([{ path, action: "drop", earlier: history.earlier(path) }]),

  /** Gives a file to a control, or with an `action` to a list. */
  useFile: (use, file) => submit([withFile(use, file)]),

  /** Why that would be refused, if it would. Nothing changes. */
  async tryFile(use, file, signal) {
    const request = { design: history.design, figure: history.figure, pictureOnly: true };
    return (await ask("edit", { ...request, edits: [withFile(use, file)] }, signal))?.refusal;
  },

  /** Text that is not yet sent outlasts a reload too. */
  setTyped(edit) {
    typed = edit;
    keepWaiting();
  },

  takeBack(gesture) {
    history.takeBack(gesture);
    load(queue.filter((edit) => edit.gesture !== gesture));
  },

  refused,

  /** The edit that waits at a path, if any. */
  pending: (path) => queue.find((edit) => edit.path === path && !edit.action && !edit.file),

  /** Withdraws a refused value, and says whether there was one. */
  discard(path) {
    if (!refused().some((edit) => edit.path === path)) return false;
    queue = queue.filter((edit) => !edit.refusal || (edit.path !== path && !edit.action));
    for (const edit of queue) delete edit.refusal; // without that one, they may do
    tellProblems();
    if (queue.length) submit([]);
    return true;
  },

  /** Settles when the design and the selection are what the user has asked for. */
  idle: () => inTurn(),
  isSelecting: () => selections > 0,

  select,
  actOnSelected: (action) => inTurn(() => editor.act(`figure.${history.figure + 1}`, action)),

  showMore(path, count) {
    counts[path] = count;
    select(history.figure);
  },

  open(design) {
    history.take(design, 0, null, "open");
    load();
    tell("opened");
  },

  begin(opening) {
    load(history.begin(opening));
  },

  /** An edit that was refused, or is still under way, is the first thing to undo. */
  travel(way) {
    const first = way === "undo" && queue.at(-1);
    if (first?.gesture) this.takeBack(first.gesture);
    else if (first || history.travel(way)) load();
  },
};
