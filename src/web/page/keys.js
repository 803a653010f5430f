// A view's keys. They work wherever the focus was left, unless that is a field for typing.

let cameByTab = false;

addEventListener("keydown", ({ key }) => (cameByTab ||= key === "Tab"), true);
addEventListener("pointerdown", () => (cameByTab = false), true);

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
 * Whoever tabs to a choice needs ↑ and ↓ to make it.
 * @param {string} key
 * @param {Element} target
 */
function isForField(key, target) {
  const isChoosing = cameByTab && target.matches("select, [type=radio]");
  const isVertical = key === "ArrowUp" || key === "ArrowDown";

  return target.matches("textarea, [type=number]") || (isChoosing && isVertical);
}
