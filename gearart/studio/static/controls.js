// Shows the server's tree of controls. Elements are kept from one answer to the next, so that
// focus and a drag go on undisturbed.

import { byId, capital, iconButton, make, sentence, swatch, update } from "./dom.js";
import { editor } from "./editor.js";
import { FIELDS, fileButton, pickFileFor } from "./fields.js";

const ACTIONS = { up: "Move up", down: "Move down", remove: "Remove" };
const LONG = 26; // characters of a text that gets a line of its own
const MORE = 40; // items of a long list for each press

const unfolded = new Map(); // by path, where the user has had a say
let sections = [];
let problems = [];
let news = []; // the paths of problems that have just come
let ids = 0;

/** Brings the children of `parent` into line with `nodes`. */
function reconcile(parent, nodes) {
  const keyOf = (node) => `${node.type} ${node.path} ${"min" in node}`;
  const old = new Map([...parent.children].map((element) => [element.key, element]));
  const elements = nodes.map((node) => {
    const element = old.get(keyOf(node)) ?? create(node, parent.id === "controls");
    return Object.assign(element, { node, key: keyOf(node) });
  });
  for (const element of old.values()) if (!elements.includes(element)) element.remove();
  elements.forEach((element, index) => {
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index]);
    element.show(element.node);
  });
}

function create(node, isSection) {
  const maker = { group: isSection ? fold : item, list, row, button }[node.type] ?? control;
  const element = maker(node);
  element.dataset.path = node.path;
  return element;
}

const problemLine = () =>
  make("p", { className: "problem", id: `problem-${++ids}`, role: "alert" });

/** A refused value is explained where it was given, and a refused action at its list. */
function showProblem(line, node) {
  const at = ({ action, path }) => (action in ACTIONS ? path.replace(/\.[^.]*$/, "") : path);
  const isList = node.type === "list";
  const found = problems.find(
    (edit) => at(edit) === node.path && (isList ? edit.action || !("value" in edit) : true),
  );
  const { path, problem, message } = found?.refusal ?? {};
  const text = !found ? "" : path === node.path ? `${node.label}: ${problem}` : sentence(message);
  if (line.textContent !== text) {
    line.textContent = text;
    if (line.parentElement.matches(":focus-within:not(:active)"))
      line.scrollIntoView({ block: "nearest" });
  }
  return !!found;
}

function actionButtons() {
  const holder = make("span", { className: "actions" });
  holder.show = ({ actions = [], path, label }) => {
    holder.hidden = !actions.length;
    if (holder.dataset.shown === `${actions}`) return;
    holder.dataset.shown = actions;
    const press = (action) => () => editor.act(path, action);
    holder.replaceChildren(
      ...actions.map((a) => iconButton(a, `${ACTIONS[a]}: ${label}`, press(a))),
    );
  };
  return holder;
}

function control(first) {
  const id = `control-${++ids}`;
  const [label, problem, actions] = [
    make("label", { htmlFor: id }),
    problemLine(),
    actionButtons(),
  ];
  // Chrome's autofill reads a whole form at each change, and takes all loose fields for one form.
  const element = make("form", { className: "control", node: first, noValidate: true });
  element.onsubmit = (event) => event.preventDefault();
  const field = FIELDS[first.type](() => element.node, id);
  const file = fileButton(() => element.node);
  const inputs = make("span", { className: "inputs" }, ...field.elements, file, actions);
  element.append(label, inputs, problem);
  const input = element.querySelector(`#${id}`);
  input.setAttribute("aria-describedby", problem.id);
  element.show = (node) => {
    update(label, { textContent: node.label, title: node.help });
    element.classList.toggle("automatic", !!node.auto && !node.value);
    element.classList.toggle("takes-file", !!node.file);
    element.classList.toggle("wide", node.type === "text" && node.value.length > LONG);
    field.show(node, editor.pending(node.path));
    file.show(node);
    actions.show(node);
    update(input, { ariaDescription: node.help, ariaInvalid: `${showProblem(problem, node)}` });
  };
  return element;
}

function fold(first) {
  const [title, about] = [make("span"), make("span", { className: "about" })];
  const [dot, children] = [swatch(""), make("div", { className: "children" })];
  const element = make("details", {}, make("summary", {}, dot, title, about), children);
  element.open = unfolded.get(first.path) ?? !!first.open;
  element.ontoggle = () => {
    unfolded.set(first.path, element.open);
    element.show(element.node);
  };
  element.show = (node) => {
    element.node = node;
    update(title, { textContent: node.label });
    update(about, { textContent: node.summary ?? "" });
    dot.hidden = !node.color;
    dot.style.background = node.color;
    // A refusal is not left folded away.
    const holds = (own) => own.children?.some(holds) || news.includes(own.path);
    if (news.length && holds(node)) element.open = true;
    if (element.open) reconcile(children, node.children);
  };
  return element;
}

function item(first) {
  const [details, actions] = [fold(first), actionButtons()];
  const element = make("div", { className: "item", role: "group" }, details, actions);
  element.show = (node) => {
    element.ariaLabel = node.label;
    details.show(node);
    actions.show(node);
  };
  return element;
}

function row() {
  const element = make("div");
  element.show = (node) => reconcile(element, node.children);
  return element;
}

const link = (onclick) => make("button", { className: "link", onclick });

/** The menu of a list whose items are of several sorts. */
function offerMenu(path, offers) {
  const menu = make("div", { className: "menu offers", popover: "auto" });
  menu.dataset.width = 400;
  const entry = ({ label, help, text, file }) => {
    const onclick = () => {
      menu.hidePopover();
      if (text) editor.act(path, "add", text);
      else pickFileFor({ path, action: "add", file });
    };
    return make("button", { onclick }, make("b", {}, capital(label) + (text ? "" : "…")), help);
  };
  menu.append(...offers.map(entry));
  return menu;
}

function list({ path, offers }) {
  const [title, children, problem] = [make("h3"), make("div"), problemLine()];
  const add = link(() => editor.act(path, "add"));
  const reset = link(() => editor.dropList(path));
  const more = link(() => editor.showMore(path, element.node.children.length + MORE));
  const buttons = make("div", { className: "buttons" }, more, add, reset);
  const element = make("div", { className: "list" }, title, children, problem, buttons);
  if (offers.length) {
    add.onclick = null;
    add.popoverTargetElement = element.appendChild(offerMenu(path, offers));
  }
  element.show = (node) => {
    update(title, { textContent: node.label, title: node.help });
    update(add, { hidden: !node.add, textContent: `+ ${node.add}` });
    update(reset, { hidden: !node.reset, textContent: node.reset ?? "" });
    update(more, { hidden: !node.hidden, textContent: `${node.hidden} more` });
    reconcile(children, node.children);
    showProblem(problem, node);
  };
  return element;
}

function button({ path, action, label, help }) {
  const press = Object.assign(
    link(() => editor.act(path, action)),
    { textContent: label, title: help },
  );
  const problem = problemLine();
  const element = make("div", {}, press, problem);
  element.show = (node) => showProblem(problem, node);
  return element;
}

function show() {
  const focused = document.activeElement;
  const around = [];
  for (let e = focused; e && e.id !== "controls"; e = e.parentElement) around.push(e);
  reconcile(byId("controls"), sections);
  // The focus stays near a button that its own press has removed.
  if (focused.isConnected && !focused.hidden) return;
  const home = around.find((element) => element.isConnected && element.dataset.path);
  [...(home?.querySelectorAll("summary, button:not([hidden], .menu *)") ?? [])].at(-1)?.focus();
}

editor.on("form", ({ form }) => {
  sections = form.sections;
  show();
});

editor.on("problems", (found) => {
  if (!found.length && !problems.length) return;
  const isOld = ({ path }) => problems.some((old) => old.path === path);
  news = found.filter((problem) => !isOld(problem)).map(({ path }) => path);
  problems = found;
  show();
  news = [];
});

/** The controls of the selected figure and the page that take this sort of file, and new moves. */
export function usesOf(noun) {
  const within = (node, parent) => {
    const offers = (node.add && node.offers) || [];
    const label = node.path === parent?.path ? `Replace ${parent.summary}` : node.label;
    return [
      ...(node.file ? [{ ...node, label }] : []),
      ...(node.children ?? []).flatMap((child) => within(child, node)),
      ...offers.map((offer) => ({
        ...offer,
        path: node.path,
        action: "add",
        label: `${node.add}: ${offer.label}`,
      })),
    ];
  };
  return sections.flatMap((node) => within(node)).filter(({ file }) => file?.noun === noun);
}
