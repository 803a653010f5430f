// Starts the views, and shows the one that the address names.

import { ask } from "./api.js";
import { button, byId } from "./dom.js";
import { Latest } from "./latest.js";
import { LearnView } from "./learn.js";
import { Links, linkables } from "./links.js";
import { ifAllowed } from "./memory.js";
import { setUpModelFile } from "./model-file.js";
import { PlayView } from "./play.js";
import { PracticeView } from "./practice.js";
import { ReviewView } from "./review.js";
import { SearchView } from "./search.js";
import { StudyView } from "./study.js";

/** @param {Record<string, { refresh: () => void } | undefined>} followers The views that look at what another has made. */
function showView(followers) {
  const links = [...document.querySelectorAll("a")].filter((link) => link.closest("nav"));
  const current = links.find((link) => link.hash === location.hash) ?? links[0];

  for (const link of links) {
    link.ariaCurrent = link === current ? "page" : null;
    byId(`${link.hash.slice(1)}-view`, HTMLElement).hidden = link !== current;
  }
  document.title = `${current.textContent} · dooz`;
  scrollTo(0, 0);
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
  const study = new StudyView(catalogue, () => play.game);
  const practice = new PracticeView(study);
  /** @type {ReviewView} */
  const review = new ReviewView(catalogue, play, { study, practice });
  const search = new SearchView(() => play.game);

  new LearnView(catalogue, (handover) => {
    play.takeOver(handover);
    location.hash = "play";
  });

  setUpModelFile(play);

  const links = new Links(linkables({ play, review, study, search }));
  const follow = () => {
    links.follow();
    showView({ review, practice, search });
  };
  addEventListener("hashchange", follow);
  follow();
});
