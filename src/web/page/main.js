// Starts the views, and shows the one that the address names.

import { ask } from "./api.js";
import { button, byId } from "./dom.js";
import { Latest } from "./latest.js";
import { LearnView } from "./learn.js";
import { ifAllowed } from "./memory.js";
import { PlayView } from "./play.js";
import { ReviewView } from "./review.js";
import { SearchView } from "./search.js";

/** @param {Record<string, { refresh: () => void } | undefined>} followers The views that look at Play's game. */
function showView(followers) {
  const links = [...document.querySelectorAll("a")].filter((link) => link.closest("nav"));
  const current = links.find((link) => link.hash === location.hash) ?? links[0];

  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    byId(`${link.hash.slice(1)}-view`, HTMLElement).hidden = link !== current;
  }
  document.title = `${current.textContent} · dooz`;
  followers[current.hash.slice(1)]?.refresh();
}

function setUpTheme() {
  const { dataset } = document.documentElement;
  const stored = ifAllowed(() => localStorage.getItem("theme"));
  if (stored) dataset.theme = stored;

  button("theme", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";

    dataset.theme = theme;
    ifAllowed(() => localStorage.setItem("theme", theme));
  });
}

setUpTheme();

new Latest(byId("page-error", HTMLElement)).start(async () => {
  const catalogue = await ask("models");

  const play = new PlayView(catalogue, ({ sgf }) => {
    review.open(sgf);
    location.hash = "review";
  });
  /** @type {ReviewView} */
  const review = new ReviewView(catalogue, play);
  const search = new SearchView(() => play.game);

  new LearnView(catalogue, (handover) => {
    play.takeOver(handover);
    location.hash = "play";
  });

  addEventListener("hashchange", () => showView({ review, search }));
  showView({ review, search });
});
