// Who gets a key: the field that has the focus, and otherwise the view.

let isPointing = false;

addEventListener("keydown", () => (isPointing = false), true);
addEventListener("pointerdown", () => (isPointing = true), true);

// A control that was used with the pointer hands the keys back. Or the next Enter would press
// New game again, and the next arrow would choose another board.
addEventListener("click", ({ target }) => release(target, "button:not(.cell), [type=radio]"));
addEventListener("change", ({ target }) => release(target, "select"));

/**
 * @param {EventTarget | null} target
 * @param {string} kinds
 */
function release(target, kinds) {
  const control = target instanceof Element && target.closest(kinds);
  if (isPointing && control instanceof HTMLElement) control.blur();
}

/**
 * @param {HTMLElement} view
 * @param {(key: string, target: Element) => boolean} handle Tells whether the key was used.
 */
export function onShortcut(view, handle) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;

    if (view.hidden || isTaken || !(target instanceof Element) || isForField(key, target)) return;

    // A key that is held would undo game after game.
    if (event.repeat && !key.startsWith("Arrow")) return;
    if (handle(key, target)) event.preventDefault();
  });
}

/**
 * @param {string} key
 * @param {Element} target
 */
function isForField(key, target) {
  if (target.matches("[type=radio]")) return key.startsWith("Arrow");
  return target.matches("textarea, select, [type=number]");
}
