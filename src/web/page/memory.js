// What outlasts a reload. Each tab has its own memory, so that two games never mix.

/**
 * Gives what was stored under this name, and stores `read()` there whenever the page is left.
 * @template {object} State
 * @param {string} name
 * @param {() => State} read
 * @returns {Partial<State>}
 */
export function remember(name, read) {
  const store = () => ifAllowed(() => sessionStorage.setItem(name, JSON.stringify(read())));

  // A phone may end a hidden page without another word.
  document.addEventListener("visibilitychange", store);
  addEventListener("pagehide", store);

  return ifAllowed(() => JSON.parse(sessionStorage.getItem(name) ?? "{}")) ?? {};
}

/**
 * A browser may deny its storage. The page then works without it.
 * @template T
 * @param {() => T} use
 */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
