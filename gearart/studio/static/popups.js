// How dialogs and menus open and close.

const GAP = 6; // px between a menu and its button, and the window's edge
const DOUBLE = 600; // ms after a first click in which a second must not undo it

let pressed = { button: null, at: 0 };

// The second click of a double one would close what the first has opened, or choose from it.
addEventListener(
  "click",
  (event) => {
    const isOpen = document.querySelector("dialog[open], .menu:popover-open");
    const isEcho = event.detail > 1 && event.timeStamp - pressed.at < DOUBLE;
    if (isEcho && isOpen && !isOpen.contains(pressed.button)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      pressed = { button: event.target.closest("button"), at: event.timeStamp };
    }
  },
  true,
);

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) =>
    (target === dialog || target.closest("[data-close]")) && dialog.close();
}

/** A menu hangs below its button, or above it if there is far more room there, and scrolls. */
function hang(menu) {
  const box = (pressed.button ?? document.activeElement).getBoundingClientRect();
  const [above, below] = [box.top, innerHeight - box.bottom].map((room) => room - 2 * GAP);
  const isAbove = above > 1.5 * below;
  const width = Math.min(+menu.dataset.width, innerWidth - 2 * GAP);
  const left = box.left > innerWidth / 2 ? box.right - width : box.left;
  Object.assign(menu.style, {
    width: `${width}px`,
    left: `${Math.max(GAP, Math.min(left, innerWidth - GAP - width))}px`,
    top: isAbove ? "auto" : `${box.bottom + GAP}px`,
    bottom: isAbove ? `${innerHeight - box.top + GAP}px` : "auto",
    maxHeight: `${isAbove ? above : below}px`,
  });
}

addEventListener(
  "beforetoggle",
  ({ target, newState }) => newState === "open" && target.matches(".menu") && hang(target),
  true,
);
