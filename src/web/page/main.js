// Starts the three views, and shows the one that the address names.

import { Latest, ask } from "./api.js";
import { byId } from "./dom.js";
import { LearnView } from "./learn.js";
import { PlayView } from "./play.js";
import { SearchView } from "./search.js";

function showView() {
  const links = [...document.querySelectorAll("a")].filter((link) => link.closest("nav"));
  const current = links.find((link) => link.hash === location.hash) ?? links[0];

  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    byId(`${link.hash.slice(1)}-view`, HTMLElement).hidden = link !== current;
  }
  document.title = `${current.textContent} · dooz`;
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";

  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
}

byId("theme", HTMLButtonElement).addEventListener("click", switchTheme);

new Latest(byId("page-error", HTMLElement)).start(async () => {
  const { models } = await ask("models");
  const play = new PlayView(models);

  new SearchView(() => play.current());
  new LearnView(models, (stage) => {
    play.meet(stage);
    location.hash = "play";
  });

  addEventListener("hashchange", showView);
  showView();
});
